(* Prints py/waxpad/ocaml/stdlib_names.txt: each module's run-time values, in block order. *)
let held = function
  | Types.Sig_value (_, { val_kind = Val_prim _; _ }, _) -> None
  | Sig_value (id, _, _) | Sig_typext (id, _, _, _) | Sig_module (id, Mp_present, _, _, _) ->
      Some (Ident.name id)
  | _ -> None

let () =
  for i = 1 to Array.length Sys.argv - 1 do
    let cmi = Cmi_format.read_cmi Sys.argv.(i) in
    print_endline (String.concat " " (cmi.cmi_name :: List.filter_map held cmi.cmi_sign))
  done
