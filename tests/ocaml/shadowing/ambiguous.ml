(* Without ids, each function has a use that may mean a hidden binder. *)
type cell = Nil | Cons of { content : int; mutable next : cell }

let swap f = let a, b = f 0 in let a, b = (b, a + b) in a - b

let simultaneous x y = let x, y = (x + y, x - y) in x * y

let renamed f x = let y = x in let x = f x in (x, y)

let function_moved_to_its_call f x = let add y = x + y in let x = f 0 in add x

let named_by_a_later_case f n = match f n with [ 0 ] -> n | [ n ] -> n * n | _ -> 1

let read_again_by_a_later_case f =
  match f () with
  | Nil -> Nil
  | Cons { content; next = Nil } -> Cons { content; next = Nil }
  | Cons { content; next } -> Cons { content = content + 1; next }
