type node = { label : string; mutable next : node }
type stream = Cons of int * (unit -> stream)
let rec cycle = 1 :: 2 :: 3 :: cycle
let rec a = { label = "a"; next = b } and b = { label = "b"; next = a }
let rec ones = Cons (1, fun () -> ones)
let rec counted = let calls = ref 0 in fun n -> incr calls; if n = 0 then !calls else counted (n - 1)
let rec take n l = match l with x :: rest when n > 0 -> print_int x; take (n - 1) rest | _ -> ()
let ring x y = let rec first = x :: second and second = y :: first in first
let () =
  take 7 cycle; take 5 (ring 8 9);
  print_string (a.next.label ^ a.next.next.label);
  (match ones with Cons (n, rest) -> print_int n; print_string (string_of_bool (rest () == ones)));
  print_int (counted 4);
  print_newline ()
