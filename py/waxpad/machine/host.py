"""`import "host"`, the same as the page's."""

import sys
from codecs import getincrementaldecoder
from collections.abc import Callable
from typing import Any, NamedTuple

from waxpad.machine.store import ModuleInstance
from waxpad.machine.values import show_float
from waxpad.wasm.module import Import
from waxpad.wasm.types import F32, F64, I32, I64, FuncType

Sink = Callable[[str], object]


class HostFunction(NamedTuple):
    """A Python function that can be imported at one type alone."""

    signature: FuncType
    function: Callable[..., Any]


class Provided(NamedTuple):
    """An import that is made for the instance that asks for it. `bind` may raise LinkError."""

    bind: Callable[[Import, ModuleInstance], Any]


class Console:
    def __init__(self, sink: Sink | None) -> None:
        self._sink = sink
        self._decoder = getincrementaldecoder("utf-8")("replace")

    def write(self, text: str) -> None:
        """Any character that `print_byte` left unfinished comes first, as U+FFFD."""
        self._emit(self._decoder.decode(b"", final=True) + text)

    def write_byte(self, byte: int) -> None:
        self._emit(self._decoder.decode(bytes([byte & 0xFF])))

    def write_character(self, code: int) -> None:
        self.write(chr(code) if 0 <= code < 0xD800 or 0xDFFF < code <= 0x10FFFF else "\ufffd")

    def _emit(self, text: str) -> None:
        if text:
            (self._sink or sys.stdout.write)(text)


def host_imports(sink: Sink | None = None) -> dict[str, dict[str, Any]]:
    """The modules that every instance can import. Output goes to `sink`, or standard output."""
    console = Console(sink)
    return {"host": _printing(console)}


def _printing(console: Console) -> dict[str, HostFunction]:
    def line(text: object) -> None:
        console.write(f"{text}\n")

    return {
        "print_i32": HostFunction(FuncType((I32,)), line),
        "print_i64": HostFunction(FuncType((I64,)), line),
        "print_f32": HostFunction(FuncType((F32,)), lambda x: line(show_float(x, single=True))),
        "print_f64": HostFunction(FuncType((F64,)), lambda x: line(show_float(x))),
        "print_char": HostFunction(FuncType((I32,)), console.write_character),
        "print_byte": HostFunction(FuncType((I32,)), console.write_byte),
    }
