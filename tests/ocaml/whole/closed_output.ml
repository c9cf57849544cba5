(* A closed channel refuses output, and the runtime words an uncaught exception without Printexc. *)
exception Stop of int * string * float

let () =
  at_exit (fun () -> prerr_string "tidied, "; flush stderr; failwith "ignored");
  print_string (String.make 70_000 'x');
  close_out stdout;
  (try print_string "lost" with Sys_error message -> prerr_endline message);
  flush stdout;
  raise (Stop (min_int, "now", 1.))
