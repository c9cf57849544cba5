(* What `==` says of literals, floats and closures in bytecode. *)
let show name answers =
  print_string name;
  List.iter (fun b -> print_string (if b then " T" else " F")) answers;
  print_newline ()

let text () = "abc"
let real () = 1.5
let wide () = 5L
let pair () = (1, "a")

let () =
  show "literals"
    [ text () == text (); real () == real (); wide () == wide (); pair () == pair ();
      text () == "abc"; real () == 1.5; string_of_bool true == string_of_bool true ];
  let seen = ref [] in
  for _ = 1 to 2 do seen := "again" :: !seen done;
  show "loop" [ List.hd !seen == List.nth !seen 1; List.memq (text ()) [ text () ] ]

module Make (_ : sig end) = struct
  let name = "one"
  let rate = 0.25
  let items = [ 1; 2 ]
  let get () = [ "x" ]
end

module A = Make (struct end)
module B = Make (struct end)

let () =
  show "functor"
    [ A.name == B.name; A.rate == B.rate; A.items == B.items; A.get () == B.get (); A.get == B.get ]

type point = { x : float; y : float }
type named = { label : string; weight : float }

let same (a : float) (b : float) = a == b
let first (a : float) (_ : float) = a
let at a i = a.(i)

let floats n =
  let x = float_of_int n in
  let copy = if n > 0 then x else 0.0 in
  let flat = [| x; x |] and p = { x; y = x } and r = { label = ""; weight = x } in
  let held = ref x in
  let later () = x in
  show "floats"
    [ x == x; x == copy; same x x; first x 2.0 == x; x +. 0.0 == x; List.memq x [ x ];
      !held == x; later () == x; r.weight == x; nan == nan; max x 0.0 == x ];
  show "flat"
    [ flat.(0) == x; flat.(0) == flat.(0); at flat 0 == at flat 0; p.x == x; p.x == p.x;
      Array.memq x flat; (let v = flat.(1) in same v v) ]

let () = floats 3

let closed () = let f x = x + 1 in ignore (f 1); f
let anonymous () = Sys.opaque_identity (fun x -> x)
let itself () = let rec f g = g == Obj.repr f in f
let mutual () = let rec f n = if n = 0 then Obj.repr g else g 0 and g _ = Obj.repr f in (f, g)

let () =
  let f = closed () and a = itself () and b = itself () and m, n = mutual () in
  show "closures"
    [ closed () == closed (); anonymous () == anonymous (); f == f; text == text;
      a (Obj.repr a); a (Obj.repr b); m 0 == Obj.repr n; m 1 == Obj.repr m;
      List.map f == List.map f ]
