(* Short-lived lists, closures and the trees of Map. *)
module Counts = Map.Make (Int)

let next seed = ((seed * 1103515245) + 12345) land 0xfffffff

let numbers seed count =
  let rec build found seed n = if n = 0 then found else build (seed :: found) (next seed) (n - 1) in
  build [] seed count

let tally counts key = Counts.update key (fun n -> Some (1 + Option.value n ~default:0)) counts

let round seed =
  let counts =
    numbers seed 2000
    |> List.map (fun n -> (n / 7) mod (500 + seed))
    |> List.filter (fun n -> n mod 5 <> 0)
    |> List.sort Int.compare
    |> List.fold_left tally Counts.empty
  in
  Counts.fold (fun key count total -> total + (key * count * count)) counts 0

let () = Printf.printf "%d\n" (List.fold_left ( + ) 0 (List.init 400 round))
