let reply = function
  | "hello" | "hi" -> "greeting" | "é" -> "accent" | "a\"b\\c\n" -> "escapes" | "\000\255" -> "bytes"
  | other -> "unknown " ^ other
let is_palindrome s =
  let rec from i j = i >= j || (s.[i] = s.[j] && from (i + 1) (j - 1)) in
  from 0 (String.length s - 1)
let () =
  print_endline (reply "hi" ^ reply "é" ^ reply "a\"b\\c\n" ^ reply "\000\255" ^ reply "naïve → ☃ // /* x");
  print_endline (string_of_bool (is_palindrome "level" && not (is_palindrome "levels")));
  print_endline (string_of_bool ("abc" < "abd" && "ab" < "abc" && "b" >= "abc" && "x" <> "y"));
  print_int (compare "b" "a");
  print_char '"'; print_char '\''; print_char '\\'; print_char ')'; print_char '\n';
  try print_char "abc".[3] with Invalid_argument why -> print_endline why
