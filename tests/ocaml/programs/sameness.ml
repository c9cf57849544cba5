type row = Start | Then of row * int

let rec build n row = if n = 0 then row else build (n - 1) (Then (row, n))
let show b = print_char (if b then 'T' else 'F')
let half = 0.5

(* Deep in its first field, so no tail call can walk it. *)
let () = show (build 12_000 Start < build 12_000 (Then (Start, 0)))
let () = show ([||] == [||]); show (Array.make 0 1 == [||]); show (half == half)
let () = let x = float_of_int 3 in show (x != x); print_newline ()
