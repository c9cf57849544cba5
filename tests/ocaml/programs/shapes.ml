type point = { x : float; mutable y : float }
type shape = Dot | Circle of float | Rect of point * point | Group of shape list
let pi = 4.0 *. atan 1.0
let rec area = function
  | Dot -> 0.0
  | Circle r -> pi *. r ** 2.0
  | Rect (a, b) -> abs_float ((a.x -. b.x) *. (a.y -. b.y))
  | Group [] -> 0.
  | Group (s :: rest) -> area s +. area (Group rest)
let () =
  let corner = { x = 3.5; y = 1.0 } in
  corner.y <- corner.y *. 2.0;
  print_float (area (Group [ Dot; Circle 1.5; Rect ({ x = 0.; y = 0. }, corner) ]));
  print_newline ();
  print_endline (string_of_bool ({ corner with x = 1.0 } < corner))
