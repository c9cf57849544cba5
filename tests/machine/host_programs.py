"""Programs that use the host, for the interpreter's tests and the page's."""

# Mulberry32's first number for seed 0; then, for seed -7, one below 1000 and one below 2³² - 1.
SEEDED = "0.26642920868471265\n433\n1397564178\n"

WASI_HELLO = """
(import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "args_get" (func $args (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_fdstat_get" (func $stat (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_prestat_get" (func $prestat (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "random_get" (func $random (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_sync" (func $sync (param i32) (result i32)))
(import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
(import "host" "print_i32" (func $print (param i32)))
(memory (export "memory") 1)
(data (i32.const 0) "\\20\\00\\00\\00\\07\\00\\00\\00" "\\40\\00\\00\\00\\09\\00\\00\\00")
(data (i32.const 32) "hello, ")
(func (export "other") unreachable)
(func (export "_start")
  (drop (call $args (i32.const 20) (i32.const 64)))
  (drop (call $write (i32.const 1) (i32.const 0) (i32.const 2) (i32.const 16)))
  (call $print (i32.load (i32.const 16)))
  (call $print (call $write (i32.const 5) (i32.const 0) (i32.const 2) (i32.const 16)))
  (call $print (call $prestat (i32.const 3) (i32.const 96)))
  (call $print (call $sync (i32.const 1)))
  (drop (call $stat (i32.const 1) (i32.const 96)))
  (call $print (i32.load8_u (i32.const 96)))
  (drop (call $random (i32.const 96) (i32.const 1)))
  (call $print (i32.load8_u (i32.const 96)))
  (block $caught (try_table (catch_all $caught) (call $exit (i32.const 3))))
  (call $print (i32.const -1)))
"""
WASI_OUTPUT = "hello, main.wasm16\n8\n8\n52\n2\n68\n"
