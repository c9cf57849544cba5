"""IEEE 754 on Python's floats. An f32 is a float that single precision holds exactly.

Hardware may alter a NaN that it only moves, so a NaN whose bits matter is a `NaN`. A plain NaN,
which is what arithmetic gives, stands for the positive canonical one on every platform.
"""

from collections.abc import Callable
from math import ceil, copysign, floor, inf, isfinite, nan, sqrt, trunc
from struct import Struct
from typing import Any

_SINGLE = Struct("<f")
_pack_single, _unpack_single = _SINGLE.pack, _SINGLE.unpack


class NaN(float):
    __slots__ = ("bits",)
    bits: int


def to_single(x: float) -> float:
    try:
        rounded: float = _unpack_single(_pack_single(x))[0]
    except OverflowError:
        return copysign(inf, x)
    return rounded


def integer_to_single(n: int) -> float:
    """Rounds once: what a double would lose is kept as one sticky bit."""
    size = abs(n)
    if size >> 53 and size & 0xFFF:
        size = size & ~0xFFF | 0x1000
    return copysign(to_single(float(size)), n)


class Format:
    """One width of float, and the operations that look at its bits."""

    def __init__(self, code: str, canonical_nan: int) -> None:
        self.layout = Struct("<" + code)
        self.size = self.layout.size
        self.sign = 1 << (8 * self.size - 1)
        self.canonical_nan = canonical_nan

    def to_bits(self, x: float) -> int:
        if x != x:
            return x.bits if isinstance(x, NaN) else self.canonical_nan
        return int.from_bytes(self.layout.pack(x), "little")

    def from_bits(self, bits: int) -> float:
        x: float = self.layout.unpack(bits.to_bytes(self.size, "little"))[0]
        if x != x:
            x = NaN(nan)
            x.bits = bits
        return x

    def neg(self, x: float) -> float:
        return -x if x == x else self.from_bits(self.to_bits(x) ^ self.sign)

    def abs(self, x: float) -> float:
        return abs(x) if x == x else self.from_bits(self.to_bits(x) & ~self.sign)

    def copysign(self, x: float, y: float) -> float:
        return self.from_bits(self.to_bits(x) & ~self.sign | self.to_bits(y) & self.sign)


SINGLE = Format("f", 0x7FC0_0000)
DOUBLE = Format("d", 0x7FF8_0000_0000_0000)
FORMATS = {"f32": SINGLE, "f64": DOUBLE}


def _divide(x: float, y: float) -> float:
    if y:
        return x / y
    return nan if x == 0 or x != x else copysign(inf, x) * copysign(1.0, y)


def _minimum(x: float, y: float) -> float:
    if x == y:
        return x if copysign(1.0, x) < 0 else y
    return x if x < y else y if y < x else nan


def _maximum(x: float, y: float) -> float:
    if x == y:
        return y if copysign(1.0, x) < 0 else x
    return x if x > y else y if y > x else nan


def _square_root(x: float) -> float:
    return sqrt(x) if x >= 0 else nan


def _rounding(to_integer: Callable[[float], int]) -> Callable[[float], float]:
    return lambda x: copysign(to_integer(x), x) if isfinite(x) else x + 0.0


def _exact_operations(width: Format) -> dict[str, Callable[..., Any]]:
    return {
        "neg": width.neg,
        "abs": width.abs,
        "copysign": width.copysign,
        "min": _minimum,
        "max": _maximum,
        "ceil": _rounding(ceil),
        "floor": _rounding(floor),
        "trunc": _rounding(trunc),
        "nearest": _rounding(round),
        "eq": lambda x, y: 1 if x == y else 0,
        "ne": lambda x, y: 1 if x != y else 0,
        "lt": lambda x, y: 1 if x < y else 0,
        "gt": lambda x, y: 1 if x > y else 0,
        "le": lambda x, y: 1 if x <= y else 0,
        "ge": lambda x, y: 1 if x >= y else 0,
    }


def float_operations(name: str) -> dict[str, Callable[..., Any]]:
    """The operations of "f32" or "f64", by the part of the mnemonic after the dot."""
    if name == "f64":
        return _exact_operations(DOUBLE) | {
            "add": float.__add__,
            "sub": float.__sub__,
            "mul": float.__mul__,
            "div": _divide,
            "sqrt": _square_root,
        }
    # A double has more than twice a single's digits, so rounding twice is harmless here.
    return _exact_operations(SINGLE) | {
        "add": lambda x, y: to_single(x + y),
        "sub": lambda x, y: to_single(x - y),
        "mul": lambda x, y: to_single(x * y),
        "div": lambda x, y: to_single(_divide(x, y)),
        "sqrt": lambda x: to_single(_square_root(x)),
    }
