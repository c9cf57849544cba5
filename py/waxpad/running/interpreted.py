"""An instance on the interpreter that runs a slice of time at once, so that it can be stopped."""

from collections.abc import Mapping, Sequence
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Literal, TypedDict

from waxpad.machine import CallError, Run, Trap
from waxpad.machine.engine import Machine
from waxpad.machine.hosts import Host
from waxpad.machine.hosts.canvas import Controls
from waxpad.machine.hosts.console import Sink
from waxpad.machine.hosts.wasi import Invocation
from waxpad.machine.hosts.wasi.memory_files import MemoryDirectory
from waxpad.machine.values import parse_value
from waxpad.running.inspector import Inspector, Value, preview
from waxpad.running.instances import instantiate_members
from waxpad.running.linkage import Member
from waxpad.running.stand_ins import Show, stand_ins
from waxpad.running.time_log import TimeLog
from waxpad.wasm.types import ValType

if TYPE_CHECKING:
    from waxpad.running.profile.stepped import StepCounter

SLICE_SECONDS = 0.025
_FUEL = 500  # steps between looks at the clock
_SEARCHED_BYTES = 1 << 24  # how far into a memory to look for its first contents


class EarlierResult(TypedDict):
    result: int  # counts the instance's results from 0


class MemoryWrite(TypedDict):
    """Into the first memory."""

    address: int
    bytes: list[int]


class Returned(TypedDict):
    kind: Literal["returned"]
    values: list[Value]
    ms: float
    perSecond: int  # how often the program wants a frame


class MemoryBytes(TypedDict):
    start: int
    bytes: list[int]
    size: int  # of the whole memory


class Interpreted:
    def __init__(
        self,
        members: list[Member],
        given: Mapping[str, str],
        invocation: Invocation | None = None,
        sink: Sink | None = None,
        show: Show = preview,
    ) -> None:
        """With no `sink`, it prints to `printed`. Raises LinkError or Trap."""
        self.members = members
        self.printed: list[str] = []
        self.host = host = Host(sink or self.printed.append, invocation)
        self.times = TimeLog(host)
        resolvers = [*host.resolvers, stand_ins(members, given, host.console.write, show)]
        self.instance = instantiate_members(members, resolvers)
        self.inspector = Inspector(members[-1].program.spell_type)
        self.results: list[object] = []
        self.counted: Run | None = None  # the last call, if it is for a profile
        self._run: Run | None = None
        self._seconds = 0.0

    def begin_call(
        self,
        name: str | None,
        args: Sequence[str | EarlierResult],
        writes: Sequence[MemoryWrite] = (),
        counter: "StepCounter | None" = None,
    ) -> Run:
        """Raises CallError, or the Trap that ended the instance's set-up."""
        values = [] if name is None else self.instance.converted(name, args, self._value)
        memories = self.instance.state.memories
        for write in writes:
            address, data = write["address"], bytes(write["bytes"])
            if not memories or address + len(data) > len(memories[0].values):
                raise CallError(f"the module has no memory at {address + len(data) - 1}")
            self.instance.after_set_up(partial(memories[0].write, address, data))
        self._run, self._seconds = self.instance.begin(name, *values), 0.0
        if counter:
            self._run = counter.counting(self._run, [member.program for member in self.members])
        self.counted = self._run if counter else None
        return self._run

    def begin_frame(self, controls: Controls) -> Run:
        """Of the animation that the program asked for."""
        canvas = self.host.canvas
        if canvas.frame is None:
            raise CallError("the program has asked for no animation")
        canvas.controls = controls
        self._run = Run(Machine(self.instance.store, [(canvas.frame, ())]), ())
        return self._run

    def advance(self) -> Returned | Trap | None:
        """Runs for one slice. Gives how the call ended, if it did."""
        run, began = self._run, perf_counter()
        assert run
        try:
            while not run.advance(_FUEL):
                if perf_counter() >= began + SLICE_SECONDS:
                    return None
        except Trap as trap:
            self._end()
            return trap
        finally:
            self._seconds += perf_counter() - began
        self._end()
        self.results += run.results
        values = list(map(self.inspector.describe, run.results, run.types))
        ms, per_second = self._seconds * 1000, self.host.canvas.per_second
        return {"kind": "returned", "values": values, "ms": ms, "perSecond": per_second}

    def payload(self, uncaught: Trap) -> list[Value]:
        """Empty for a tag that only another module knows, since its types are that module's."""
        thrown = uncaught.thrown
        if thrown is None or thrown.type not in (tags := self.instance.state.tags):
            return []
        state = self.instance.state
        types = state.types[state.module.tag_types()[tags.index(thrown.type)]].composite.params
        return list(map(self.inspector.describe, uncaught.payload, types))

    def written(self) -> list[tuple[str, bytes]] | None:
        """The files that the program made or changed, if it has a folder."""
        for _, folder in self.host.process.invocation.directories:
            if isinstance(folder, MemoryDirectory):
                return folder.written()
        return None

    def read(self, memory: int, start: int | None, size: int) -> MemoryBytes:
        """With no start, from the row of 16 that has the first byte that is not zero."""
        held = self.instance.state.memories[memory].values
        if start is None:
            head = held[:_SEARCHED_BYTES]
            start = (len(head) - len(head.lstrip(b"\0"))) % max(len(head), 1) // 16 * 16
        return {"start": start, "bytes": list(held[start : start + size]), "size": len(held)}

    def _value(self, arg: str | EarlierResult, type: ValType) -> object:
        if isinstance(arg, str):
            return parse_value(arg, type)
        if arg["result"] >= len(self.results):
            raise CallError("is the result of a call that did not return here")
        return self.results[arg["result"]]

    def _end(self) -> None:
        self._run = None
        self.host.console.write("")  # flushes a character that is cut short
