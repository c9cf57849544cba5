print_string "phrases";;
print_newline ();;
let total = ref 0;;
for i = 1 to 10 do total := !total + i done;;
let quotient, remainder = (!total / 7, !total mod 7);;
let report () = print_int quotient; print_char ' '; print_int remainder;;
if !total > 50 then report () else print_string "small";;
let never_called x = x + 1;;
let _ = 1 + 2;;
while !total > 0 do total := !total - 20 done;;
match Some !total with Some n -> let show () = print_int n in show (); show () | None -> ();;
try failwith "late" with e -> let again () = raise e in (try again () with Failure s -> print_string s); ignore again;;
output_string stdout " out"; output_char stdout '\n'; flush stdout;;
prerr_endline "error"
