"""Rules that the language reference's examples do not reach, run on an independent engine."""

import pytest

from tests.support.engine import run_wax

TRACE = "let log = 0; fn note(n: i32) -> i32 { log = log * 10 + n; n }"
CASES = {
    "a match tests an unrelated type first": (
        "",
        "match 5 as &i31 { &struct => { return 1; } n: &i31 => { return n as i32_u; } _ => { 3 } }",
        5,
    ),
    "fields are evaluated as declared": (
        TRACE + "type p = { x: i32, y: i32 };",
        "_ = {p| y: note(2), x: note(1) }; log",
        12,
    ),
    "a select's condition comes last": (TRACE, "_ = note(3) ? note(1) : note(2); log", 123),
    "a callee comes after its arguments": (
        TRACE + "type t = fn(i32) -> i32; fn pick() -> &t { _ = note(2); note }",
        "_ = pick()(note(1)); log",
        121,
    ),
    "a cast chooses a literal's width": ("", "((1 << 40) as i64 == 256) + ((1 << 40) == 256)", 1),
    "a float saturates": ("", "1e30 as i32_s", 2**31 - 1),
    "an initialiser sees the earlier binding": ("", "let x = 1; do { let x = x + 1; _ = x; } x", 1),
    "a bare let does not reset": (
        "",
        "'l: loop { let n: i32; n += 1; br_if 'l n <s 3; return n; }",
        3,
    ),
    "a block takes parameters": ("", "7; 2; do (i32, i32) -> i32 { _ - _ }", 5),
    "a string of i16 is UTF-16": ("type w = [i16];", '(w # "é😀").length()', 3),
    "an exception is thrown again": (
        "tag t(i32);",
        "'out: do i32 { try { try { throw t(4); } catch { _ & => { throw_ref _; } } }"
        " catch [t -> 'out] 0 }",
        4,
    ),
    "arrays are copied and filled": (
        'type a = [mut i8]; data d = "\\x01\\x02\\x03";',
        "let x = [a| d @ 0; 3]; let y = [a| ..; 3]; y.copy(0, x, 1, 2); y.fill(2, -1, 1);"
        " y[0] as i32_u * 10 + y[2] as i32_s",
        19,
    ),
    "a host reference goes out and back": ("", "9 as &extern as &i31 as i32_s", 9),
    "a table grows": ("table t: &?i31 [1];", "t.grow(7 as &i31, 2) + t[2] as i32_u + t.size()", 11),
    "a memory is sized by its data": ('memory m: i32 { data _ @ [65536] = "a"; }', "m.size()", 2),
    "constants build on constants": ("const a = 2; const b = a * 3 + 1;", "b", 7),
    "the start function runs first": ("let g = 0; #[start] fn init() { g = 6; }", "g", 6),
}


@pytest.mark.parametrize("name", CASES)
def test_program(name):
    before, body, result = CASES[name]
    assert run_wax(f"{before}\n#[export] fn main() -> i32 {{ {body} }}") == result
