type t = Low | High | One of int | Two of string * float
let show n = print_int n; print_char ' '
let truth b = print_char (if b then 'T' else 'F')
let same x = x = x
let () =
  show (compare Low High); show (compare High (One 0)); show (compare (Two ("a", 1.)) (One 9));
  show (compare (Two ("a", 1.)) (Two ("a", 2.))); show (compare [ 1; 2 ] [ 1; 2; 0 ]); show (compare [| 9 |] [| 1; 1 |]);
  show (compare (Some 'b') None); show (compare nan nan); show (compare nan 1.); show (compare (1, nan) (1, nan)); show (compare [||] [||]);
  truth (same nan); truth (same [ nan ]); truth (same (1, "a")); truth ((nan, 1) < (1., 2)); truth ((nan, 1) >= (1., 2)); truth (0. = -0.);
  let x = nan and n = 3 and l = [ 1 ] in
  truth (x <> x); truth (n = n); truth (n < n); truth (l == l); truth (ref 1 != ref 1); truth (not (x < 1.));
  print_string (max "a" "b"); print_float (min 2.5 1.5); show (fst (max (1, 2) (1, 3)));
  print_newline ()
