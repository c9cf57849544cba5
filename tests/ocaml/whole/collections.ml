(* List, Array, Option, Result, Seq, Queue, Stack, Map and Set, with the errors that they raise. *)
module Names = Map.Make (String)
module Numbers = Set.Make (Int)

let show f =
  print_endline
    (try String.concat " " (List.map string_of_int (f ())) with
    | Invalid_argument message | Failure message -> message
    | Not_found -> "not found"
    | Queue.Empty | Stack.Empty -> "empty")

let array f = show (fun () -> Array.to_list (f ()))
let numbers = List.init 20 (fun i -> (i * i * 7 mod 23) - 5) @ [ max_int; min_int ]
let is_even n = n land 1 = 0

let () =
  List.iter (fun f -> show (fun () -> f numbers))
    [ List.rev; List.sort compare; List.sort_uniq (fun a b -> compare b a); List.filter is_even; List.mapi ( + );
      List.concat_map (fun n -> [ n; -n ]); (fun l -> fst (List.partition is_even l)); (fun l -> [ List.fold_right ( - ) l 0 ]);
      (fun l -> [ List.assoc max_int (List.combine l (List.rev l)) ]); (fun l -> [ List.nth l 22 ]); List.map2 ( * ) [ 1 ];
      (fun l -> [ List.find (( = ) 99) l ]); (fun _ -> List.tl []) ];
  List.iter (fun f -> array (fun () -> f (Array.of_list numbers)))
    [ (fun a -> Array.sort compare a; a); (fun a -> Array.stable_sort compare a; a); (fun a -> Array.sub a 20 2);
      (fun a -> Array.sub a 22 0); (fun a -> Array.sub a 21 2); Array.append [| 1 |]; (fun a -> Array.concat [ a; [||]; a ]);
      (fun a -> Array.blit a 0 a 3 9; a); (fun a -> Array.blit a 3 a 0 9; a); (fun a -> Array.blit a 0 a 20 3; a);
      (fun a -> Array.fill a 2 19 0; a); (fun a -> (Array.copy a).(0) <- 9; a); (fun a -> [| a.(-1) |]);
      (fun _ -> Array.make (-1) 0); (fun _ -> Array.make max_int 0); (fun _ -> (Array.make_matrix 2 3 7).(1)) ];
  array (fun () -> Array.map truncate (Array.append (Array.make 2 2.5) (Array.init 3 float_of_int)));
  array (fun () -> Array.map truncate (Array.create_float (-1)));
  array (fun () -> Float.Array.(map_to_array truncate (sub (append (make 2 1.5) (init 3 float_of_int)) 1 3)));
  show (fun () -> Option.(to_list (bind (map succ (some 1)) some) @ [ value None ~default:3 ]));
  show (fun () -> [ Option.get None ]);
  show (fun () -> Result.(to_list (map succ (ok 1)) @ [ fold ~ok:succ ~error:String.length (error "four") ]));
  show (fun () -> [ Result.get_ok (Error ()) ]);
  show (fun () -> List.of_seq Seq.(take 6 (filter is_even (map (fun n -> n * n) (ints 1)))));
  show (fun () -> List.of_seq Seq.(append (memoize (init 3 succ)) (scan ( + ) 0 (List.to_seq [ 1; 2; 3 ]))));
  let queue = Queue.of_seq (List.to_seq numbers) and stack = Stack.create () in
  show (fun () -> Queue.push (Queue.pop queue) queue; List.of_seq (Queue.to_seq queue));
  show (fun () -> Queue.iter (fun n -> Stack.push n stack) queue; Stack.fold (fun l n -> n :: l) [] stack);
  show (fun () -> Queue.clear queue; [ Queue.peek queue ]);
  show (fun () -> Stack.clear stack; [ Stack.pop stack ]);
  let count map n = Names.update (string_of_int n) (fun seen -> Some (1 + Option.value seen ~default:0)) map in
  let counts = List.fold_left count Names.empty numbers in
  Names.iter (fun key n -> print_string (key ^ ":" ^ string_of_int n ^ " ")) (Names.remove "2" counts);
  show (fun () -> List.map snd (Names.bindings (Names.union (fun _ a b -> Some (a + b)) counts counts)));
  show (fun () -> [ Names.find "none" counts ]);
  let set = Numbers.of_list numbers in
  show (fun () -> Numbers.(elements (diff (union set (map succ set)) (filter is_even set))));
  show (fun () -> Numbers.[ cardinal set; min_elt set; find_first (( < ) 5) set ]);
  show (fun () -> Numbers.[ choose empty ])
