let add5 a b c d e = (a * 10000) + (b * 1000) + (c * 100) + (d * 10) + e
let chooser flag = print_string "choose "; if flag then ( + ) else ( - )
let flip f a b = f b a
let ( >> ) f g x = g (f x)
let uncurry f (a, b) = f a b
let scaled k = let twice = k * 2 in fun a b c -> (twice * a) + b - c
let apply3 f = f 1 2 3
let () =
  let p = add5 1 in
  let q = p 2 3 in
  print_int (q 4 5); print_int (apply3 (add5 9 8)); print_int (apply3 add5 4 5); print_newline ();
  print_int (chooser true 1 2); print_int (chooser false 1 2); print_int (scaled 5 1 2 3); print_newline ();
  print_endline (flip ( ^ ) "a" "b");
  (succ >> ( * ) 3 >> abs >> float_of_int >> sqrt >> string_of_float >> print_endline) 2;
  print_int (uncurry max (3, 4) + uncurry min (3, 4) + apply3 (fun a -> print_int a; fun b c -> b * c));
  print_int (flip ( - ) 1 10 + flip compare 1 2 + flip ( / ) 2 10);
  print_newline ()
