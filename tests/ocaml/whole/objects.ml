(* Classes, inheritance, immediate objects and the order in which a call is computed. *)
let say text value = print_endline text; value

class virtual shape name = object (self)
  val mutable scale = 1.0
  method virtual area : float
  method name : string = name
  method grow by = scale <- scale *. by
  method private label = String.uppercase_ascii self#name
  method describe = Printf.sprintf "%s of %.2f" self#label (self#area *. scale)
  initializer Printf.printf "made a %s\n" name
end

class rectangle w h = object
  inherit shape "rectangle"
  method area = w *. h
end

class square side = object
  inherit rectangle side side as super
  method! name = "square " ^ super#name
  initializer print_endline "and it is square"
end

class counted = object
  val mutable count = 0
  method tick = count <- count + 1
  method count = count
end

class circle r = object (self)
  inherit shape "circle" as shape
  inherit counted
  method area = self#tick; 3.14159 *. r *. r
  method! describe = let text = shape#describe in text ^ " #" ^ string_of_int self#count
end

let () =
  let shapes = [ new rectangle 2. 3.; new square 4.; (new circle 1. :> shape) ] in
  List.iter (fun s -> s#grow 2.; print_endline s#describe; print_endline s#describe) shapes

class ['a] stack = object (_ : 'self)
  val items : 'a list = []
  method push x : 'self = {< items = x :: items >}
  method fold : 'b. ('b -> 'a -> 'b) -> 'b -> 'b = fun f start -> List.fold_left f start items
end

let () =
  let s = ((new stack#push 1)#push max_int)#push 3 in
  print_endline (s#fold (fun text n -> text ^ " " ^ string_of_int n) "items");
  let add = s#push in
  Printf.printf "%d\n" ((add 4)#fold (fun n _ -> n + 1) 0)

let account owner = object (self)
  val mutable balance = 0
  method owner : string = owner
  method balance = balance
  method deposit ?(times = 1) amount = balance <- balance + times * amount; self
  method sum n total = if n = 0 then total else self#sum (n - 1) (total + n)
end

let () =
  let a = account "Ada" and b = account "Bo" in
  ignore ((a#deposit 5)#deposit ~times:3 10);
  let copy = Oo.copy a in
  ignore (copy#deposit 1);
  List.iter (fun x -> Printf.printf "%s %d\n" x#owner x#balance) [ a; b; copy ];
  Printf.printf "%b %b %b %b\n" (a = a) (a = copy) (a < copy) (Oo.id a <> Oo.id b);
  let table = Hashtbl.create 4 in
  Hashtbl.add table a "found";
  ignore (a#deposit 1);
  Printf.printf "%s %b\n" (Hashtbl.find table a) (Hashtbl.mem table copy);
  Printf.printf "%d\n" (a#sum 200_000 0);
  Printf.printf "%d\n" ((say "object" a)#sum (say "first" 2) (say "second" 1))

class even = object method test n = n = 0 || (new odd)#test (n - 1) end
and odd = object method test n = n <> 0 && (new even)#test (n - 1) end

module Greeter (Name : sig val name : string end) = struct
  class greeter = object inherit counted method hello = "hello " ^ Name.name end
end

let greeting name =
  let module G = Greeter (struct let name = name end) in
  let o = object inherit G.greeter as g method! hello = g#hello ^ "!" ^ name end in
  o#tick;
  o#hello ^ string_of_int o#count

module rec Tree : sig
  class node : int -> object method size : int end
end = struct
  class node depth = object
    method size = if depth = 0 then 1 else 1 + 2 * (new Tree.node (depth - 1))#size
  end
end

let () =
  Printf.printf "%b %s %s\n" ((new even)#test 9) (greeting "you") (greeting "me");
  Printf.printf "%d\n" (new Tree.node 4)#size
