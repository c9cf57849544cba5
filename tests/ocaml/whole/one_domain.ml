(* Needs OCaml 5.1 *)
let attempt f = try f () with Sys_error text -> print_endline text

let () =
  let n = Atomic.make (max_int - 1) in
  Atomic.incr n;
  Printf.printf "%b " (Atomic.compare_and_set n (Sys.opaque_identity (max_int - 2) + 2) 5);
  Printf.printf "%b " (Atomic.compare_and_set n 6 7);
  Printf.printf "%d " (Atomic.fetch_and_add n max_int);
  Printf.printf "%d " (Atomic.exchange n 0);
  let text = Atomic.make (String.make 1 'a') in
  Printf.printf "%b\n" (Atomic.compare_and_set text (String.make 1 'a') "b");
  let keys = List.init 20 (fun i -> Domain.DLS.new_key (fun () -> i * i)) in
  Domain.DLS.set (List.nth keys 17) (-1);
  List.iter (fun key -> Printf.printf "%d " (Domain.DLS.get key)) keys;
  Printf.printf "%b\n" (Domain.is_main_domain ());
  let m = Mutex.create () in
  Mutex.protect m (fun () ->
    Printf.printf "%b\n" (Mutex.try_lock m);
    attempt (fun () -> Mutex.lock m));
  attempt (fun () -> Mutex.unlock m);
  Printf.printf "%b %b\n" (m = m) (m = Mutex.create ());
  let room = Semaphore.Counting.make 1 in
  Printf.printf "%b " (Semaphore.Counting.try_acquire room);
  Printf.printf "%b\n" (Semaphore.Counting.try_acquire room);
  Semaphore.Counting.release room;
  at_exit (fun () -> print_endline "the program ends");
  Domain.at_exit (fun () -> print_endline "the domain ends")
