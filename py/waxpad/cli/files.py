"""The inputs and outputs that the arguments name."""

import io
import os
import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from waxpad.base.diagnostics import Diagnostic
from waxpad.base.limits import MAX_BINARY_BYTES, MAX_COMMAND_SOURCE_BYTES, spell_limit
from waxpad.cli.outputs import is_stream, replace_files, write_stream
from waxpad.cli.status import BAD_ARGUMENTS, Failure
from waxpad.cli.streams import StandardInput
from waxpad.workspace.languages import LAMBDA, LANGUAGES, WAST, WAT, WAX
from waxpad.workspace.snapshot import Language

STANDARD_STREAM = "-"
_PIECE_BYTES = 1 << 20


class Input(NamedTuple):
    path: str
    language: Language
    data: bytes
    core_module: int | None = None  # which one `data` is, if the file is a component
    is_ocaml: bool = False  # whether the file is OCaml, and `data` the dump of its whole program
    ocaml_warnings: str = ""

    @property
    def name(self) -> str:
        name = "<stdin>" if self.path == STANDARD_STREAM else self.path
        return name if self.core_module is None else f"{name}#{self.core_module}"


class Oversize(Exception):
    """An input past its limit. Only its start was read, so its size is not known."""

    def __init__(self, source: Input, limit: int) -> None:
        what = "binary" if source.language.is_binary else "source"
        message = f"The {what} is larger than {spell_limit(limit)}, which is the limit."
        super().__init__(message)
        self.source = source
        self.diagnostic = Diagnostic("error", "too-large", message, 0, 0)


class OcamlError(Exception):
    """The message is OCaml's, about the program in `path`."""

    def __init__(self, message: str, path: str) -> None:
        super().__init__(message)
        self.path = path


def is_ocaml(path: str) -> bool:
    return Path(path).suffix.lower() in (".ml", ".mli")


def language_of(path: str) -> Language | None:
    extension = Path(path).suffix.lower()
    return next((each for each in LANGUAGES.values() if extension in each.extensions), None)


def read_input(path: str, language: str | None) -> Input:
    """With no language given, the extension decides; failing that, the first bytes do."""
    if is_ocaml(path) and not language:
        return _dump_of(path)
    named = LANGUAGES.get(language or "") or language_of(path)
    try:
        if path == STANDARD_STREAM:
            return _read(path, named, StandardInput().read, 0)
        with open(path, "rb") as file:
            source = _read(path, named, file.read, os.fstat(file.fileno()).st_size)
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}", BAD_ARGUMENTS) from None
    # Older tools gave plain WAT the extension of test scripts.
    is_wat = named is WAST and not language and _is_one_module(source.data)
    return source._replace(language=WAT) if is_wat else source


def _dump_of(path: str) -> Input:
    from waxpad.ocaml.toolchain import ProgramError, ToolchainError, compile_program

    if path.lower().endswith(".mli"):
        raise Failure(f"{path} is only an interface: name an .ml file", BAD_ARGUMENTS)
    try:
        text, warnings = compile_program([Path(path)])
    except ToolchainError as error:
        raise Failure(str(error), BAD_ARGUMENTS) from None
    except ProgramError as error:
        raise OcamlError(str(error), path) from None
    return Input(path, LAMBDA, text.encode(), is_ocaml=True, ocaml_warnings=warnings)


def _is_one_module(data: bytes) -> bool:
    heads = re.findall(rb";;.*|\((module|assert_\w+|invoke|register)\b", data)
    return [*filter(None, heads)] == [b"module"]


def _read(path: str, named: Language | None, read: Callable[[int], bytes], size: int) -> Input:
    """`size` is 0 for a stream, which may be endless."""
    data = io.BytesIO()

    def read_to(most: int) -> None:
        while data.tell() < most and (piece := read(min(most - data.tell(), _PIECE_BYTES))):
            data.write(piece)

    read_to(_PIECE_BYTES)
    start = data.getvalue()
    by_magic = (each for each in LANGUAGES.values() if each.magic and re.match(each.magic, start))
    language = named or next(by_magic, WAX)
    limit = MAX_BINARY_BYTES if language.is_binary else MAX_COMMAND_SOURCE_BYTES
    # A terminal would wait again if it were read past its end.
    if size <= limit and len(start) == _PIECE_BYTES:
        read_to(limit + 1)
    if max(size, data.tell()) > limit:
        raise Oversize(Input(path, language, start), limit)
    return Input(path, language, data.getvalue())


def as_bytes(output: str | bytes) -> bytes:
    return output.encode() if isinstance(output, str) else output


def write_standard_output(output: str | bytes) -> None:
    if isinstance(output, bytes) and sys.stdout.isatty():
        raise Failure("a binary is not written to a terminal: give -o FILE, or redirect it")
    sys.stdout.buffer.write(as_bytes(output))


def has_content(path: str) -> bool:
    """Whether writing there would replace something."""
    return not is_stream(path) and os.path.exists(path) and os.path.getsize(path) > 0


def write_files(outputs: Mapping[str, str | bytes]) -> None:
    """Writes all of them or none."""
    for path, output in outputs.items():
        if is_stream(path):
            if len(outputs) > 1:
                raise Failure(f"cannot write {' and '.join(outputs)}: {path} is not a plain file")
            return write_stream(path, as_bytes(output), is_binary=isinstance(output, bytes))
    replace_files({path: as_bytes(output) for path, output in outputs.items()})
