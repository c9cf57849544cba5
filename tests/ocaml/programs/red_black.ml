type colour = Red | Black
type 'a tree = Leaf | Node of colour * 'a tree * 'a * 'a tree
let balance = function
  | Black, Node (Red, Node (Red, a, x, b), y, c), z, d
  | Black, Node (Red, a, x, Node (Red, b, y, c)), z, d
  | Black, a, x, Node (Red, Node (Red, b, y, c), z, d)
  | Black, a, x, Node (Red, b, y, Node (Red, c, z, d)) -> Node (Red, Node (Black, a, x, b), y, Node (Black, c, z, d))
  | colour, a, x, b -> Node (colour, a, x, b)
let insert x tree =
  let rec go = function
    | Leaf -> Node (Red, Leaf, x, Leaf)
    | Node (colour, a, y, b) as t -> if x < y then balance (colour, go a, y, b) else if x > y then balance (colour, a, y, go b) else t
  in
  match go tree with Node (_, a, y, b) -> Node (Black, a, y, b) | Leaf -> assert false
let rec height = function Leaf -> 0 | Node (_, a, _, b) -> 1 + max (height a) (height b)
let rec print = function Leaf -> () | Node (_, a, x, b) -> print a; print_int x; print_char ' '; print b
let () =
  let tree = ref Leaf in
  for i = 1 to 20 do tree := insert (i * 7 mod 23) !tree done;
  print !tree; print_int (height !tree); print_newline ()
