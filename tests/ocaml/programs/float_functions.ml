let show x = print_float x; print_char ' '
let () =
  show (exp 1.); show (log 10.); show (log10 1000.); show (2. ** 10.); show (2. ** 0.5); show ((-2.) ** 3.);
  show (expm1 1e-5); show (log1p 1e-5); show (hypot 3. 4.); print_newline ();
  show (sin 1.); show (cos 100.); show (tan 0.5); show (sin (acos (-1.))); show (asin 0.5); show (atan2 (-1.) (-1.)); print_newline ();
  show (sinh 1.); show (cosh 1.); show (tanh 1.); show (asinh 1.); show (acosh 2.); show (atanh 0.5); print_newline ();
  show (mod_float 7.5 2.); show (copysign 2. (-0.)); show (ldexp 3. 4); show (fst (frexp 12.)); show (fst (modf 2.75));
  show (Float.round 2.5); show (~-.(sqrt 16.)); show (min_float *. 0x1p1022); print_int (int_of_float (8. ** (1. /. 3.)));
  print_endline (match classify_float (min_float /. 2.) with FP_subnormal -> " subnormal" | _ -> " other")
