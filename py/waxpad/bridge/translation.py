"""The Wax that a Lambda dump became, and its links to the dump and to the module."""

from typing import TypedDict

from waxpad.base.spans import Span
from waxpad.bridge.protocol import Focus, Linked, PageSpan, Text, request
from waxpad.bridge.session import Document
from waxpad.bridge.text import EditorText
from waxpad.workspace.languages.ocaml import TranslatedOrigins


class Highlight(TypedDict):
    span: PageSpan | None  # in the Wax


class GeneratedWax(Text):
    library: list[PageSpan]


@request
def wax(document: Document) -> GeneratedWax | None:
    if not (translation := document.snapshot and document.snapshot.translation):
        return None
    origins, text = _origins(document), _wax_text(document)
    spans = origins.library_spans(translation) if origins else []
    return {"text": translation.wax, "library": [_page_span(text, span) for span in spans]}


@request
def focused(document: Document, focus: Focus) -> Highlight:
    """The piece of the Wax that the focus is on."""
    origins, place = _origins(document), document.place_of(focus)
    span = origins and place and origins.generated.span_of(place)
    if origins and not focus.get("place"):
        start, end = map(document.source.from_units, (focus["from"], focus["to"]))
        span = origins.wax_of(start, end)
    return {"span": _page_span(_wax_text(document), span) if span else None}


@request
def behind(document: Document, start: int, end: int) -> Linked | None:
    """The term of the dump and the place in the module, for a selection in the Wax."""
    if (origins := _origins(document)) is None:
        return None
    text = _wax_text(document)
    start, end = text.from_units(start), text.from_units(end)
    span = origins.source_of(start, end)
    return {
        "span": span and document.page_span(span),
        "place": origins.generated.place_at(start, end),
    }


def _page_span(text: EditorText, span: Span) -> PageSpan:
    return {"from": text.to_units(span[0]), "to": text.to_units(span[1])}


def _origins(document: Document) -> TranslatedOrigins | None:
    origins = document.module and document.origins
    return origins if isinstance(origins, TranslatedOrigins) else None


def _wax_text(document: Document) -> EditorText:
    assert document.snapshot and document.snapshot.translation
    return EditorText(document.snapshot.translation.wax)
