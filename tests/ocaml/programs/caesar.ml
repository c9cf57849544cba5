let shift by c =
  match c with
  | 'a' .. 'z' -> char_of_int (((int_of_char c - 97 + by) mod 26) + 97)
  | 'A' .. 'Z' -> Char.unsafe_chr (((Char.code c - 65 + by) mod 26) + 65)
  | _ -> c
let encode by text =
  let out = Bytes.create (String.length text) in
  for i = 0 to Bytes.length out - 1 do Bytes.set out i (shift by text.[i]) done;
  out
let () =
  let secret = encode 13 "Hello, World!" in
  print_bytes secret;
  print_char (Bytes.get secret 1);
  print_endline (string_of_bool (secret = encode 39 "Hello, World!" && secret > encode 1 "A"));
  (try Bytes.set secret (-1) 'x' with Invalid_argument why -> print_endline why);
  (try ignore (Bytes.create (-1)) with Invalid_argument why -> print_endline why);
  try ignore (char_of_int 256) with Invalid_argument why -> print_endline why
