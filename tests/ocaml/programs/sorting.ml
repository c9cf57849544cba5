let rec split = function [] -> ([], []) | x :: rest -> let a, b = split rest in (x :: b, a)
let rec merge a b =
  match (a, b) with
  | [], l | l, [] -> l
  | x :: xs, y :: ys -> if x <= y then x :: merge xs b else y :: merge a ys
let rec sort = function ([] | [ _ ]) as l -> l | l -> let a, b = split l in merge (sort a) (sort b)
let quicksort a =
  let swap i j = let t = a.(i) in a.(i) <- a.(j); a.(j) <- t in
  let rec go low high =
    if low < high then begin
      let pivot = a.(high) and i = ref low in
      for j = low to high - 1 do if a.(j) < pivot then (swap !i j; incr i) done;
      swap !i high; go low (!i - 1); go (!i + 1) high
    end
  in
  go 0 (Array.length a - 1)
let insertion a =
  for i = 1 to Array.length a - 1 do
    let x = a.(i) and j = ref (i - 1) in
    while !j >= 0 && a.(!j) > x do a.(!j + 1) <- a.(!j); decr j done;
    a.(!j + 1) <- x
  done
let rec each f = function [] -> print_newline () | x :: rest -> f x; print_char ' '; each f rest
let () =
  each print_int (sort [ 5; -3; 9; 0; 12; 7; 7; 1; 44; -20; 3 ]);
  each print_string (sort [ "pear"; "fig"; "apple" ] @ [ "end" ]);
  let floats = [| 2.5; -1.; 1e3; 0.125; 7.; 3.25 |] and chars = [| 'w'; 'a'; 'x' |] in
  quicksort floats; insertion chars;
  for i = 0 to 5 do print_float floats.(i); print_char chars.(i mod 3) done;
  print_newline ()
