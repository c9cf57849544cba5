(* Hashes, the order of a table's entries, comparison, and Random, which the cases are drawn from. *)
type point = { x : float; y : float }
type tree = Leaf | Number of int | Real of float | Text of string | Wide of int64 | Floats of float array | Node of tree list

let show v = print_int (Hashtbl.hash v); print_char ' '
let pair a b = [| a; b |]

let rec tree depth =
  match Random.int (if depth = 0 then 6 else 10) with
  | 0 -> Leaf
  | 1 -> Number (Int64.to_int (Random.int64 Int64.max_int) asr Random.int 62 - 2)
  | 2 -> Real (Random.float 10.)
  | 3 -> Text (String.init (Random.int 10) (fun _ -> Char.chr (Random.int 256)))
  | 4 -> Wide (Int64.neg (Random.int64 Int64.max_int))
  | 5 -> Floats (Array.init (Random.int 13) float_of_int)
  | _ -> Node (List.init (Random.int 5) (fun _ -> tree (depth - 1)))

let order a b =
  List.iter (fun holds -> print_char (if holds then 't' else 'f')) [ a = b; a <> b; a < b; a <= b; a > b; a >= b ];
  print_int (compare a b);
  print_char ' '

let () =
  List.iter show [ 0; -1; 1 lsl 30; 1 lsl 31; -(1 lsl 40); max_int; min_int ];
  List.iter show [ 0.; -0.; 1.5; nan; -.nan; infinity ];
  List.iter show [ ""; "a"; "abcd"; "abcde\255" ];
  show (-5l); show Int32.max_int; show (-5L); show Int64.min_int; show (-5n); show Nativeint.max_int;
  show (1., 2.); show { x = 1.; y = 2. }; show [| 1.; 2. |]; show (pair 1. 2.); show (pair 1 2); show [||];
  show (Array.make 3 1.); show (Array.append [||] [| 1. |]); show (Array.concat [ [||]; [| 1. |]; [| 2. |] ]);
  show (Array.sub [| 1.; 2.; 3.; 4.; 5.; 6. |] 1 2); show (Array.map float_of_int [| 1 |]); show (Float.Array.make 2 1.);
  show (`Tag 3); show Not_found; show (Failure "x"); show (Some (Some ())); show (Array.make 300 [||]);
  (let rec ring = 1 :: 2 :: ring in show ring);
  (let later = lazy (String.make 2 'a') in ignore (Lazy.force later); show later; order later (lazy "aa"));
  print_newline ();
  order 1l 2l; order (-1L) 1L; order 3n 3n; order max_int 0; order [ min_int ] [ min_int ]; order nan nan;
  order [| nan |] [| 1. |]; order [||] [| 1. |]; order (pair 1. 2.) [| 1.; 2. |]; order "ab" "b"; order None (Some 0);
  print_string (string_of_bool (stdout = stdout && stdout <> stderr));
  (try order succ pred with Invalid_argument message -> print_endline message);
  Random.init 2027;
  for i = 1 to 200 do
    let a = tree 3 in
    show a;
    print_int (Hashtbl.seeded_hash_param (i mod 30) (i * 2 - 9) (i lsl 28) a);
    order a (tree 1);
    print_newline ()
  done;
  let table = Hashtbl.create 1 in
  for i = 1 to 100 do Hashtbl.add table (string_of_int (i * i mod 71), i land 1) i done;
  Hashtbl.replace table ("1", 1) 0;
  Hashtbl.remove table ("4", 0);
  Hashtbl.filter_map_inplace (fun _ v -> if v mod 7 = 3 then None else Some (v + 1)) table;
  Hashtbl.iter (fun (key, _) v -> print_string (key ^ "=" ^ string_of_int v ^ " ")) (Hashtbl.copy table);
  List.iter print_int (Hashtbl.length table :: Hashtbl.find_all table ("9", 1));
  (try print_int (Hashtbl.find table ("", 0)) with Not_found -> print_endline " absent");
  let saved = Random.get_state () in
  print_endline (string_of_bool (Random.bits () = Random.State.bits saved));
  Random.self_init ();
  print_endline (string_of_bool (Random.int 10 < 10));
  List.iter (fun n -> print_endline (Digest.to_hex (Digest.string (String.make n '\200')))) [ 0; 3; 55; 56; 64; 200 ]
