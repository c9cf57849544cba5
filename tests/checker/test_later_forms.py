"""Ascription and aliases."""

import pytest

import waxpad
from tests.support.engine import run_wax


def errors(source):
    return [found.code for found in waxpad.check(source) if found.severity == "error"]


def test_ascription_pins_a_width():
    assert run_wax("#[export] fn main() -> i32 { ((1 : i64) << 32) != 1 }") == 1
    assert run_wax("#[export] fn main() -> i32 { ((1 : i32) << 32) != 1 }") == 0


def test_ascription_emits_nothing_and_widens():
    plain = "fn f(a: &i31) { let b: &?eq = a; b = null; }"
    assert waxpad.convert("fn f(a: &i31) { let b = (a : &?eq); b = null; }") == waxpad.convert(
        plain
    )


@pytest.mark.parametrize("written", ["(a : &i31)", "(n : i64)", "(1.5 : i32)", "(null : &eq)"])
def test_ascription_neither_narrows_nor_converts(written):
    assert errors(f"fn f(a: &eq, n: i32) {{ _ = {written}; }}") == ["type-mismatch"]


def test_an_alias_is_its_type_everywhere():
    program = "type s = { x: mut W }; let g: W = 1; fn f(a: W, p: R) -> W { do W { a + p.x } as W }"
    aliases = program.replace("let g", "type R = &?s; let g")
    plain = program.replace("W", "i64").replace("R", "&?s")
    assert waxpad.convert("type word = i64; type W = word;" + aliases) == waxpad.convert(plain)


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("type a = a;", "declared-later"),
        ("type a = i32; type a = { };", "duplicate"),
        ("type a = i32; fn f(x: &a) {}", "not-a-heap-type"),
        ("type i32 = i64;", "reserved-type"),
    ],
)
def test_bad_aliases(source, code):
    assert errors(source) == [code]
