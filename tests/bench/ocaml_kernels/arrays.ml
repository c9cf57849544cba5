(* Loops over arrays: a product of matrices of floats, heat along a rod, and a sieve. *)
let multiply a b =
  let n = Array.length a in
  let product = Array.make_matrix n n 0.0 in
  for i = 0 to n - 1 do
    for j = 0 to n - 1 do
      let sum = ref 0.0 in
      for k = 0 to n - 1 do
        sum := !sum +. (a.(i).(k) *. b.(k).(j))
      done;
      product.(i).(j) <- !sum
    done
  done;
  product

let diffuse rod next =
  for i = 1 to Array.length rod - 2 do
    next.(i) <- (rod.(i - 1) +. (2.0 *. rod.(i)) +. rod.(i + 1)) /. 4.0
  done

let count_primes limit =
  let is_prime = Array.make (limit + 1) true in
  let count = ref 0 in
  for n = 2 to limit do
    if is_prime.(n) then begin
      incr count;
      for k = 2 to limit / n do
        is_prime.(k * n) <- false
      done
    end
  done;
  !count

let () =
  let n = 200 in
  let m = Array.init n (fun i -> Array.init n (fun j -> 1.0 /. float_of_int (i + j + 1))) in
  let cube = multiply m (multiply m m) in
  let rod = Array.init 1000 (fun i -> float_of_int (i mod 17)) in
  let next = Array.copy rod in
  for _ = 1 to 2000 do
    diffuse rod next;
    diffuse next rod
  done;
  Printf.printf "%.6f %.6f %d\n" cube.(3).(5) rod.(500) (count_primes 2_000_000)
