let make rows columns f =
  let m = Array.make rows [||] in
  for i = 0 to rows - 1 do
    m.(i) <- Array.create_float columns;
    for j = 0 to columns - 1 do m.(i).(j) <- f i j done
  done;
  m
let multiply a b =
  make (Array.length a) (Array.length b.(0)) (fun i j ->
      let sum = ref 0.0 in
      for k = 0 to Array.length b - 1 do sum := !sum +. (a.(i).(k) *. b.(k).(j)) done;
      !sum)
let rec newton x guess = if abs_float ((guess *. guess) -. x) < 1e-12 then guess else newton x ((guess +. (x /. guess)) /. 2.)
let () =
  let hilbert = make 3 3 (fun i j -> 1.0 /. float (i + j + 1)) in
  let square = multiply hilbert hilbert in
  for i = 0 to 2 do print_float square.(i).(2 - i); print_newline () done;
  print_float (newton 2.0 1.0);
  print_int (truncate (-2.7) + int_of_float (ceil 2.1) + int_of_float (floor (-0.5)));
  print_newline ()
