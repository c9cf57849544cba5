(* Needs OCaml 5.0 *)
(* `perform` is an external, so nothing links the module Effect, and no handler gets a chance. *)
type _ Effect.t += Lost : unit Effect.t

let () =
  print_endline "flushed";
  print_string "lost";
  try Effect.perform Lost with _ -> print_endline "caught"
