(* Needs OCaml 5.0 *)
open Effect

type _ Effect.t += Get : int t | Put : int -> unit t | Give : int -> unit t

let line n = print_int n; print_newline ()

let each f consume = Deep.try_with f () { effc = fun (type a) (e : a t) ->
  match e with
  | Give n -> Some (fun (k : (a, _) Deep.continuation) ->
      match consume n with () -> Deep.continue k () | exception e -> Deep.discontinue k e)
  | _ -> None }

let counted f = Deep.match_with f () {
  retc = (fun () -> 0);
  exnc = (fun _ -> -100);
  effc = fun (type a) (e : a t) ->
    match e with
    | Give _ -> Some (fun (k : (a, _) Deep.continuation) -> 1 + Deep.continue k ())
    | _ -> None }

(* A shallow handler is given anew for each step, here with the present state. *)
let rec stateful : type a. int -> (a, unit) Shallow.continuation -> a -> int = fun state k v ->
  Shallow.continue_with k v {
    retc = (fun () -> state);
    exnc = (fun _ -> -state);
    effc = fun (type b) (e : b t) ->
      match e with
      | Get -> Some (fun (k : (b, _) Shallow.continuation) -> stateful state k state)
      | Put n -> Some (fun (k : (b, _) Shallow.continuation) -> stateful n k ())
      | _ -> None }

let doubling times =
  for _ = 1 to times do perform (Put (2 * perform Get)); perform (Give (perform Get)) done

let () =
  let run () = line (stateful 1 (Shallow.fiber doubling) 4) in
  each run line;
  each run (fun n -> if n > 4 then raise Exit);
  line (counted run);
  line (counted (fun () -> run (); raise Exit));
  run ();
  let k = Shallow.fiber (fun () -> print_string "never") in
  let handler = Shallow.{ retc = (fun () -> 0); exnc = (fun _ -> 1); effc = fun _ -> None } in
  line (Shallow.discontinue_with k Exit handler);
  line (try Shallow.continue_with k () handler with Continuation_already_resumed -> 2);
  each (fun () -> perform (Give 0); exit 3) line
