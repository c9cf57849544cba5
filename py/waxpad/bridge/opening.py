"""What the page asks about a text as it opens it, so that the answers can be made beforehand.

The page plays them back while Python is starting. It has these parameters as `FIRST_REQUESTS`.
"""

import gc
from collections.abc import Callable
from importlib import import_module
from typing import Concatenate, ParamSpec, TypedDict

from waxpad.bridge import ide, run, tree
from waxpad.bridge.document import update
from waxpad.bridge.protocol import Focus, WithBytes, name_of, request
from waxpad.bridge.session import Document

Params = ParamSpec("Params")
Question = tuple[Callable[..., object], dict[str, object]]

FIRST_FOCUS: Focus = {"from": 0, "to": 0}
_SAMPLE = "#[export] fn main(n: i32) -> i32 { let m = n + 1; m; }"


class RecordedAnswer(TypedDict):
    """It serves only for these very parameters, or for a window within its rows."""

    method: str
    params: dict[str, object]
    value: object
    base64: bytes | None


def question(
    handler: Callable[Concatenate[Document, Params], object],
    *_: Params.args,
    **params: Params.kwargs,
) -> Question:
    return handler, params


def first_requests(call: str | None = None) -> list[Question]:
    return [
        question(run.plan, call=call),
        question(tree.rows, first=0, count=96, toggled={}, focus=FIRST_FOCUS),
        question(ide.inlays, start=0, end=5000),
    ]


@request
def answers(document: Document, call: str | None) -> list[RecordedAnswer]:
    return answers_to(document, first_requests(call))


def answers_to(document: Document, questions: list[Question]) -> list[RecordedAnswer]:
    found: list[RecordedAnswer] = []
    for handler, params in questions:
        value, base64 = handler(document, **params), None
        if isinstance(value, WithBytes):
            value, base64 = value.value, value.data
        method = name_of(handler)
        found.append({"method": method, "params": params, "value": value, "base64": base64})
    return found


def rehearse(text: str) -> None:
    """Does all that opening this text in Wax takes."""
    document = Document()
    update(document, "wax", {}, text=text)
    answers(document, None)


def warm_up() -> None:
    """Loads what a first compile needs, and puts it out of the collector's sight."""
    rehearse(_SAMPLE)
    import_module("waxpad.bridge.preview")  # A link's preview is checked in the first batch.
    gc.freeze()
    gc.enable()
