(* Printf's conversions and the readers of numbers, on edge cases and on seeded random ones. *)
let state = ref 0x2545F4914F6CDD1DL
let random () =
  state := Int64.(add (mul !state 6364136223846793005L) 1442695040888963407L);
  Int64.(logxor !state (shift_right_logical !state 29))
let below n = Int64.(to_int (shift_right_logical (random ()) 20)) mod n

external format_int : string -> int -> string = "caml_format_int"
external format_float : string -> float -> string = "caml_format_float"

let integer n =
  Printf.printf "%d %i %u %x %X %o|%+d|% d|%#x|%#X|%#o|%#d|%8d|%-8d|%08d|%+08d|%.5d|%*d|\n"
    n n n n n n n n n n n n n n n n n 4 n

let boxed n =
  let small = Int64.to_int32 n and word = Int64.to_nativeint n in
  Printf.printf "%ld %lu %lx %#lo %+ld|%Ld %Lu %LX %Lo %#Ld|%nd %nu %#nx|%s %s %s\n"
    small small small small small n n n n n word word word
    (Int32.to_string small) (Int64.to_string n) (Nativeint.to_string word)

let float x =
  Printf.printf "%f %e %E %g %G %F %#F %h %H %s|%.0f %.0e %.0g %.17g %.30e|%+.2f|% .3e|%012.3f|%-12g|%.0h %.3h %+.15h\n"
    x x x x x x x x x (string_of_float x) x x x x x x x x x x x x

let attempt show read text =
  Printf.printf " %s" (try show (read text) with Failure message -> message)

let read_integer text =
  Printf.printf "%S" text;
  attempt string_of_int int_of_string text;
  attempt Int32.to_string Int32.of_string text;
  attempt Int64.to_string Int64.of_string text;
  attempt Nativeint.to_string Nativeint.of_string text;
  print_newline ()

let read_float text =
  Printf.printf "%S" text;
  attempt (Printf.sprintf "%h") float_of_string text;
  print_newline ()

let flags () =
  let flag text = if below 3 = 0 then text else "" in
  let signs = String.concat "" (List.map flag [ "-"; "+"; " "; "0"; "#" ]) in
  let width = flag (string_of_int (1 + below 25)) in
  "%" ^ signs ^ width ^ flag ("." ^ string_of_int (below 20))

let () =
  List.iter integer [ 0; 1; -1; 255; -4096; 1 lsl 30; -(1 lsl 30) - 1; 1 lsl 32; max_int; min_int ];
  List.iter boxed [ 0L; -1L; 0x7fffffffL; 0x80000000L; Int64.max_int; Int64.min_int ];
  List.iter float
    [ 0.; -0.; 1.; 0.5; 1.5; 2.5; 0.125; 0.1; -1e-5; 0.0001; 9.9999995; 999999.5; 99999.95; 1e6; 1e15; 1e23;
      0x1.08p0; 0x1.ffffp3; max_float; min_float; 5e-324; 0x0.8p-1022; epsilon_float; infinity; neg_infinity; nan ];
  Printf.printf "%.1100f\n%s %c %C %S %B %5s|%-5s|%%\n" 5e-324 "a" 'b' '\n' "q\"\200" true "r" "l";
  List.iter read_integer
    [ ""; "-"; "+7"; "-0"; "007"; "1_000_"; "_1"; " 1"; "1 "; "1\000"; "0x"; "0x_1"; "0XfF"; "-0b101"; "0o17"; "0o8"; "1e3";
      "2147483647"; "2147483648"; "-2147483648"; "-2147483649"; "0xffffffff"; "0u4294967295"; "0x100000000";
      "4611686018427387903"; "4611686018427387904"; "-4611686018427387904"; "-4611686018427387905";
      "0x7fffffffffffffff"; "0x8000000000000000"; "9223372036854775807"; "9223372036854775808";
      "-9223372036854775808"; "0u18446744073709551615"; "0u18446744073709551616"; "-0xffffffffffffffff" ];
  List.iter read_float
    [ ""; "."; "1."; ".5"; "-0"; "+1e3"; "1e"; "1e+"; "1_0.0_1"; " 2"; "2 "; "1.2.3"; "inf"; "-Infinity"; "NaN"; "0x1.8p1";
      "0x"; "0X.1P-2"; "1e400"; "1e-400"; "0e999999999999"; "9007199254740993"; "9007199254740993.0000000000000000000001";
      "2.4703282292062327e-324"; "2.4703282292062328e-324"; "2.2250738585072011e-308"; "1.7976931348623158e308";
      "1.7976931348623159e308" ];
  for _ = 1 to 150 do
    let bits = Int64.shift_right (random ()) (below 64) in
    let format = flags () ^ List.nth [ "d"; "u"; "x"; "X"; "o" ] (below 5) in
    Printf.printf "%s [%s]\n" format (format_int format (Int64.to_int bits));
    boxed bits;
    let x = Int64.to_float bits /. (10. ** float_of_int (below 12)) in
    let format = flags () ^ List.nth [ "f"; "e"; "E"; "g"; "G" ] (below 5) in
    Printf.printf "%s [%s]\n" format (format_float format x);
    let any = Int64.float_of_bits (random ()) in
    if any = any then float any;
    let digits = below 1_000_000_000_000 in
    read_float (Printf.sprintf "%d.%de%d" (below 10) digits (below 640 - 330));
    read_float (Printf.sprintf "1.%d%de-%d" digits digits (308 + below 4))
  done
