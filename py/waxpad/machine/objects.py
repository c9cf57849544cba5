"""What exists while a program runs.

Integers are unsigned ints, floats are floats, a v128 is bytes, null is None and an i31 is an int.
Whatever can change keeps its contents in `values`, which is changed in place and never replaced:
prepared code and the journal of a timeline both hold on to it.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from waxpad.machine.errors import Trap
from waxpad.wasm.subtyping import TypeStore
from waxpad.wasm.types import FuncType, GlobalType, Limits, Ref, StorageType

if TYPE_CHECKING:
    from waxpad.machine.code import PreparedFunction
    from waxpad.machine.store import ModuleInstance

Values = list[Any]


def default_value(type: StorageType) -> Any:
    if isinstance(type, Ref):
        return None
    return bytes(16) if type == "v128" else 0.0 if type[0] == "f" else 0


class DefinedType:
    """A type as one module defines and names it. Equivalent types have the same `id`."""

    __slots__ = ("composite", "id", "index", "instance", "kind")

    def __init__(self, instance: "ModuleInstance", index: int, composite: Any, kind: str) -> None:
        self.instance = instance
        self.index = index
        self.id = instance.type_ids[index]
        self.composite = composite
        self.kind = kind

    @property
    def name(self) -> str:
        return self.instance.name("type", self.index)

    def field_name(self, field: int) -> str:
        return self.instance.module.names.fields.get(self.index, {}).get(field, str(field))


class Mutable:
    """Has `values`. Its `id` is 0 unless the program allocated it."""

    __slots__ = ("id", "values")
    id: int
    values: Any


_doomed: list[Values] = []


class HeapObject(Mutable):
    """Something that the program allocated. Ids count up from 1 in the order of allocation."""

    __slots__ = ("type",)

    def __init__(self, type: Any, values: Values, id: int) -> None:
        self.type = type
        self.values = values
        self.id = id

    def __del__(self, doomed: list[Values] = _doomed) -> None:
        # Freeing a long chain the usual way recurses through C, which is fatal in Pyodide. So
        # the first object to die frees the rest in a loop, and the others only join the queue.
        if doomed:
            doomed.append(self.values)
            del self.values
            return
        doomed.append([])  # marks the loop as running
        try:
            del self.values
            while len(doomed) > 1:
                doomed.pop()
        finally:
            doomed.clear()


class Struct(HeapObject):
    """Its values are its fields, then its descriptor if it has one."""

    __slots__ = ()


class Array(HeapObject):
    __slots__ = ()


class Thrown(HeapObject):
    """An exception: `type` is its `Tag` and the values are its payload."""

    __slots__ = ()


class Continuation(HeapObject):
    """Its values are a body and a tuple of the arguments bound so far.

    The body is a `Func` before it starts, a tuple of `FrozenFrame` while it is suspended
    (outermost first), and None once it is consumed. Each `cont.new` begins a fiber, whose number
    passes to the continuations that come of binding or suspending it.
    """

    __slots__ = ("fiber",)

    def __init__(self, values: Values, id: int, fiber: int) -> None:
        super().__init__(None, values, id)
        self.fiber = fiber


class FrozenFrame(NamedTuple):
    code: "PreparedFunction"
    pc: int
    stack: tuple[Any, ...]
    locals: tuple[Any, ...]
    activation: int


class HostRef:
    """A Python value that the program holds but cannot look into."""

    __slots__ = ("_value",)

    def __init__(self, value: object) -> None:
        self._value = value

    @property
    def value(self) -> object:
        return self._value


class String(HostRef):
    """A string of the host's. As in JavaScript, it is any sequence of 16-bit code units."""

    __slots__ = ("units",)
    _ENCODING = "utf-16-be"  # big-endian, so that the bytes sort as the units do

    def __init__(self, units: bytes, text: str | None = None) -> None:
        super().__init__(text)
        self.units = units

    @classmethod
    def of(cls, text: str) -> "String":
        return cls(text.encode(cls._ENCODING, "surrogatepass"), text)

    @property
    def value(self) -> object:
        if self._value is None:
            self._value = self.units.decode(self._ENCODING, "surrogatepass")
        return self._value


class Func:
    """A function. The host's have `host`; any other gets `code` when it is first called."""

    __slots__ = (
        "code",
        "host",
        "index",
        "instance",
        "is_repeatable",
        "param_count",
        "signature",
        "type",
    )

    def __init__(
        self, type: DefinedType, index: int, host: Callable[[Values], Values] | None = None
    ) -> None:
        self.type = type
        self.instance = type.instance
        self.index = index
        self.signature: FuncType = type.composite
        self.param_count = len(self.signature.params)
        self.host = host
        self.is_repeatable = False  # whether `host` can be called again when a step is replayed
        self.code: PreparedFunction | None = None

    @property
    def name(self) -> str:
        return self.instance.name("func", self.index)


class Tag:
    __slots__ = ("name", "type")

    def __init__(self, type: DefinedType, name: str) -> None:
        self.type = type
        self.name = name


class Global(Mutable):
    """Has one value. Its type is canonical."""

    __slots__ = ("type",)

    def __init__(self, type: GlobalType, value: Any) -> None:
        self.id, self.type, self.values = 0, type, [value]


class Segment(Mutable):
    """Has one value: the bytes or the list of references, which dropping makes empty."""

    __slots__ = ()

    def __init__(self, contents: bytes | Values) -> None:
        self.id, self.values = 0, [contents]


class Table(Mutable):
    __slots__ = ("element", "limits")
    unit = 1

    def __init__(self, element: Ref, limits: Limits, initial: Any) -> None:
        self.id, self.element, self.limits = 0, element, limits
        self.values = [initial] * limits.minimum


class Memory(Mutable):
    __slots__ = ("before_write", "limits", "unit")

    def __init__(self, limits: Limits) -> None:
        self.id, self.limits = 0, limits
        self.unit = page_size(limits)
        self.values = bytearray(limits.minimum * self.unit)
        self.before_write: Callable[[Memory, int, bytes], None] | None = None

    def read(self, address: int, size: int) -> bytes:
        """For host functions."""
        check_range(self.values, address, size, "memory")
        return bytes(self.values[address : address + size])

    def write(self, address: int, data: bytes) -> None:
        """For host functions, whose writes a timeline must record to undo and replay them."""
        check_range(self.values, address, len(data), "memory")
        if self.before_write:
            self.before_write(self, address, data)
        self.values[address : address + len(data)] = data


def page_size(limits: Limits) -> int:
    return 1 << (16 if limits.page_size_log2 is None else limits.page_size_log2)


def check_range(values: Any, start: int, size: int, what: str) -> None:
    if start < 0 or size < 0 or start + size > len(values):
        raise Trap(f"out of bounds {what} access")


_ABSTRACT_TYPES: dict[type, str] = {int: "i31", Thrown: "exn", Continuation: "cont"}


def has_type(value: Any, target: Ref, types: TypeStore) -> bool:
    """Whether a reference has a canonical type."""
    heap = target.heap
    if value is None:
        return target.nullable
    kind = type(value)
    if kind is Struct or kind is Array or kind is Func:
        id: int = value.type.id
        if heap == "extern":
            return kind is not Func
        return id == heap or (not target.exact and types.heap_matches(id, heap))
    if heap == "extern" or heap == "any":
        return kind is int or isinstance(value, HostRef)
    return kind in _ABSTRACT_TYPES and types.heap_matches(_ABSTRACT_TYPES[kind], heap)
