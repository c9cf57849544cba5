(* Each function shadows a name in a way that a dump without ids still settles. *)
type op = Add | Jump of int

let rec nested_test code stack =
  match (code.(0), stack) with
  | Add, a :: b :: rest -> nested_test code ((a + b) :: rest)
  | _ -> stack

let rec tail_named_like_its_list f l =
  match l with [] -> 0 | x :: l -> f x (tail_named_like_its_list f l) l

let unit_between f r =
  let a, b = f 0 in
  let () = r := 1 in
  a - b

let defaults ?(a = 1) ?(b = 2) () = a - b

let read_moved_into_a_recursive_function = function
  | None -> []
  | Some (x, l) ->
      let rec without = function [] -> [] | y :: r -> if y = x then without r else y :: without r in
      without l
