"""The interpreter's values, shown as web/run/engine/inspect.ts shows the engine's."""

import json
from codecs import getincrementaldecoder
from collections.abc import Callable
from typing import Any

from waxpad.bridge.session import Json
from waxpad.machine.objects import Array, Continuation, Struct, Thrown
from waxpad.machine.values import brief, show_float, to_python
from waxpad.wasm.types import Ref, StorageType

MAX_DEPTH = 12
MAX_VALUES = 60
MAX_TEXT = 200
PAGE = 100


def _members(held: Struct | Array, start: int, stop: int) -> list[tuple[str, Any, StorageType]]:
    composite = held.type.composite
    numbers = range(start, min(stop, _size(held)))
    if isinstance(held, Array):
        return [(str(n), held.values[n], composite.element.type) for n in numbers]
    return [(held.type.field_name(n), held.values[n], composite.fields[n].type) for n in numbers]


def _size(held: Struct | Array) -> int:
    return len(held.values if isinstance(held, Array) else held.type.composite.fields)


def _quoted(held: Array) -> str | None:
    element, units = held.type.composite.element.type, held.values[:MAX_TEXT]
    is_whole = len(units) == len(held.values)
    if element == "i8":
        encoding, data = "utf-8", bytes(units)
    elif element == "i16" and 2 * sum(unit < 0x80 for unit in units) >= len(units):
        encoding, data = "utf-16-le", b"".join([unit.to_bytes(2, "little") for unit in units])
    else:
        return None
    try:
        text = getincrementaldecoder(encoding)().decode(data, is_whole)
    except UnicodeDecodeError:
        return None
    if any((c < " " and c not in "\t\n\r") or "\x7f" <= c <= "\x9f" for c in text):
        return None
    return json.dumps(text, ensure_ascii=False) + "…" * (not is_whole)


def _plain(value: Any, type: StorageType) -> str:
    if isinstance(value, Thrown | Continuation):
        return "exception" if isinstance(value, Thrown) else "continuation"
    # A result or a payload has been through `to_python` already.
    shown = value if isinstance(value, int) and value < 0 else to_python(value, type)
    if isinstance(shown, float):
        return show_float(shown, type == "f32")
    if isinstance(shown, str):
        return f"extern({json.dumps(shown, ensure_ascii=False)})"
    if isinstance(shown, int):
        return f"i31({shown})" if isinstance(type, Ref) else str(shown)
    return brief(value, type)


def preview(value: Any, type: StorageType) -> str:
    """A value with what it holds, cut short with `…` where it is deep, long or cyclic."""
    budget = MAX_VALUES

    def show(value: Any, type: StorageType, path: tuple[object, ...]) -> str:
        nonlocal budget
        budget -= 1
        if not isinstance(value, Struct | Array):
            return _plain(value, type)
        if isinstance(value, Array) and (text := _quoted(value)):
            return text
        parts: list[str] = []
        if value not in path and len(path) < MAX_DEPTH:
            for name, member, inner in _members(value, 0, budget):
                if budget <= 0:
                    break
                label = f"{name}: " if isinstance(value, Struct) else ""
                parts.append(label + show(member, inner, (*path, value)))
        if len(parts) < _size(value):
            parts.append("…")
        inside = f"{value.type.name}| {', '.join(parts)}".rstrip()
        return f"{{{inside}}}" if isinstance(value, Struct) else f"[{inside}]"

    return show(value, type, ())


class Inspector:
    """Gives each object that is shown a handle, by which the page asks for its members."""

    def __init__(self, spell: Callable[[StorageType], str]) -> None:
        self._spell = spell
        self._objects: list[Struct | Array] = []
        self._handles: dict[object, int] = {}

    def describe(self, value: Any, type: StorageType) -> Json:
        described: Json = {"text": preview(value, type), "type": self._spell(type)}
        if isinstance(value, Struct | Array) and _size(value):
            if value not in self._handles:
                self._handles[value] = len(self._objects)
                self._objects.append(value)
            described["handle"] = self._handles[value]
        return described

    def expand(self, handle: int, start: int) -> Json:
        held = self._objects[handle]
        members = [
            {"name": name, **self.describe(value, type)}
            for name, value, type in _members(held, start, start + PAGE)
        ]
        return {"members": members, "size": _size(held)}
