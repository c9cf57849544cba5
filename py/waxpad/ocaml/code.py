"""Wax expressions as text, with what is needed to combine them safely."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from waxpad.ocaml.layout import BREAK, FIELD, WIDTH, listed, unmarked
from waxpad.ocaml.terms import (
    BLOCK,
    BYTES,
    FLOAT,
    INT,
    INT32,
    INT64,
    INTEGERS,
    NATIVEINT,
    NUMBERS,
    SMALL,
    VALUE,
)

ATOM, UNARY, CAST, PRODUCT, SUM, BITS, COMPARISON = range(7)
"""How loosely an expression binds."""

PURE, READS, CHECKS, ACTS = range(4)
"""`CHECKS` reads, and raises if an index is out of bounds. Only what `ACTS` can be noticed to run
before or after something else."""

Bounds: TypeAlias = tuple[int, int]
"""The lowest and the highest value that an integer may have."""
SMALL_BOUNDS, INT_BOUNDS, WIDE_BOUNDS = [(-(1 << n), (1 << n) - 1) for n in (30, 62, 63)]

_BOXES = (BLOCK, BYTES, INT32, INT64, NATIVEINT)
_ESCAPES = {"\n": "\\n", "\t": "\\t", "\r": "\\r", '"': '\\"', "\\": "\\\\"}


class Snippet(NamedTuple):
    """`type` is None for a statement. `content` is the number that a box or an i64 is made of."""

    text: str
    type: str | None
    binding: int = ATOM
    effect: int = PURE
    bounds: Bounds = INT_BOUNDS
    number: int | None = None
    content: "Snippet | None" = None

    @property
    def is_wide(self) -> bool:
        """Whether this is an int that is not yet cut to 63 bits."""
        return not _inside(self.bounds, INT_BOUNDS)

    @property
    def is_small(self) -> bool:
        return self.type == SMALL or _inside(self.bounds, SMALL_BOUNDS)

    def within(self, binding: int) -> str:
        return self.text if self.binding <= binding else f"({self.text})"

    def same_as(self, other: "Snippet") -> bool:
        return unmarked(self.text) == unmarked(other.text)


def _inside(inner: Bounds, outer: Bounds) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def integer(number: int) -> Snippet:
    bounds = number, number
    type_ = SMALL if _inside(bounds, SMALL_BOUNDS) else INT
    return Snippet(str(number), type_, UNARY if number < 0 else ATOM, PURE, bounds, number)


def character(code: int) -> Snippet:
    plain = 32 <= code < 127 and chr(code) not in "'\"\\"
    return integer(code)._replace(text=f"'{chr(code)}'") if plain else integer(code)


def floating(number: float) -> Snippet:
    return Snippet(repr(number), FLOAT, UNARY if math.copysign(1, number) < 0 else ATOM)


def string(value: bytes) -> Snippet:
    pieces = []
    for char in value.decode(errors="surrogateescape"):
        if char in _ESCAPES or char.isprintable():
            pieces.append(_ESCAPES.get(char, char))
        else:
            pieces += [f"\\x{byte:02x}" for byte in char.encode(errors="surrogateescape")]
    return Snippet(f'"{"".join(pieces)}"', BYTES)


UNIT = integer(0)


def strongest(operands: Sequence[Snippet], at_least: int = PURE) -> int:
    return max([at_least, *[operand.effect for operand in operands]])


def conflict(first: int, second: int) -> bool:
    """Whether the order of two expressions with these effects matters."""
    return ACTS in (first, second) and PURE not in (first, second)


def call(name: str, operands: Sequence[Snippet], result: str | None, effect: int = ACTS) -> Snippet:
    text = listed(f"{name}(", [operand.text for operand in operands], ")")
    return Snippet(text, result, ATOM, strongest(operands, effect))


def block_of(items: Sequence[Snippet]) -> Snippet:
    text = listed("[block| ", [convert(item, VALUE).text for item in items], "]")
    return Snippet(text, BLOCK, ATOM, strongest(items))


def new_block(tag: int, fields: Sequence[Snippet]) -> Snippet:
    return block_of([integer(tag), *fields])


def _operand(code: Snippet, limit: int, binding: int) -> str:
    """A short operand of another kind stays on one line."""
    text = code.within(limit)
    is_whole = code.binding != binding and BREAK in text and len(unmarked(text)) <= WIDTH * 0.6
    return text.replace(BREAK, " ") if is_whole else text


def infix(left: Snippet, operator: str, right: Snippet, binding: int, result: str) -> Snippet:
    # Wax warns of unbracketed mixes with shifts and bitwise operators.
    limits = {BITS: (CAST, CAST), COMPARISON: (SUM, SUM)}.get(binding, (binding, binding - 1))
    first, second = _operand(left, limits[0], binding), _operand(right, limits[1], binding)
    return Snippet(f"{first}{BREAK}{operator} {second}", result, binding, strongest((left, right)))


def cast(code: Snippet, target: str, result: str) -> Snippet:
    return Snippet(f"{code.within(CAST)} as {target}", result, CAST, code.effect)


def prefix(operator: str, code: Snippet) -> Snippet:
    return Snippet(operator + code.within(ATOM), code.type, UNARY, code.effect)


def box(code: Snippet, type_: str) -> Snippet:
    text = listed(f"{{{type_[1:]}| ", [f"{FIELD}value: {code.text}"], "}")
    return Snippet(text, type_, ATOM, code.effect, content=code)


def unbox(code: Snippet, type_: str) -> Snippet:
    return code.content or Snippet(f"{code.within(ATOM)}.value", type_, ATOM, code.effect)


def _widened(code: Snippet) -> Snippet:
    if code.number is not None and "'" not in code.text:
        return code._replace(type=INT)
    bounds = code.bounds if _inside(code.bounds, SMALL_BOUNDS) else SMALL_BOUNDS
    return cast(code, "i64_s", INT)._replace(bounds=bounds, number=code.number)


def _narrowed(code: Snippet) -> Snippet:
    """An argument of the runtime: the nearest i32."""
    if code.number is not None:
        return integer(max(-(1 << 31), min(code.number, (1 << 31) - 1)))._replace(type=SMALL)
    if code.content:
        return code.content
    return cast(code, SMALL, SMALL) if code.is_small else call("rt_small", [code], SMALL, PURE)


def _boxed_int(code: Snippet) -> Snippet:
    if code.is_small:
        return cast(code, "&i31", "&i31")
    if code.number is not None:
        return box(code, "&big_int")._replace(type=VALUE, content=None)
    return call("of_int", [code], VALUE, PURE)


def convert(code: Snippet, target: str, may_be_wide: bool = False) -> Snippet:
    """The same OCaml value in another Wax type."""
    source = code.type
    if source == target:
        return call("wrap", [code], INT, PURE) if code.is_wide and not may_be_wide else code
    if target == VALUE:
        if source in INTEGERS:
            return _boxed_int(code)
        return box(code, "&float") if source == FLOAT else code
    if target == SMALL:
        return _narrowed(convert(code, INT))
    if (source, target) == (SMALL, INT):
        return _widened(code)
    if source != VALUE:
        # No value ever arrives here, but Wax would warn of a cast that it can see must fail.
        code = call("rt_any", [convert(code, VALUE)], VALUE, PURE)
    if target == INT:
        return call("to_int", [code], INT, PURE)
    if target == FLOAT:
        return unbox(cast(code, "&float", "&float"), FLOAT)
    return cast(code, target, target)


def truth(code: Snippet) -> Snippet:
    """A condition. OCaml branches on any value: all but the integer 0 is true."""
    if code.number is not None:
        return integer(int(code.number != 0))
    if code.type == SMALL:
        return code
    if code.type in (INT, VALUE):
        return infix(convert(code, code.type), "!=", convert(UNIT, code.type), COMPARISON, SMALL)
    return integer(1)


def storable(type_: str | None) -> str:
    """The type for a local that holds a value of this type."""
    return type_ if type_ in (*NUMBERS, *_BOXES) and type_ else VALUE
