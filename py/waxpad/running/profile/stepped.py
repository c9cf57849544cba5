"""Counts a run on the interpreter, to the same rules as the counting copy."""

from collections.abc import Sequence

from waxpad.machine import Run
from waxpad.machine.code import PreparedFunction, Step
from waxpad.machine.engine import Call, Machine
from waxpad.machine.objects import Func, Values
from waxpad.machine.store import Store
from waxpad.running.profile.counts import MAX_CONTEXTS, Context, Counts, first_numbers
from waxpad.running.program import Program
from waxpad.wasm.module import Module

_UNKNOWN = -1  # the set of functions on the stack, once the contexts have run out


class _Tally:
    """A context that is being counted. A frame has its own after its last local."""

    __slots__ = ("callees", "calls", "function", "number", "on_stack", "own", "parent")

    def __init__(
        self, number: int | None, parent: int | None, function: int, on_stack: int
    ) -> None:
        self.number, self.parent, self.function = number, parent, function
        self.on_stack = on_stack  # a bit for each function, in the order of their first calls
        self.calls = self.own = 0
        self.callees: dict[PreparedFunction, _Tally] = {}


class StepCounter:
    def __init__(self) -> None:
        self._offsets: dict[Module, int] = {}  # from a function's index to its number
        self._instructions: dict[int, list[int]] = {}
        self._bits: dict[int, int] = {}
        self._root = _Tally(None, None, -1, 0)
        self._tallies: dict[tuple[int, int], _Tally] = {}
        self._is_cut = False

    def counting(self, run: Run, programs: Sequence[Program]) -> Run:
        """The same run, which must have taken no step. Its store's earlier runs are forgotten."""
        for program, first in zip(programs, first_numbers(programs), strict=False):
            self._offsets[program.module] = first - len(program.module.imports_of("func"))
        for counts in self._instructions.values():
            counts[:] = [0] * len(counts)
        for (
            tally
        ) in self._tallies.values():  # They stay, since a paused continuation may hold some.
            tally.calls = tally.own = 0
        return Run(_CountingMachine(run.machine.store, run.machine.pending, self), run.types)

    def counts(self) -> Counts:
        contexts = [Context(t.parent, t.function, t.calls, t.own) for t in self._tallies.values()]
        return Counts(self._instructions, contexts, self._is_cut)

    def called(self, caller: _Tally | None, code: PreparedFunction) -> _Tally:
        caller = caller or self._root
        if (tally := caller.callees.get(code)) is None:
            tally = caller.callees[code] = self._tally(caller, code)
        tally.calls += 1
        return tally

    def _tally(self, caller: _Tally, code: PreparedFunction) -> _Tally:
        function = self._offsets[code.func.instance.module] + code.func.index
        if function not in self._instructions:
            self._bits[function] = 1 << len(self._bits)
            counts = self._instructions[function] = [0] * len(code.steps)
            code.steps[:] = [_counting(step, counts, at) for at, step in enumerate(code.steps)]
        on_stack, parent = caller.on_stack | self._bits[function], caller.number
        if (function, on_stack) not in self._tallies and len(self._tallies) >= MAX_CONTEXTS:
            on_stack, parent, self._is_cut = _UNKNOWN, None, True
        made = _Tally(len(self._tallies), parent, function, on_stack)
        return self._tallies.setdefault((function, on_stack), made)


class _CountingMachine(Machine):
    def __init__(self, store: Store, calls: Sequence[Call], counter: StepCounter) -> None:
        super().__init__(store, calls)
        self._counter = counter

    def enter(self, func: Func, args: Values) -> None:
        caller = self.frames[-1].locals[-1] if self.frames else None
        super().enter(func, args)
        if not func.host:
            frame = self.frames[-1]
            frame.locals.append(self._counter.called(caller, frame.code))


def _counting(step: Step, counts: list[int], ordinal: int) -> Step:
    def counting(stack: Values, local: Values) -> int:
        counts[ordinal] += 1
        local[-1].own += 1
        return step(stack, local)

    return counting
