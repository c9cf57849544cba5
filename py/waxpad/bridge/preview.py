"""Makes the preview for a link, and checks the one that a link has brought."""

import json
from collections.abc import Mapping, Sequence
from typing import TypedDict

from waxpad.bridge import script
from waxpad.bridge.protocol import request
from waxpad.bridge.session import Document
from waxpad.running.preview import (
    MAX_UNPACKED_BYTES,
    MOST_ROWS,
    SOME_ROWS,
    Preview,
    PreviewRow,
    as_json,
    first_rows,
    first_that_fits,
    packed_preview,
    preview_of,
)
from waxpad.wasm.module import Module


class ScriptPreview(TypedDict):
    """Of a project whose program is its script. Another shape needs a new version of the key."""

    modules: list[tuple[bytes, script.ScriptModule]]  # each of the project's, in its order
    rows: list[PreviewRow]


@request
def make(
    document: Document, file: str, shown: str, call: str | None, given: Mapping[str, str], room: int
) -> str | None:
    """Packed, if it fits in `room`. `shown` is the id of the document whose tree it has."""
    members, module = document.members, _shown_module(document.session.document(shown))
    if members is None or module is None:
        return None
    return packed_preview(members, file, module, call, given, room)


@request
def is_true(document: Document, shown: str, given: Mapping[str, str], claimed: Preview) -> bool:
    """Whether this compiler makes the very same of the text."""
    members, module = document.members, _shown_module(document.session.document(shown))
    if members is None or module is None:
        return False
    calls = [call for call, _ in claimed["plans"]]
    own = preview_of(members, claimed["file"], module, calls, given, len(claimed["rows"]))
    return bool(json.loads(as_json(own)) == claimed)


@request
def make_for_script(document: Document, served: Sequence[str], room: int) -> str | None:
    """As `make`, with the tree of this document. `served` has the ids of all the modules."""
    whole = _script_preview(document, served, MOST_ROWS)
    if whole is None or sum(len(wasm) for wasm, _ in whole["modules"]) > MAX_UNPACKED_BYTES:
        return None
    counts = (MOST_ROWS, SOME_ROWS, 0)
    return first_that_fits(({**whole, "rows": whole["rows"][:count]} for count in counts), room)


@request
def is_true_of_script(document: Document, served: Sequence[str], claimed: ScriptPreview) -> bool:
    own = _script_preview(document, served, len(claimed["rows"]))
    return own is not None and json.loads(as_json(own)) == claimed


def _script_preview(shown: Document, served: Sequence[str], rows: int) -> ScriptPreview | None:
    documents = [shown.session.document(id) for id in served]
    module = _shown_module(shown)
    if module is None or any(_shown_module(each) is None for each in documents):
        return None
    made = filter(None, map(script.module, documents))
    return {"modules": [(each.data, each.value) for each in made], "rows": first_rows(module, rows)}


def _shown_module(shown: Document) -> Module | None:
    """None if there can be no preview: a test script or a binary needs the compiler for more."""
    has_binary = any(each.language.is_binary for each in shown.session.documents.values())
    return None if has_binary or shown.language.is_test_script else shown.module
