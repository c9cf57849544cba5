"""Dumps the user's own modules, from copies, so that nothing is left beside them."""

import codecs
import re
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from waxpad.base.decoding import UTF16_MARKS
from waxpad.ocaml.linking.units import LIBRARY_UNIT
from waxpad.ocaml.toolchain.library import source_of
from waxpad.ocaml.toolchain.ocamlc import Ocamlc, ProgramError, ToolchainError

_BAD_MODULE_NAME = "-24"  # A program needs no name that another module could use.
_HEADER = re.compile(r"\(setglobal (.*?)!(?=\s)", re.S)


class OwnDumps(NamedTuple):
    text: str  # in the order in which the units run
    warnings: str
    files: dict[str, Path]  # by the names that the dumps call them
    required: set[str]  # the units that ocamlc would link for them


def own_dumps(ocamlc: Ocamlc, paths: Iterable[Path], *flags: str) -> OwnDumps:
    with TemporaryDirectory() as scratch:
        build = _Build(ocamlc, Path(scratch))
        try:
            for path in paths:
                build.add(path)
            return build.dump(flags)
        except ProgramError as error:
            raise ProgramError(build.with_paths(str(error)) + build.hiding()) from None


def source_bytes(path: Path) -> bytes:
    """As ocamlc needs them. Others are kept, since an OCaml string is any bytes."""
    try:
        data = path.read_bytes()
        if data.startswith(UTF16_MARKS):
            data = data.decode("utf-16").encode()
    except OSError as error:
        raise ToolchainError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeError:
        raise ToolchainError(f"{path} is not Unicode text: save it as UTF-8") from None
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")


class _Build:
    def __init__(self, ocamlc: Ocamlc, folder: Path) -> None:
        self._ocamlc = ocamlc
        self._folder = folder
        self._files: dict[str, Path] = {}
        self._copies: dict[str, list[Path]] = {}  # of each module, its interface first
        self._uses: dict[str, list[str]] = {}
        self._hiding: list[Path] = []

    def add(self, path: Path) -> None:
        """Adds the file's module, and those beside it that it names."""
        module = _module_of(path)
        if module in self._uses:
            return
        if LIBRARY_UNIT.fullmatch(module):
            raise ProgramError(f"{path} has the name of a part of OCaml's library. Rename it.")
        interface = path.with_suffix(".mli")
        files = dict.fromkeys([interface, path] if interface.is_file() else [path])
        self._copies[module] = [self._copy(file) for file in files]
        beside = {
            _module_of(file): file
            for pattern in ("*.mli", "*.ml")
            for file in sorted(path.parent.glob(pattern))
            if file.is_file()
        }
        named = [name for copy in self._copies[module] for name in self._named_in(copy)]
        self._uses[module] = [name for name in named if name in beside and name != module]
        for name in self._uses[module]:
            if name not in self._uses and source_of(self._ocamlc, name).is_file():
                self._hiding.append(beside[name])
            self.add(beside[name])

    def dump(self, flags: Iterable[str]) -> OwnDumps:
        text = warnings = ""
        for module in self._in_order():
            for copy in self._copies[module]:
                if copy.suffix == ".mli":
                    self._ocamlc.run(self._folder, "-c", *_operand(copy))
                else:
                    dump = self._ocamlc.dump(copy, "-w", _BAD_MODULE_NAME, *flags)
                    text += _HEADER.sub(_plain_header, dump.text, count=1)
                    warnings += dump.warnings
        compiled = list(self._folder.glob("*.cmo"))
        required = self._ocamlc.requirements(*compiled).values() if compiled else ()
        return OwnDumps(text, self.with_paths(warnings), self._files, set().union(*required))

    def with_paths(self, message: str) -> str:
        for name, path in self._files.items():
            message = message.replace(f'File "{name}"', f'File "{path}"')
        return message

    def hiding(self) -> str:
        return "".join(
            f"\nHere {_module_of(path)} is {path}, which hides the library's Stdlib."
            f"{_module_of(path)}."
            for path in self._hiding
        )

    def _copy(self, path: Path) -> Path:
        copy = self._folder / path.name
        copy.write_bytes(source_bytes(path))
        self._files[path.name] = path
        return copy

    def _named_in(self, copy: Path) -> list[str]:
        # A syntax error is let through, for the compiler itself to word.
        flags = ("-depend", "-modules", "-allow-approx", *_operand(copy))
        listed = self._ocamlc.run(self._folder, *flags).stdout
        return listed.rpartition(b":")[2].decode(errors="replace").split()

    def _in_order(self) -> list[str]:
        try:
            return list(TopologicalSorter(self._uses).static_order())
        except CycleError as error:
            circle = " uses ".join(reversed(error.args[1]))
            raise ProgramError(f"Modules cannot use each other in a circle: {circle}.") from None


def _module_of(path: Path) -> str:
    return path.stem[:1].upper() + path.stem[1:]


def _operand(copy: Path) -> tuple[str, str]:
    """After these flags, a name may start with a dash."""
    return "-intf" if copy.suffix == ".mli" else "-impl", copy.name


def _plain_header(header: re.Match[str]) -> str:
    """ocamlc names a unit after its file, even `my prog.ml` or `1.ml`."""
    name = re.sub(r"[^\w']", "_", header[1])
    return f"(setglobal {name if name[:1].isalpha() else f'Program_{name}'}!"
