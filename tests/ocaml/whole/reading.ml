(* The standard input, by lines, by bytes and through Scanf, up to its end and past its closing. *)
let attempt f =
  print_endline
    (try String.escaped (f ()) with
    | End_of_file -> "the end"
    | Failure message | Sys_error message | Scanf.Scan_failure message -> message)

let () =
  attempt read_line;
  attempt (fun () -> string_of_int (read_int ()));
  attempt (fun () -> string_of_int (read_int ()));
  attempt (fun () -> string_of_float (read_float ()));
  attempt (fun () -> input_line stdin);
  attempt (fun () -> String.make 1 (input_char stdin));
  attempt (fun () -> string_of_int (input_binary_int stdin));
  attempt (fun () -> really_input_string stdin 3);
  attempt (fun () -> Option.get (In_channel.input_line stdin));
  attempt (fun () -> Scanf.scanf " %d %f %s %S" (Printf.sprintf "%d %g %s %s"));
  attempt (fun () -> Scanf.scanf " %Lx,%[a-c]%c" (Printf.sprintf "%Ld %s %c"));
  attempt (fun () -> Scanf.scanf " %d" string_of_int);
  attempt (fun () -> Scanf.scanf "%s@\n" Fun.id);
  attempt (fun () -> Scanf.sscanf "12:30" "%d:%d" (fun h m -> string_of_int ((60 * h) + m)));
  attempt (fun () -> In_channel.input_all stdin);
  attempt read_line;
  close_in stdin;
  attempt read_line
