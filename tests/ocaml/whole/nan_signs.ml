(* The processor chooses the sign of a new nan, in ocamlrun and in wasmtime alike. *)
let average l = List.fold_left ( +. ) 0. l /. float_of_int (List.length l)
let show x = Printf.printf "%f %+g %6e %s\n" x x x (string_of_float x)

let () =
  let made = average [] in
  List.iter show [ made; -.made; nan; -.nan; infinity -. infinity; sqrt (-1.); mod_float 1. 0. ];
  List.iter
    (fun f -> show (f made); show (f nan))
    [ exp; log; sin; cosh; hypot 1.; atan2 1.; ( ** ) 2.; Float.succ ]
