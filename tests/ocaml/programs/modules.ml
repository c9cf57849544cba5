module type ORDERED = sig type t val compare : t -> t -> int val show : t -> string end
module Map (K : ORDERED) = struct
  type 'a t = Leaf | Node of 'a t * K.t * 'a * 'a t
  exception Missing of string
  let empty = Leaf
  let rec add k v = function
    | Leaf -> Node (Leaf, k, v, Leaf)
    | Node (l, k', v', r) ->
        let c = K.compare k k' in
        if c < 0 then Node (add k v l, k', v', r) else if c > 0 then Node (l, k', v', add k v r) else Node (l, k, v, r)
  let rec find k = function
    | Leaf -> raise (Missing (K.show k))
    | Node (l, k', v, r) -> ( match K.compare k k' with 0 -> v | c when c < 0 -> find k l | _ -> find k r)
end
module Number = struct type t = int let unused = 0 let show = string_of_int let compare = compare end
module Reversed (K : ORDERED) : ORDERED with type t = K.t = struct
  include K
  let compare a b = K.compare b a
end
module Table = struct
  include Map (Reversed (Number))
  let singleton k v = add k v empty
end
let show (type a) (module K : ORDERED with type t = a) (x : a) = K.show x
let () =
  let open Table in
  let table = singleton 1 "one" |> add 2 "two" |> add 0 "zero" in
  print_endline (find 2 table ^ find 0 table);
  (try print_endline (find 7 table) with Missing key -> print_endline @@ "no " ^ key);
  let module Local = struct let twice x = x * 2 end in
  print_endline (show (module Number) (Local.twice 21))
