"""The links between generated Wax and the dump."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from waxpad.base.spans import Span


class Origin(NamedTuple):
    wax: Span
    source: Span


class Origins:
    """Spans of the Wax paired with spans of the dump, in the order of the Wax. Spans nest."""

    def __init__(self, pairs: Iterable[tuple[Span, Span]], library_start: int | None) -> None:
        self.library_start = library_start  # in the dump, if that is of a whole program
        unique = [Origin(*pair) for pair in dict.fromkeys(pairs)]
        self._pairs = sorted(unique, key=lambda origin: (origin.wax[0], -origin.wax[1]))

    def __iter__(self) -> Iterator[Origin]:
        return iter(self._pairs)

    def source_of(self, start: int, end: int | None = None) -> Span | None:
        """The term behind the smallest piece of Wax around this place. The runtime has none."""
        pairs, end = self._pairs, start + 1 if end is None else end
        at = bisect_right(pairs, start, key=lambda pair: pair.wax[0]) - 1
        while at >= 0 and pairs[at].wax[1] < end:
            at = self._parents[at]
        return pairs[at].source if at >= 0 else None

    @cached_property
    def _parents(self) -> list[int]:
        """They spare `source_of` a scan, since a view asks for every row."""
        parents: list[int] = []
        for at, pair in enumerate(self._pairs):
            parent = at - 1
            while parent >= 0 and self._pairs[parent].wax[1] < pair.wax[1]:
                parent = parents[parent]
            parents.append(parent)
        return parents

    def wax_of(self, start: int, end: int | None = None) -> list[Span]:
        """The Wax made from the smallest translated term around this place in the dump."""
        end = start + 1 if end is None else end
        around = [pair for pair in self._pairs if pair.source[0] <= start and end <= pair.source[1]]
        term = min([pair.source for pair in around], key=lambda s: s[1] - s[0], default=None)
        return [origin.wax for origin in around if origin.source == term]
