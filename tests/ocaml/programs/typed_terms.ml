type _ term =
  | Int : int -> int term
  | Float : float -> float term
  | Pair : 'a term * 'b term -> ('a * 'b) term
  | First : ('a * 'b) term -> 'a term
  | If : int term * 'a term * 'a term -> 'a term
let rec eval : type a. a term -> a = function
  | Int n -> n
  | Float x -> x
  | Pair (a, b) -> (eval a, eval b)
  | First p -> fst (eval p)
  | If (c, a, b) -> if eval c <> 0 then eval a else eval b
type _ kind = I : int kind | S : string kind | F : float kind
let show : type a. a kind -> a -> string = fun kind x -> match kind with I -> string_of_int x | S -> x | F -> string_of_float x
type wrapped = Wrapped of int [@@unboxed]
let () =
  print_float (eval (First (If (Int 1, Pair (Float 2.5, Int 1), Pair (Float 0., Int 2)))));
  let (Wrapped n) = Wrapped (eval (Int 4)) in
  print_endline (show I n ^ show S "s" ^ show F 1.)
