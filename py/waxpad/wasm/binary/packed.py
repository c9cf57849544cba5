"""The functions of a large binary, which stay as bytes: instructions take 60 times the room."""

from waxpad.wasm.binary.read_code import read_expr
from waxpad.wasm.binary.reader import Reader
from waxpad.wasm.instructions import Expr
from waxpad.wasm.module import Function

MAX_UNPACKED_BYTES = 1 << 20


class Unpacker:
    """Reads the bodies of one file on demand, and keeps those that were used last."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._kept: dict[range, Expr] = {}
        self._size = 0

    def body(self, place: range) -> Expr:
        body = self._kept.pop(place, None)
        if body is None:
            self._size += len(place)
            while self._kept and self._size > MAX_UNPACKED_BYTES:
                oldest = next(iter(self._kept))
                self._size -= len(oldest)
                del self._kept[oldest]
            body = read_expr(Reader(self._data, place.start, place.stop, "the function's body"))
        self._kept[place] = body
        return body


class PackedFunction(Function):
    """Its body is known to be well formed, and cannot be changed."""

    def __init__(self, read: Function, unpacker: Unpacker, encoded: bytes) -> None:
        self.type, self.locals, self.hints = read.type, read.locals, read.hints
        self.encoded = encoded
        self._unpacker = unpacker
        self._place = range(read.body[0].start, read.body[-1].end)

    @property
    def body(self) -> Expr:  # type: ignore[override]
        return self._unpacker.body(self._place)
