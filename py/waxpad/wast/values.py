"""A script's values beside the interpreter's: passing, comparing and spelling them."""

from collections.abc import Sequence
from typing import Any

from waxpad.machine.numerics.floats import FORMATS
from waxpad.machine.numerics.integers import signed
from waxpad.machine.objects import (
    Array,
    Continuation,
    Func,
    HostRef,
    Struct,
    Thrown,
    has_type,
)
from waxpad.machine.store import ModuleInstance
from waxpad.machine.values import brief
from waxpad.wasm.types import TOP, Ref, ValType
from waxpad.wast.directives import Either, Null, Number, Reference, Value, Vector

_KINDS = {
    Func: "func",
    Struct: "struct",
    Array: "array",
    int: "i31",
    Thrown: "exn",
    Continuation: "cont",
    HostRef: "host",
}
_INCLUDED = {"eq": ("struct", "array", "i31"), "any": ("struct", "array", "i31", "host")}


def sort_of(type: ValType, instance: ModuleInstance) -> str:
    """A number type or "v128" as it is, and for a reference the top of its hierarchy."""
    if not isinstance(type, Ref):
        return type
    return TOP[type.heap if isinstance(type.heap, str) else instance.types[type.heap].kind]


def argument(value: Value) -> Any:
    if isinstance(value, Number):
        assert isinstance(value.bits, int)
        return FORMATS[value.type].from_bits(value.bits) if value.type in FORMATS else value.bits
    if isinstance(value, Vector):
        size = 16 // len(value.lanes)
        return b"".join([int(lane.bits).to_bytes(size, "little") for lane in value.lanes])
    return HostRef(value.host) if isinstance(value, Reference) else None


def fits(value: Value, type: ValType, instance: ModuleInstance) -> bool:
    """Whether it can be an argument of that type."""
    if isinstance(value, Null) and value.heap:
        return instance.store.types.matches(Ref(value.heap, True), instance.canonical(type))
    held = argument(value)
    return matches(held, sort_of(type, instance), value) and (
        not isinstance(type, Ref) or has_type(held, instance.canonical(type), instance.store.types)
    )


def matches(actual: Any, sort: str, pattern: Value) -> bool:
    if isinstance(pattern, Either):
        return any(matches(actual, sort, choice) for choice in pattern.choices)
    if isinstance(pattern, Number):
        if sort != pattern.type:
            return False
        if sort not in FORMATS:
            return type(actual) is int and actual == pattern.bits
        bits = FORMATS[sort].to_bits(actual)
        is_exact = actual != actual or FORMATS[sort].from_bits(bits) == actual
        return is_exact and _bits_match(bits, pattern)
    if isinstance(pattern, Vector):
        return sort == "v128" and all(
            map(_bits_match, _lanes(actual, len(pattern.lanes)), pattern.lanes)
        )
    if isinstance(pattern, Null):
        return actual is None and (pattern.heap is None or TOP[pattern.heap] == sort)
    if sort not in TOP or actual is None:
        return False
    kind = _kind_of(actual, sort)
    if pattern.host is not None:
        return kind == pattern.kind and isinstance(actual, HostRef) and actual.value == pattern.host
    return kind in _INCLUDED.get(pattern.kind, (pattern.kind,))


def spell_results(values: Sequence[Any], sorts: Sequence[str], like: Sequence[Value] = ()) -> str:
    """As a script would write them. A vector takes the shape of its counterpart in `like`."""
    patterns = [*like, *[None] * len(values)]
    return " ".join(map(_spell, values, sorts, patterns)) or "no result"


def spell_argument(value: Value) -> str:
    """Briefly, with no type."""
    if isinstance(value, Number):
        return _spell_bits(int(value.bits), value.type)
    if isinstance(value, Vector):
        return f"[{' '.join(map(spell_argument, value.lanes))}]"
    return f"{value.kind} {value.host}" if isinstance(value, Reference) else "null"


def _spell(value: Any, sort: str, like: Value | None) -> str:
    if sort == "v128":
        like = like.choices[0] if isinstance(like, Either) and like.choices else like
        lane = like.lanes[0].type if isinstance(like, Vector) else "i32"
        count = 128 // int(lane[1:])
        lanes = " ".join([_spell_bits(bits, lane) for bits in _lanes(value, count)])
        return f"(v128.const {lane}x{count} {lanes})"
    if sort not in TOP:
        bits = FORMATS[sort].to_bits(value) if sort in FORMATS else value
        return f"({sort}.const {_spell_bits(bits, sort)})"
    if value is None:
        return f"(ref.null {sort})"
    number = f" {value.value}" if isinstance(value, HostRef) else ""
    return f"(ref.{_kind_of(value, sort)}{number})"


def _spell_bits(bits: int, type: str) -> str:
    if type not in FORMATS:
        return str(signed(bits, int(type[1:])))
    number = FORMATS[type].from_bits(bits)
    is_negative_nan = number != number and bits & FORMATS[type].sign
    return ("-" if is_negative_nan else "") + brief(number, "f32" if type == "f32" else "f64")


def _kind_of(reference: object, sort: str) -> str:
    return "extern" if sort == "extern" else _KINDS[type(reference)]


def _lanes(vector: bytes, count: int) -> list[int]:
    size = 16 // count
    return [int.from_bytes(vector[at : at + size], "little") for at in range(0, 16, size)]


def _bits_match(bits: int, pattern: Number) -> bool:
    if isinstance(pattern.bits, int):
        return bits == pattern.bits
    width = FORMATS[pattern.type]
    considered = ~width.sign if pattern.bits == "nan:canonical" else width.canonical_nan
    return bits & considered == width.canonical_nan
