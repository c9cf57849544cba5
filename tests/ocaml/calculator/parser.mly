%{
let evaluate = ref int_of_string
let parse_error why = print_endline why
let show what =
  let line = (Parsing.symbol_start_pos ()).pos_lnum in
  Printf.printf "%d, %d to %d: %s\n" line (Parsing.symbol_start ()) (Parsing.symbol_end ()) what
%}

%token <int> NUMBER
%token <string> QUOTED
%token PLUS MINUS TIMES OVER OPEN CLOSE NEWLINE EOF
%left PLUS MINUS
%left TIMES OVER
%nonassoc NEGATIVE
%start session single
%type <unit> session
%type <int> single

%%

session: lines EOF { () };
single: sum EOF { $1 };
lines: { show "start" } | lines line { () };
line:
  | sum NEWLINE { show (string_of_int $1) }
  | error NEWLINE { show "skipped" };
sum:
  | NUMBER { $1 }
  | QUOTED { !evaluate $1 }
  | OPEN sum CLOSE { $2 }
  | sum PLUS sum { $1 + $3 }
  | sum MINUS sum { $1 - $3 }
  | sum TIMES sum { $1 * $3 }
  | sum OVER sum { if $3 = 0 then raise Parse_error else $1 / $3 }
  | MINUS sum %prec NEGATIVE { - $2 };
