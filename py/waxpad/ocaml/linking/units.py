"""The compilation units in a text, and the order in which they run."""

import re
from collections.abc import Iterable
from functools import cached_property

from waxpad.ocaml import terms as t
from waxpad.ocaml.binding import Binder
from waxpad.ocaml.errors import malformed, over_limit, shown
from waxpad.ocaml.lexer import dump_start
from waxpad.ocaml.linking.patterns import lifted
from waxpad.ocaml.parse import parse

_MAX_LIBRARY_UNITS = 300
"""One is evaluated inside another that needs it, so their number bounds the stack. 5.3 has 68."""

_HEADER = re.compile(r"\(setglobal\s+([^\s()!]+)!")
_NEXT_UNIT = re.compile(r"\n\ufeff?[ \t]*+(?=\(setglobal\s)")
_MENTION = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'"'|\(global\s+([^\s()!/]+)!""")
LIBRARY_UNIT = re.compile(r"Stdlib(__\w+)?|Camlinternal\w+|Std_exit")
NEXT_ID = "CamlinternalId"
"""A unit that the toolchain adds: the number of the program's first exception or object."""


class Unit:
    """It is parsed only when something in it is needed."""

    def __init__(self, text: str, start: int, end: int) -> None:
        header = _HEADER.match(text, start)
        self.text, self.start, self.end = text, start, end
        self.name = header[1] if header else ""  # ocamlopt prints none
        self.name_end = header.end() if header else start + 1
        self.is_library = bool(LIBRARY_UNIT.fullmatch(self.name))
        self.binder = Binder()

    @cached_property
    def term(self) -> t.Term:
        term = parse(self.text, self.start, self.end)
        if not self.is_library:
            term = lifted(term)
        self.binder.resolve(term)
        return term

    @cached_property
    def mentions(self) -> dict[str, tuple[int, int]]:
        """The modules that it names, each with a place where it does."""
        found = _MENTION.finditer(self.text, self.start, self.end)
        return {match[1]: match.span() for match in found if match[1]}


def units_in(text: str) -> dict[str, Unit]:
    first = dump_start(text)
    starts = [first] + [match.end() for match in _NEXT_UNIT.finditer(text, first)]
    units: dict[str, Unit] = {}
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        unit = Unit(text, start, end)
        if units and not unit.name:
            raise malformed("Expected the name of a unit after `setglobal`.", start, start + 10)
        if unit.name in units:
            message = f"The unit {shown(unit.name)} comes twice."
            raise malformed(message, start, unit.name_end, "Keep one dump of each file.")
        units[unit.name] = unit
    library = [unit for unit in units.values() if unit.is_library]
    if len(library) > _MAX_LIBRARY_UNITS:
        message = f"The dump has over {_MAX_LIBRARY_UNITS} units of OCaml's library."
        raise over_limit(message, library[-1].start, library[-1].name_end)
    if len(library) == len(units):
        library[0].is_library = False  # It is there to be looked at.
    return units


def in_order(roots: Iterable[Unit], units: dict[str, Unit]) -> list[Unit]:
    """The roots and the units that they name, each after those that it names."""
    done: dict[Unit, None] = {}
    for root in roots:
        path = {root: iter(root.mentions.items())}
        while path and root not in done:
            unit = next(reversed(path))
            name, span = next(path[unit], (None, (0, 0)))
            if name is None:
                path.popitem()
                done[unit] = None
            elif (needed := units.get(name)) in path:
                names = [member.name for member in path]
                circle = " uses ".join(map(shown, [*names[names.index(name) :][:8], name]))
                hint = "OCaml links no such program. Dump all its files again."
                raise malformed(f"These units form a circle: {circle}.", *span, hint)
            elif needed and needed not in done:
                path[needed] = iter(needed.mentions.items())
    return list(done)
