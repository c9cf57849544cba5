let single text = Parser.single Lexer.token (Lexing.from_string text)

let attempt text =
  try Printf.printf "%d\n" (single text) with
  | Parsing.Parse_error -> print_endline "no parse"
  | Failure why -> print_endline why

let () =
  Parser.evaluate := single;
  List.iter attempt [ "1 + 2 * 3"; "1 +"; "1 ? 2"; "(* open"; "abc"; ""; "\"2 +\" + 1"; "4 / 0" ];
  attempt (String.make 250 '(' ^ "7" ^ String.make 250 ')');
  try Parser.session Lexer.token (Lexing.from_channel stdin)
  with Parsing.Parse_error -> print_endline "gave up"
