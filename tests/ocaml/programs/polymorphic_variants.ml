let rec eval = function
  | `Zero -> 0
  | `Num n -> n
  | `Neg e -> -eval e
  | `Add (a, b) -> eval a + eval b
  | `A_rather_long_constructor_name -> 42
let colour = function `Red | `Green -> "primary" | `Rgb (r, _, _) when r > 9 -> "reddish" | _ -> "other"
let only_constants = function `A -> 1 | `B -> 2 | `C -> 3 | `D -> 4 | `E -> 5 | _ -> 0
let () =
  print_int (eval (`Add (`Neg (`Num 2), `Add (`Zero, `A_rather_long_constructor_name))));
  print_endline (colour `Green ^ colour (`Rgb (10, 0, 0)) ^ colour (`Rgb (1, 0, 0)) ^ colour `Blue);
  print_int (only_constants `D + only_constants (`Other 1) + only_constants `Z);
  print_endline (string_of_bool (`Num 1 = `Num 1 && `Red <> `Green))
