let ( let* ) o f = match o with None -> None | Some x -> f x
let ( >>= ) r f = match r with Ok x -> f x | Error _ as e -> e
let ( .%() ) a i = if i >= 0 && i < Array.length a then Some a.(i) else None
let safe_div a b = if b = 0 then Error "zero" else Ok (a / b)
let sum a i j = let* x = a.%(i) in let* y = a.%(j) in Some (x + y)
let () =
  (match sum [| 1; 2; 3 |] 0 2 with Some n -> print_int n | None -> print_string "none");
  (match sum [| 1 |] 0 2 with Some n -> print_int n | None -> print_string "none");
  match safe_div 100 5 >>= safe_div 10 >>= safe_div 1 with Ok n -> print_int n | Error e -> print_endline e
