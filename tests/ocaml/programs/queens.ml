let count n =
  let columns = Array.make n 0 and found = ref 0 in
  let safe row column =
    let ok = ref true and r = ref 0 in
    while !ok && !r < row do
      if columns.(!r) = column || abs (columns.(!r) - column) = row - !r then ok := false;
      incr r
    done;
    !ok
  in
  let rec place row =
    if row = n then incr found
    else for column = 0 to n - 1 do if safe row column then (columns.(row) <- column; place (row + 1)) done
  in
  place 0;
  !found
let () =
  print_int (count 5);
  let i = ref 0 in
  (try while true do incr i; if !i = 4 then raise Exit done with Exit -> print_int !i);
  while false do print_string "never" done;
  print_newline ()
