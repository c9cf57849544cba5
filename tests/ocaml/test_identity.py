"""What `==` can tell apart. whole/physical_equality.ml compares the answers with ocamlrun's."""

import pytest

import waxpad
from tests.ocaml.corpus import FOLDER
from tests.ocaml.engines import on_wasmtime
from tests.ocaml.oracle import assert_like_ocaml, on_ocamlrun, wasm_on_wasmtime
from waxpad.ocaml import translate
from waxpad.ocaml.linking import pruned
from waxpad.ocaml.toolchain import whole_program

UNIT = """(setglobal A!
  (let (text/1 = (function param/2 "abc")
        half/3 = (function x/4[float] (if (<. x/4 0.0) x/4 (/. x/4 2.0)))
        count/5 = (function l/6 (if l/6 2 0))
        test/7 = (function a/8 b/9 {}))
    (makeblock 0 text/1 half/3 test/7)))"""


@pytest.mark.parametrize(
    "test",
    [
        "(== a/8 0)",
        '(!= a/8 "abc")',
        "(== (array.get[int] a/8 0) b/9)",
        "(== (field_int 0 a/8) b/9)",
        "(== (apply count/5 a/8) b/9)",
        "(== a/8 (global Not_found/7!))",
    ],
)
def test_a_program_that_cannot_tell_stays_plain(test):
    wax = translate(UNIT.format(test)).wax
    assert "fn half(x: f64) -> f64 {" in wax
    assert "const literal" not in wax


def test_one_that_may_tell_has_boxes_and_globals():
    wax = translate(UNIT.format("(== a/8 b/9)")).wax
    assert "fn half(x: &eq) -> &eq {" in wax
    assert 'const literal: &eq = "abc";' in wax


def test_a_lone_dump_has_one_box_for_a_float_of_stdlib():
    infinity, print_int = "(field_imm 21 (global Stdlib!))", "(field_imm 43 (global Stdlib!))"
    dump = f"(setglobal A! (apply {print_int} (== {infinity} {infinity})))"
    assert on_wasmtime(dump) == ("1", False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        "let f () = 1.5 let () = print_int (Bool.to_int (List.memq (f ()) [f ()]))",
        "let f () = Some (fun x -> x) let () = print_int (compare (f ()) (f ()))",
        "let a = Atomic.make 1.5 let half (x : float) = Atomic.compare_and_set a x (x /. 2.)\n"
        "let () = print_int (Bool.to_int (half (Atomic.get a)))",
    ],
)
def test_what_tells_without_the_operator(tmp_path, source):
    (tmp_path / "a.ml").write_text(source)
    assert_like_ocaml(tmp_path / "a.ml")


@pytest.mark.slow
def test_a_link_keeps_the_numbers_of_exceptions_and_objects():
    path = FOLDER / "whole" / "identifiers.ml"
    expected = on_ocamlrun(path)
    wasm = waxpad.convert(pruned(whole_program([path])), source="lambda")
    assert wasm_on_wasmtime(wasm) == expected
