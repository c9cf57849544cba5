let say n = print_int n; n
let three a b c = a + b + c
type r = { first : int; second : int }
let () =
  ignore (say 1 + say 2); ignore (three (say 1) (say 2) (say 3)); ignore (say 1, say 2);
  ignore [ say 1; say 2; say 3; say 4; say 5; say 6 ]; ignore [| say 1; say 2 |];
  ignore { second = say 1; first = say 2 }; print_newline ();
  ignore ((print_string "f"; three) (say 1) (say 2) (say 3));
  let a = say 1 and b = say 2 in
  for _ = say a to say b do print_string "." done;
  let cell = ref 1 in
  print_int (!cell + (cell := 10; 0)); print_int ((cell := 20; 0) + !cell);
  let shared = [| 1 |] in
  let bump () = shared.(0) <- shared.(0) + 1; 0 in
  print_int (shared.(0) + bump ()); print_int (bump () + shared.(0));
  shared.(say 0) <- say 7;
  (try ignore (three (say 1) (raise Exit) (say 3)) with Exit -> ());
  ignore (say 0 = 1 && say 8 = 8); ignore (say 1 = 1 || say 9 = 9);
  print_endline ((print_string "l"; "a") ^ (print_string "r"; "b"))
