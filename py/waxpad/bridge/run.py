"""What the page needs to call a module, and to explain a trap."""

from collections.abc import Sequence
from itertools import groupby

from waxpad.bridge.session import Json, Session, WithBytes
from waxpad.views.byte_map import ByteMap
from waxpad.views.origins import Origins
from waxpad.views.spelling import Speller
from waxpad.wasm.module import Export
from waxpad.wasm.types import Ref, ValType


def plan(session: Session, call: str | None) -> WithBytes | None:
    """The exported functions, and the signature of `call`, else of `main`, else of the first."""
    if session.module is None or session.wasm is None:
        return None
    exports = {export.name: export for export in session.module.exports if export.kind == "func"}
    entry = None if call is None else exports.get(call)
    entry = entry or exports.get("main") or next(iter(exports.values()), None)
    signature = _signature(session, entry) if entry else None
    return WithBytes({"exports": list(exports), "entry": signature}, session.wasm)


def frames(session: Session, frames: Sequence[tuple[int, int]]) -> list[Json] | None:
    """The source of a stack trace, whose frames are function indices and byte offsets."""
    if session.module is None or session.wasm is None:
        return None
    byte_map, origins = ByteMap(session.module, session.wasm), session.derived(Origins)
    names, text = session.module.names.of["func"], session.source.text
    found = []
    for (function, offset), repeats in groupby(frames):
        span = origins.span_of(byte_map.place_in(function, offset))
        found.append(
            {
                "name": names.get(function, f"function {function}"),
                "line": text.count("\n", 0, span[0]) + 1 if span else None,
                "span": session.page_span(span) if span else None,
                "repeats": len(list(repeats)),
            }
        )
    return found


def _signature(session: Session, export: Export) -> Json:
    speller = session.derived(Speller)
    spell = speller.value_type if session.language == "wat" else speller.wax_type

    def slot(value_type: ValType) -> Json:
        if isinstance(value_type, Ref):
            return {"kind": "ref", "type": spell(value_type), "nullable": value_type.nullable}
        return {"kind": value_type, "type": value_type}

    signature = speller.signature_of(export.target)
    names = speller.names.locals.get(export.target, {})
    return {
        "name": export.name,
        "params": [{**slot(t), "name": names.get(n)} for n, t in enumerate(signature.params)],
        "results": [slot(t) for t in signature.results],
    }
