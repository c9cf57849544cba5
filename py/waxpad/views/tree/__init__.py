"""A module as the rows of a collapsible tree.

Laying it out costs in proportion to what is open, and only the rows asked for are spelled, so a
function that is closed, or open but unchanged and out of sight, is never read.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from waxpad.views.listing import Row
from waxpad.views.spelling import Speller
from waxpad.views.tree import items
from waxpad.views.tree.bodies import BodyCache
from waxpad.views.tree.code import code_label
from waxpad.views.tree.items import Label, Section
from waxpad.views.tree.outline import Line, add_code, leaves, visible
from waxpad.wasm.module import Elem, Function, Module
from waxpad.wasm.origins import Place

if TYPE_CHECKING:
    from waxpad.wasm.faults import Faults

# By default a small module shows whole, and a large one shows how it begins.
OPEN_ITEMS = 12
OPEN_BEFORE_FUNCTIONS = 6
OPEN_BODY_SIZE = 3000


class _Run(NamedTuple):
    """Consecutive rows: a section's heading, some of its items, or the lines under one item."""

    start: int
    section: Section
    heading: int  # the heading's row
    item: int | None = None
    lines: list[Line] | None = None
    shown: Sequence[int] = ()


class Tree:
    """`toggled` says, by id, which rows the user opened or closed.

    An id is "func", "func:$name" or "@key@func:$name".

    `focused` is the row of `focus`, or the row that the user hid it under. What was closed only
    by default is opened to show it, and listed in `opened`.
    """

    def __init__(
        self,
        module: Module,
        toggled: Mapping[str, bool],
        focus: Place | None = None,
        cache: BodyCache | None = None,
        faults: "Faults | None" = None,
        is_valid: bool = True,
        is_library: Callable[[Place], bool] = lambda _: False,
    ) -> None:
        """Only a binary has `faults`. One that is still being checked does not count as valid."""
        self.total = 0
        self.focus = focus
        self.focused: int | None = None
        self.opened: list[str] = []
        self._module = module
        self._toggled = toggled
        self._faults = faults
        self._is_library = is_library
        self._speller = Speller(module)
        self._imports = [Place(entry.kind, index) for entry, index in module.indexed_imports()]
        self._bodies = cache or BodyCache()
        self._bodies.use(module, is_valid)
        self._runs: list[_Run] = []
        self._open: set[tuple[str, int | None]] = set()
        self._closed_keys: dict[str, set[int]] = {}
        for id, is_open in toggled.items():
            if id.startswith("@") and not is_open:
                _, key, item_id = id.split("@", 2)
                self._closed_keys.setdefault(item_id, set()).add(int(key))
        for section in items.sections_of(module, self._speller):
            self._lay_out(section, focus)

    def rows(self, first: int, count: int) -> list[Row[Label]]:
        starts = [run.start for run in self._runs]
        wanted = range(first, min(first + count, self.total))
        return [self._row(self._runs[bisect_right(starts, n) - 1], n) for n in wanted]

    def _lay_out(self, section: Section, focus: Place | None) -> None:
        heading, size = self.total, len(section.items)
        self._add(_Run(heading, section, heading), 1)
        focused = self._position_of(section, focus)
        by_default = section.id not in ("type", "import") or size <= OPEN_BEFORE_FUNCTIONS
        if focused is not None:
            self.focused = heading
        if not self._is_open(section.id, by_default, focused is not None):
            return
        self._open.add((section.id, None))
        done = 0
        for at in self._candidates(section, focused):
            item, id = section.items[at], self._item_id(section, at)
            ordinal = focus.ordinal if focus and at == focused else None
            if at == focused:
                self.focused = self.total + at - done
            by_default = at < OPEN_ITEMS and _size(item) <= OPEN_BODY_SIZE
            if by_default and section.part:
                by_default = not self._is_library(Place(section.part, section.first + at))
            if not (_has_lines(item) and self._is_open(id, by_default, ordinal is not None)):
                continue
            self._open.add((section.id, at))
            self._add(_Run(self.total, section, heading, done), at + 1 - done)
            done = at + 1
            lines = self._lines(item)
            shown = visible(lines, self._closed_keys.get(id, ()))
            if isinstance(item, Function) and ordinal is not None:
                ordinal = self._bodies.shown_as(item, ordinal)
            for position, line in enumerate(lines if ordinal is not None else ()):
                if line.number == ordinal and line.kind == "instr":
                    self.focused = self.total + bisect_right(shown, position) - 1
            self._add(_Run(self.total, section, heading, at, lines, shown), len(shown))
        self._add(_Run(self.total, section, heading, done), size - done)

    def _add(self, run: _Run, size: int) -> None:
        if size:
            self._runs.append(run)
            self.total += size

    def _is_open(self, id: str, by_default: bool, holds_focus: bool) -> bool:
        if holds_focus and not by_default and id not in self._toggled:
            self.opened.append(id)
        return self._toggled.get(id, by_default or holds_focus)

    def _candidates(self, section: Section, focused: int | None) -> list[int]:
        """The positions of the items that may be open or focused."""
        found = {*range(OPEN_ITEMS), -1 if focused is None else focused}
        prefix = f"{section.id}:"
        chosen = [id[len(prefix) :] for id in self._toggled if id.startswith(prefix)]
        if chosen:
            indices = {name: index for index, name in self._names(section).items()}
            for name in chosen:
                index = indices.get(name[1:], -1) if name.startswith("$") else int(name)
                found.add(index - section.first)
        return sorted(at for at in found if 0 <= at < len(section.items))

    def _names(self, section: Section) -> Mapping[int, str]:
        """Those that ids are made of. A binary is never edited, and its names may repeat."""
        part = section.part
        if self._faults or part in (None, "export", "start"):
            return {}
        return self._module.names.of[part]

    def _item_id(self, section: Section, at: int) -> str:
        name = self._names(section).get(section.first + at)
        return f"{section.id}:{section.first + at if name is None else '$' + name}"

    def _position_of(self, section: Section, place: Place | None) -> int | None:
        if place is None:
            return None
        if section.part is None:
            return self._imports.index(place) if place in self._imports else None
        at = place.number - section.first
        return at if section.part == place.part and 0 <= at < len(section.items) else None

    def _lines(self, item: object) -> list[Line]:
        if isinstance(item, Function):
            return self._bodies.outline(item)
        code = items.constant_code(item)
        fields = leaves("field", range(items.field_count(item)))
        return add_code(fields, code, self._bodies.folder.fold(code))

    def _row(self, run: _Run, index: int) -> Row[Label]:
        section = run.section
        if run.item is None:
            is_open = (section.id, None) in self._open
            title = [("name", section.title)], str(len(section.items))
            return Row(title, None, 0, section.id, is_open)
        at = run.item if run.lines else run.item + index - run.start
        item, id = section.items[at], self._item_id(section, at)
        place = Place(section.part, section.first + at) if section.part else self._imports[at]
        if run.lines:
            return self._line_row(run, run.lines, index, id, place)
        label = items.item_label(self._speller, section, item, place)
        state = (section.id, at) in self._open if _has_lines(item) else None
        if self._faults and (state or not _has_lines(item)):
            label = self._with_fault(label, item, place)
        elif self._faults and (fault := self._faults.placed.get(place[:2])):
            label = [*label[0], ("fault", fault.message)], ""
        return Row(label, place, 1, id, state, run.heading)

    def _line_row(
        self, run: _Run, lines: list[Line], index: int, id: str, place: Place
    ) -> Row[Label]:
        item = run.section.items[place.number - run.section.first]
        line = lines[run.shown[index - run.start]]
        if line.kind == "field":
            label = items.field_label(self._speller, place.number, line)
        else:
            label = code_label(self._speller, self._bodies, item, place.number, lines, line)
        if isinstance(item, Function) and line.kind != "local":
            place = place._replace(ordinal=line.number)
            if line.kind == "instr":
                label = self._with_fault(label, item, place)
        is_open = line.key not in self._closed_keys.get(id, ()) if line.end else None
        parent = run.start + (-1 if line.parent is None else bisect_left(run.shown, line.parent))
        return Row(label, place, line.depth + 2, f"@{line.key}@{id}", is_open, parent)

    def _with_fault(self, label: Label, item: object, place: Place) -> Label:
        """A fault at an `end` is shown at its block, or its function."""
        if not (fault := self._faults and self._faults.of(place.part, place.number)):
            return label
        ordinal = fault.place.ordinal
        if isinstance(item, Function) and ordinal is not None:
            ordinal = self._bodies.shown_as(item, ordinal)
        return ([*label[0], ("fault", fault.message)], "") if ordinal == place.ordinal else label


def _size(item: object) -> int:
    if isinstance(item, Function):
        return item.size
    return 30 * (len(item.init) if isinstance(item, Elem) else items.field_count(item))


def _has_lines(item: object) -> bool:
    if isinstance(item, Function):
        return _size(item) > 2  # no locals, and `end`
    if isinstance(item, Elem):
        return bool(item.init or item.offset)
    return bool(items.field_count(item) or items.constant_code(item))
