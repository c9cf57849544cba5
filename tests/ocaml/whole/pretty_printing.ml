(* Format's boxes, and the flush of its formatters when the program ends. *)
type term = Atom of int | Call of string * term list

let rec term out = function
  | Atom n -> Format.pp_print_int out n
  | Call (name, parts) ->
      let comma out () = Format.fprintf out ",@ " in
      Format.fprintf out "@[<hv 2>%s(@,%a)@]" name (Format.pp_print_list ~pp_sep:comma term) parts

let rec grow depth = if depth = 0 then Atom 1234 else Call ("node", List.init depth grow)

let () =
  Format.set_margin 40;
  Format.printf "%a@." term (grow 4);
  Format.printf "@[<v 1>first@,%5.2f@,@[<hov>%a@]@]@." 3.14159 Format.pp_print_text
    "a sentence that is too long for one line of forty characters";
  print_endline (Format.asprintf "@[<h>%s@ %B@ %a@]" "flat" true term (grow 2));
  Format.eprintf "@[left open on %s" "stderr";
  Format.printf "@[left open on %s" "stdout"
