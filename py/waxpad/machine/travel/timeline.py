"""A run that can be moved through in both directions."""

from collections.abc import Callable, Collection, Generator, Iterator, Mapping
from functools import cache
from typing import Literal

from waxpad.machine.code import PreparedFunction
from waxpad.machine.engine import Machine
from waxpad.machine.instance import Run
from waxpad.machine.objects import Func, Memory, Mutable
from waxpad.machine.prepare import report_writes
from waxpad.machine.store import ModuleInstance
from waxpad.machine.travel.event import Event, watch_step
from waxpad.machine.travel.history import History
from waxpad.machine.travel.host_log import HostLog
from waxpad.machine.travel.moment import Dialect, Inspector, Moment, status_of
from waxpad.machine.travel.watches import Lifetime, Watch

Unit = Literal["instruction", "statement"]
Mode = Literal["into", "over", "out"]
Direction = Literal["last", "earlier", "next"]  # "last" may be the step just taken
Breakpoints = Collection[tuple[Func, int]]  # each with an ordinal
Statements = Callable[[PreparedFunction], Collection[int] | None]
"""The ordinals at which a function's statements begin. None makes each instruction one."""
_Condition = Callable[[Machine], bool]
_Move = Generator[int, None, None]  # yields the fuel that it has just used
_NEVER = 1 << 62


class Timeline:
    """One call, which has taken no step yet. What ran in its store before cannot be undone.

    A move works for about `fuel` steps and says whether it has arrived. If it has not, `proceed`
    goes on with it; another move, or `inspect`, ends it where it is.
    """

    def __init__(
        self,
        run: Run,
        log: HostLog,
        instances: Mapping[ModuleInstance, str],
        fuel: int = 500_000,
    ) -> None:
        """The host must print to `log`, so that going back can take output away.

        `instances` are those whose code can run, each with the name of its module.
        """
        self.fuel = fuel
        self.statements_of: Statements = lambda code: code.definition.statements or None
        self._log = log
        self.machine = machine = log.machine = run.machine
        self.inspector = Inspector(instances, run.types)
        store = machine.store
        self._has_begun = False
        self._watch: Watch | None = None
        store.before_write = self._before_write
        for func in {func for each in store.instances for func in each.funcs}:
            if func.code:
                report_writes(func.code)
        machine.call_host = log.call
        machine.run(0)
        growable = [place for each in store.instances for place in (*each.memories, *each.tables)]
        self.history = History(machine, [*dict.fromkeys(growable)])
        self._has_begun = True
        for memory in self.inspector.memories:
            memory.before_write = self._host_writes
        self.furthest = 0  # the latest step reached so far
        self.end: int | None = 0 if machine.finished else None  # the last step, once it is known
        self.ends_in_trap = status_of(machine) == "trapped"
        self.allocates = store.object_count > 0  # whether any step so far has objects
        self.makes_fibers = store.fiber_count > 0
        self.found_write = False  # whether the last `to_write` came to one
        self._event: Event | None = None  # the step just taken, if it was watched
        self._move: _Move | None = None

    @property
    def steps(self) -> int:
        return self.machine.steps

    def step(
        self, unit: Unit = "instruction", mode: Mode = "into", breakpoints: Breakpoints = ()
    ) -> bool:
        if (unit, mode) == ("instruction", "into"):
            return self.seek(self.steps + 1)
        return self._begin(self._forwards(self._condition(unit, mode, breakpoints)))

    def back(
        self, unit: Unit = "instruction", mode: Mode = "into", breakpoints: Breakpoints = ()
    ) -> bool:
        if (unit, mode) == ("instruction", "into"):
            return self.seek(self.steps - 1)
        return self._begin(self._backwards(self._condition(unit, mode, breakpoints)))

    def seek(self, step: int) -> bool:
        """To the moment after that many steps, or the end if it comes first."""
        return self._begin(self._arrive(max(step, 0)))

    def run(self, breakpoints: Breakpoints = ()) -> bool:
        """On to just before an instruction with a breakpoint, or to the end or the trap."""
        stop = _at_any(breakpoints)
        return self._begin(self._forwards(stop) if breakpoints else self._arrive(_NEVER))

    def run_back(self, breakpoints: Breakpoints = ()) -> bool:
        stop = _at_any(breakpoints)
        return self._begin(self._backwards(stop) if breakpoints else self._arrive(0))

    def to_switch(self, backwards: bool = False, breakpoints: Breakpoints = ()) -> bool:
        """To just after a step that resumes or suspends a fiber, unless a breakpoint is nearer."""
        at_breakpoint = _at_any(breakpoints)

        def reached(machine: Machine) -> bool:
            return machine.switched_at == machine.steps or at_breakpoint(machine)

        return self._begin(self._backwards(reached) if backwards else self._forwards(reached))

    def to_write(self, watch: Watch, direction: Direction) -> bool:
        """To just after a step that writes what is watched. If none does, back to the present."""
        return self._begin(self._to_write(watch, direction))

    def proceed(self) -> bool:
        fuel = self.fuel
        for used in self._move or ():
            fuel -= used
            if fuel <= 0:
                return False
        self._move = None
        return True

    def finishing(self, arrived: bool) -> Iterator[None]:
        """The rest of the move that said whether it had `arrived`, pausing after each slice."""
        while not arrived:
            yield
            arrived = self.proceed()

    def inspect(self, *, first_frame: int = 0, dialect: Dialect = "wax") -> Moment:
        """The present as plain data. `first_frame` skips that many of the innermost calls."""
        self._move = None
        if self._event is None:
            for _ in self._arrive(self.steps):
                pass
        return self.inspector.moment(self.machine, self._event, first_frame, dialect)

    def is_at(self, breakpoints: Breakpoints) -> bool:
        return bool(self.machine.frames) and _at_any(breakpoints)(self.machine)

    def output(self) -> str:
        """What has been printed up to the present."""
        return self._log.output()

    def read_memory(self, memory: int, start: int, size: int) -> bytes:
        """As much of that range as exists."""
        start = max(start, 0)
        return bytes([*self.inspector.memories][memory].values[start : start + max(size, 0)])

    def _before_write(self, place: Mutable, start: int, count: int) -> None:
        if self._has_begun:  # What leads up to the first instruction is never undone.
            self.history.before_write(place, start, count)
        if self._watch:
            self._watch.before_write(self.machine, (place, start, count), by_host=False)

    def _host_writes(self, memory: Memory, address: int, data: bytes) -> None:
        self.history.before_write(memory, address, len(data))
        self._log.wrote(memory, address, data)
        if self._watch:
            self._watch.before_write(self.machine, (memory, address, len(data)), by_host=True)

    def _begin(self, move: _Move) -> bool:
        self._move, self._watch = move, None
        return self.proceed()

    def _condition(self, unit: Unit, mode: Mode, breakpoints: Breakpoints) -> _Condition:
        depth = max(self.machine.depth, 1)
        deepest = {"into": _NEVER, "over": depth, "out": depth - 1}[mode]
        anywhere = unit == "instruction" or mode == "out"
        at_breakpoint = _at_any(breakpoints)
        seen_at, seen_depth, left = self.steps, depth, next(reversed(self.machine.frames), None)
        statements_of = cache(self.statements_of)

        def reached(machine: Machine) -> bool:
            nonlocal seen_at, seen_depth, left
            now = machine.depth
            came_back = now < seen_depth and machine.steps == seen_at + 1
            callee, frame = left, machine.frames[-1]
            seen_at, seen_depth, left = machine.steps, now, frame
            if now <= deepest:
                statements = statements_of(frame.code)
                if anywhere or statements is None or frame.pc in statements:
                    return True
                # Back in the middle of a statement, from a call in which a step could have stopped.
                if came_back and statements and callee:
                    inner = statements_of(callee.code)
                    if (inner is None or inner) if mode == "into" else now < depth:
                        return True
            return bool(breakpoints) and at_breakpoint(machine)

        return reached

    def _advance(self, limit: int, stop: _Condition | None = None) -> _Move:
        machine, stopped = self.machine, False
        while not stopped and machine.steps < limit and not machine.finished:
            start, self._event = machine.steps, None
            until = min(limit, self.history.next_stop(), start + self.fuel)
            stopped = machine.run(until - start, stop)
            self._settle()
            yield machine.steps - start

    def _settle(self) -> None:
        self.history.arrived()
        self.furthest = max(self.furthest, self.steps)
        self.allocates |= self.machine.store.object_count > 0
        self.makes_fibers |= self.machine.store.fiber_count > 0
        if self.machine.finished:
            self.end, self.ends_in_trap = self.steps, status_of(self.machine) == "trapped"

    def _go_to(self, step: int) -> _Move:
        self._event = None
        self.history.approach(step)
        yield from self._advance(step)

    def _arrive(self, step: int) -> _Move:
        """Goes to a step by way of the one before, to see what it does."""
        if self.end is None and step > self.furthest:
            yield from self._go_to(step - 1)
        if self.end is not None:
            step = min(step, self.end)
        yield from self._go_to(max(step - 1, 0))
        if step:
            self._event = watch_step(self.machine)
            self._settle()

    def _forwards(self, stop: _Condition) -> _Move:
        yield from self._advance(_NEVER, stop)
        yield from self._arrive(self.steps)

    def _backwards(self, condition: _Condition) -> _Move:
        """Replays one stretch after another, latest first, until one has a moment that fits."""
        last, found = self.steps - 1, 0

        def note(machine: Machine) -> bool:
            nonlocal found
            if condition(machine):
                found = machine.steps
            return False

        # Stretches overlap by a moment, since a condition may look at the one before.
        while last > 0 and not found:
            start = self.history.checkpoint_before(last - 1)
            yield from self._go_to(start)
            note(self.machine)
            yield from self._advance(last, note)
            last = start
        yield from self._arrive(found)

    def _to_write(self, watch: Watch, direction: Direction) -> _Move:
        now, self._watch = self.steps, watch
        if direction == "next":
            found = yield from self._next_write(watch)
        else:
            found = yield from self._last_write(watch, now - (direction == "earlier"))
        self.found_write, self._watch = found > 0, None
        yield from self._arrive(found or now)

    def _next_write(self, watch: Watch) -> Generator[int, None, int]:
        machine, found = self.machine, 0
        if machine.finished:
            return 0
        lifetime = Lifetime(machine, watch.activation) if watch.activation else None

        def note(machine: Machine) -> bool:
            nonlocal found
            if watch.was_written(machine):
                found = machine.steps
                return True
            return bool(lifetime and not machine.finished and lifetime.has_ended(machine))

        watch.begin(machine)
        yield from self._advance(_NEVER, note)
        if machine.finished:  # The machine asks no condition about its last step.
            note(machine)
        return found

    def _last_write(self, watch: Watch, last: int) -> Generator[int, None, int]:
        machine, found, existed = self.machine, 0, True

        def note(machine: Machine) -> bool:
            nonlocal found
            if watch.was_written(machine):
                found = machine.steps
            return False

        while last > 0 and existed and not found:
            start = self.history.checkpoint_before(last - 1)
            if not watch.written or self.history.may_write_after(start, *watch.written):
                yield from self._go_to(start)
                existed = watch.exists(machine)
                watch.begin(machine)
                yield from self._advance(last, note)
                if machine.finished:
                    note(machine)
            last = start
        return found


def _at_any(breakpoints: Breakpoints) -> _Condition:
    places = set(breakpoints)

    def at_breakpoint(machine: Machine) -> bool:
        frame = machine.frames[-1]
        return (frame.code.func, frame.pc) in places

    return at_breakpoint
