"""The build's recordings of the examples and the tour, which stand in while Python starts."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from waxpad.bridge import interpret, run, script, translation
from waxpad.bridge.document import Compiled, report, update
from waxpad.bridge.opening import (
    FIRST_FOCUS,
    RecordedAnswer,
    answers_to,
    first_requests,
    question,
)
from waxpad.bridge.protocol import WithBytes
from waxpad.bridge.session import Document, Session
from waxpad.running.inspector import Value
from waxpad.running.plan import default_export

Call = tuple[str | None, Sequence[str]]
"""An export, or None for the usual one, and its arguments."""


class Source(TypedDict):
    name: str  # empty for one module alone
    language: str
    text: str


class Opened(TypedDict):
    """A project as the page opens it. node/list_programs.mjs, in the build, makes these."""

    modules: list[Source]
    hasScript: bool
    calls: list[Call]
    isLesson: bool
    view: NotRequired[str]


class RecordedRun(TypedDict):
    """The interpreter's first call on an instance."""

    name: str | None
    args: Sequence[str]
    printed: str
    values: list[Value]


class RecordedModule(Source):
    compiled: Compiled | None
    answers: list[RecordedAnswer]
    runs: list[RecordedRun]


class Recording(TypedDict):
    """In it, the id of a document is its index among the modules."""

    modules: list[RecordedModule]
    isLinked: bool
    defines: dict[str, str]


def record(opened: Opened) -> Recording:
    session, is_linked = Session(), not opened["hasScript"]
    documents = [Document(str(index), session) for index in range(len(opened["modules"]))]
    pairs = list(zip(documents, opened["modules"], strict=True))
    for document, source in pairs:
        update(document, source["language"], {}, source["name"], is_linked, source["text"])
    modules = [_module(document, source, opened) for document, source in pairs]
    return {"modules": modules, "isLinked": is_linked, "defines": {}}


def _module(document: Document, source: Source, opened: Opened) -> RecordedModule:
    questions, runs = first_requests(), []
    if opened["hasScript"]:
        questions.append(question(script.module))
    if opened.get("view") == "wax":
        questions += [question(translation.wax), question(translation.focused, focus=FIRST_FOCUS)]
    if opened["isLesson"] and document.module:
        exports = [export.name for export in document.module.exports if export.kind == "func"]
        questions += [question(run.plan, call=name) for name in exports]
    # Browsers lack this feature, so the module is of no use without the interpreter.
    if any(feature["id"] == "stack-switching" for feature in interpret.features(document) or []):
        questions.append(question(interpret.features))
        runs = [made for call in opened["calls"] if (made := _interpreted(document, *call))]
    answers = answers_to(document, questions)
    return {**source, "compiled": report(document), "answers": answers, "runs": runs}


def _interpreted(document: Document, name: str | None, args: Sequence[str]) -> RecordedRun | None:
    """None unless it returns, and all that it leaves to see is text."""
    assert document.module
    name, printed = name or default_export(document.module), ""
    interpret.close(document, 0)
    if interpret.call(document, 0, name, args):
        return None
    while not isinstance(piece := interpret.advance(document, 0), WithBytes):
        printed += piece["printed"]
        if ending := piece["ending"]:
            if ending["kind"] != "returned":
                break
            return {"name": name, "args": args, "printed": printed, "values": ending["values"]}
    return None
