"""Function bodies that stay as bytes until they are used: instructions take 60 times the room."""

from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from waxpad.base.diagnostics import CompileError, Diagnostic
from waxpad.wasm.binary.read_code import read_expr, read_local_runs
from waxpad.wasm.binary.reader import Reader
from waxpad.wasm.instructions import Expr, Instr
from waxpad.wasm.limits import MAX_LOCALS
from waxpad.wasm.module import Function
from waxpad.wasm.ops import BLOCK_ENDS, BLOCK_OPENERS, OPS
from waxpad.wasm.types import ValType

MAX_UNPACKED_BYTES = 1 << 20


class _Body(NamedTuple):
    code: Expr
    fault: Diagnostic | None


class Unpacker:
    """Reads the bodies of one file on demand, and keeps those that were used last."""

    def __init__(self, data: bytes, has_data_count: bool) -> None:
        self.data = data
        self._has_data_count = has_data_count
        self._kept: dict[range, _Body] = {}
        self._size = 0

    def reader(self, place: range) -> Reader:
        if place.stop > len(self.data):
            return Reader(self.data, place.start, len(self.data), "the file")
        return Reader(self.data, place.start, place.stop, "the function's body")

    def body(self, place: range) -> _Body:
        body = self._kept.pop(place, None)
        if body is None:
            self._size += len(place)
            while self._kept and self._size > MAX_UNPACKED_BYTES:
                oldest = next(iter(self._kept))
                self._size -= len(oldest)
                del self._kept[oldest]
            body = self._read(self.reader(place))
        self._kept[place] = body
        return body

    def _read(self, r: Reader) -> _Body:
        code: Expr = []
        try:
            _read_runs(r)
            read_expr(r, code)
        except CompileError as error:
            [fault] = error.diagnostics
            return _Body(_closed(code, code[-1].end if code else fault.start, r.end), fault)
        try:
            r.finish()
            if r.uses_data is not None and not self._has_data_count:
                r.at = r.uses_data
                r.fail("code that names a data segment needs a data count section", r.at)
        except CompileError as error:
            return _Body(code, error.diagnostics[0])
        return _Body(code, None)


class PackedFunction(Function):
    """It cannot be changed. Where its bytes are damaged, `unreachable` stands for the rest."""

    def __init__(self, type: int, unpacker: Unpacker, place: range) -> None:
        self.type, self.hints = type, {}
        self._unpacker, self._place = unpacker, place

    @property
    def size(self) -> int:
        return len(self._place)

    @property
    def encoded(self) -> bytes | None:  # type: ignore[override]
        """None with hints, whose offsets are computed from our encoding and not the file's."""
        return None if self.hints else self._unpacker.data[self._place.start : self._place.stop]

    @cached_property
    def locals(self) -> list[ValType]:  # type: ignore[override]
        found: list[ValType] = []
        with suppress(CompileError):  # `fault` has it
            for count, type in _read_runs(self._unpacker.reader(self._place)):
                found += [type] * count
        return found

    @property
    def body(self) -> Expr:  # type: ignore[override]
        return self._unpacker.body(self._place).code

    @property
    def fault(self) -> Diagnostic | None:  # type: ignore[override]
        return self._unpacker.body(self._place).fault

    def unpacked(self) -> Function:
        function = Function(self.type, self.locals, self.body)
        function.hints, function.priority = self.hints, self.priority
        return function


def _read_runs(r: Reader) -> list[tuple[int, ValType]]:
    start = r.at
    runs = read_local_runs(r)
    if (total := sum([count for count, _ in runs])) > MAX_LOCALS:
        message = f"this function has {total:,} locals, and the limit is {MAX_LOCALS:,}"
        r.fail(message, start, "malformed-binary" if total >> 32 else "too-large")
    return runs


def _closed(code: Expr, start: int, end: int) -> Expr:
    """With a stand-in for the bytes from `start` on, and an `end` for each block that is open."""
    depth = 1 + sum([(instr.op in BLOCK_OPENERS) - (instr.op in BLOCK_ENDS) for instr in code])
    ends = [Instr(OPS["end"], (), end + 1, end + 1)] * depth
    return [*code, Instr(OPS["unreachable"], (), start, end), *ends]
