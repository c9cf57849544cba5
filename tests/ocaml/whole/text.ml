(* String, Bytes, Char and Buffer, with the errors that they raise. *)
let say text = print_endline (String.escaped text)
let attempt f = say (try f () with Invalid_argument message | Failure message -> message | Not_found -> "not found")
let number f = attempt (fun () -> string_of_int (f ()))
let sentence = " The quick,brown,,fox\t\n"

let () =
  List.iter (fun f -> attempt (fun () -> f sentence))
    [ String.trim; String.uppercase_ascii; String.lowercase_ascii; String.map (fun c -> Char.chr (Char.code c + 130));
      (fun s -> String.concat "|" (String.split_on_char ',' s)); (fun s -> String.sub s 5 5); (fun s -> String.sub s 20 9);
      (fun s -> String.sub s max_int 1); (fun s -> String.make 1 s.[1 lsl 32]); (fun _ -> String.make (-1) 'a');
      (fun _ -> String.make (Sys.max_string_length + 1) 'a'); (fun s -> String.of_seq (Seq.filter (( < ) 'm') (String.to_seq s))) ];
  List.iter (fun f -> number (fun () -> f sentence))
    [ (fun s -> String.index s ','); (fun s -> String.rindex s ','); (fun s -> String.index s 'z');
      (fun s -> String.index_from s 99 'a'); String.compare "\255"; String.compare " The"; String.compare sentence;
      String.fold_left (fun sum c -> sum + Char.code c) 0; (fun s -> Bool.to_int (String.ends_with ~suffix:"\n" s));
      (fun _ -> Uchar.to_int (Uchar.utf_decode_uchar (String.get_utf_8_uchar "\226\130\172" 0))) ];
  List.iter (fun c -> print_string (Char.escaped (Char.uppercase_ascii c))) [ 'a'; '\''; '\\'; '\000'; '\233' ];
  attempt (fun () -> Char.escaped (Char.chr 256));
  let bytes = Bytes.of_string "0123456789" in
  let change f = attempt (fun () -> f bytes; Bytes.to_string bytes) in
  change (fun b -> Bytes.blit b 0 b 2 6);
  change (fun b -> Bytes.blit b 4 b 1 6);
  change (fun b -> Bytes.blit_string "xy" 0 b 9 2);
  change (fun b -> Bytes.fill b 8 2 '\254');
  change (fun b -> Bytes.set b 10 'x');
  change (fun b -> Bytes.set_int32_be b 0 (-2l); Bytes.set_uint16_le b 4 0x4142);
  change (fun b -> Bytes.set_int64_le b 3 0L);
  say (Int64.to_string (Bytes.get_int64_be bytes 1) ^ Bytes.to_string (Bytes.cat bytes (Bytes.sub bytes 4 2)));
  number (fun () -> Bytes.compare bytes Bytes.empty + Bool.to_int (Bytes.equal bytes (Bytes.copy bytes)));
  let buffer = Buffer.create 1 in
  for i = 1 to 40 do Buffer.add_string buffer (string_of_int i); Buffer.add_char buffer ' ' done;
  Buffer.truncate buffer 50;
  Buffer.add_utf_8_uchar buffer (Uchar.of_int 0x1F42B);
  Buffer.add_int16_be buffer (-2);
  Buffer.add_substitute buffer String.uppercase_ascii "$a and $(bc)";
  Buffer.add_buffer buffer buffer;
  say (Buffer.contents buffer);
  attempt (fun () -> Buffer.sub buffer 100 100);
  attempt (fun () -> String.make 1 (Buffer.nth buffer (-1)));
  Buffer.output_buffer stdout buffer;
  output_binary_int stdout (-0x12345678);
  output_byte stdout ((1 lsl 40) + 65)
