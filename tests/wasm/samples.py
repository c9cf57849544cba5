"""Small valid modules, which between them use every feature."""

import wasmtime

SAMPLES = {
    "mvp": """
        (import "env" "log" (func $log (param i32))) (import "env" "base" (global $base i32))
        (memory 1 2) (table 2 funcref) (elem (i32.const 0) $f $init) (data (global.get $base) "hi")
        (global $total (mut f64) (f64.const -1.5)) (start $init) (func $init)
        (func $f (export "f") (param $n i32) (result i32) (local $x i64) (local i64 f32)
          (loop $again (block $out (br_table $out $again (local.get $n))))
          (i64.store offset=70000 align=4 (i32.const -65) (i64.const 0x7fffffffffffffff))
          (global.set $total (f64.promote_f32 (f32.const nan:0x1)))
          (if (result i32) (local.get $n)
            (then (call_indirect (param i32) (result i32) (memory.size) (i32.const 0)))
            (else (select (i32.const 1) (i32.load8_u (i32.const 2)) (local.get $n)))))""",
    "mutable-globals": '(global (export "g") (mut i32) (i32.const 0))',
    "sign-extension": "(func (result i64) (i64.extend32_s (i64.const 1)))",
    "saturating-float-to-int": "(func (result i32) (i32.trunc_sat_f64_u (f64.const 1)))",
    "multi-value": """(func (result i32 i64)
        i32.const 1 (block (param i32) (result i32)) i64.const 2)""",
    "bulk-memory": """(memory 1) (data $d "abc")
        (func (memory.init $d (i32.const 0) (i32.const 0) (i32.const 3)) (data.drop $d))""",
    "reference-types": """(table $t 1 externref) (func (param externref) (result i32)
        (table.grow $t (select (result externref) (local.get 0) (ref.null extern) (i32.const 1))
          (i32.const 1)))""",
    "simd": """(memory 1) (func (param v128) (result i32) (i8x16.extract_lane_u 15
        (i8x16.shuffle 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 31 (v128.const i64x2 1 2)
          (v128.load16_lane 7 (i32.const 0) (local.get 0)))))""",
    "relaxed-simd": "(func (param v128) (result v128) (i32x4.relaxed_trunc_f32x4_s (local.get 0)))",
    "tail-call": "(func $f (result i32) (return_call $f))",
    "extended-const": "(global i32 (i32.add (i32.const 1) (i32.const 2)))",
    "function-references": """(type $t (func)) (elem declare func $f) (func $f (type $t))
        (table 1 (ref $t) (ref.func $f))
        (func (param (ref null $t)) (local (ref $t))
          (local.set 1 (br_on_null 0 (local.get 0))) (call_ref $t (local.get 1)))""",
    "gc": """(rec (type $node (sub (struct (field $next (mut (ref null $node))))))
                  (type $leaf (sub final $node (struct (field (mut (ref null $node)) i8)))))
        (type $bytes (array (mut i16)))
        (func (param anyref) (result i32)
          (drop (array.new_fixed $bytes 2 (i32.const 1) (i32.const 2)))
          (struct.get_s $leaf 1 (block (result (ref $leaf))
            (drop (ref.test (ref null i31) (br_on_cast 0 anyref (ref $leaf) (local.get 0))))
            (struct.new_default $leaf))))""",
    "exceptions": "(tag $e (param i32)) (func (throw $e (i32.const 1)))",
    "exnref": """(tag $e (param i32)) (func (block $all (block $h (result i32 exnref)
        (try_table (catch_ref $e $h) (catch_all $all) nop) return) throw_ref))""",
    "legacy-exceptions": """(tag $e (param i32))
        (func (result i32) try (result i32) i32.const 0 catch $e catch_all i32.const 1 end)""",
    "multi-memory": "(memory 1) (memory $b 1) (func (result i32) (i32.load $b (i32.const 0)))",
    "memory64": "(memory i64 1) (func (result i32) (i32.load offset=0x100000000 (i64.const 0)))",
    "threads": """(memory 1 1 shared) (func (result i64) atomic.fence
        (i64.atomic.rmw16.cmpxchg_u (i32.const 0) (i64.const 1) (i64.const 2)))""",
    "wide-arithmetic": "(func (result i64) (drop (i64.mul_wide_u (i64.const 1) (i64.const 2))))",
    "stack-switching": """(type $f (func)) (type $k (cont $f)) (tag $yield (param i32))
        (func $g (export "g") (suspend $yield (i32.const 1)))
        (func (block $on (result i32 (ref $k))
          (resume $k (on $yield $on) (cont.new $k (ref.func $g))) return) drop drop)""",
    "custom-page-sizes": "(memory 100000 (pagesize 1))",
    "custom-descriptors": """
        (rec (type $t (descriptor $d) (struct)) (type $d (describes $t) (struct)))
        (import "m" "f" (func (exact (param i32))))
        (func (result (ref (exact $d))) (ref.get_desc $t (struct.new_desc $t (struct.new $d))))""",
    "compact-import-section": """(import "m" "one" (func))
        (import "m" (item "a" (func)) (item "b" (global i32)))
        (import "n" (item "c") (item "d") (func (param i32)))""",
}

UNKNOWN_TO_WASMTIME = {
    "legacy-exceptions",
    "stack-switching",
    "custom-descriptors",
    "compact-import-section",
}


def wasmtime_engine():
    config = wasmtime.Config()
    for feature in ("gc", "function_references", "exceptions", "wide_arithmetic", "threads"):
        setattr(config, f"wasm_{feature}", True)
    config.wasm_custom_page_sizes = True
    return wasmtime.Engine(config)


def wasmtime_objection(engine, wasm):
    try:
        wasmtime.Module.validate(engine, wasm)
    except wasmtime.WasmtimeError as error:
        return str(error)
    return None
