type account = { owner : string; mutable balance : int; mutable history : int list }
exception Insufficient of { wanted : int; available : int }
let deposit a n = a.balance <- a.balance + n; a.history <- n :: a.history
let withdraw a n =
  if n > a.balance then raise (Insufficient { wanted = n; available = a.balance });
  deposit a (-n)
let rec show = function [] -> "" | [ n ] -> string_of_int n | n :: rest -> string_of_int n ^ ", " ^ show rest
let () =
  let a = { owner = "first"; balance = 0; history = [] } in
  deposit a 100;
  withdraw a 30;
  let b = { a with owner = "second" } in
  (try withdraw b 500
   with Insufficient { wanted; available } ->
     print_endline (b.owner ^ " lacks " ^ string_of_int (wanted - available)));
  deposit b 1;
  print_endline (show a.history);
  print_endline (show b.history)
