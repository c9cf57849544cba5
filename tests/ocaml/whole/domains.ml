(* Needs OCaml 5.1. What it prints is the same however the domains interleave. *)
open Effect.Deep

let all count f = List.init count (fun i -> Domain.spawn (fun () -> f i)) |> List.map Domain.join
let attempt f = try f (); print_endline "no error" with e -> print_endline (Printexc.to_string e)

let () =
  let rec fib n = if n < 2 then n else fib (n - 1) + fib (n - 2) in
  List.iter (Printf.printf "%d ") (all 3 (fun i -> fib (15 + i)));
  let nested = Domain.spawn (fun () -> Domain.join (Domain.spawn Domain.is_main_domain)) in
  Printf.printf "%b %b %b\n" (Domain.join nested) (Domain.join nested) (Domain.is_main_domain ());
  let d = Domain.spawn Domain.self in
  Printf.printf "%b %b\n" (Domain.join d = Domain.get_id d) (Domain.get_id d = Domain.self ());
  attempt (fun () -> Domain.join (Domain.spawn (fun () -> failwith "inside")))

(* Without the mutex, updates would be lost. *)
let () =
  let mutex = Mutex.create () and total = ref 0 and atomic = Atomic.make 0 in
  let add () = let seen = !total in Domain.cpu_relax (); total := seen + 1 in
  ignore (all 4 (fun _ -> for _ = 1 to 50 do Mutex.protect mutex add; Atomic.incr atomic done));
  Printf.printf "%d %d\n" !total (Atomic.get atomic);
  Mutex.lock mutex;
  attempt (fun () -> Mutex.lock mutex);
  attempt (fun () -> Domain.join (Domain.spawn (fun () -> Mutex.unlock mutex)));
  Printf.printf "%b\n" (Domain.join (Domain.spawn (fun () -> Mutex.try_lock mutex)))

let () =
  let queue = Queue.create () and mutex = Mutex.create () and filled = Condition.create () in
  let room = Semaphore.Counting.make 2 in
  let put x =
    Semaphore.Counting.acquire room;
    Mutex.protect mutex (fun () -> Queue.add x queue; Condition.signal filled)
  in
  let take () = while Queue.is_empty queue do Condition.wait filled mutex done; Queue.take queue in
  let rec consume sum =
    let x = Mutex.protect mutex take in
    Semaphore.Counting.release room;
    if x = 0 then sum else consume (sum + x)
  in
  let consumers = List.init 3 (fun _ -> Domain.spawn (fun () -> consume 0)) in
  for x = 1 to 40 do put x done;
  List.iter (fun _ -> put 0) consumers;
  Printf.printf "%d\n" (List.fold_left (fun sum d -> sum + Domain.join d) 0 consumers)

(* Each side spins, and neither offers to stop. *)
let () =
  let turn = Atomic.make 0 in
  let rec await n = if Atomic.get turn <> n then await n in
  let d = Domain.spawn (fun () -> await 1; print_endline "pong"; Atomic.set turn 2) in
  print_endline "ping";
  Atomic.set turn 1;
  while Atomic.get turn <> 2 do () done;
  Domain.join d

let () =
  let own = Domain.DLS.new_key (fun () -> "fresh") in
  let inherited = Domain.DLS.new_key ~split_from_parent:succ (fun () -> 10) in
  let show () = Printf.printf "%s %d\n" (Domain.DLS.get own) (Domain.DLS.get inherited) in
  Domain.DLS.set own "main";
  Domain.join (Domain.spawn (fun () ->
    Domain.at_exit show;
    show ();
    Domain.DLS.set own "child";
    Domain.cpu_relax ()));
  show ()

type _ Effect.t += Ask : int Effect.t

let answering reply f =
  try_with f () { effc = fun (type a) (e : a Effect.t) ->
    match e with
    | Ask -> Some (fun (k : (a, _) continuation) -> reply (fun (n : int) -> continue k n))
    | _ -> None }

(* A handler serves its own domain alone, and a continuation may move to another. *)
let () =
  let ask () = Domain.cpu_relax (); Effect.perform Ask in
  let guarded () = try ask () with Effect.Unhandled Ask -> -1 in
  let here n = answering (fun resume -> resume n) in
  List.iter (Printf.printf "%d ") (all 3 (fun i -> here i (fun () -> ask () + ask ())));
  Printf.printf "%d " (here 7 (fun () -> let n = Domain.join (Domain.spawn guarded) in n * ask ()));
  let elsewhere resume = Domain.join (Domain.spawn (fun () -> resume 5)) in
  Printf.printf "%d %d\n" (answering elsewhere (fun () -> ask () + ask ())) (guarded ())

let () =
  let started = Semaphore.Binary.make false and finish = Semaphore.Binary.make false in
  let slow = lazy (Semaphore.Binary.release started; Semaphore.Binary.acquire finish; 42) in
  let d = Domain.spawn (fun () -> Lazy.force slow) in
  Semaphore.Binary.acquire started;
  attempt (fun () -> ignore (Lazy.force slow));
  Semaphore.Binary.release finish;
  let forced = Domain.join d in
  Printf.printf "%d %d\n" forced (Lazy.force slow)

let () =
  at_exit (fun () -> print_endline "the end");
  Domain.join (Domain.spawn (fun () -> exit 0));
  print_endline "not reached"
