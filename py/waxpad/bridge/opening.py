"""What the page asks about a text as it opens it, so that the answers can be made beforehand.

The page plays them back while Python is starting. It has these parameters as `FIRST_REQUESTS`.
"""

import gc
from collections.abc import Callable
from importlib import import_module
from typing import Concatenate, ParamSpec, TypedDict

from waxpad.bridge import ide, run, tree
from waxpad.bridge.document import Compiled, update
from waxpad.bridge.protocol import WithBytes, name_of, request
from waxpad.bridge.session import Document

Params = ParamSpec("Params")
Question = tuple[Callable[..., object], dict[str, object]]

_SAMPLE = "#[export] fn main(n: i32) -> i32 { let m = n + 1; m; }"


class RecordedAnswer(TypedDict):
    """It serves only for these very parameters, or for a window within its rows."""

    method: str
    params: dict[str, object]
    value: object
    base64: bytes | None


class Recording(TypedDict):
    text: str
    language: str
    defines: dict[str, str]
    compiled: Compiled | None
    answers: list[RecordedAnswer]


def _question(
    handler: Callable[Concatenate[Document, Params], object],
    *_: Params.args,
    **params: Params.kwargs,
) -> Question:
    return handler, params


def first_requests(call: str | None = None) -> list[Question]:
    return [
        _question(run.plan, call=call),
        _question(tree.rows, first=0, count=96, toggled={}, focus={"from": 0, "to": 0}),
        _question(ide.inlays, start=0, end=5000),
    ]


@request
def answers(document: Document, call: str | None) -> list[RecordedAnswer]:
    return _answers(document, first_requests(call))


def _answers(document: Document, questions: list[Question]) -> list[RecordedAnswer]:
    found: list[RecordedAnswer] = []
    for handler, params in questions:
        value, base64 = handler(document, **params), None
        if isinstance(value, WithBytes):
            value, base64 = value.value, value.data
        method = name_of(handler)
        found.append({"method": method, "params": params, "value": value, "base64": base64})
    return found


def record(text: str, language: str, has_each_call: bool = False) -> Recording:
    """The whole recording of a text that is opened with no settings, or with only a call."""
    document = Document()
    compiled = update(document, language, {}, text=text)
    found = answers(document, None)
    if has_each_call and document.module:
        calls = [export.name for export in document.module.exports if export.kind == "func"]
        found += _answers(document, [_question(run.plan, call=call) for call in calls])
    return {
        "text": text,
        "language": language,
        "defines": {},
        "compiled": compiled,
        "answers": found,
    }


def warm_up() -> None:
    """Loads what a first compile needs, and puts it out of the collector's sight."""
    record(_SAMPLE, "wax")
    import_module("waxpad.bridge.preview")  # A link's preview is checked in the first batch.
    gc.freeze()
    gc.enable()
