let make_counter step =
  let count = ref 0 in
  ((fun () -> count := !count + step; !count), fun () -> count := 0)
let memo f =
  let known = ref [] in
  let rec find x = function [] -> None | (k, v) :: rest -> if k = x then Some v else find x rest in
  let rec self x =
    match find x !known with
    | Some v -> v
    | None -> let v = f self x in known := (x, v) :: !known; v
  in
  self
let () =
  let next, reset = make_counter 5 in
  ignore (next ()); print_int (next ()); reset (); print_int (next ());
  let thunks = Array.make 3 (fun () -> 0) in
  for i = 0 to 2 do
    let square = i * i in
    let cell = ref i in
    thunks.(i) <- (fun () -> decr cell; !cell + square)
  done;
  for i = 2 downto 0 do print_int (thunks.(i) ()); print_int (thunks.(i) ()) done;
  print_newline ();
  print_int (memo (fun fib n -> if n < 2 then n else fib (n - 1) + fib (n - 2)) 30);
  print_newline ()
