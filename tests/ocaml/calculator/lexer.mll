{ open Parser }

let digits = ['0'-'9']+

rule token = parse
  | [' ' '\t']+ { token lexbuf }
  | '\n' { Lexing.new_line lexbuf; NEWLINE }
  | (digits as whole) ('e' (digits as zeros))?
    { let zeros = Option.fold ~none:0 ~some:int_of_string zeros in
      NUMBER (int_of_string (whole ^ String.make zeros '0')) }
  | (['a'-'z' '\128'-'\255']+ as left) '.'* (['a'-'z']* as right) '$'
    { NUMBER (100 * String.length left + String.length right) }
  | '"' ([^ '"']* as text) '"' { QUOTED text }
  | "(*" { comment 1 lexbuf }
  | '+' { PLUS }
  | '-' { MINUS }
  | '*' { TIMES }
  | '/' { OVER }
  | '(' { OPEN }
  | ')' { CLOSE }
  | eof { EOF }

and comment depth = parse
  | "(*" { comment (depth + 1) lexbuf }
  | "*)" { if depth = 1 then token lexbuf else comment (depth - 1) lexbuf }
  | _ { comment depth lexbuf }
