"""`import "host"`, the same as the page's: see docs/host.md."""

import sys
from codecs import getincrementaldecoder
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

from waxpad.machine.errors import LinkError, Trap
from waxpad.machine.host_canvas import Canvas
from waxpad.machine.host_wasi import Exit, Wasi
from waxpad.machine.objects import Array, Func, Memory, Values
from waxpad.machine.store import ModuleInstance
from waxpad.machine.values import show_float, to_python
from waxpad.wasm.module import Import
from waxpad.wasm.provided import HOST, SIGNATURES, WASI, WASI_UNSUPPORTED, mismatch, provider_of
from waxpad.wasm.types import FuncUse, Ref

__all__ = ["Exit", "Host", "Provided", "Sink", "host_imports"]

Sink = Callable[[str], object]
_MASK = 0xFFFF_FFFF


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

    def write_line(self, text: object) -> None:
        self.write(f"{text}\n")

    def write_bytes(self, data: bytes) -> None:
        self._emit(self._decoder.decode(data))

    def write_character(self, code: int) -> None:
        self.write(chr(code) if 0 <= code < 0xD800 or 0xDFFF < code <= 0x10FFFF else "\ufffd")

    def write_array(self, text: object) -> None:
        element = text.type.composite.element.type if isinstance(text, Array) else None
        if not isinstance(text, Array) or element not in ("i8", "i16"):
            raise Trap("print_str needs an array of i8 or i16")
        if element == "i8":
            self.write_bytes(bytes(text.values))
        else:
            units = b"".join([unit.to_bytes(2, "little") for unit in text.values])
            self.write(units.decode("utf-16-le", "replace"))

    def _emit(self, text: str) -> None:
        if text:
            (self._sink or sys.stdout.write)(text)


class Chance:
    """Mulberry32."""

    def __init__(self) -> None:
        self._state = 0

    def seed(self, seed: int) -> None:
        self._state = seed & _MASK

    def fraction(self) -> float:
        t = self._state = (self._state + 0x6D2B79F5) & _MASK
        t = (t ^ t >> 15) * (t | 1) & _MASK
        t ^= (t + (t ^ t >> 7) * (t | 61)) & _MASK
        return (t ^ t >> 14) / 2**32

    def below(self, bound: int) -> int:
        return int(self.fraction() * (bound & _MASK))


class Host:
    """The world of one instance."""

    def __init__(self, sink: Sink | None = None) -> None:
        self.console = console = Console(sink)
        self.canvas = canvas = Canvas()
        self._memories: list[Memory] = []
        chance, born = Chance(), monotonic()
        self._wasi = Wasi(self._memory, console.write_bytes, partial(chance.below, 256))
        self._functions: dict[str, Callable[..., Any]] = {
            "print_i32": console.write_line,
            "print_i64": console.write_line,
            "print_f32": lambda x: console.write_line(show_float(x, single=True)),
            "print_f64": lambda x: console.write_line(show_float(x)),
            "print_char": console.write_character,
            "print_byte": lambda byte: console.write_bytes(bytes([byte & 0xFF])),
            "print_str": console.write_array,
            "print_mem": lambda at, size: console.write_bytes(self._read(at, size)),
            "time": lambda: (monotonic() - born) * 1000,
            "random": chance.fraction,
            "random_below": chance.below,
            "random_seed": chance.seed,
            "canvas": canvas.open,
            "set_pixel": canvas.set_pixel,
            "fill_rect": canvas.fill,
            "draw_mem": lambda at: canvas.load(partial(self._read, at)),
            "animate": canvas.animate,
            "pointer_x": lambda: canvas.controls.x,
            "pointer_y": lambda: canvas.controls.y,
            "pointer_down": lambda: int(canvas.controls.is_down),
            "key_down": lambda key: int(key in canvas.controls.keys),
        }

    def imports(self) -> dict[str, dict[str, Any]]:
        known, unsupported = Provided(self._bind), Provided(_bind_unsupported)
        return {
            HOST: dict.fromkeys(SIGNATURES[HOST], known),
            WASI: {
                **dict.fromkeys(WASI_UNSUPPORTED, unsupported),
                **dict.fromkeys(SIGNATURES[WASI], known),
            },
        }

    def _bind(self, entry: Import, instance: ModuleInstance) -> Func:
        if fault := mismatch(entry, instance.module.defined_types()):
            raise LinkError(f"incompatible import type: {fault}")
        self._memories = instance.memories
        is_wasi = entry.module == WASI
        function = getattr(self._wasi, entry.name) if is_wasi else self._functions[entry.name]
        params = SIGNATURES[entry.module][entry.name].params

        def call(args: Values) -> Values:
            # WASI's numbers are unsigned, as the machine's are.
            result = function(*(args if is_wasi else map(_signed, args, params)))
            return [] if result is None else [result & _MASK if type(result) is int else result]

        return host_function(entry, instance, call)

    def _memory(self) -> Memory:
        if not self._memories:
            raise Trap("the host needs a memory, and the module has none")
        return self._memories[0]

    def _read(self, address: int, size: int) -> bytes:
        return self._memory().read(address & _MASK, size & _MASK)


def _signed(value: Any, type: Any) -> Any:
    return value if isinstance(type, Ref) else to_python(value, type)


def _bind_unsupported(entry: Import, instance: ModuleInstance) -> Func:
    if provider_of(entry, instance.module.defined_types()) != "wasi-unsupported":
        raise LinkError(
            f'incompatible import type: "{entry.name}" of "{WASI}" is a function from integers '
            "to an i32"
        )
    return host_function(entry, instance, lambda args: [Wasi.NOT_SUPPORTED])


def host_function(
    entry: Import, instance: ModuleInstance, call: Callable[[Values], Values]
) -> Func:
    assert isinstance(entry.type, FuncUse)
    return Func(instance.types[entry.type.type], len(instance.funcs), call)


def host_imports(sink: Sink | None = None) -> dict[str, dict[str, Any]]:
    """The modules that every instance can import. Output goes to `sink`, or standard output."""
    return Host(sink).imports()
