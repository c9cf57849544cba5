"""The type of a value while it is still being inferred.

A literal's type is a union-find cell, which context narrows and the end of the body settles.
"""

from typing import Any, Final

from waxpad.wasm.types import F32, F64, I32, I64, V128, Ref, ValType

NUMBER: Final = "number"  # an integer literal that fits in 32 bits
LARGE: Final = "large"  # one that needs 64
INT: Final = "int"  # i32 or i64
FLOAT: Final = "float"  # f32 or f64
NULL: Final = "null"
DEAD: Final = "dead"  # taken from the stack in unreachable code, where any type will do
DEAD_REF: Final = "dead reference"
ERROR: Final[Any] = "error"  # already reported, so it fits everywhere in silence

CANDIDATES: Final[dict[Any, frozenset[str]]] = {
    NUMBER: frozenset({I32, I64, F32, F64}),
    LARGE: frozenset({I64, F32, F64}),
    INT: frozenset({I32, I64}),
    FLOAT: frozenset({F32, F64}),
    **{type: frozenset({type}) for type in (I32, I64, F32, F64)},
}
"""The number types that each kind of number can still become."""

_BY_CANDIDATES = {candidates: kind for kind, candidates in CANDIDATES.items()}
_DEFAULTS: dict[Any, ValType] = {
    NUMBER: I32,
    INT: I32,
    LARGE: I64,
    FLOAT: F64,
    NULL: Ref("none", True),
    DEAD: I32,
    DEAD_REF: Ref("none"),
    "i8": I32,
    "i16": I32,
}
_OPEN = frozenset({NUMBER, LARGE, INT, FLOAT, NULL, DEAD, DEAD_REF})


class Cell:
    __slots__ = ("_link", "_type")

    def __init__(self, type: Any) -> None:
        self._type = type
        self._link: Cell | None = None

    def _root(self) -> "Cell":
        root = self
        while root._link is not None:
            root = root._link
        cell = self
        while cell._link is not None:
            cell._link, cell = root, cell._link
        return root

    @property
    def type(self) -> Any:
        """A storage type, or one of this module's constants."""
        return self._type if self._link is None else self._root()._type

    def narrow(self, type: Any) -> None:
        root = self._root()
        if root._type in _OPEN:
            root._type = type

    def share(self, other: "Cell", type: Any) -> None:
        """From now on both have one type, which is this."""
        root, other_root = self._root(), other._root()
        root.narrow(type)
        other_root.narrow(type)
        if type in _OPEN and root is not other_root:
            other_root._link = root

    def settled(self) -> ValType:
        """Its type if nothing more is learned."""
        type = self.type
        return _DEFAULTS.get(type, type)

    def settle(self) -> ValType:
        self.narrow(self.settled())
        return self.settled()


CELL_I32: Final = Cell(I32)
CELL_V128: Final = Cell(V128)
CELL_ERROR: Final = Cell(ERROR)


def common_number(a: Any, b: Any) -> Any:
    """The kind of number that two types can both be, or None."""
    a, b = (NUMBER if a == DEAD else a), (NUMBER if b == DEAD else b)
    if a not in CANDIDATES or b not in CANDIDATES:
        return None
    return a if a == b else _BY_CANDIDATES.get(CANDIDATES[a] & CANDIDATES[b])


def restrict(cell: Cell, family: Any) -> bool:
    """Narrow a number to a family such as `INT`, if it can be of it."""
    narrowed = common_number(cell.type, family)
    if narrowed is not None:
        cell.narrow(narrowed)
    return narrowed is not None or cell.type == ERROR
