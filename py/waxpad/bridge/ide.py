"""The editor's requests. Each imports what it needs, so that the first answer comes soon."""

from typing import TYPE_CHECKING

from waxpad.base.diagnostics import Edit, Fix
from waxpad.bridge.session import Json, Session
from waxpad.workspace import Snapshot

if TYPE_CHECKING:
    from waxpad.ide.entries import Entry


def _snapshot(session: Session) -> Snapshot:
    return session.snapshot or Snapshot("", session.language)


def _at(session: Session, at: int) -> tuple[Snapshot, int]:
    snapshot = _snapshot(session)
    return snapshot, min(session.source.from_units(at), len(snapshot.text))


def _edit(session: Session, edit: Edit) -> Json:
    return {**session.page_span((edit.start, edit.end)), "insert": edit.text}


def _fix(session: Session, fix: Fix) -> Json:
    return {"title": fix.title, "edits": [_edit(session, edit) for edit in fix.edits]}


def _entry(session: Session, entry: "Entry") -> Json:
    return {
        **entry._asdict(),
        "detail": entry.detail,
        "also": entry.also and _edit(session, entry.also),
    }


def hover(session: Session, at: int) -> Json | None:
    from waxpad.ide.hover import hover

    found = hover(*_at(session, at))
    if found is None:
        return None
    return {
        **session.page_span((found.start, found.end)),
        "code": found.code,
        "about": found.about,
        "instructions": [instruction._asdict() for instruction in found.instructions],
        "omitted": found.omitted,
        "stack": found.stack,
    }


def inlays(session: Session, start: int, end: int) -> list[Json]:
    from waxpad.ide.inlays import inlays

    units = session.source
    found = inlays(_snapshot(session), units.from_units(start), units.from_units(end))
    return [{"at": units.to_units(inlay.end), "type": inlay.type} for inlay in found]


def complete(session: Session, at: int) -> Json:
    from waxpad.ide.completion import complete

    found = complete(*_at(session, at))
    return {
        "from": session.source.to_units(found.start),
        "entries": [_entry(session, entry) for entry in found.entries],
        "isWhole": found.is_whole,
    }


def signature(session: Session, at: int) -> Json | None:
    from waxpad.ide.signatures import signature_help

    found = signature_help(*_at(session, at))
    if found is None:
        return None
    start = session.source.to_units(found.start)
    return {"callee": _entry(session, found.callee), "active": found.active, "from": start}


def definition(session: Session, at: int) -> Json | None:
    from waxpad.ide.navigation import definition

    found = definition(*_at(session, at))
    return None if found is None else session.page_span(found)


def references(session: Session, at: int) -> list[Json]:
    from waxpad.ide.navigation import references

    return [session.page_span(span) for span in references(*_at(session, at))]


def outline(session: Session) -> list[Json]:
    from waxpad.ide.navigation import outline

    return [
        {**session.page_span((h.start, h.end)), "name": h.name, "kind": h.kind, "detail": h.detail}
        for h in outline(_snapshot(session))
    ]


def rename(session: Session, at: int, name: str) -> Json:
    """A fix, or a `refusal`."""
    from waxpad.ide.rename import RenameError, rename

    try:
        return _fix(session, rename(*_at(session, at), name, session.workspace))
    except RenameError as error:
        return {"refusal": str(error)}


def fixes(session: Session, at: int) -> list[Json]:
    from waxpad.ide.fixes import fixes

    return [_fix(session, fix) for fix in fixes(*_at(session, at))]
