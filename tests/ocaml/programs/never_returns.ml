exception Stop
let fail why = print_string why; raise Stop
let number x = if x > 0 then x else fail "number "
let text x = "<" ^ fail x
let half x = fail x /. 2.0
let nothing () = None
let () =
  (try print_int (number 0) with Stop -> ());
  (try print_string (text "text ") with Stop -> ());
  (try print_float (half "float ") with Stop -> ());
  (try fail "function " 1 with Stop -> ());
  match nothing () with Some (a, b) -> print_endline (a ^ b) | None -> print_endline "none"
