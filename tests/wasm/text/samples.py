"""Texts that between them use all of the format."""

STANDARD = r"""
;; A tour (; of ;) the format.
(module $tour
  (type $unary (func (param $n i32) (result i32)))
  (rec (type $node (sub (struct (field $next (ref null $node)) (field i8 (mut i16)))))
       (type $leaf (sub final $node (struct (field $next (ref null $node)) (field i8 (mut i16))))))
  (type $bytes (array (mut i8)))
  (type $task (cont $unary))
  (import "env" "log" (func $log (param i32))) ;; prints
  (global $limit (import "env" "limit") i64)
  (table $calls (export "calls") 2 4 funcref)
  (table $ready i64 1 (ref func) (ref.func $main))
  (memory $small 1 2 shared)
  (memory $large i64 (data "a\00\n" "\u{e9}é"))
  (tag $failure (param i32))
  (global $"the count" (mut i32) (i32.add (i32.const -1) (i32.const 0xffff_ffff)))
  (func $main (export "main") (type $unary) (param $n i32) (result i32)
    (local $total i32) (local f32 f64) ;; scratch
    (block $done ;; leaves the loop
      (loop $again
        ;; Stop at zero.
        (@metadata.code.branch_hint "\00") (br_if $done (i32.eqz (local.get $n)))
        (local.set $total (i32.add (; sum ;) (local.get $total) (local.get $n)))
        (br_table $again $done 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1))))))

    local.get $total ;; the answer
    if $pick (result i32) (@unknown "annotation" (1 2))
      i32.const 1
    else $pick
      (call_indirect $calls (type $unary) (i32.const 2) (i32.const 0))
    end $pick
    ;; That is all.
  )
  (func $rest (param (ref $node)) (param $k (ref $task))
    (drop (struct.get $node $next (local.get 0)))
    (drop (f32.const -nan:0x1)) (drop (f64.const 0x1.8p-3))
    (drop (select (result i64) (global.get $limit) (i64.const 1) (i32.const 0)))
    (i64.store16 $large offset=0x1_0000_0000 align=1 (i64.const 0) (i64.const 1))
    (drop (v128.load8_lane $large 3 (i64.const 0) (v128.const f32x4 1 2 inf -0)))
    (memory.copy $small $large (i32.const 0) (i64.const 0) (i32.const 1))
    (memory.init $small $text (i32.const 0) (i32.const 0) (i32.const 1))
    (table.init $calls $spare (i32.const 0) (i32.const 0) (i32.const 1))
    (drop (block $caught (result i32)
      (try_table (catch $failure $caught) (throw $failure (i32.const 1))) (i32.const 0)))
    (drop (block $cast (result anyref) (br_on_cast $cast anyref (ref $leaf) (local.get 0))))
    (if (i32.const 1) (then (atomic.fence)) (else (nop) (nop)))
    (block (result i32 (ref $task))
      (resume $task (on $failure 0) (on $failure switch) (i32.const 0) (local.get $k)) unreachable)
    (block (param i32 (ref $task)) drop drop))
  (func $init)
  (start $init)
  (export "log" (func $log))
  (elem (table $calls) (offset i32.const 0) func $main)
  (elem $spare funcref (item ref.func $main) (ref.null func))
  (elem declare func $rest)
  (data $text "passive")
  (data (memory $small) (i32.const 8) "active"))
"""

EXTENDED = r"""
(@feature "custom-descriptors")
(rec (type $object (descriptor $class) (struct)) (type $class (describes $object) (struct)))
(type $wide (array i16))
(import "m" (item "a" (func $a (exact (param i32)))) (item "b" (global i32)))
(import "n" (item $c "c") (item "d") (func))
(memory 1 (pagesize 1))
(tag $e)
(@string $greeting "hi" (; there ;) "!")
(func $f (@name "f, really") (param (ref (exact $object)))
  (@metadata.code.compilation_priority (priority 2) (run_once))
  (drop (@string $wide "é😀")) (drop (@char "é")) (drop (ref.func $f))
  (@metadata.code.instr_freq (freq 0.25)) (@metadata.code.call_targets (target $c 0.73))
  (call_ref 5 (ref.null 5))
  (try $t (do (br $t)) (catch $e (nop)) (catch_all))
  try nop catch $e catch_all end)
(data (i32.const 0) "x" (i16 -1 2) (f32 0.5) (v128 i64x2 1 2))
(@custom "note" (after func) "kept")
(@custom "target_features" "\01+\07simd128")
"""

CONDITIONAL = """
(module
  (@if (and $debug (>= $version (1 2 3)))
    (@then (func $f (result i32) (i32.const 1))) ;; chatty
    (@else (func $f (result i32) (i32.const 2))))
  (func (result i32)
    (i32.eqz (@if (<> "wasi" $target) (@then (call $f)) (@else i32.const 3 i32.eqz)))))
"""
