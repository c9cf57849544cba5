type t = A | B of int | C of int * int | D of string | E | F of t
let classify = function
  | (B n | C (n, 0) | C (0, n)) when n > 10 -> "big " ^ string_of_int n
  | A | E -> "constant"
  | F (F _ as inner) when inner = F A -> "twice"
  | D ("" | "none") -> "empty"
  | D s -> s
  | _ -> "other"
let order a b = match (a, b) with C (x, y), _ | _, C (y, x) -> x - y | _ -> 0
let size = function [||] -> "none" | [| x |] -> x | [| x; _ |] -> x ^ x | _ -> "many"
let days = function 2 -> 28 | 4 | 6 | 9 | 11 -> 30 | 1 | 3 | 5 | 7 | 8 | 10 | 12 -> 31 | _ -> -1
let sign = function 0.0 -> "zero" | 1.5 -> "one and a half" | _ -> "else"
let rec each f = function [] -> () | x :: rest -> f x; each f rest
let () =
  each (fun t -> print_endline (classify t)) [ A; B 11; B 1; C (0, 20); C (30, 0); D ""; D "d"; E; F (F A); F A ];
  print_int (order (C (5, 1)) A + (10 * order E (C (5, 1))) + order A A);
  print_endline (size [||] ^ size [| "a" |] ^ size [| "b"; "c" |] ^ size [| ""; ""; "" |]);
  for month = -1 to 13 do print_int (days month); print_char ' ' done;
  print_endline (sign 0. ^ sign 1.5 ^ sign 2.)
