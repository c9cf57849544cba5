"""Programs that several tests share. Each exports `main(n: i32)`."""

from waxpad.wasm.binary.encode import encode
from waxpad.wasm.text.parse import parse_wat


def wasm(text):
    return encode(parse_wat(text))


FACTORIAL = """
(import "host" "print_i32" (func $print (param i32)))
(func $factorial (export "main") (param $n i32) (result i32)
  (call $print (local.get $n))
  (if (result i32) (i32.eqz (local.get $n))
    (then (i32.const 1))
    (else (i32.mul (local.get $n) (call $factorial (i32.sub (local.get $n) (i32.const 1)))))))
"""

LISTS = """
(type $node (struct (field $value i32) (field $next (mut (ref null $node)))))
(global $kept (mut (ref null $node)) (ref.null $node))
(func $build (export "build") (param $n i32) (result (ref null $node))
  (local $list (ref null $node))
  (loop $more
    (local.set $list (struct.new $node (local.get $n) (local.get $list)))
    (br_if $more (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
  (local.get $list))
(func $reverse (param $list (ref null $node)) (result (ref null $node))
  (local $done (ref null $node)) (local $rest (ref null $node))
  (loop $more
    (local.set $rest (struct.get $node $next (local.get $list)))
    (struct.set $node $next (local.get $list) (local.get $done))
    (local.set $done (local.get $list))
    (br_if $more (i32.eqz (ref.is_null (local.tee $list (local.get $rest))))))
  (local.get $done))
(func (export "main") (param $n i32) (result (ref null $node))
  (global.set $kept (call $reverse (call $build (local.get $n))))
  (global.get $kept))
"""

GENERATOR = """
(type $body (func (param i32))) (type $fresh (cont $body))
(type $rest (func)) (type $paused (cont $rest))
(tag $yield (param i32))
(elem declare func $count)
(func $count (param $left i32)
  (loop $more
    (suspend $yield (local.get $left))
    (br_if $more (local.tee $left (i32.sub (local.get $left) (i32.const 1))))))
(func $main (export "main") (param $n i32) (result i32)
  (local $sum i32) (local $next (ref null $paused))
  (local.set $next (cont.bind $fresh $paused (local.get $n) (cont.new $fresh (ref.func $count))))
  (loop $more
    (block $yielded (result i32 (ref $paused))
      (resume $paused (on $yield $yielded) (local.get $next))
      (return (local.get $sum)))
    (local.set $next)
    (local.set $sum (i32.add (local.get $sum)))
    (br $more))
  (unreachable))
"""

# Every kind of state changes, at places that the host picks. It ends in a trap.
EVERYTHING = """
(type $row (array (mut anyref))) (type $bytes (array (mut i8)))
(type $cell (struct (field $n (mut i64)) (field $link (mut anyref))))
(import "host" "print_i32" (func $print (param i32)))
(import "env" "random" (func $random (result i32)))
(import "env" "same" (func $same (param anyref) (result anyref)))
(memory 1 6) (table $table 1 400 anyref) (tag $oops (param anyref))
(data $text "abcdefgh") (elem $some anyref (ref.i31 (i32.const 7)))
(global $row (mut (ref $row)) (array.new_default $row (i32.const 300)))
(global $bytes (ref $bytes) (array.new_default $bytes (i32.const 200)))
(global $real (mut f64) (f64.const 1))
(func $below (param i32) (result i32) (i32.rem_u (call $random) (local.get 0)))
(func $place (result i32)
  (call $below (i32.sub (i32.shl (memory.size) (i32.const 16)) (i32.const 6000))))
(func $start (memory.init $text (i32.const 4093) (i32.const 0) (i32.const 8))
  (table.init $some (i32.const 0) (i32.const 0) (i32.const 1))
  (array.init_data $bytes $text (global.get $bytes) (i32.const 125) (i32.const 0) (i32.const 8))
  (array.init_elem $row $some (global.get $row) (i32.const 5) (i32.const 0) (i32.const 1))
  (data.drop $text) (elem.drop $some))
(start $start)
(func (export "main") (param $n i32) (local $cell (ref null $cell))
  (local.set $cell (struct.new_default $cell))
  (loop $more
    (call $print (local.get $n))
    (i64.store offset=3 (call $place) (i64.extend_i32_u (call $random)))
    (v128.store (call $place) (i8x16.splat (local.get $n)))
    (drop (i32.atomic.rmw8.add_u (call $place) (i32.const 3)))
    (memory.fill (call $place) (local.get $n) (call $below (i32.const 5000)))
    (memory.copy (call $place) (call $place) (i32.const 5000))
    (drop (memory.grow (i32.eqz (call $below (i32.const 4)))))
    (drop (table.grow (local.get $cell) (call $below (i32.const 40))))
    (table.copy (call $below (table.size)) (i32.const 0) (i32.const 1))
    (table.fill (call $below (table.size)) (ref.i31 (local.get $n)) (i32.const 1))
    (global.set $real (f64.div (global.get $real) (f64.const 3)))
    (struct.set $cell $n (local.get $cell) (i64.load (call $place)))
    (struct.set $cell $link (local.get $cell) (struct.new $cell (i64.const 1) (local.get $cell)))
    (block $caught (result anyref)
      (try_table (catch $oops $caught)
        (throw $oops (call $same (struct.get $cell $link (local.get $cell)))))
      (unreachable))
    (local.set $cell (ref.cast (ref $cell)))
    (table.set (call $below (table.size)) (local.get $cell))
    (array.set $row (global.get $row) (call $below (i32.const 300)) (local.get $cell))
    (array.copy $row $row (global.get $row) (call $below (i32.const 200))
      (global.get $row) (call $below (i32.const 200)) (i32.const 100))
    (array.fill $bytes (global.get $bytes)
      (call $below (i32.const 99)) (local.get $n) (i32.const 99))
    (if (i32.eqz (call $below (i32.const 6)))
      (then (global.set $row (array.new $row (global.get $row) (i32.const 300)))))
    (br_if $more (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
  (drop (i32.div_u (i32.const 1) (local.get $n))))
"""

# A later call of `next` takes 8 steps of its own, and 3 in the `again` that the first began.
KEPT_GENERATOR = """
(type $f (func)) (type $k (cont $f)) (tag $yield) (elem declare func $again)
(global $kept (mut (ref null $k)) (ref.null $k))
(func $again (loop (suspend $yield) (br 0)))
(func $next (export "next")
  (if (ref.is_null (global.get $kept)) (then (global.set $kept (cont.new $k (ref.func $again)))))
  (global.set $kept
    (block (result (ref $k)) (resume $k (on $yield 0) (global.get $kept)) (return))))
"""
