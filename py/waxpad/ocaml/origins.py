"""The links between generated Wax and the dump."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from waxpad.base.spans import Span


class Origin(NamedTuple):
    wax: Span
    source: Span


class Origins:
    """Spans of the Wax paired with spans of the dump, in the order of the Wax. Spans nest."""

    __slots__ = ("_pairs",)

    def __init__(self, pairs: Iterable[tuple[Span, Span]]) -> None:
        unique = [Origin(*pair) for pair in dict.fromkeys(pairs)]
        self._pairs = sorted(unique, key=lambda origin: (origin.wax[0], -origin.wax[1]))

    def __iter__(self) -> Iterator[Origin]:
        return iter(self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def source_of(self, start: int, end: int | None = None) -> Span | None:
        """The term behind the smallest piece of Wax around this place. The runtime has none."""
        around = [origin for origin in self._pairs if _holds(origin.wax, start, end)]
        return min(around, key=lambda origin: _size(origin.wax)).source if around else None

    def wax_of(self, start: int, end: int | None = None) -> list[Span]:
        """The Wax made from the smallest translated term around this place in the dump."""
        around = [origin for origin in self._pairs if _holds(origin.source, start, end)]
        term = min([origin.source for origin in around], key=_size, default=None)
        return [origin.wax for origin in around if origin.source == term]


def _holds(span: Span, start: int, end: int | None) -> bool:
    return span[0] <= start and (start + 1 if end is None else end) <= span[1]


def _size(span: Span) -> int:
    return span[1] - span[0]
