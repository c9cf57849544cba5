let count_words text =
  let n = String.length text in
  let rec outside i count = if i = n then count else if text.[i] = ' ' then outside (i + 1) count else inside i (count + 1)
  and inside i count = if i = n then count else if text.[i] = ' ' then outside i count else inside (i + 1) count in
  outside 0 0
let players limit =
  let rec ping n = if n >= limit then "ping" else pass pong n
  and pong n = if n >= limit then "pong" else pass ping n
  and pass next n = next (n + 1) in
  (ping, pong)
let rec retry n = try if n < 5 then raise Exit else n with Exit -> retry (n + 1)
let () =
  print_int (count_words "  one two   three ");
  print_string (fst (players 7) 0 ^ snd (players 8) 0);
  print_int (retry 0);
  print_newline ()
