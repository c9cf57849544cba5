"""Places OCaml's messages, and the translator's, in the user's own source files."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from waxpad.base.diagnostics import CompileError, Diagnostic, Severity
from waxpad.ocaml import translate
from waxpad.ocaml.toolchain.library import library_dumps
from waxpad.ocaml.toolchain.ocamlc import Ocamlc
from waxpad.ocaml.toolchain.sources import OwnDumps, own_dumps, source_bytes

_HEADING = re.compile(
    r'^File "(?P<file>.*)", lines? (?P<line>\d+)(?:-(?P<last>\d+))?'
    r"(?:, characters (?P<start>\d+)-(?P<end>\d+))?:\n(?=Error|Warning|Alert)",
    re.M,
)
_BRACKET = re.compile(
    r"""\((?:before|after|funct-body)\s(?P<where>[^\n]*?)\(\d+\)(?:<ghost>)?
        :(?P<start>\d+)-(?P<end>\d+)
    | "(?:[^"\\]|\\.)*" | '[()"]' | [()]""",
    re.VERBOSE,
)


class Remark(NamedTuple):
    """The diagnostic's offsets are in `source`, read as UTF-8."""

    path: Path
    source: bytes
    diagnostic: Diagnostic


def in_ocamls_words(output: str, main: Path) -> list[Remark]:
    """What ocamlc printed. A message with no place is put at the start of `main`."""
    headings = list(_HEADING.finditer(output))
    ends = [*(heading.start() for heading in headings), len(output)]
    remarks = [_unplaced(_worded(output[: ends[0]]), main)] if output[: ends[0]].strip() else []
    for heading, end in zip(headings, ends[1:], strict=True):
        diagnostic, path = _worded(output[heading.end() : end]), Path(heading["file"])
        if not path.is_file():  # A generated source may name the file that it was made from.
            remarks.append(_unplaced(_worded(output[heading.start() : end]), main))
            continue
        lines = source_bytes(path).splitlines(keepends=True)
        first, last = (
            sum(map(len, lines[: int(line) - 1]))
            for line in (heading["line"], heading["last"] or heading["line"])
        )
        span = first + int(heading["start"] or 0), last + int(heading["end"] or 0)
        remarks.append(_placed(diagnostic, path, *span))
    return remarks


def at_their_calls(diagnostics: Sequence[Diagnostic], main: Path) -> list[Remark]:
    """Errors in the program's dump, found again in a dump with -g, which has the places."""
    if any(diagnostic.code.startswith(("lambda-", "limit")) for diagnostic in diagnostics):
        ocamlc = Ocamlc.on_path()
        own = own_dumps(ocamlc, [main], "-g")
        try:
            translate(own.text + library_dumps(ocamlc, own.required))
        except CompileError as error:
            if {d.message for d in error.diagnostics} <= {d.message for d in diagnostics}:
                found = [_at_its_call(each, own, main) for each in error.diagnostics]
                return list(dict.fromkeys(found))
    return [_unplaced(diagnostic, main) for diagnostic in diagnostics]


def _at_its_call(diagnostic: Diagnostic, own: OwnDumps, main: Path) -> Remark:
    around: list[re.Match[str]] = []
    for bracket in _BRACKET.finditer(own.text):
        if bracket.start() > diagnostic.start:
            break
        if bracket[0] == ")":
            del around[-1:]
        elif bracket[0].startswith("("):
            around.append(bracket)
    for event in reversed(around):
        names = [name for name in own.files if (event["where"] or "").endswith(f" {name}")]
        if names:
            path = own.files[max(names, key=len)]
            return _placed(diagnostic, path, int(event["start"]), int(event["end"]))
    hint = f"{diagnostic.hint or ''} OCaml records no line for this use.".lstrip()
    return _unplaced(diagnostic._replace(hint=hint), main)


def _worded(message: str) -> Diagnostic:
    severity: Severity = "warning" if re.search("^(Warning|Alert)", message, re.M) else "error"
    # OCaml indents the later lines to stand under the first.
    text = re.sub(r"\n {7}", "\n", message.strip().removeprefix("Error: "))
    return Diagnostic(severity, "ocaml", text, 0, 0)


def _unplaced(diagnostic: Diagnostic, main: Path) -> Remark:
    return _placed(diagnostic, main, 0, 0)


def _placed(diagnostic: Diagnostic, path: Path, start: int, end: int) -> Remark:
    source = source_bytes(path)
    start, end = (len(source[:offset].decode(errors="replace")) for offset in (start, end))
    return Remark(path, source, diagnostic._replace(start=start, end=end, notes=(), fixes=()))
