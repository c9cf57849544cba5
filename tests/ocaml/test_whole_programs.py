"""Each program in whole/ does as Wasm what it does under ocamlrun.

NAME.in is its standard input. One that starts with `(* Needs OCaml 5.1` skips on an older one.
"""

import re

import pytest

from tests.ocaml.corpus import FOLDER
from tests.ocaml.oracle import assert_like_ocaml, need_ocaml, use_oldest_ocaml


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(FOLDER.glob("whole/*.ml")), ids=lambda path: path.stem)
def test_like_ocamlrun(path):
    needs = re.match(rb"\(\* Needs OCaml (\d+)\.(\d+)", path.read_bytes())
    if needs and need_ocaml() < tuple(map(int, needs.groups())):
        pytest.skip("it needs a later OCaml")
    given = path.with_suffix(".in")
    assert_like_ocaml(path, given.read_bytes() if given.exists() else b"")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["collections", "identifiers", "lazy_values", "pretty_printing"])
def test_with_the_oldest_ocaml(monkeypatch, name):
    use_oldest_ocaml(monkeypatch)
    assert_like_ocaml(FOLDER / "whole" / f"{name}.ml")
