(* int at the edges of 31, 32 and 63 bits. *)
let id x = Sys.opaque_identity x
let show n = print_int n; print_char ' '
let test b = print_char (if b then 'T' else 'F')
let attempt f = try f () with Invalid_argument text -> print_string (text ^ "; ")

let edges =
  [ min_int; min_int + 1; -0x1_0000_0000; -0x4000_0001; -0x4000_0000; -1; 0; 1; 0x3fff_ffff;
    0x4000_0000; 0x7fff_ffff; 0x8000_0000; 0x1_0000_0000; 0x1_0000_0001; max_int ]

let each f = List.iter f edges; print_newline ()

type shape = Point | Line | Box of int

let () =
  List.iter show [ Sys.word_size; Sys.int_size; Sys.max_array_length; Sys.max_string_length ];
  List.iter test [ Sys.big_endian; Sys.unix; Sys.win32; Sys.backend_type = Sys.Bytecode ];
  each (fun n -> show (abs n); show (-n); show (succ n); show (pred n); show (lnot n));
  each (fun n -> show (n / -1); show (n mod -1); show (n / id (-1)); show (n lsr 0));
  each (fun n -> show (n lsl 63); show (n asr 63); show (n lsr 63); show (n lsr id 63));
  each (fun n -> show (int_of_float (float_of_int n /. 2.)));
  each (fun n -> test (id n == id (id (n - 1) + 1)); test (List.memq (n * id 1) edges));
  each (fun n -> test (Obj.is_int (Obj.repr n)); test (Obj.repr n == Obj.repr edges));
  each (fun n -> show (match n with 0 -> 1 | 1 -> 2 | 2 -> 3 | 3 -> 4 | 4 -> 5 | _ -> 6));
  each (fun n -> show (match n with 0x4000_0000 -> 1 | 0x1_0000_0001 -> 2 | -1 -> 3 | _ -> 4));
  each (fun n -> attempt (fun () -> show [| 7; 8 |].(n)));
  each (fun n -> attempt (fun () -> ignore [| 7; 8 |].(n)));
  each (fun n -> attempt (fun () -> print_char "ab".[n]));
  each (fun n -> attempt (fun () -> Bytes.set (Bytes.create 2) n 'x'));
  each (fun n -> attempt (fun () -> print_string (String.sub "abc" n 1)));
  each (fun n -> attempt (fun () -> print_string (Char.escaped (Char.chr n))));
  List.iter (fun n -> attempt (fun () -> ignore (Array.make n 0))) [ min_int; -1; max_int ];
  for i = max_int - 2 to max_int do show i done;
  for i = min_int + 2 downto min_int do show i done;
  for i = id max_int - 1 to id max_int do show (i + 1) done;
  for i = max_int to min_int do show i done;
  List.iter (fun s -> test (s == id Line)) [ Point; Line; Box max_int ]
