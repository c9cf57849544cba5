"""The Wax that a Lambda dump became, and its links to the dump and to the module."""

from waxpad.bridge.session import Json, Session
from waxpad.bridge.text import EditorText
from waxpad.views.origins import Origins, TranslatedOrigins


def wax(session: Session) -> Json | None:
    translation = session.snapshot and session.snapshot.translation
    return {"text": translation.wax} if translation else None


def focused(session: Session, focus: Json) -> Json:
    """The piece of the Wax that the focus is on."""
    origins, place = _origins(session), session.place_of(focus)
    span = origins and place and origins.generated.span_of(place)
    if origins and not focus.get("place"):
        start, end = [session.source.from_units(focus[side]) for side in ("from", "to")]
        span = origins.wax_of(start, end)
    if not span:
        return {"span": None}
    text = _wax_text(session)
    return {"span": {"from": text.to_units(span[0]), "to": text.to_units(span[1])}}


def behind(session: Session, start: int, end: int) -> Json | None:
    """The term of the dump and the place in the module, for a selection in the Wax."""
    if (origins := _origins(session)) is None:
        return None
    text = _wax_text(session)
    start, end = text.from_units(start), text.from_units(end)
    span = origins.source_of(start, end)
    return {
        "span": span and session.page_span(span),
        "place": origins.generated.place_at(start, end),
    }


def _origins(session: Session) -> TranslatedOrigins | None:
    origins = session.module and session.derived(Origins)
    return origins if isinstance(origins, TranslatedOrigins) else None


def _wax_text(session: Session) -> EditorText:
    assert session.snapshot and session.snapshot.translation
    return EditorText(session.snapshot.translation.wax)
