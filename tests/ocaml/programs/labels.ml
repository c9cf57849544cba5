let range ?(from = 0) ?(step = 1) ~until () =
  let rec go i = if i >= until then [] else i :: go (i + step) in
  go from
let rec join ?(separator = " ") = function
  | [] -> "" | [ n ] -> string_of_int n | n :: rest -> string_of_int n ^ separator ^ join ~separator rest
let sub ~a ~b = a - b
let three ~x ~y ~z = (x * 100) + (y * 10) + z
let greet ?title name = match title with Some t -> t ^ " " ^ name | None -> name
let () =
  print_endline (join (range ~until:4 ()));
  print_endline (join ~separator:"," (range ~step:3 ~until:20 ~from:5 ()));
  let minus_one = sub ~b:1 and last_seven = three ~z:7 in
  print_int (minus_one ~a:10); print_int (last_seven ~x:1 ~y:2);
  print_endline (greet "one" ^ greet ~title:"number" "two" ^ greet ?title:None "three")
