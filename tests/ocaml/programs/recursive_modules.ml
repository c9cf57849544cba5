module rec Tree : sig
  type t = Leaf | Node of Forest.t
  val size : t -> int
  module Score : sig val weigh : int -> int -> int end
end = struct
  type t = Leaf | Node of Forest.t
  let size = function Leaf -> 1 | Node forest -> 1 + Forest.size forest
  module Score = struct let weigh a b = (2 * a) + b end
end
and Forest : sig
  type t = Tree.t list
  val none : int
  val size : t -> int
end = struct
  type t = Tree.t list
  let none = 0
  let rec size = function [] -> none | first :: rest -> Tree.size first + size rest
end

let () = print_int (Tree.size (Node [ Leaf; Node [ Leaf ] ])); print_int (Tree.Score.weigh 3 4)

module type COUNT = sig val count : int -> int -> int end
module Step (Next : COUNT) = struct
  let count n total = if n = 0 then total else Next.count (n - 1) (total + 2)
end
module rec Loop : COUNT = Step (Loop)

let () = print_newline (); print_int (Loop.count 1000 1); print_newline ()

module rec Hollow : sig val f : int -> int end = struct let f = Hollow.f end

let () = print_int (Hollow.f 1)
