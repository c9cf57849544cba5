"""What cannot be translated is refused at its place."""

import random
import re

import pytest

import waxpad
from tests.ocaml.corpus import own_programs, program, without_ids
from waxpad.ocaml import translate


def refusal(dump):
    with pytest.raises(waxpad.CompileError) as caught:
        translate(dump)
    return caught.value.diagnostics


@pytest.mark.parametrize(
    ("term", "place", "words"),
    [
        ("(apply (field_imm 19 (global Stdlib__List!)) 0 0)", "(field_imm 19", "module `List`"),
        ("(apply (field_imm 1 (global Stdlib__Printf!)) 0)", "(field_imm 1", "module `Printf`"),
        ("(apply (field_imm 54 (global Stdlib!)) 0)", "(field_imm 54", "`Stdlib.read_line`"),
        ("(apply (field_imm 900 (global Stdlib!)) 0)", "(field_imm 900", "position 900"),
        ("(apply f/1 (global Helpers!))", "(global", "`Helpers`"),
        ("(caml_weak_create 1)", "(caml_weak", "Weak pointers"),
        ("(Bigarray.get[float64,C] f/1 0)", "(Bigarray", "Bigarrays"),
        ("(region f/1)", "(region", "local layouts"),
        ("(apply f/1 2147483648l)", "2147483648l", "32 bits"),
        ("(my_stub 1)", "(my_stub", "`my_stub`"),
        ("(rt_any 1)", "(rt_any", "`rt_any`"),
        ("(+ 1 4611686018427387904)", "4611686018427387904", "63 bits"),
        ("[0: -4611686018427387905]", "-4611686018427387905", "63 bits"),
        ("(+ 1 y/9)", "y/9", "Nothing binds"),
        ("(+ 1)", "(+ 1", "takes 2 arguments"),
        ("(exit 3)", "(exit", "label 3"),
        ("(catch (exit 3 1) with (3) 0)", "(exit", "takes 0 arguments"),
        ("(assign f/1 0)", "f/1 0)", "No mutable variable"),
        ("(let (m/3 =mut 0) (function z/4 *m/3))", "*m/3", "cannot capture"),
        ("(if 1 2)", ")))", "Expected a term"),
        ("(let (z/4 3) 0)", "3) 0", "Expected `=`"),
        ('"open', '"open', "not closed"),
        ('"\\q"', '"\\q"', "escape"),
        ("(field_imm f/1)", "(field_imm", "Expected a number"),
        ("(switch* 0 case int 0: 1 case int 0: 2)", "case int 0: 2", "twice"),
        ("(apply f/1 0", "(setglobal", "ends before"),
        ("0)) 1", "1))", "more text"),
        ("(makearray[int]" + " 0" * 10_000 + ")", "(makearray", "9,999 fields"),
    ],
    ids=lambda value: value[:24],
)
def test_refusal_names_the_thing_at_its_place(term, place, words):
    dump = f"(setglobal A!\n(let (f/1 = (function x/2 x/2))\n{term}))"
    [found] = refusal(dump)
    assert words in found.message
    assert dump.splitlines(keepends=True)[found.line - 1][found.column - 1 :].startswith(place)


def test_each_missing_value_is_listed_once():
    fields = " ".join(f"(field_imm {n} (global Stdlib!))" for n in (61, 54, 61))
    messages = [found.message for found in refusal(f"(setglobal A! (apply {fields}))")]
    assert messages == [
        f"`Stdlib.{name}` is not in this dump." for name in ("open_out_gen", "read_line")
    ]


@pytest.mark.parametrize("text", ["", "  \n", "let () = print_int (1 + 2)"])
def test_other_text_is_told_how_to_make_a_dump(text):
    assert "ocamlc -dlambda" in refusal(text)[0].hint


def test_an_ocaml_error_is_pointed_at():
    [found] = refusal('File "a.ml", line 1, characters 8-9:\nError: Unbound value "y"\n')
    assert (found.line, "OCaml reported" in found.message) == (2, True)


def test_what_surrounds_the_dump_is_skipped():
    dump = program("failures").dump
    assert "Warning 8" in dump
    noisy = '\ufeff$ ocamlc -dlambda -c a.ml\n1 | let s = "(setglobal A! 0)"\n' + dump
    assert translate(noisy.replace("\n", "\r\n")).wax == translate(dump).wax


def damaged(dump, rng):
    pieces = re.findall(r"\s+|[()\[\]]|[^\s()\[\]]+", dump)
    words = [index for index, piece in enumerate(pieces) if not piece.isspace()]
    at, other = rng.choice(words), pieces[rng.choice(words)]
    choices = ["", other, f"{pieces[at]} {other}", pieces[at][:-1], rng.choice("\"'\\\0é*-09:")]
    pieces[at] = rng.choice(choices)
    return "".join(pieces[: at if rng.random() < 0.05 else None])


@pytest.mark.slow
def test_damage_gives_a_located_error_or_a_valid_module():
    rng = random.Random(9)
    dumps = [case.dump for case in own_programs() if len(case.dump) < 4000]
    refused = accepted = 0
    for _ in range(400):
        dump = damaged(rng.choice(dumps), rng)
        if rng.random() < 0.3:
            dump = without_ids(dump)
        try:
            wax = translate(dump).wax
        except waxpad.CompileError as error:
            refused += 1
            for found in error.diagnostics:
                assert found.line >= 1
                assert 0 <= found.start <= found.end <= len(dump)
        else:
            accepted += 1
            assert [d for d in waxpad.check(wax) if d.severity == "error"] == [], dump
    assert refused > accepted > 0
