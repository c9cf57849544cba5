"""A calculator made by ocamllex and ocamlyacc does as Wasm what it does under ocamlrun."""

import shutil
import subprocess

import pytest

from tests.ocaml.corpus import FOLDER
from tests.ocaml.oracle import assert_like_ocaml, need_ocaml

LINES = [
    "2e3 - -4 * (5 + 1) (* a (* nested *) comment *)",
    "1 + + 2 3",
    ") 4",
    '"6 * 7" / 2 + été..ab$ + abc$',
    "8 / (1 - 1) + 1",
    # A token that is longer than the lexer's buffer
    f"{'a' * 1500}.bc$",
    "1 + 1",
    "3 3",
]


@pytest.mark.slow
def test_a_calculator(tmp_path):
    need_ocaml()
    shutil.copytree(FOLDER / "calculator", tmp_path, dirs_exist_ok=True)
    subprocess.run(["ocamllex", "-q", "lexer.mll"], cwd=tmp_path, check=True)
    subprocess.run(["ocamlyacc", "parser.mly"], cwd=tmp_path, check=True)
    parser, lexer, main = (
        (tmp_path / f"{name}.ml").read_text() for name in ("parser", "lexer", "main")
    )
    program = tmp_path / "program.ml"
    program.write_text(
        f"module Parser = struct\n{parser}\nend\nmodule Lexer = struct\n{lexer}\nend\n{main}"
    )
    assert_like_ocaml(program, "\n".join(LINES).encode())
