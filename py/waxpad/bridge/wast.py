"""A test script in the page: its directives, the module that the views show, and its verdicts."""

from collections.abc import Generator
from contextlib import suppress
from functools import partial
from math import inf
from typing import TypedDict

from waxpad.base.diagnostics import CompileError
from waxpad.base.wording import shortened
from waxpad.bridge import step
from waxpad.bridge.protocol import PageSpan, request
from waxpad.bridge.session import Document
from waxpad.running.stepping import SLICE_SECONDS, Stepper
from waxpad.running.stepping.scene import MAX_OUTPUT
from waxpad.running.wast import ScriptPrograms
from waxpad.steps import run_for
from waxpad.wast.directives import Directive
from waxpad.wast.runner import Runner
from waxpad.wast.script import Script
from waxpad.wast.values import spell_argument
from waxpad.wast.verdicts import Status, Verdict
from waxpad.workspace.languages import WAST

_LONGEST_LABEL = 80


class PageDirective(PageSpan):
    line: int
    kind: str
    label: str  # what it calls or gets, if anything
    module: int | None  # the index of the directive with the module that this one is about
    isAssertion: bool
    isCall: bool


class PageVerdict(TypedDict):
    status: Status
    expected: str
    got: str
    isLate: bool


class Verdicts(TypedDict):
    verdicts: list[PageVerdict]
    printed: str
    isCut: bool


class _Testing:
    """One run of a script."""

    def __init__(self, script: Script, number: int, seconds: float) -> None:
        self.script, self.number = script, number
        self.verdicts: list[Verdict] = []
        self.printed = ""
        self.steps = self._run(Runner(script.text, script.check, seconds, self._print))

    def _print(self, line: str) -> None:
        if len(self.printed) <= MAX_OUTPUT:
            self.printed += line + "\n"

    def _run(self, runner: Runner) -> Generator[None, None, None]:
        for directive in self.script.directives:
            self.verdicts.append((yield from runner.run(directive)))
            yield


class _Kept:
    programs: ScriptPrograms | None = None
    testing: _Testing | None = None


@request
def show(document: Document, module: int) -> None:
    """Has the views show the module of that directive. It follows each `document.update`."""
    if document.snapshot is None or document.language is not WAST:
        return
    kept = document.kept(_Kept)
    if kept.programs is None or kept.programs.script.text != document.source.text:
        try:
            kept.programs = ScriptPrograms(WAST.script(document.snapshot))
        except CompileError:
            return
    document.is_linked = False
    document.set_snapshot(kept.programs.snapshot(module), kept.programs)


@request
def directives(document: Document) -> list[PageDirective] | None:
    """None if the text does not divide into them."""
    if document.script is None:
        return None
    script = document.script.script
    return [
        {
            **document.page_span(each.span),
            "line": each.line,
            "kind": each.kind,
            "label": _label(each),
            "module": module,
            "isAssertion": each.is_assertion,
            "isCall": each.action is not None and each.action.kind == "invoke",
        }
        for each, module in zip(script.directives, script.subjects, strict=True)
    ]


@request
def run(document: Document, number: int, seconds: float | None, first: int) -> Verdicts | None:
    """Goes on for one slice of time, and gives the verdicts from the `first` on.

    A new `number` or a new text starts the script again. `seconds` limits each directive.
    """
    if document.script is None:
        return None
    kept, script = document.kept(_Kept), document.script.script
    testing = kept.testing
    if testing is None or testing.script is not script or testing.number != number:
        testing = kept.testing = _Testing(script, number, seconds or inf)
    with suppress(StopIteration):
        run_for(testing.steps, SLICE_SECONDS)
    return {
        "verdicts": [
            {
                "status": each.status,
                "expected": each.expected,
                "got": each.got,
                "isLate": each.is_late,
            }
            for each in testing.verdicts[first:]
        ],
        "printed": testing.printed[:MAX_OUTPUT],
        "isCut": len(testing.printed) > MAX_OUTPUT,
    }


@request
def open_call(document: Document, number: int, index: int, seconds: float | None) -> None:
    """Has moves under this `number` step the call of that directive."""
    if (programs := document.script) is None:
        return
    found = programs.script.directives[index : index + 1]
    if found and found[0].action:
        lead_up = partial(programs.lead_up, index, seconds or inf)
        step.open_stepper(document, number, Stepper(lead_up))


def _label(directive: Directive) -> str:
    if (action := directive.action) is None:
        return ""
    call = f"({', '.join(map(spell_argument, action.args))})" if action.kind == "invoke" else ""
    return shortened(action.export + call, _LONGEST_LABEL)
