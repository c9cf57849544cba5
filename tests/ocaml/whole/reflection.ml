(* Obj, Sys and Printexc, which also words the uncaught exception at the end. *)
type point = { x : float; y : float }
exception Mixed of int * string * float * int list
exception Known

let () =
  let tag v = Printf.printf "%d " (Obj.tag (Obj.repr v)) in
  tag 1; tag max_int; tag "s"; tag 1.; tag 1l; tag 1L; tag (1., 2.); tag { x = 1.; y = 2. }; tag [| 1. |];
  tag (Error 1); tag succ; tag Known; tag stdout; tag ([||] : float array);
  let made = Obj.new_block 1 1 in
  Obj.set_field made 0 (Obj.repr "why");
  Printf.printf "%b %b %d %b\n" (Obj.obj (Obj.dup made) = Error "why") (Obj.obj (Obj.with_tag 0 made) = Ok "why")
    (Obj.size made) (Obj.is_int (Obj.repr min_int));
  Printf.printf "%d %d %b %b %s %d %d %d\n" Sys.word_size Sys.int_size Sys.big_endian Sys.unix Sys.os_type
    Sys.max_array_length Sys.max_string_length (Array.length Sys.argv);
  Gc.minor (); Gc.major (); Gc.full_major (); Gc.compact ();
  let before = Sys.time () in
  Printf.printf "%b %b\n" (Sys.getenv_opt "NO SUCH NAME" = None) (0. <= before && before <= Sys.time ());
  Printexc.register_printer (function Known -> Some "a known one" | _ -> None);
  List.iter (fun e -> print_endline (Printexc.to_string e))
    [ Known; Exit; Not_found; Stack_overflow; Failure "a\"b"; Mixed (max_int, "s", 0.5, [ 1 ]) ];
  Printexc.record_backtrace true;
  (try Fun.protect ~finally:(fun () -> print_string "finally ") (fun () -> raise Exit)
   with Exit -> Printf.printf "%b\n" (Printexc.backtrace_status ()));
  Printexc.record_backtrace false;
  at_exit (fun () -> prerr_string "last words, ");
  assert (Sys.word_size = 32)
