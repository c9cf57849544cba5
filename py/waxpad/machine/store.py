"""The instances that can share values, and the heap that they allocate from."""

from _thread import allocate_lock
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakValueDictionary

from waxpad.machine import limits
from waxpad.machine.errors import Trap
from waxpad.machine.objects import (
    Continuation,
    DefinedType,
    Func,
    Global,
    HeapObject,
    Memory,
    Mutable,
    Segment,
    Table,
    Tag,
    Values,
)
from waxpad.wasm.arity import Arities
from waxpad.wasm.indices import remap_type
from waxpad.wasm.module import Module, Space
from waxpad.wasm.subtyping import KINDS, TypeStore

if TYPE_CHECKING:
    from waxpad.machine.engine import Machine

T = TypeVar("T")


_type_stores: "WeakValueDictionary[None, TypeStore]" = WeakValueDictionary()
_adding_types = allocate_lock()


class Store:
    def __init__(self) -> None:
        # All live stores share their types, so that any instance can import from any other.
        with _adding_types:
            self.types = _type_stores.setdefault(None, TypeStore())
        self.linked = {self}  # those whose code can run in a call that begins here
        self.instances: list[ModuleInstance] = []
        self.running: list[Machine] = []
        self.constant_stack: Values = []  # of the constant expression being evaluated
        self.object_count = 0
        self.activation_count = 0
        self.fiber_count = 0
        self.heap_scans = 0
        self.was_short_of_room = False  # A `grow` failed that a browser would allow.
        self.cells_until_scan = limits.MAX_HEAP_CELLS
        # Told of each range that an instruction is about to write. See `report_writes`.
        self.before_write: Callable[[Mutable, int, int], None] | None = None

    def allocate(self, cells: int) -> int:
        """Makes room for a new object, and gives its id."""
        self.cells_until_scan -= cells + limits.OBJECT_CELLS
        if self.cells_until_scan < 0:
            self._scan_heap(cells)
        self.object_count += 1
        return self.object_count

    def _scan_heap(self, wanted: int) -> None:
        # Count what is reachable, not what Python still holds, so that a replay traps identically.
        self.heap_scans += 1
        room = limits.MAX_HEAP_CELLS - wanted - sum(map(cells_of, reachable(self.roots())))
        if room < 0:
            raise Trap(f"out of memory: the heap is limited to {limits.MAX_HEAP_CELLS:,} cells")
        self.cells_until_scan = max(room, limits.MAX_HEAP_CELLS // 4)

    def roots(self) -> Iterator[Values]:
        yield self.constant_stack
        for machine in self.running:
            yield from machine.roots()
        for instance in self.instances:
            yield from (place.values for place in (*instance.globals, *instance.tables))
            yield from (segment.values[0] for segment in instance.elems)


def contents(held: HeapObject) -> Values:
    """The values that an object keeps alive."""
    values: Values = held.values
    if type(held) is not Continuation:
        return values
    body, bound = values
    frames = body if type(body) is tuple else ()
    return [*bound, *[value for frame in frames for value in frame.locals + frame.stack]]


def cells_of(held: HeapObject) -> int:
    body = held.values[0] if type(held) is Continuation else None
    return len(contents(held)) + limits.OBJECT_CELLS * (1 + len(body) if type(body) is tuple else 1)


def reachable(roots: Iterable[Values]) -> Iterator[HeapObject]:
    seen: set[HeapObject] = set()
    pending = list(roots)
    while pending:
        for value in pending.pop():
            if isinstance(value, HeapObject) and value not in seen:
                seen.add(value)
                pending.append(contents(value))
                yield value


class ModuleInstance:
    """A module's index spaces, filled with what they name at run time."""

    def __init__(self, module: Module, store: Store) -> None:
        self.module = module
        self.store = store
        self.arities = Arities(module)
        self.type_ids: list[int] = []
        with _adding_types:
            for group in module.types:
                store.types.add_group(group, self.type_ids)
        self.types = [
            DefinedType(self, index, subtype.composite, KINDS[type(subtype.composite)])
            for index, subtype in enumerate(module.defined_types())
        ]
        self.funcs: list[Func] = []
        self.tables: list[Table] = []
        self.memories: list[Memory] = []
        self.globals: list[Global] = []
        self.tags: list[Tag] = []
        self.elems: list[Segment] = []
        self.datas = [Segment(data.init) for data in module.datas]
        self.spaces: dict[str, list[Any]] = {
            "func": self.funcs,
            "table": self.tables,
            "memory": self.memories,
            "global": self.globals,
            "tag": self.tags,
        }
        self._outer_names: dict[tuple[str, int], str] = {
            (export.kind, export.target): export.name for export in reversed(module.exports)
        }
        for entry, index in module.indexed_imports():
            self._outer_names[entry.kind, index] = entry.name

    def canonical(self, type: T) -> T:
        return remap_type(type, lambda _, index: self.type_ids[index])

    def name(self, space: Space, index: int) -> str:
        """From the name section, else the import or export, else such as `func3`."""
        return (
            self.module.names.of[space].get(index)
            or self._outer_names.get((space, index))
            or f"{space}{index}"
        )
