"""Dumps the standard library's units from an installation's sources, and caches them."""

import hashlib
import os
import re
import shutil
from collections.abc import Set
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from waxpad.ocaml.linking.units import NEXT_ID
from waxpad.ocaml.toolchain.ocamlc import Ocamlc, ProgramError, ToolchainError

_RECIPE = 1  # Raise it when `_dump` changes, so that no cache of the old one is used.
# The name of an exception has a dot only if it is made at the top level.
_NEW_ID = re.compile(r'(\(makeblock\s+248\s+"\w+\.[\w.]+"\s+)\(caml_fresh_oo_id\s+0\)')
_ALIAS = re.compile(rb"^module (\w+) *= *\1\s*$", re.M)


def library_dumps(ocamlc: Ocamlc, required: Set[str]) -> str:
    """Stdlib, and every other unit that ocamlc would link for the required ones.

    OCaml numbers exceptions and objects as it makes them, and hashes them by that. Most of the
    library never runs here, so its exceptions are given the numbers that they would get.
    """
    dumps = {"Stdlib": _cached(ocamlc, "Stdlib")}
    archive = ocamlc.requirements(ocamlc.library / "stdlib.cma")
    linked = {"Stdlib", *required}
    for unit in reversed(archive):
        if unit in linked:
            linked.update(archive[unit])
    dumps |= {unit: _cached(ocamlc, unit) for unit in archive if unit in linked - dumps.keys()}
    ids = count()
    text = _NEW_ID.sub(lambda exception: f"{exception[1]}{next(ids)}", "".join(dumps.values()))
    return f"{text}(setglobal {NEXT_ID}! {next(ids)})\n"


def source_of(ocamlc: Ocamlc, unit: str) -> Path:
    return ocamlc.library / f"{_uncapitalized(unit.removeprefix('Stdlib__'))}.ml"


def _interface(ocamlc: Ocamlc, unit: str) -> Path:
    return ocamlc.library / f"{_uncapitalized(unit)}.cmi"


def _uncapitalized(name: str) -> str:
    return name[:1].lower() + name[1:]


def _cached(ocamlc: Ocamlc, unit: str) -> str:
    file = _cache_folder(ocamlc) / f"{unit}.lambda"
    with suppress(OSError):
        return file.read_text(encoding="utf-8")
    text = _dump(ocamlc, unit)
    with suppress(OSError):  # Without a cache it is only slower.
        file.parent.mkdir(parents=True, exist_ok=True)
        # Renamed into place, so that another run never reads a part of it.
        with TemporaryDirectory(dir=file.parent) as scratch:
            Path(scratch, unit).write_text(text, encoding="utf-8")
            os.replace(Path(scratch, unit), file)
    return text


def _cache_folder(ocamlc: Ocamlc) -> Path:
    built = _interface(ocamlc, "Stdlib").stat()
    installation = (_RECIPE, ocamlc.library.resolve(), built.st_size, built.st_mtime_ns)
    digest = hashlib.sha256(ascii(installation).encode()).hexdigest()[:12]
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(caches, "waxpad", f"ocaml-{ocamlc.version}-{digest}")


def _dump(ocamlc: Ocamlc, unit: str) -> str:
    source, interface = source_of(ocamlc, unit), _interface(ocamlc, unit)
    if not source.is_file():
        raise ToolchainError(
            f"this OCaml lacks the sources of its standard library, such as {source}: "
            "install them, or an OCaml from opam or conda-forge"
        )
    code, flags = source.read_bytes(), ["-w", "-a"]
    if unit == "Stdlib":
        code = _ALIAS.sub(rb"module \1 = Stdlib__\1", code)
    if unit in ("Stdlib", "CamlinternalFormatBasics", "CamlinternalAtomic"):
        flags += ["-nopervasives", "-no-alias-deps"]
    elif unit.endswith(("Labels", "__Float")):
        flags += ["-nolabels", "-no-alias-deps"]
    with TemporaryDirectory() as scratch:
        copy = Path(scratch, interface.with_suffix(".ml").name)
        copy.write_bytes(code)
        # Seeing an .mli, ocamlc lays out the unit's fields as the installed interface has them.
        copy.with_suffix(".mli").touch()
        shutil.copy(interface, scratch)
        try:
            return ocamlc.dump(copy, *flags).text
        except ProgramError as error:
            reason = " ".join(str(error).split())
            raise ToolchainError(f"ocamlc cannot compile its own {source}: {reason}") from None
