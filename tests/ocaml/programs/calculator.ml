type token = Number of int | Plus | Minus | Star | Slash | Open | Close
exception Syntax of string * int
let tokens text =
  let n = String.length text in
  let rec scan i =
    if i >= n then []
    else
      match text.[i] with
      | ' ' | '\t' | '\n' -> scan (i + 1)
      | '+' -> Plus :: scan (i + 1)
      | '-' -> Minus :: scan (i + 1)
      | '*' -> Star :: scan (i + 1)
      | '/' -> Slash :: scan (i + 1)
      | '(' -> Open :: scan (i + 1)
      | ')' -> Close :: scan (i + 1)
      | '0' .. '9' -> number i 0
      | _ -> raise (Syntax ("unknown character", i))
  and number i value =
    if i < n && text.[i] >= '0' && text.[i] <= '9' then number (i + 1) ((value * 10) + Char.code text.[i] - 48)
    else Number value :: scan i
  in
  scan 0
let rec sum input =
  let left, rest = product input in
  more_terms left rest
and more_terms left = function
  | Plus :: rest -> let right, after = product rest in more_terms (left + right) after
  | Minus :: rest -> let right, after = product rest in more_terms (left - right) after
  | rest -> (left, rest)
and product input =
  match atom input with
  | left, Star :: rest -> let right, after = product rest in (left * right, after)
  | left, Slash :: rest -> let right, after = atom rest in (left / right, after)
  | result -> result
and atom = function
  | Number n :: rest -> (n, rest)
  | Open :: rest -> ( match sum rest with value, Close :: after -> (value, after) | _ -> failwith "unclosed")
  | _ -> failwith "operand"
let run text =
  print_endline
    (match sum (tokens text) with
     | value, _ -> string_of_int value
     | exception Syntax (why, i) -> why ^ " at " ^ string_of_int i
     | exception Failure why -> why
     | exception Division_by_zero -> "division by zero")
let () = run "12 + 3 * (40 - 2) / 2"; run "1 ? 2"; run "(1"; run "1 / (2 - 2)"; run "*"
