(* The numbers of exceptions and objects depend on which of the library's units are linked. *)
exception First
exception Second of int

let local () = let exception Local in Local
let thing () = object method size = 1 end

let () =
  let all = [ First; Second 2; local (); local (); Exit; Not_found; Queue.Empty; Lazy.Undefined ] in
  List.iter (fun e -> Printf.printf "%d " (Hashtbl.hash e)) all;
  List.iter (fun e -> Printf.printf "%s " (Printexc.to_string e)) (List.sort compare all);
  let table = Hashtbl.create 8 in
  for i = 1 to 6 do Hashtbl.add table (thing ()) i done;
  Hashtbl.iter (fun o i -> Printf.printf "%d:%d:%d " i (Oo.id o) (Oo.id (Oo.copy o))) table;
  (* An external links the unit that declares it, which a dump does not name. *)
  print_float (Float.sqrt 4.0)
