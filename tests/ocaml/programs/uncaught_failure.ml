let rec nth l n = match l with [] -> failwith "nth" | x :: rest -> if n = 0 then x else nth rest (n - 1)
let () = print_int (nth [ 1; 2 ] 1); print_newline (); print_int (nth [ 1; 2 ] 2)
