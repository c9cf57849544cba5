"""The editor's text, which the page counts in UTF-16 units and the compiler in code points."""

import re
from bisect import bisect_left
from collections.abc import Sequence

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class EditorText:
    __slots__ = ("_astral", "text")

    def __init__(self, text: str = "") -> None:
        self.text = text
        self._astral = _astral_in(text, 0)  # the offsets of the characters that take two units

    def to_units(self, offset: int) -> int:
        return offset + bisect_left(self._astral, offset)

    def from_units(self, units: int) -> int:
        astral = self._astral
        return units - bisect_left(range(len(astral)), units, key=lambda n: astral[n] + n)

    def edit(self, edits: Sequence[tuple[int, int, str]]) -> None:
        """Applies edits that are in order and count units of the text before any of them."""
        for start_units, end_units, inserted in reversed(edits):
            start, end = self.from_units(start_units), self.from_units(end_units)
            self.text = self.text[:start] + inserted + self.text[end:]
            first, last = bisect_left(self._astral, start), bisect_left(self._astral, end)
            growth = len(inserted) - (end - start)
            moved = [offset + growth for offset in self._astral[last:]]
            self._astral[first:] = _astral_in(inserted, start) + moved


def _astral_in(text: str, base: int) -> list[int]:
    return [] if text.isascii() else [base + match.start() for match in _ASTRAL.finditer(text)]
