let rec upto n = if n = 0 then [] else n :: upto (n - 1)
let rec sum = function [] -> 0 | x :: rest -> x + sum rest
let rec ackermann m n = if m = 0 then n + 1 else if n = 0 then ackermann (m - 1) 1 else ackermann (m - 1) (ackermann m (n - 1))
let[@tail_mod_cons] rec map f = function [] -> [] | x :: rest -> let y = f x in y :: map f rest
let () =
  let l = upto 3000 in
  print_int (sum (map succ l)); print_char ' '; print_int (ackermann 2 3);
  print_endline (string_of_bool (l @ [] = l))
