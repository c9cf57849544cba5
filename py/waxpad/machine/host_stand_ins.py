"""Stand-ins for the imports that nothing provides, so that any module can be tried."""

from collections.abc import Callable
from functools import partial
from typing import Any

from waxpad.machine import limits
from waxpad.machine.errors import LinkError, Trap
from waxpad.machine.host import Provided, Sink, host_function
from waxpad.machine.objects import Global, Memory, Table, Tag, Values, default_value, page_size
from waxpad.machine.store import ModuleInstance
from waxpad.machine.values import show_value
from waxpad.wasm.module import Import, Module
from waxpad.wasm.provided import has_placeholder, provider_of, stand_in_fault
from waxpad.wasm.types import FuncUse, GlobalType, MemoryType, Ref, StorageType, TagType, ValType

Show = Callable[[Any, StorageType], str]


def stand_ins(module: Module, sink: Sink, show: Show = show_value) -> dict[str, dict[str, Any]]:
    """Imports for all that the host and WASI leave out. Functions log their calls to `sink`."""
    types, provided = module.defined_types(), Provided(partial(_bind, sink, show))
    imports: dict[str, dict[str, Any]] = {}
    for entry in module.imports:
        if provider_of(entry, types) == "stand-in":
            imports.setdefault(entry.module, {})[entry.name] = provided
    return imports


def _placeholder(type: ValType) -> Any:
    return 0 if isinstance(type, Ref) and not type.nullable else default_value(type)


def _bind(sink: Sink, show: Show, entry: Import, instance: ModuleInstance) -> Any:
    if fault := stand_in_fault(entry):
        raise LinkError(fault)
    type = entry.type
    if isinstance(type, FuncUse):
        signature = instance.types[type.type].composite
        return host_function(entry, instance, partial(_log, sink, show, entry, signature))
    if isinstance(type, TagType):
        return Tag(instance.types[type.type], instance.name("tag", len(instance.tags)))
    if isinstance(type, GlobalType):
        return Global(instance.canonical(type), _placeholder(type.type))
    if isinstance(type, MemoryType):
        taken = sum(len(memory.values) for memory in instance.memories)
        if taken + type.limits.minimum * page_size(type.limits) > limits.MAX_MEMORY_BYTES:
            raise Trap(
                f"out of memory: memories are limited to {limits.MAX_MEMORY_BYTES >> 20} MiB"
            )
        return Memory(type.limits)
    taken = sum(len(table.values) for table in instance.tables)
    if taken + type.limits.minimum > limits.MAX_TABLE_ENTRIES:
        raise Trap(f"out of memory: tables are limited to {limits.MAX_TABLE_ENTRIES:,} entries")
    return Table(*instance.canonical(type), _placeholder(type.element))


def _log(sink: Sink, show: Show, entry: Import, signature: Any, args: Values) -> Values:
    name = f"{entry.module}.{entry.name}"
    sink(f"[stand-in] {name}({', '.join(map(show, args, signature.params))})\n")
    if not all(map(has_placeholder, signature.results)):
        raise Trap(f"the stand-in for {name} has no value to return")
    return list(map(_placeholder, signature.results))
