(* Needs OCaml 5.3 *)
open Effect
open Effect.Deep

type _ Effect.t += Ask : int -> int t | Scale : float t | Say : string -> unit t | Abort : 'a t

let line n = print_int n; print_newline ()
let speaking f = try f () with effect Say text, k -> print_string text; continue k ()
let answering f = try f () with effect Ask n, k when n > 0 -> continue k (n * 2)

(* Forwarding, in both nestings, and operands from right to left. *)
let talk () = perform (Say "a"); (perform (Say "c"); perform (Ask 1)) - (perform (Say "b"); perform (Ask 5))
let () = line (speaking (fun () -> answering talk)); line (answering (fun () -> speaking talk))

(* A handler goes on after its continuation has finished, and may perform itself. *)
let () = line (answering (fun () ->
  match perform (Ask 1) + perform (Ask 2) with
  | v -> v * 1000
  | effect Ask n, k -> 1 + continue k (perform (Ask (n + 10)))))

let () = print_float (try perform Scale *. 2. with effect Scale, k -> continue k 1.25)
let () = line (try 1 + perform Abort with effect Abort, _ -> max_int)

(* An exception goes in through two fibers, and out through both again. *)
let () = line (
  match speaking (fun () -> try perform (Ask 0) with Exit -> perform (Say "tidy "); raise Not_found) with
  | v -> v
  | exception Not_found -> 404
  | effect Ask _, k -> discontinue k Exit)

(* A handler's own exception is not for its `exception` case. *)
let () = line (
  try (match perform (Ask 1) with v -> v | exception Exit -> 1 | effect Ask _, _ -> raise Exit)
  with Exit -> 2)

(* Unhandled is raised at the perform, and the handlers around it still work afterwards. *)
let lonely () = try perform (Ask 0) with Unhandled (Ask n) -> n - 1
let () = line (lonely ()); line (speaking (fun () -> answering (fun () -> let n = lonely () in n + perform (Ask 4))))
let () = line (lonely ())

let () = line (
  try perform (Ask 1) with effect Ask _, k ->
    let first = continue k 1 in
    try continue k 2 with Continuation_already_resumed -> first + 50)

(* A continuation outlives its handler, and takes that handler to wherever it is resumed. *)
type step = Done of int | Paused of (int, step) continuation
let rec finish total = function
  | Done n -> total + n
  | Paused k -> finish (total + 100) (speaking (fun () -> continue k 3))
let () = line (finish 0 (
  match (let a = perform (Ask 0) in perform (Say "moved "); a * perform (Ask 0)) with
  | n -> Done n
  | effect Ask _, k -> Paused k))

let () = line (answering (fun () -> Lazy.force (lazy (perform (Ask 21)))))

let () = try ignore (perform (Ask 0)) with effect Ask _, k ->
  print_int (compare k k);
  (try ignore (k = k) with Invalid_argument text -> print_endline text)

let () = speaking (fun () -> line (perform (Ask (-7))))
