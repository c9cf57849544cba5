let main loop tag = loop + tag
let wrap null = null * 2
let block = 3 and bytes = "b" and float = 1.5 and closure = ()
let apply_2 apply seq = apply seq
let x' = 1 and x'' = 2 and _x = 3 and été = 4
let print_byte self env = let fn = self + env in fun value call -> fn + value + call + block
let catch case default = match case with Some exit -> exit | None -> default
let return is on = let become = is - on in fun () -> become
let f x = let _x = x + 1 and _y = x * x in let y = _x + _y in y + _x
let () =
  print_int (main (wrap block) x' + apply_2 wrap x'' + _x + été + print_byte 1 2 3 4 + catch None 5 + return 9 2 () + f 3);
  print_string bytes; print_float float; print_newline closure
