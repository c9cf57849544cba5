(* Calls and integer arithmetic. *)
let rec fib n = if n < 2 then n else fib (n - 1) + fib (n - 2)

let rec gcd a b = if b = 0 then a else gcd b (a mod b)

let rec collatz steps n =
  if n = 1 then steps
  else collatz (steps + 1) (if n mod 2 = 0 then n / 2 else (3 * n) + 1)

let rec longest best n = if n = 0 then best else longest (max best (collatz 0 n)) (n - 1)

let rec coprimes count n =
  if n = 0 then count else coprimes (if gcd n 720720 = 1 then count + 1 else count) (n - 1)

let () = Printf.printf "%d %d %d\n" (fib 35) (longest 0 200_000) (coprimes 0 1_000_000)
