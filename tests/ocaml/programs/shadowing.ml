let x = 1
let first () = x
let x = x + 10
let scale x = let x = x * 2 in let x = x + 1 in fun y -> let y = y + x in y * x
let rec length l = match l with [] -> 0 | _ :: l -> 1 + length l
let () = print_int (first () + x + scale 3 4 + length [ 1; 2 ]); print_newline ()
