let () = at_exit (fun () -> print_endline "second"); at_exit (fun () -> print_endline "first")
let () = try print_endline "leaving"; exit 0 with _ -> print_endline "exit is not an exception"
let () = print_endline "never"
