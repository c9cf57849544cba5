(* Needs OCaml 5.3 *)
open Effect
open Effect.Deep

type 'a mailbox = { letters : 'a Queue.t; readers : ('a, unit) continuation Queue.t }
type _ Effect.t += Fork : (unit -> unit) -> unit t | Yield : unit t | Receive : 'a mailbox -> 'a t

let ready = Queue.create ()
let later k v = Queue.add (fun () -> continue k v) ready
let next () = match Queue.take_opt ready with Some job -> job () | None -> ()
let mailbox () = { letters = Queue.create (); readers = Queue.create () }

let send box v =
  (match Queue.take_opt box.readers with Some k -> later k v | None -> Queue.add v box.letters);
  perform Yield

let rec run task =
  match task () with
  | () -> next ()
  | exception e -> print_endline (Printexc.to_string e); next ()
  | effect Yield, k -> later k (); next ()
  | effect Fork other, k -> later k (); run other
  | effect Receive box, k ->
      if Queue.is_empty box.letters then (Queue.add k box.readers; next ())
      else continue k (Queue.take box.letters)

let rec sieve input () =
  let prime = perform (Receive input) and output = mailbox () in
  Printf.printf "%d " prime;
  perform (Fork (sieve output));
  while true do
    let n = perform (Receive input) in
    if n mod prime <> 0 then send output n
  done

type _ Effect.t += Lost : string * int -> unit t

let () = run (fun () ->
  let numbers = mailbox () in
  perform (Fork (sieve numbers));
  perform (Fork (fun () -> Fun.protect ~finally:(fun () -> perform Yield) (fun () -> perform (Lost ("x", 1)))));
  for n = 2 to 40 do send numbers n done)
