exception Empty
exception Code of int * string
exception Alias = Empty
type extensible = ..
type extensible += First | Second of int
let find_first p a =
  let exception Found of int in
  try
    for i = 0 to Array.length a - 1 do if p a.(i) then raise_notrace (Found i) done;
    -1
  with Found i -> i
let fresh () =
  let exception Local in
  ((fun () -> raise Local), fun f -> try f () with Local -> "mine")
let protect f finish = match f () with v -> finish (); v | exception e -> finish (); raise e
let describe f =
  print_endline
    (try f () with
     | Alias -> "empty" | Code (n, s) when n > 0 -> s | Code _ -> "negative"
     | Not_found | Exit -> "standard" | Invalid_argument s | Failure s -> s | _ -> "other")
let () =
  print_int (find_first (fun x -> x > 2) [| 1; 2; 3; 4; 5; 6 |]);
  let raise_a, catch_a = fresh () in
  describe (fun () -> catch_a raise_a);
  describe (fun () -> snd (fresh ()) raise_a);
  describe (fun () -> raise Empty);
  describe (fun () -> raise (Code (1, "one")));
  describe (fun () -> raise (Code (-1, "one")));
  describe (fun () -> protect (fun () -> raise Exit) (fun () -> print_string "finally "));
  describe (fun () -> invalid_arg "bad");
  describe (fun () -> raise End_of_file);
  describe (fun () -> match Second 3 with First -> "first" | Second n -> string_of_int n | _ -> "?");
  describe (fun () -> string_of_bool (Code (1, "a") = Code (1, "a") && Empty <> Not_found))
