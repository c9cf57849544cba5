"""One input's way through the compiler, with its diagnostics reported as the flags ask."""

import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from waxpad.base.decoding import decode_source
from waxpad.base.diagnostics import CompileError, Diagnostic
from waxpad.base.limits import MAX_COMMAND_SOURCE_BYTES
from waxpad.base.warnings import GROUPS, LEVELS, WARNINGS, Level, apply_levels, set_level
from waxpad.cli.components import with_core_modules
from waxpad.cli.files import Input
from waxpad.cli.progress import Progress
from waxpad.cli.report import report, report_from_ocaml
from waxpad.cli.status import BAD_ARGUMENTS, Failure, Rejected, complain
from waxpad.conditions import Defines, parse_define
from waxpad.wasm.browser_limits import browser_warnings
from waxpad.wasm.module import Module
from waxpad.workspace import Snapshot, Workspace
from waxpad.workspace.features import declared_but_off
from waxpad.workspace.languages import WAT, WAX
from waxpad.workspace.snapshot import Language

_ACTIVITIES = {
    "read": "Reading",
    "check": "Checking",
    "encode": "Encoding",
    "output": "Converting",
    "format": "Formatting",
}

Lister = Callable[[Snapshot], None]


class Compiled(NamedTuple):
    snapshot: Snapshot
    module: Module
    wasm: bytes


class Compiler:
    """Its methods raise Rejected once they have reported why."""

    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._levels = warning_levels(options.warn)
        self._defines: Defines = {name: parse_define(value) for name, value in options.define}
        self._linted: Input | None = None
        self._progress = Progress()

    def text_of(self, source: Input) -> str:
        """Of an OCaml program, the dump of what it reaches."""
        if source.is_ocaml:
            return self.pruned(source)
        with self._step("read", source):
            return decode_source(source.data, MAX_COMMAND_SOURCE_BYTES)

    def pruned(self, source: Input, *, lints: bool = False) -> str:
        """Checked first, since an error is of more use in the OCaml than in its dump."""
        from waxpad.ocaml.linking import pruned

        text = self.check(source, lints=lints).text
        with self._step("output", source):
            return pruned(text)

    def check(
        self,
        source: Input,
        *,
        lints: bool = True,
        lister: Lister | None = None,
        may_be_open: bool = False,
    ) -> Snapshot:
        """`lister` is given an invalid binary, first, so that the errors end up in sight.

        If it `may_be_open`, a condition that the flags do not decide is no error.
        """
        if lints and source.ocaml_warnings:
            report_from_ocaml(source.ocaml_warnings, source.path, self._options)
        switches = dict(self._options.feature)
        features = [f"{name}={'on' if on else 'off'}" for name, on in switches.items()]
        with self._step("check", source):
            snapshot = Workspace(MAX_COMMAND_SOURCE_BYTES).compile(
                source.data,
                language=source.language.name,
                defines=dict(self._options.define),
                features=features,
                levels=self._levels if lints else dict.fromkeys(WARNINGS, "hidden"),
                drive=self._progress.follow,
            )
            found = list(snapshot.diagnose(self._levels) if lints else snapshot.diagnostics)
            if may_be_open:
                found = [each for each in found if each.code != "unresolved-condition"]
            if snapshot.module is not None:
                found += declared_but_off(snapshot)
                if self._options.strict_validate and source.language is WAT:
                    found += self._strictly(snapshot.text)
        try:
            if lister and snapshot.listed and not snapshot.module:
                lister(snapshot)
        finally:
            self._report(found, source)
        if any(diagnostic.severity == "error" for diagnostic in found):
            raise Rejected
        self._linted = source if lints else None
        return snapshot

    def listing(self, source: Input, invalid: Snapshot, folded: bool | None) -> str:
        with self._step("output", source):
            return invalid.invalid_listing(folded is not False) or ""

    def compile(
        self, source: Input, *, lints: bool = False, lister: Lister | None = None
    ) -> Compiled:
        snapshot = self.check(source, lints=lints, lister=lister)
        with self._step("encode", source):
            if snapshot.module is None or snapshot.wasm is None:
                raise CompileError(
                    [snapshot.unresolved] if snapshot.unresolved else snapshot.diagnostics
                )
            return Compiled(snapshot, snapshot.module, snapshot.wasm)

    def reject(self, errors: Sequence[tuple[Input, Sequence[Diagnostic]]]) -> None:
        """If any of the inputs has errors."""
        for source, found in errors:
            report(found, source, self._options)
        if any(found for _, found in errors):
            raise Rejected

    def emit(
        self,
        source: Input,
        snapshot: Snapshot,
        target: Language,
        folded: bool | None = None,
        desugar: bool = False,
    ) -> str | bytes:
        from waxpad.workspace.conversion import conversion

        with self._step("output", source):
            if target is WAX and any(self._levels.get(name) for name in GROUPS["naming"]):
                self._report_renames(source, snapshot)
            steps = conversion(snapshot, target, folded is not False, MAX_COMMAND_SOURCE_BYTES)
            output, losses = self._progress.follow(steps)
            self._warn_of_limits(source, snapshot.browser_warnings)
            self._warn(source, losses)
            return WAT.format(str(output), self._defines, desugar=True) if desugar else output

    def _warn_of_limits(self, source: Input, warnings: list[Diagnostic]) -> None:
        if source is not self._linted:  # Otherwise `check` has reported them.
            self._warn(source, warnings)

    def _report_renames(self, source: Input, snapshot: Snapshot) -> None:
        from waxpad.decompile.renames import naming_warnings

        if snapshot.module and not snapshot.translation:
            self._warn(source, naming_warnings(snapshot.module))

    def _warn(self, source: Input, warnings: Iterable[Diagnostic]) -> None:
        found = apply_levels(warnings, self._levels)
        if any(diagnostic.severity == "error" for diagnostic in found):
            raise CompileError(found)
        self._report(found, source)

    def _report(self, found: Iterable[Diagnostic], source: Input) -> None:
        found = [with_core_modules(d, source) if d.code == "component" else d for d in found]
        with self._progress.hidden():
            report(found, source, self._options)

    def reprint(self, source: Input, folded: bool | None, desugar: bool = False) -> str | bytes:
        """The input in its own format and the standard layout. It need not be valid."""
        from waxpad.workspace.losses import formatting_losses

        with self._step("format", source):
            if source.language.is_binary:
                return self._rewrite(source)
            text = decode_source(source.data, MAX_COMMAND_SOURCE_BYTES)
            if desugar:
                output = WAT.format(text, self._defines, folded, desugar=True)
            else:
                output = source.language.format(text, self._defines, folded)
            self._warn(source, formatting_losses(text, source.language, self._defines))
            return output

    def _rewrite(self, source: Input) -> bytes:
        from waxpad.wasm.binary.decode import decode
        from waxpad.wasm.binary.rewrite import with_grouped_imports
        from waxpad.workspace.losses import rewriting_losses

        module, output = decode(source.data), source.data
        if dict(self._options.feature).get("compact-import-section"):
            output = with_grouped_imports(output, module)
        self._warn_of_limits(source, browser_warnings(module))
        self._warn(source, rewriting_losses(module, output))
        return output

    def _strictly(self, text: str) -> list[Diagnostic]:
        from waxpad.wasm.text.parse import parse_wat
        from waxpad.wasm.validate import validate

        return validate(parse_wat(text, self._defines))

    @contextmanager
    def _step(self, name: str, source: Input) -> Iterator[None]:
        start = time.perf_counter()
        try:
            with self._progress.showing(_ACTIVITIES[name], source.name):
                yield
        except CompileError as error:
            self._report(error.diagnostics, source)
            raise Rejected from None
        if "timing" in self._options.debug:
            print(f"{name}: {time.perf_counter() - start:.3f} s", file=sys.stderr)


def warning_levels(flags: list[str]) -> dict[str, Level]:
    levels: dict[str, Level] = {}
    for setting in os.environ.get("WAX_WARN", "").replace(",", " ").split():
        try:
            _apply(setting, levels)
        except ValueError as error:
            complain(f"skipping {setting} in WAX_WARN: {error}")
    for setting in flags:
        try:
            _apply(setting, levels)
        except ValueError as error:
            raise Failure(f"-W {setting}: {error}", BAD_ARGUMENTS) from None
    return levels


def _apply(setting: str, levels: dict[str, Level]) -> None:
    name, _, spelling = setting.partition("=")
    for level in LEVELS:
        if level == spelling:
            return set_level(levels, name, level)
    raise ValueError("Write NAME=hidden, NAME=warning or NAME=error.")
