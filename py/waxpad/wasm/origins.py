"""From the source to the parts of a module, and back."""

from typing import NamedTuple

from waxpad.base.spans import Span
from waxpad.wasm.module import Function, Module, Part
from waxpad.wasm.ops import BLOCK_OPENERS


class Place(NamedTuple):
    """A part of a module, or one instruction of a function."""

    part: Part
    number: int  # its index in its space, imports included
    ordinal: int | None = None


class Origins:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._imported = len(module.imports_of("func"))

    def function(self, index: int) -> Function | None:
        """The function with this index, if the module defines it."""
        functions, defined = self._module.functions, index - self._imported
        return functions[defined] if 0 <= defined < len(functions) else None

    def has(self, place: Place) -> bool:
        """False for an instruction that an earlier module had, and this one has not."""
        function = self.function(place.number) if place.part == "func" else None
        return place.ordinal is None or (
            function is not None and place.ordinal < len(function.body)
        )

    def span_of(self, place: Place) -> Span | None:
        """An instruction with no origin of its own has its function's."""
        function = None if place.ordinal is None else self.function(place.number)
        if function and place.ordinal is not None:
            instr = function.body[place.ordinal]
            if instr.end > instr.start:
                return function.base + instr.start, function.base + instr.end
        return self._module.spans.get((place.part, place.number))

    def is_library(self, place: Place) -> bool:
        """Whether it is code that was linked in, which the views keep out of the user's way."""
        return False

    def place_at(self, start: int, end: int) -> Place | None:
        """The smallest thing whose source holds the span. Only that thing's body is read."""
        around = [
            (_distance(first, last, end), part == "export", part, index)
            for (part, index), (first, last) in self._module.spans.items()
            if first <= start and end <= last
        ]
        if not around:
            return None
        _, _, part, index = min(around)
        function = self.function(index) if part == "func" else None
        return Place(part, index, _ordinal_at(function, start, end) if function else None)


class NoOrigins(Origins):
    """For a binary, which has no text."""

    def span_of(self, place: Place) -> Span | None:
        return None

    def place_at(self, start: int, end: int) -> Place | None:
        return None


def _distance(first: int, last: int, end: int) -> tuple[int, bool]:
    """Orders spans by size; between two of a size, the one that only touches the end loses."""
    return last - first, last == end


def _ordinal_at(function: Function, start: int, end: int) -> int | None:
    """Of the instructions with the smallest span, their root: the first block, else the last."""
    start, end = start - function.base, end - function.base
    around = [
        (
            _distance(instr.start, instr.end, end),
            (0, ordinal) if instr.op in BLOCK_OPENERS else (1, -ordinal),
            ordinal,
        )
        for ordinal, instr in enumerate(function.body)
        if instr.start <= start and end <= instr.end > instr.start and instr.op.name != "end"
    ]
    return min(around)[-1] if around else None
