(* Int32, Int64 and Nativeint beyond their arithmetic, and wide numbers in bytes. *)
let attempt f = try f () with Invalid_argument text -> print_string (text ^ "; ")

let fnv text =
  let sum = ref 0xcbf29ce484222325L in
  String.iter
    (fun c -> sum := Int64.(mul (logxor !sum (of_int (Char.code c))) 0x100000001b3L))
    text;
  !sum

let name = function 0l -> "none" | 1l -> "one" | -2147483648l -> "least" | _ -> "other"

let () =
  Printf.printf "%Lx %s\n" (fnv "waxpad") (String.concat " " (List.map name [ 1l; Int32.min_int; 9l ]));
  Printf.printf "%ld %Ld %nd\n" (Int32.div Int32.min_int (-1l)) (Int64.div Int64.min_int (-1L))
    (Nativeint.rem Nativeint.min_int (-1n));
  Printf.printf "%lu %Lu\n" (Int32.unsigned_div (-1l) 3l) (Int64.unsigned_rem (-1L) 10L);
  List.iter
    (fun x ->
      let single = Int32.bits_of_float x and double = Int64.bits_of_float x in
      Printf.printf "%lx %Lx %h %h\n" single double (Int32.float_of_bits single)
        (Int64.float_of_bits double))
    [ 0.; -0.; 0.1; -1e300; 1e-40; infinity ];
  let b = Bytes.make 11 '\000' in
  Bytes.set_int64_le b 0 0x8102030405060788L;
  Bytes.set_int16_be b 8 0x1fffe;
  Printf.printf "%S %d %d %d %lx %lx %Lx\n" (Bytes.to_string b) (Bytes.get_int16_le b 6)
    (Bytes.get_uint16_be b 8) (Bytes.get_int8 b 0) (Bytes.get_int32_le b 4)
    (String.get_int32_be (Bytes.to_string b) 0) (Bytes.get_int64_be b 3);
  Bytes.set_int32_be b 7 (-2l);
  List.iter
    (fun i -> attempt (fun () -> Printf.printf "%Lx " (Bytes.get_int64_le b i)))
    [ -1; 3; 4; 0x1_0000_0000; max_int ];
  attempt (fun () -> Bytes.set_int32_le b 8 1l);
  Printf.printf "%S\n" (Bytes.to_string b)
