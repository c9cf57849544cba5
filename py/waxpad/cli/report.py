"""Diagnostics on the standard error stream, as `--error-format` asks."""

import json
import os
import sys
from argparse import Namespace
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from waxpad.base.diagnostics import Diagnostic, Edit
from waxpad.base.render import place, render, visible
from waxpad.base.spans import Lines
from waxpad.base.warnings import WARNINGS
from waxpad.cli.files import Input
from waxpad.workspace.languages import LAMBDA

if TYPE_CHECKING:
    from waxpad.ocaml.toolchain.remarks import Remark

_ENCODINGS = {BOM_UTF8: "utf-8", BOM_UTF16_LE: "utf-16-le", BOM_UTF16_BE: "utf-16-be", b"": "utf-8"}


def report(diagnostics: Sequence[Diagnostic], source: Input, options: Namespace) -> None:
    if not diagnostics:
        return
    if source.is_ocaml:
        from waxpad.ocaml.toolchain.remarks import at_their_calls

        return _report_remarks(at_their_calls(diagnostics, Path(source.path)), options)
    file_name, lines = source.name, None
    mark = next(mark for mark in _ENCODINGS if source.data.startswith(mark))
    if not source.language.is_binary:
        # Leniently, since the diagnostic may be that this is not text.
        lines = Lines(source.data[len(mark) :].decode(_ENCODINGS[mark], "replace"))
    if options.error_format == "json":
        shown = list(map(_Json(lines, file_name, mark).line, diagnostics))
    elif options.error_format == "short":
        shown = [_short(diagnostic, lines, file_name) for diagnostic in diagnostics]
    else:
        color = _wants_color(options.color)
        shown = [render(diagnostic, lines, file_name, color) + "\n" for diagnostic in diagnostics]
    print("\n".join(shown), file=sys.stderr)


def report_from_ocaml(output: str, path: str, options: Namespace) -> None:
    from waxpad.ocaml.toolchain.remarks import in_ocamls_words

    _report_remarks(in_ocamls_words(output, Path(path)), options)


def _report_remarks(remarks: Sequence["Remark"], options: Namespace) -> None:
    for path, source, diagnostic in remarks:
        report([diagnostic], Input(str(path), LAMBDA, source), options)


def _wants_color(when: str) -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return when == "always" or (when == "auto" and sys.stderr.isatty() and not plain)


def _short(diagnostic: Diagnostic, lines: Lines | None, file_name: str) -> str:
    message = visible(diagnostic.message.replace("\n", " "))
    name = f" [{diagnostic.code}]" if diagnostic.code in WARNINGS else ""
    return f"{place(diagnostic.start, lines, file_name)}: {diagnostic.severity}: {message}{name}"


class _Json:
    """Upstream's fields: lines count from 1, columns characters from 0, and offsets bytes."""

    def __init__(self, lines: Lines | None, file_name: str, mark: bytes) -> None:
        self._lines = lines
        self._file_name = file_name
        self._encoding = _ENCODINGS[mark]
        self._last = (0, len(mark))  # an offset and its bytes, so that a long list is linear

    def line(self, diagnostic: Diagnostic) -> str:
        fields: dict[str, object] = {
            "severity": diagnostic.severity,
            "file": self._file_name,
            **self._span(diagnostic.start, diagnostic.end),
            "message": diagnostic.message,
            "code": diagnostic.code,
            "warning": diagnostic.code if diagnostic.code in WARNINGS else None,
            "hint": diagnostic.hint,
            "related": [
                {**self._span(note.start, note.end), "message": note.message}
                for note in diagnostic.notes
            ],
        }
        if self._lines and diagnostic.fixes and diagnostic.fixes[0].edits:
            fix = diagnostic.fixes[0]
            # The format has room for one edit, so several become one that spans them.
            start, end = min(e.start for e in fix.edits), max(e.end for e in fix.edits)
            inner = tuple(Edit(e.start - start, e.end - start, e.text) for e in fix.edits)
            new_text = fix._replace(edits=inner).apply(self._lines.text[start:end])
            fields["edit"] = {**self._span(start, end), "newText": new_text}
        return json.dumps(fields)

    def _span(self, start: int, end: int) -> dict[str, int]:
        names = ("startLine", "startColumn", "startOffset", "endLine", "endColumn", "endOffset")
        return dict(zip(names, (*self._position(start), *self._position(end)), strict=True))

    def _position(self, offset: int) -> tuple[int, int, int]:
        if self._lines is None:
            return 1, offset, offset
        last, size = self._last
        between = len(
            self._lines.text[min(last, offset) : max(last, offset)].encode(self._encoding)
        )
        self._last = (offset, size + between if offset >= last else size - between)
        line, column = self._lines.position(offset)
        return line, column - 1, self._last[1]
