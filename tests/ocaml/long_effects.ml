(* Each loop performs [rounds] times. The tests choose that number. *)
open Effect

type _ Effect.t += One : int t | Other : unit t

let rounds = 1_000_000
let sum step = let total = ref 0 in for _ = 1 to rounds do total := !total + step () done; !total
let ones () = sum (fun () -> perform One)
let line n = print_int n; print_newline ()
let deep f = try f () with effect One, k -> Deep.continue k 1
let forwarding f () = try f () with effect Other, k -> Deep.continue k ()

let rec shallow : type a. (a, int) Shallow.continuation -> a -> int = fun k v ->
  Shallow.continue_with k v {
    retc = (fun n -> n);
    exnc = raise;
    effc = fun (type b) (e : b t) ->
      match e with One -> Some (fun (k : (b, _) Shallow.continuation) -> shallow k 2) | _ -> None }

let () =
  line (deep ones);
  line (shallow (Shallow.fiber (forwarding (forwarding ones))) ());
  line (try sum (fun () -> try perform One with Exit -> 3) with effect One, k -> Deep.discontinue k Exit)
