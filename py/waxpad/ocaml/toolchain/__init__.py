"""Makes the dump of a whole program with the `ocamlc` on the path. The page has none of this."""

import os
from collections.abc import Iterable
from pathlib import Path

from waxpad.ocaml.toolchain.library import library_dumps
from waxpad.ocaml.toolchain.ocamlc import Ocamlc, ProgramError, ToolchainError
from waxpad.ocaml.toolchain.sources import own_dumps

__all__ = ["ProgramError", "ToolchainError", "whole_program"]


def whole_program(paths: Iterable[str | os.PathLike[str]]) -> str:
    """The dumps of these files and of the modules that they use, with the library's last."""
    ocamlc = Ocamlc.on_path()
    own = own_dumps(ocamlc, map(Path, paths)).text
    return own + library_dumps(ocamlc, own)
