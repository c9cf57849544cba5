"""Seeded random expressions on each kind of integer give what they give in real OCaml."""

from random import Random

import pytest

import waxpad
from tests.ocaml.engines import compiled
from tests.ocaml.oracle import assert_like_ocaml
from waxpad.ocaml.toolchain import whole_program

WIDTHS = {"Int": 63, "Int32": 32, "Int64": 64, "Nativeint": 64}
SUFFIXES = {"Int": "", "Int32": "l", "Int64": "L", "Nativeint": "n"}
BINARY = ("add", "sub", "mul", "div", "rem", "logand", "logor", "logxor")
SHIFTS = ("shift_left", "shift_right", "shift_right_logical")
TESTS = ("=", "<>", "<", "<=", ">", ">=")
PRELUDE = """
let id x = Sys.opaque_identity x
let show (n : int64) =
  print_int (Int64.to_int (Int64.shift_right n 32)); print_char ':';
  print_int (Int64.to_int n land 0xffffffff); print_char ' '
let attempt f = try show (f ()) with Division_by_zero -> print_string "zero "
"""


class Expressions:
    """Parameters are unboxed, `id` boxes a value, and literals are combined by the translator."""

    def __init__(self, seed):
        self.random = Random(seed)

    def literal(self, kind):
        choice, width = self.random.choice, WIDTHS[kind]
        power = choice([0, 1, 3, 8, 30, 30, 31, 31, 32, width - 2, width - 1, width - 1])
        edge = choice([-1, 1]) * 2**power + choice([-1, 0, 0, 1])
        number = choice([edge, edge, edge, self.random.getrandbits(width)])
        half = 2 ** (width - 1)
        return f"({(number + half) % (2 * half) - half}{SUFFIXES[kind]})"

    def of(self, kind, depth):
        choice = self.random.choice
        if depth == 0:
            return choice([self.literal(kind), f"a_{kind}", f"b_{kind}"])

        def part(kind=kind):
            return self.of(kind, self.random.randrange(depth))

        count = choice([0, 1, 2, 30, 31, WIDTHS[kind] - 1])
        other = choice([other for other in WIDTHS if other != kind])
        forms = [
            *[lambda: f"({kind}.{choice(BINARY)} {part()} {part()})"] * 7,
            *[lambda: f"({kind}.{choice(SHIFTS)} {part()} {count})"] * 2,
            lambda: f"({kind}.{choice(SHIFTS)} {part()} ({part('Int')} land 31))",
            lambda: f"({kind}.neg {part()})",
            lambda: f"(id {part()})",
            lambda: f"(let a_{kind} = {part()} in {part()})",
            lambda: f"(if {self.test(other, depth - 1)} then {part()} else {part()})",
            lambda: _converted(part(other), other, kind),
            lambda: f"({kind}.of_float ({other}.to_float {part(other)} /. 0x1p33))",
        ]
        if kind == "Int":
            forms += [
                lambda: f"(compare {part(other)} {part(other)})",
                lambda: f'(Char.code "a\\255z".[{part()} land 1] - {part()})',
                lambda: f"(let r = id (ref {part()}) in {choice(['incr', 'decr'])} r; !r)",
                lambda: f"(match {part()} with 0 -> 7 | 1 -> 5 | 2 | 3 -> 9 | 4 -> 2 | n -> n)",
                lambda: f"(if id {part()} {choice(['==', '!='])} id {part()} then 1 else 0)",
            ]
        return choice(forms)()

    def test(self, kind, depth):
        return f"{self.of(kind, depth)} {self.random.choice(TESTS)} {self.of(kind, depth)}"

    def program(self, functions):
        lines = [PRELUDE]
        names = [(f"{letter}_{kind}", kind) for kind in WIDTHS for letter in "ab"]
        parameters = " ".join(f"({name} : {kind}.t)" for name, kind in names)
        for _ in range(functions):
            kind = self.random.choice(["Int", "Int", *WIDTHS])
            lines.append(f"let f {parameters} = {_converted(self.of(kind, 4), kind, 'Int64')}")
            for _ in range(3):
                arguments = " ".join(self.literal(kind) for _, kind in names)
                lines.append(f"let () = attempt (fun () -> f {arguments})")
            lines.append("let () = print_newline ()")
        return "\n".join(lines)


def _converted(text, source, target):
    if source == target:
        return text
    if target == "Int" or (source, target) in (("Int64", "Int32"), ("Nativeint", "Int32")):
        return f"({source}.to_{target.lower()} {text})"
    if (source, target) == ("Int64", "Nativeint"):
        return f"(Int64.to_nativeint {text})"
    return f"({target}.of_{source.lower()} {text})"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_random_expressions(seed, tmp_path):
    path = tmp_path / "expressions.ml"
    path.write_text(Expressions(seed).program(120))
    assert_like_ocaml(path)
    found = waxpad.check(whole_program([path]), source="lambda")
    assert [d for d in found if d.severity != "suggestion"] == []


def test_an_exported_function_takes_and_gives_plain_numbers():
    dump = """(setglobal A! (let (square/1 = (function n/2[int] : int (* n/2 n/2)))
        (makeblock 0 square/1)))"""
    instance = waxpad.instantiate(compiled(dump))
    assert instance.call("square", -100_000) == [10_000_000_000]
