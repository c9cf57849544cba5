"""One moment of a run, as plain data of bounded size."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from waxpad.machine.code import Frame, PreparedFunction
from waxpad.machine.engine import Machine
from waxpad.machine.errors import Exit
from waxpad.machine.objects import (
    Continuation,
    FrozenFrame,
    Func,
    HeapObject,
    Mutable,
    Table,
    Thrown,
)
from waxpad.machine.store import ModuleInstance, contents
from waxpad.machine.travel.event import Event
from waxpad.machine.travel.lanes import lanes_text
from waxpad.machine.travel.narration import local_name, narrate
from waxpad.machine.values import brief, field_types, show_value, type_text
from waxpad.wasm.describe import show_wax_type
from waxpad.wasm.module import Space
from waxpad.wasm.types import Ref, StorageType, ValType
from waxpad.wasm.validate import ModuleFacts, Trace, trace_function

MAX_FRAMES = 100
MAX_SUSPENDED_FRAMES = 10
MAX_CONTINUATIONS = 20
MAX_SEARCHED = 5_000  # values looked at, in search of continuations that the heap's picture lacks
MAX_SLOTS = 200  # of one stack, one frame's locals, or the globals
MAX_NODES = 60
MAX_FIELDS = 32  # of one object or table

Dialect = Literal["wax", "wat"]  # how types are spelled
Status = Literal["paused", "returned", "exited", "trapped"]
NodeKind = Literal["struct", "array", "exception", "continuation"]


class ValueView(TypedDict):
    name: str  # empty on the operand stack
    type: str
    text: str
    ref: int | None  # the id of the heap object that it points to
    changed: bool  # the last step wrote or pushed it


class FrameView(TypedDict):
    module: int  # the number of its instance
    function: int
    name: str
    activation: int  # tells it from every other call, at any step
    ordinal: int  # of the instruction that is next, waits or trapped
    instruction: str
    params: int  # how many of the locals are parameters
    locals: list[ValueView]
    stack: list[ValueView]  # top last
    calledBy: NotRequired[str]  # the host's function, if that called it back
    fiber: int  # the number of the fiber that it belongs to, or 0 for the first stack


class HeapNode(TypedDict):
    id: int
    kind: NodeKind
    type: str
    length: int  # `fields` may have fewer
    fields: list[ValueView]
    new: bool


class Heap(TypedDict):
    nodes: list[HeapNode]  # by id
    truncated: bool  # some `ref` names an object that is not among the nodes


class ContinuationView(TypedDict):
    id: int
    fiber: int
    state: str  # "fresh" or "suspended"
    name: str  # of its outermost function
    frames: list[FrameView]  # innermost first


class MemoryView(TypedDict):
    name: str
    size: int
    changed: list[int] | None  # the address and count of the bytes that the last step wrote


class TableView(TypedDict):
    name: str
    size: int
    entries: list[ValueView]


class LastStep(TypedDict):
    module: int
    function: int
    ordinal: int
    instruction: str
    sentence: str
    popped: list[ValueView]
    pushed: list[ValueView]


class Moment(TypedDict):
    step: int
    status: Status
    trap: str | None
    results: list[str]
    last: LastStep | None
    depth: int
    frames: list[FrameView]  # innermost first
    globals: list[ValueView]
    memories: list[MemoryView]
    tables: list[TableView]
    continuations: list[ContinuationView]  # by fiber
    heap: Heap


def positions_in(moment: Moment) -> set[tuple[int, int, int]]:
    """The module, function and ordinal of each instruction that it names."""
    suspended = [frame for each in moment["continuations"] for frame in each["frames"]]
    named: list[FrameView | LastStep | None] = [*moment["frames"], *suspended, moment["last"]]
    return {(each["module"], each["function"], each["ordinal"]) for each in named if each}


def status_of(machine: Machine) -> Status:
    if machine.trap:
        return "exited" if isinstance(machine.trap, Exit) else "trapped"
    return "returned" if machine.finished else "paused"


def _fibers_of(frames: Sequence[Frame | FrozenFrame], outermost: int) -> list[int]:
    """The fiber of each frame, outermost first. Another begins above each `resume` that waits."""
    fibers = [outermost]
    for frame in frames[:-1]:
        slot = frame.code.fiber_slots.get(frame.pc)
        fibers.append(fibers[-1] if slot is None else frame.locals[slot])
    return fibers


class _Declared(NamedTuple):
    name: str
    instance: ModuleInstance
    number: int


class Inspector:
    """Keeps what does not change from one moment to the next."""

    def __init__(
        self, instances: Mapping[ModuleInstance, str], result_types: tuple[ValType, ...]
    ) -> None:
        self.instances = list(instances)
        self.result_types = result_types
        self.facts = {each: ModuleFacts(each.module) for each in instances}
        self.globals = self._places(instances, "global")
        self.tables = self._places(instances, "table")
        self.memories = self._places(instances, "memory")
        self._traces: dict[PreparedFunction, Trace] = {}

    @staticmethod
    def _places(instances: Mapping[ModuleInstance, str], space: Space) -> dict[Any, _Declared]:
        """What several instances share is listed once, as the first of them names it."""
        found: dict[Any, _Declared] = {}
        for instance, module_name in instances.items():
            prefix = f"{module_name}." * (len(instances) > 1)
            for index, place in enumerate(instance.spaces[space]):
                name = prefix + instance.name(space, index)
                found.setdefault(place, _Declared(name, instance, index))
        return found

    def stack_types(self, code: PreparedFunction, pc: int) -> Sequence[Any]:
        """Before an instruction, however it is reached. A frame that waits has the first few."""
        if pc == len(code.steps) - 1:
            return code.func.signature.results
        if code not in self._traces:
            instance = code.func.instance
            defined = code.func.index - len(instance.funcs) + len(instance.module.functions)
            self._traces[code] = trace_function(self.facts[instance], defined)
        return self._traces[code].stack(pc - 1) if pc else []

    def moment(
        self, machine: Machine, event: Event | None, first_frame: int, dialect: Dialect
    ) -> Moment:
        return _Picture(self, machine, event, dialect).moment(max(first_frame, 0))


class _Picture:
    def __init__(
        self, inspector: Inspector, machine: Machine, event: Event | None, dialect: Dialect
    ) -> None:
        self.inspector = inspector
        self.machine = machine
        self.event = event
        self.dialect = dialect
        self.found: list[HeapObject] = []  # nearest to the innermost frame first
        self.found_ids: set[int] = set()
        self.continuations: dict[int, ContinuationView] = {}

    def moment(self, first_frame: int) -> Moment:
        machine, types = self.machine, self.inspector.result_types
        returned = machine.finished and not machine.trap
        results = list(zip(machine.results, types, strict=True)) if returned else []
        for value, _ in results:
            self.note(value)
        return {
            "step": machine.steps,
            "status": status_of(machine),
            "trap": machine.trap.reason if machine.trap else None,
            "results": [show_value(value, type) for value, type in results],
            "depth": machine.depth,
            "frames": self.call_stack(first_frame),
            "last": self.last_step(self.event) if self.event else None,
            "globals": self.globals(),
            "memories": [
                {
                    "name": declared.name,
                    "size": len(memory.values),
                    "changed": [span.start, len(span)] if (span := self.written(memory)) else None,
                }
                for memory, declared in self.inspector.memories.items()
            ],
            "tables": [self.table(*each) for each in self.inspector.tables.items()],
            "heap": self.heap(),  # after all that can point into it
            "continuations": self.waiting_fibers(),
        }

    def call_stack(self, first: int) -> list[FrameView]:
        stack: list[tuple[Frame | FrozenFrame, Func | None]] = []
        callers = self.machine.callers
        stretches: list[Sequence[Frame | FrozenFrame]] = [each.frames for each in callers]
        stretches.append(self.machine.frames)
        for host, frames in zip([None, *[each.func for each in callers]], stretches, strict=True):
            stack += [(frame, None if at else host) for at, frame in enumerate(frames)]
        fibers = _fibers_of([frame for frame, _ in stack], 0)
        views = []
        for at in range(len(stack))[::-1][first : first + MAX_FRAMES]:
            frame, host = stack[at]
            views.append(self.frame(frame, fibers[at]))
            if host:
                views[-1]["calledBy"] = host.name
        return views

    def waiting_fibers(self) -> list[ContinuationView]:
        """A scheduler's queue may be further away than the heap's picture reaches."""
        if self.machine.store.fiber_count:
            pending, seen, budget = deque(self.found), set(self.found_ids), MAX_SEARCHED
            while pending and budget > 0 and len(self.continuations) < MAX_CONTINUATIONS:
                held = pending.popleft()
                if isinstance(held, Continuation) and held.id not in self.continuations:
                    self.continuation(held)
                values = contents(held)[:MAX_SLOTS]
                budget -= len(values)
                for value in values:
                    if isinstance(value, HeapObject) and value.id not in seen:
                        seen.add(value.id)
                        pending.append(value)
        return sorted(self.continuations.values(), key=lambda view: view["fiber"])

    def written(self, place: Mutable) -> range:
        if self.event and self.event.write:
            target, start, size = self.event.write
            if target is place or 0 < target.id == place.id:
                return range(start, start + size)
        return range(0)

    def spelled(self, instance: ModuleInstance, type: StorageType) -> str:
        if self.dialect == "wat" or not isinstance(type, Ref):
            return type_text(type, instance)
        return show_wax_type(type, partial(instance.name, "type"))

    def note(self, value: Any) -> int | None:
        """If it is an object, has the heap's picture show it, and gives its id."""
        ref = value.id if isinstance(value, HeapObject) else None
        if ref is not None and ref not in self.found_ids:
            self.found_ids.add(ref)
            self.found.append(value)
        return ref

    def slot(
        self, at: ModuleInstance, name: str, value: Any, type: StorageType, changed: bool = False
    ) -> ValueView:
        """`type` is as the instance `at` numbers it."""
        ref, text = self.note(value), brief(value, type)
        return ValueView(
            name=name, type=self.spelled(at, type), text=text, ref=ref, changed=changed
        )

    def operands(self, frame: Frame | FrozenFrame, count: int, pushed: int = 0) -> list[ValueView]:
        types, height = self.inspector.stack_types(frame.code, frame.pc), len(frame.stack)
        at = frame.code.func.instance
        return [
            self.slot(at, "", frame.stack[index], types[index], index >= height - pushed)
            for index in range(max(height - count, 0), height)
        ]

    def frame(self, frame: Frame | FrozenFrame, fiber: int) -> FrameView:
        code, event, pushed, assigned = frame.code, self.event, 0, None
        if event and self.machine.frames and frame is self.machine.frames[-1]:
            instr, pushed = event.before.code.definition.body[event.before.pc], event.pushed
            assigned = instr.args[0] if instr.op.name in ("local.set", "local.tee") else None
        types = [*code.func.signature.params, *code.definition.locals[:MAX_SLOTS]]
        at = code.func.instance
        return {
            "module": self.inspector.instances.index(at),
            "function": code.func.index,
            "name": code.func.name,
            "activation": frame.activation,
            "fiber": fiber,
            "ordinal": frame.pc,
            "instruction": code.definition.body[frame.pc].op.name,
            "params": code.func.param_count,
            "locals": [
                self.slot(at, local_name(code.func, index), value, types[index], index == assigned)
                for index, value in enumerate(frame.locals[: min(len(types), MAX_SLOTS)])
            ],
            "stack": self.operands(frame, MAX_SLOTS, pushed),
        }

    def last_step(self, event: Event) -> LastStep:
        before, frames = event.before, self.machine.frames
        popped = self.operands(before, event.popped)
        pushed = self.operands(frames[-1], event.pushed, event.pushed) if frames else []
        op = before.code.definition.body[before.pc].op
        for slots, stack in ((popped, before.stack), (pushed, frames[-1].stack if frames else ())):
            for slot, value in zip(reversed(slots), reversed(stack), strict=False):
                if slot["type"] == "v128":
                    slot["text"] = lanes_text(value, op, slots is pushed) or slot["text"]
        texts = [[slot["text"] for slot in slots] for slots in (popped, pushed)]
        at = before.code.func.instance
        return {
            "module": self.inspector.instances.index(at),
            "function": before.code.func.index,
            "ordinal": before.pc,
            "instruction": op.name,
            "sentence": narrate(event, self.machine, texts[0], texts[1], partial(self.spelled, at)),
            "popped": popped[-MAX_SLOTS:],
            "pushed": pushed[-MAX_SLOTS:],
        }

    def globals(self) -> list[ValueView]:
        views = []
        for place, (name, at, index) in islice(self.inspector.globals.items(), MAX_SLOTS):
            type = self.inspector.facts[at].globals[index].type
            views.append(self.slot(at, name, place.values[0], type, bool(self.written(place))))
        return views

    def table(self, table: Table, declared: _Declared) -> TableView:
        name, at, index = declared
        type, written = self.inspector.facts[at].tables[index].element, self.written(table)
        return {
            "name": name,
            "size": len(table.values),
            "entries": [
                self.slot(at, str(i), value, type, i in written)
                for i, value in enumerate(table.values[:MAX_FIELDS])
            ],
        }

    def heap(self) -> Heap:
        nodes: list[HeapNode] = []
        while len(nodes) < min(len(self.found), MAX_NODES):
            nodes.append(self.node(self.found[len(nodes)]))
        nodes.sort(key=lambda node: node["id"])
        return {"nodes": nodes, "truncated": len(self.found) > len(nodes)}

    def node(self, held: HeapObject) -> HeapNode:
        new = self.event is not None and held.id > self.event.object_count
        if isinstance(held, Continuation):
            fields = self.continuation(held)
            kind: NodeKind = "continuation"
            name, length = "continuation", len(fields)
        else:
            written = self.written(held)
            at = (held.type.type if isinstance(held, Thrown) else held.type).instance
            fields = [
                self.slot(at, name, held.values[index], type, index in written)
                for index, (name, type) in enumerate(field_types(held, MAX_FIELDS))
            ]
            kind = getattr(held.type, "kind", "exception")
            name, length = held.type.name, len(held.values)
        fields = fields[:MAX_FIELDS]
        return HeapNode(id=held.id, kind=kind, type=name, length=length, fields=fields, new=new)

    def continuation(self, held: Continuation) -> list[ValueView]:
        """As fields: its state, its bound arguments, its innermost locals and its references."""
        body, bound = held.values
        if body is None:
            return [ValueView(name="used up", type="", text="", ref=None, changed=False)]
        if isinstance(body, Func):
            state, name, frames, types = "fresh", body.name, [], list(body.signature.params)
        else:
            state, name, top = "suspended", body[0].code.func.name, body[-1]
            owned = [*zip(body, _fibers_of(body, held.fiber), strict=True)]
            frames = [self.frame(*each) for each in owned[:~MAX_SUSPENDED_FRAMES:-1]]
            types = list(self.inspector.stack_types(top.code, top.pc + 1)[len(top.stack) :])
        self.continuations[held.id] = ContinuationView(
            id=held.id, fiber=held.fiber, state=state, name=name, frames=frames
        )
        at = (body if isinstance(body, Func) else body[-1].code.func).instance
        fields = [self.slot(at, f"argument {i}", value, types[i]) for i, value in enumerate(bound)]
        for frame in frames:
            for slot in frame["locals"] + frame["stack"]:
                if slot["ref"] is not None or (slot["name"] and frame is frames[0]):
                    owner = f"{frame['name']}." * (len(frames) > 1)
                    fields.append({**slot, "name": owner + (slot["name"] or "stack")})
        return [ValueView(name=state, type="function", text=name, ref=None, changed=False), *fields]
