let rec down n = if n = 0 then "landed" else down (n - 1)
let rec bounce n next = if n = 0 then 0 else next (n - 1)
let rec unknown n = bounce n unknown
let rec over n = if n = 0 then fun x -> x else fun x -> over (n - 1) x
let rec through n = match n land 3 with _ when n = 0 -> true | 0 -> through (n - 1) | 1 -> n < 0 || through (n - 1) | _ -> n > 0 && through (n - 1)
let () =
  print_endline (down 1_000_000);
  print_int (unknown 1_000_000 + over 1_000_000 1);
  print_endline (string_of_bool (through 1_000_000))
