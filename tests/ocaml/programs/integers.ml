let rec gcd a b = if b = 0 then a else gcd b (a mod b)
let rec power x n = if n = 0 then 1 else let h = power x (n / 2) in if n land 1 = 0 then h * h else x * h * h
let show n = print_int n; print_char ' '
let () =
  show (gcd 1071 462); show (power 3 15); show (-7 / 2); show (-7 mod 2); show (7 mod -2); show (lnot 5);
  show (1 lsl 29); show (1024 lsr 3); show (-1024 asr 3); show (12 lor 3 lxor 5); show (abs (-9)); show (pred 0);
  show 1073741823; show (-1073741824); print_newline ();
  print_endline (string_of_bool (max_int + 1 = min_int && min_int - 1 > 0 && -1 lsr 1 = max_int && abs min_int < 0));
  show (int_of_string "-42"); show (int_of_string "0xff"); show (int_of_string "0b101"); show (int_of_string "0o17"); show (int_of_string "1_000");
  print_endline (string_of_bool (int_of_string_opt "" = None && int_of_string_opt "-" = None && int_of_string_opt "99999999999999999999" = None));
  print_endline (string_of_bool (bool_of_string "true" && bool_of_string_opt "no" = None))
