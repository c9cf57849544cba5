let () =
  print_string "the exit status is ";
  print_int 3;
  print_newline ();
  exit 3
