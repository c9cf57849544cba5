"""Makes the dump of a whole program with the `ocamlc` on the path. The page has none of this."""

import os
from collections.abc import Iterable
from pathlib import Path

from waxpad.ocaml.toolchain.library import library_dumps
from waxpad.ocaml.toolchain.ocamlc import Dump, Ocamlc, ProgramError, ToolchainError
from waxpad.ocaml.toolchain.sources import own_dumps

__all__ = ["ProgramError", "ToolchainError", "compile_program", "whole_program"]


def whole_program(paths: Iterable[str | os.PathLike[str]]) -> str:
    """The dumps of these files and of the modules that they use, with the library's last."""
    return compile_program(map(Path, paths)).text


def compile_program(paths: Iterable[Path]) -> Dump:
    ocamlc = Ocamlc.on_path()
    own = own_dumps(ocamlc, paths)
    return Dump(own.text + library_dumps(ocamlc, own.required), own.warnings)
