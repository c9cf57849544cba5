"""Makes the preview for a link, and checks the one that a link has brought."""

import json
from collections.abc import Mapping

from waxpad.bridge.protocol import request
from waxpad.bridge.session import Document
from waxpad.running.preview import Preview, as_json, packed_preview, preview_of


@request
def make(
    document: Document, file: str, shown: str, call: str | None, given: Mapping[str, str], room: int
) -> str | None:
    """Packed, if it fits in `room`. `shown` is the id of the document whose tree it has."""
    members, module = document.members, document.session.document(shown).module
    if members is None or module is None:
        return None
    return packed_preview(members, file, module, call, given, room)


@request
def is_true(document: Document, shown: str, given: Mapping[str, str], claimed: Preview) -> bool:
    """Whether this compiler makes the very same of the text."""
    members, module = document.members, document.session.document(shown).module
    if members is None or module is None:
        return False
    calls = [call for call, _ in claimed["plans"]]
    own = preview_of(members, claimed["file"], module, calls, given, len(claimed["rows"]))
    return bool(json.loads(as_json(own)) == claimed)
