let noisy name v = lazy (print_string name; v)
let attempt f = try print_int (f ()) with
  | Lazy.Undefined -> print_string "undefined"
  | Failure text -> print_string text
let show b = print_string (if b then " yes" else " no")

type 'a stream = Cons of 'a * 'a stream Lazy.t
let rec zip (Cons (a, s)) (Cons (b, t)) = Cons (a + b, lazy (zip (Lazy.force s) (Lazy.force t)))
let tail (Cons (_, lazy rest)) = rest
let rec nth (Cons (x, _) as s) n = if n = 0 then x else nth (tail s) (n - 1)
let rec fibs = Cons (0, lazy (Cons (1, lazy (zip fibs (tail fibs)))))
let rec itself = lazy (1 + Lazy.force itself)
let rec ones = lazy (Cons (1, ones))

let () =
  let a = noisy "a" 20 in
  show (Lazy.is_val a);
  print_int (Lazy.force a + Lazy.force a);
  show (Lazy.is_val a);
  (match false, noisy "never" 1 with true, lazy 1 -> print_string "?" | _ -> ());
  print_newline ();
  print_int (nth fibs 80);
  print_int (nth (Lazy.force ones) 5);
  print_newline ();
  let failing = lazy (print_string "once "; failwith "failed ") in
  attempt (fun () -> Lazy.force failing);
  attempt (fun () -> Lazy.force failing);
  show (Lazy.is_val failing);
  attempt (fun () -> Lazy.force itself);
  attempt (fun () -> Lazy.force itself);
  print_newline ();
  print_float (Lazy.force (lazy 1.5) +. Lazy.force (Lazy.from_val 2.25));
  print_int (Lazy.force (Lazy.from_fun (fun () -> 7)));
  let nested = Lazy.from_val (noisy "inner" 3) in
  show (Lazy.is_val nested);
  show (Lazy.is_val (Lazy.force nested));
  print_int (Lazy.force (Lazy.force nested));
  show (a = lazy 20);
  show (compare (lazy 21) a > 0);
  show (nested = Lazy.from_val (lazy 3));
  (try show (noisy "b" 1 = noisy "c" 1) with Invalid_argument text -> print_endline text)
