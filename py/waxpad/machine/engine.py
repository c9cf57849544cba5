"""The machine: a stack of frames, and the loop that takes steps."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from waxpad.machine import limits
from waxpad.machine.code import Frame, Guard, Label, thawed
from waxpad.machine.errors import Position, Trap
from waxpad.machine.objects import FrozenFrame, Func, Thrown, Values
from waxpad.machine.prepare import prepare
from waxpad.machine.store import Store
from waxpad.machine.values import show_value, to_python

Call = tuple[Func, tuple[Any, ...]]


class Registers(NamedTuple):
    """All of a machine's state but the contents of what is `Mutable`."""

    steps: int
    frames: tuple[FrozenFrame, ...]
    pending: tuple[Call, ...]
    results: tuple[Any, ...]
    trap: Trap | None
    object_count: int
    cells_until_scan: int
    activation_count: int
    fiber_count: int


class Caller(NamedTuple):
    """A host function that has called back, and the frames that wait for it."""

    func: Func
    frames: tuple[FrozenFrame, ...]
    callee: Func


class Machine:
    """Makes some calls, one after the other. The last one's results are the machine's."""

    def __init__(self, store: Store, calls: Sequence[Call]) -> None:
        self.store = store
        self.frames: list[Frame] = []  # of running continuations too, each above its `resume`
        self.pending = tuple(calls)
        self.steps = 0
        self.results: tuple[Any, ...] = ()
        self.trap: Trap | None = None
        self.handed_over = 0  # how many values last went from one frame to another's stack
        self.switched_at = -1  # a step that went to another fiber: the latest, unless it went back
        self.call_host: Callable[[Func, Values], Values] | None = None  # intercepts host calls
        self.remark: str | None = None  # what the last step did, if its instruction does not say

    @property
    def finished(self) -> bool:
        return self.trap is not None or not (self.frames or self.pending)

    @property
    def callers(self) -> tuple[Caller, ...]:
        """Beneath `frames`, outermost first. Only a host that is replayed can call back."""
        return ()

    @property
    def depth(self) -> int:
        return len(self.frames)

    def run(self, fuel: int, stop: Callable[["Machine"], bool] | None = None) -> bool:
        """Takes up to `fuel` steps. True if it paused because `stop` held after one of them.

        A step that traps counts, and leaves its frames as they were.
        """
        if self.finished:
            return False
        if self.store.before_write and self.call_host is None:
            raise RuntimeError("an instance that is being stepped cannot be called as well")
        stores = tuple(self.store.linked)
        for store in stores:
            store.running.append(self)
        try:
            if not self.frames:
                self._start_next_call()
            return self._take_steps(self.steps + fuel, stop)
        except Trap as trap:
            self._halt(trap)
        except MemoryError:
            self._halt(Trap("out of memory"))
        except RecursionError:
            self._halt(Trap("call stack exhausted: too many calls through the host"))
        except BaseException:
            self._halt(Trap("the run was interrupted"))  # a step that is half done cannot go on
            raise
        finally:
            for store in stores:
                store.running.pop()
        return False

    def _take_steps(self, limit: int, stop: Callable[["Machine"], bool] | None) -> bool:
        frames = self.frames
        counter = iter(range(self.steps + 1, limit + 1))
        while frames and self.steps < limit:
            frame = frames[-1]
            steps, stack, local, pc = frame.code.steps, frame.stack, frame.locals, frame.pc
            count = self.steps
            try:
                for count in counter:  # noqa: B007 - it is read after the loop
                    pc = steps[pc](stack, local)
                    if pc < 0 or stop:
                        break
            finally:
                self.steps = count
                frame.pc = ~pc if pc < 0 else pc
            if pc < 0:
                frame.code.transfers[~pc](self, frame)
                if not frames:
                    self._start_next_call()
            if stop and frames and stop(self):
                return True
        return False

    def _start_next_call(self) -> None:
        while self.pending and not self.frames:
            (func, args), self.pending = self.pending[0], self.pending[1:]
            self.enter(func, list(args))

    def _halt(self, trap: Trap) -> None:
        trap.frames += [Position(f.code.func.index, f.pc) for f in reversed(self.frames)]
        trap.modules += [f.code.func.instance.module for f in reversed(self.frames)]
        self.trap = trap.with_traceback(None)

    def enter(self, func: Func, args: Values) -> None:
        if func.host:
            self.deliver(self.call_host(func, args) if self.call_host else func.host(args))
            return
        code = func.code or prepare(func)
        if len(self.frames) >= code.max_depth:
            raise Trap(f"call stack exhausted: calls nest at most {code.max_depth:,} deep")
        activation = self.store.activation_count = self.store.activation_count + 1
        self.frames.append(Frame(code, 0, [], args + code.zeros, activation))

    def deliver(self, results: Values) -> None:
        """Completes the instruction on which the top frame waits."""
        if self.frames:
            frame = self.frames[-1]
            frame.stack += results
            frame.pc += 1
            self.handed_over = len(results)
        else:
            self.results = tuple(results)

    def land(self, label: Label, values: Values) -> None:
        """Sends the top frame to a handler."""
        frame = self.frames[-1]
        frame.stack[label.height :] = values
        frame.pc = label.target
        self.handed_over = len(values)

    def reinstate(self, frames: tuple[FrozenFrame, ...]) -> None:
        if len(self.frames) + len(frames) > limits.MAX_CALL_DEPTH:
            raise Trap(f"call stack exhausted: calls nest at most {limits.MAX_CALL_DEPTH:,} deep")
        self.frames += map(thawed, frames)

    def throw(self, exception: Thrown) -> None:
        for depth in range(len(self.frames) - 1, -1, -1):
            frame = self.frames[depth]
            if caught := _catching(frame, exception):
                guard, label, values = caught
                del self.frames[depth + 1 :]
                if (slot := frame.code.caught_slots.get(guard.level)) is not None:
                    frame.locals[slot] = exception
                self.land(label, values)
                return
        tag = exception.type
        payload = list(zip(exception.values, tag.type.composite.params, strict=True))
        shown = ", ".join([show_value(value, type) for value, type in payload])
        trap = Trap(f"uncaught exception {tag.name}({shown})")
        trap.tag, trap.payload = tag.name, [to_python(value, type) for value, type in payload]
        trap.thrown = exception
        raise trap

    def roots(self) -> list[Values]:
        return [values for frame in self.frames for values in (frame.stack, frame.locals)]

    def save(self) -> Registers:
        frames = tuple([frame.frozen() for frame in self.frames])
        store = self.store
        counts = store.object_count, store.cells_until_scan, store.activation_count
        return Registers(
            self.steps, frames, self.pending, self.results, self.trap, *counts, store.fiber_count
        )

    def restore(self, saved: Registers) -> None:
        self.steps, frames, self.pending, self.results, self.trap = saved[:5]
        store = self.store
        store.object_count, store.cells_until_scan, store.activation_count, store.fiber_count = (
            saved[5:]
        )
        self.frames[:] = map(thawed, frames)


def _catching(frame: Frame, exception: Thrown) -> tuple[Guard, Label, Values] | None:
    guard = frame.code.guards[frame.pc]
    while guard:
        for tag, with_ref, label in guard.clauses:
            if tag is None or tag is exception.type:
                payload = exception.values if tag else []
                return guard, label, [*payload, exception] if with_ref else payload
        guard = guard.outer
    return None
