"""The source pane of a binary: the rows of its outline, and one part of it as Wax.

Both requests may answer before they have finished, and go on when they are made again. So the
page gives up by asking something else. `turn` only makes its question a new one.
"""

from typing import Literal, NamedTuple, TypedDict

from waxpad.base.diagnostics import CompileError
from waxpad.base.wording import counted
from waxpad.bridge.protocol import request
from waxpad.bridge.session import Document
from waxpad.bridge.text import EditorText
from waxpad.collector import collector_paused
from waxpad.decompile.excerpts import Excerpt, Excerpts
from waxpad.running.plan import default_export
from waxpad.steps import Steps, run_for
from waxpad.views.outline.entries import Entry, Group
from waxpad.views.outline.search import Found, Search
from waxpad.wasm.module import Module
from waxpad.wasm.origins import Place
from waxpad.workspace import Snapshot

SLICE_SECONDS = 0.1
_KEPT_CHARACTERS = 4_000_000  # of Wax, so that going back takes no time


class OutlineRow(TypedDict):
    place: Place | None
    name: str
    detail: str
    aside: str
    skipped: int
    fault: str | None


class OutlineRows(TypedDict):
    total: int
    first: int
    rows: list[OutlineRow]
    shown: int | None  # the row of the part whose Wax is shown
    summary: str
    isFinished: bool


class Wax(TypedDict):
    """`decompile.excerpts.Excerpt` describes the fields. Offsets count UTF-16 units."""

    text: str
    links: list[tuple[str, Place]]
    starts: list[int]
    ends: list[int]
    silent: list[int]


class NoWax(TypedDict):
    cause: Literal["invalid", "unwritable"]
    message: str
    place: Place  # of the fault


class Unfinished(TypedDict):
    fraction: float
    beginning: str  # the first lines, once they are known


class PartCode(TypedDict):
    place: Place
    name: str
    aside: str
    outcome: Wax | NoWax | Unfinished


class _Writing(NamedTuple):
    key: tuple[Place, int]
    steps: Steps[Excerpt]
    runs: list[str]  # the text so far


class _Outline:
    """What has been worked out about one binary."""

    def __init__(self, module: Module, snapshot: Snapshot) -> None:
        self.module, self.snapshot = module, snapshot
        self.excerpts = Excerpts(module, is_valid=snapshot.module is not None)
        self.search = Search(module, snapshot.data, self.excerpts.names)
        self.found: tuple[tuple[str, Group], Found] | None = None
        self.writing: _Writing | None = None
        self.written: dict[tuple[Place, int], Wax] = {}


class _Kept:
    outline: _Outline | None = None


def _outline_of(document: Document) -> _Outline | None:
    snapshot, kept = document.snapshot, document.kept(_Kept)
    if snapshot is None or not snapshot.data or (module := snapshot.listed) is None:
        return None
    if kept.outline is None or kept.outline.snapshot is not snapshot:
        with collector_paused():
            kept.outline = _Outline(module, snapshot)
    return kept.outline


def _row(document: Document, entry: Entry) -> OutlineRow:
    place, name, detail, aside, skipped = entry
    fault = place and document.faults and document.faults.placed.get(place[:2])
    return {
        "place": place,
        "name": name,
        "detail": detail,
        "aside": aside,
        "skipped": skipped,
        "fault": fault.message if fault else None,
    }


@request
def rows(
    document: Document,
    text: str,
    group: Group,
    first: int,
    count: int,
    shown: Place | None = None,
    turn: int = 0,
) -> OutlineRows | None:
    """What the search finds. The first answer has the names, and the second adds the strings."""
    if (outline := _outline_of(document)) is None:
        return None
    search = outline.search
    if group == "faults":
        found = search.faulty(text, _faulty_places(document))
    elif outline.found is None or outline.found[0] != (text, group):
        found = search.names(text, group)
    elif (found := outline.found[1]).lacks_strings:
        found = search.with_strings(found, text)
    outline.found = (text, group), found
    first = first if first < found.total else max(found.total - count, 0)
    in_sight = range(first, min(first + count, found.total))
    place = _part_to_show(document, outline.module, shown)
    return {
        "total": found.total,
        "first": first,
        "rows": [_row(document, search.entry(found, row)) for row in in_sight],
        "shown": place and found.row_of(place),
        "summary": f"{found.total:,}{'+' * found.is_cut} found",
        "isFinished": not found.lacks_strings,
    }


@request
def users(document: Document, place: Place, first: int, count: int) -> OutlineRows | None:
    """The instructions and the parts that refer to a part."""
    from waxpad.bridge import references

    outline, found = _outline_of(document), references.users(document, place, first, count)
    if outline is None or found is None:
        return None
    entries = [
        Entry(at, outline.search.parts.name(at.part, at.number), _USES[user["use"]], _position(at))
        for user in found["users"]
        if (at := user["place"])
    ]
    remarks = [counted(found["total"], "use") if found["total"] else "No code names it"]
    if found["functions"]:
        remarks[0] += f" in {counted(found['functions'], 'function')}"
    remarks += ["it is exported"] * bool(found["exports"])
    remarks += ["it is the start function"] * found["is_start"]
    remarks += ["it can be called through a table"] * bool(found["tables"])
    return {
        "total": found["total"],
        "first": first,
        "rows": [_row(document, entry) for entry in entries],
        "shown": None,
        "summary": "; ".join(remarks),
        "isFinished": True,
    }


def _position(place: Place) -> str:
    return "" if place.ordinal is None else f"instruction {place.ordinal:,}"


_USES = {
    "call": "calls it",
    "reference": "refers to it",
    "read": "reads it",
    "write": "writes it",
    "indirect": "calls through it",
    "access": "uses it",
}


def _faulty_places(document: Document) -> list[Place]:
    return [fault.place for fault in document.faults.placed.values()] if document.faults else []


def _part_to_show(document: Document, module: Module, chosen: Place | None) -> Place | None:
    """Until one is chosen it is the first with a fault, or else the entry point."""
    for place in [chosen] if chosen else _faulty_places(document):
        if found := _definition(module, place):
            return found
    return _entry_point(module)


def _entry_point(module: Module) -> Place | None:
    """If there is none, the first function, or the first of whatever the module has."""
    sizes, name = module.space_sizes(), default_export(module)
    first = sizes["func"] - len(module.functions)
    entries = [e.target for e in module.exports if e.kind == "func" and e.name == name]
    for index in [*entries, module.start, first]:
        if index is not None and first <= index < sizes["func"]:
            return Place("func", index)
    return next((Place(space, 0) for space, size in sizes.items() if size), None)


def _definition(module: Module, place: Place) -> Place | None:
    """What an export or the start section names."""
    part, number, *_ = place
    if part == "export" and number < len(module.exports):
        _, part, number = module.exports[number]
    elif part == "start" and module.start is not None:
        part, number = "func", module.start
    if part in ("export", "start") or number >= module.space_sizes()[part]:
        return None
    return Place(part, number)


@request
def code(
    document: Document, place: Place | None, skipped: int = 0, turn: int = 0
) -> PartCode | None:
    """With no place, of the part to begin with. None if there is no such part."""
    if (outline := _outline_of(document)) is None:
        return None
    if (place := _part_to_show(document, outline.module, place)) is None:
        return None
    with collector_paused():
        outcome = outline.written.get((place, skipped)) or _attempt(outline, place, skipped)
    parts = outline.search.parts
    return {
        "place": place,
        "name": parts.name(place.part, place.number),
        "aside": parts.description(place),
        "outcome": outcome,
    }


def _attempt(outline: _Outline, place: Place, skipped: int) -> Wax | NoWax | Unfinished:
    faults = outline.snapshot.faults
    assert faults is not None
    if fault := faults.of(place.part, place.number):
        return {"cause": "invalid", "message": fault.message, "place": fault.place}
    try:
        return _write(outline, place, skipped)
    except CompileError as error:
        problem = error.diagnostics[0]
        if problem.code == "too-deep":
            return {"cause": "unwritable", "message": problem.message, "place": place}
        at = faults.place_of(problem) or place
        return {"cause": "invalid", "message": problem.message, "place": at}


def _write(outline: _Outline, place: Place, skipped: int) -> Wax | Unfinished:
    """Does one slice."""
    assert place.part != "export" and place.part != "start"
    key = place, skipped
    writing, outline.writing = outline.writing, None
    if writing is None or writing.key != key:
        runs: list[str] = []
        steps = outline.excerpts.steps(place.part, place.number, skipped, runs)
        writing = _Writing(key, steps, runs)
    try:
        fraction = run_for(writing.steps, SLICE_SECONDS)
        outline.writing = writing
        return {"fraction": fraction, "beginning": "".join(writing.runs[:1])}
    except StopIteration as finished:
        wax = _for_the_page(finished.value)
    written = outline.written
    while sum([len(each["text"]) + 1000 for each in written.values()]) > _KEPT_CHARACTERS:
        del written[next(iter(written))]
    written[key] = wax
    return wax


def _for_the_page(excerpt: Excerpt) -> Wax:
    text, links, (starts, ends, silent) = excerpt
    if not text.isascii():
        to_units = EditorText(text).to_units
        starts, ends = [*map(to_units, starts)], [*map(to_units, ends)]
    return {
        "text": text,
        "links": [*links.items()],
        "starts": starts,
        "ends": ends,
        "silent": silent,
    }
