let head (x :: _) = x
let () =
  (try print_int (head []) with Match_failure (file, line, column) ->
     print_endline (file ^ string_of_int line ^ ":" ^ string_of_int column));
  (try assert (head [ 1 ] = 2) with Assert_failure (_, line, _) -> print_int line);
  (try print_int (7 mod head [ 0 ]) with Division_by_zero -> print_string " mod");
  (try ignore (7 / 0) with Division_by_zero -> print_string " literal ");
  (try ignore (Array.make (-1) 0) with Invalid_argument why -> print_endline why);
  (try ignore (head = head) with Invalid_argument why -> print_endline why);
  (try ignore (int_of_string "12x") with Failure why -> print_endline why);
  assert false
