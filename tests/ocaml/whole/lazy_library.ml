let () =
  let a = lazy (print_string "forced "; [1; 2]) in
  let b = Lazy.map List.length a in
  Printf.printf "%b %b\n" (Lazy.is_val b) (Lazy.is_val (Lazy.map_val succ (lazy 1)));
  Printf.printf "%d\n" (Lazy.force_val b);
  Printf.printf "%b %b\n" (Hashtbl.hash a = Hashtbl.hash [1; 2]) (Hashtbl.hash (b, b) = Hashtbl.hash (2, 2));
  let calls = ref 0 in
  let squares = Seq.memoize (Seq.init 4 (fun n -> incr calls; n * n)) in
  let sum () = Seq.fold_left ( + ) 0 squares in
  let first = sum () in
  let second = sum () in
  Printf.printf "%d %d %d\n" first second !calls;
  let rec loop = lazy (Lazy.force loop + 1) in
  print_int (Lazy.force loop)
