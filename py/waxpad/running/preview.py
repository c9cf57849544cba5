"""What a link brings along, so that the page can run its program before the compiler has loaded.

The page reads it in web/core/links/preview.ts. Another shape needs a new version of the key.
"""

import json
from binascii import b2a_base64
from collections.abc import Iterable, Mapping
from typing import TypedDict

from waxpad.base.packing import packed
from waxpad.running.linkage import Member, link_members
from waxpad.running.plan import Plan, plan_call
from waxpad.running.program import Program
from waxpad.views.tree import Tree
from waxpad.views.tree.bodies import BodyCache
from waxpad.views.tree.items import Label
from waxpad.wasm.module import Module
from waxpad.workspace import Workspace

MAX_UNPACKED_BYTES = 64 * 1024  # The page reads no more.
_MOST_EXPORTS = 12
MOST_ROWS = 40
SOME_ROWS = MOST_ROWS // 3

PreviewRow = tuple[int, bool | None, str, Label]
"""A row of the tree: its depth, whether it is open, its id if it can open, and its label."""


class Preview(TypedDict):
    file: str  # the name of the module that is run, among several files
    wasm: bytes
    plans: list[tuple[str | None, Plan]]  # by the export that is asked for
    rows: list[PreviewRow]


def preview_of(
    members: list[Member],
    file: str,
    shown: Module,
    calls: Iterable[str | None],
    given: Mapping[str, str],
    rows: int,
) -> Preview:
    """Runs the last member, and has the first rows of the tree of `shown`."""
    return {
        "file": file,
        "wasm": members[-1].program.instrumented.wasm,
        "plans": [(call, plan_call(members, call, given)) for call in calls],
        "rows": first_rows(shown, rows),
    }


def first_rows(shown: Module, count: int) -> list[PreviewRow]:
    rows = Tree(shown, {}, None, BodyCache()).rows(0, count)
    return [
        (depth, is_open, "" if is_open is None else id, label)
        for label, _, depth, id, is_open, _ in rows
    ]


def packed_preview(
    members: list[Member],
    file: str,
    shown: Module,
    call: str | None,
    given: Mapping[str, str],
    room: int,
) -> str | None:
    """What fits in `room` characters: the call, then some rows, the other exports and more rows."""
    program = members[-1].program
    if len(program.instrumented.wasm) > MAX_UNPACKED_BYTES:
        return None
    exports = [export.name for export in program.module.exports if export.kind == "func"]
    calls = dict.fromkeys([call, *exports] if 1 < len(exports) <= _MOST_EXPORTS else [call])
    whole = preview_of(members, file, shown, calls, given, MOST_ROWS)
    choices = ((None, None), (None, SOME_ROWS), (1, SOME_ROWS), (1, 0))
    cut = (
        {"plans": whole["plans"][:plans], "rows": whole["rows"][:rows]} for plans, rows in choices
    )
    return first_that_fits(({**whole, **parts} for parts in cut), room)


def first_that_fits(previews: Iterable[Mapping[str, object]], room: int) -> str | None:
    """Packed."""
    for text in map(as_json, previews):
        if len(text) <= MAX_UNPACKED_BYTES and len(data := packed(text.encode())) <= room:
            return data
    return None


def packed_preview_of_text(
    text: str, language: str, defines: Mapping[str, str], call: str | None, room: int
) -> str | None:
    """Of one module alone, compiled as the page compiles it."""
    snapshot = Workspace().compile(text, language=language, defines=defines, default_defines=True)
    if snapshot.module is None or snapshot.language.is_test_script:
        return None
    members = link_members(Program(snapshot, snapshot.language.dialect, ""), lambda _: None)
    return packed_preview(members, "", snapshot.module, call, {}, room)


def as_json(preview: Mapping[str, object]) -> str:
    return json.dumps(
        preview,
        separators=(",", ":"),
        default=lambda data: b2a_base64(data, newline=False).decode(),
    )
