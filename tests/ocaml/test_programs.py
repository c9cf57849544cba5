"""Translated programs print what real OCaml printed."""

import pytest

import waxpad
from tests.ocaml.corpus import FOLDER, own_programs, program, programs_in
from tests.ocaml.engines import on_interpreter, on_wasmtime
from tests.support.shared import shared

OWN = own_programs()
# Millions of calls: `test_tail_calls_keep_the_interpreters_stack_flat` stands in for it.
TOO_LONG_TO_INTERPRET = ("tail_calls",)


def complaints(dump):
    return [d for d in waxpad.check(dump, source="lambda") if d.severity != "suggestion"]


def check_everywhere(case):
    assert complaints(case.dump) == []
    assert on_wasmtime(case.dump) == (case.output, case.raises)
    if case.name not in TOO_LONG_TO_INTERPRET:
        assert on_interpreter(case.dump) == (case.output, case.raises)


@pytest.mark.slow(one_in=3)
@pytest.mark.parametrize("case", OWN, ids=lambda case: case.name)
def test_own_program(case):
    check_everywhere(case)


@pytest.mark.slow
def test_shared_programs():
    cases = programs_in(shared("lambda"))
    assert cases
    for case in cases:
        check_everywhere(case)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("variants/*")), ids=lambda path: path.stem)
def test_dumps_made_with_other_flags(path):
    dump = path.read_text(encoding="utf-8")
    assert complaints(dump) == []
    assert on_wasmtime(dump) == (program(path.name.split(".")[0]).output, False)


@pytest.mark.slow
def test_tail_calls_keep_the_interpreters_stack_flat():
    dump = """(setglobal A! (letrec (down/1 (function n/2[int]
        (if n/2 (apply down/1 (-1+ n/2)) (apply (field_imm 43 (global Stdlib!)) 7))))
        (apply down/1 1000000)))"""
    assert on_interpreter(dump) == ("7", False)


def test_integers_wrap_at_63_bits():
    dump = """(setglobal A! (let (big/1 =[int] 4611686018427387903)
        (seq (apply (field_imm 43 (global Stdlib!)) (+ big/1 1))
          (apply (field_imm 43 (global Stdlib!)) (/ (* big/1 3) 2))
          (apply (field_imm 43 (global Stdlib!)) (< (lsl big/1 1) 0)))))"""
    assert on_wasmtime(dump) == ("-4611686018427387904" + "2305843009213693950" + "1", False)


def test_tupled_function():
    dump = """(setglobal A! (let (f/1 = (function (a/2[int], b/3[int]) : int (- a/2 b/3)))
        (apply (field_imm 43 (global Stdlib!)) (apply f/1 [0: 9 2]))))"""
    assert on_wasmtime(dump) == ("7", False)
