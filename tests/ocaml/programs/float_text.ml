let rec each f = function [] -> () | x :: rest -> f x; each f rest
let show x = print_endline (string_of_float x)
let () =
  each show [ 0.; -0.; 1.; -1.5; 0.1; 0.1 +. 0.2; 1. /. 3.; 100.; 1e11; 999999999999.5; 1e12; 123456789012345.; 1e-4; 1.5e-5; 0.00012345; 1e22; 1e100; 0x1p-3; 1_000.25; 100000000000.5; 100000000001.5 ];
  each show [ infinity; neg_infinity; nan; max_float; epsilon_float ];
  each
    (fun s -> match float_of_string_opt s with Some x -> show x | None -> print_endline "none")
    [ "3.14"; "-2e3"; "1_0.5"; ".5"; "5."; "0.001"; "0x1.8p1"; "inf"; ""; "."; "1e"; "1.2.3"; "abc"; "1e999"; "+7" ];
  print_endline (string_of_bool (float_of_string "0.1" = 0.1 && float_of_string "6.02214076e23" = 6.02214076e23));
  try show (float_of_string "x") with Failure why -> print_endline why
