exception Broken of string * int * float * char
let () = at_exit (fun () -> print_endline "cleaning up")
let () = print_endline "before"; raise (Broken ("gear", -3, 1.5, 'a'))
