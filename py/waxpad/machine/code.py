"""A function made ready to run: flat tables, indexed by the ordinal of the instruction."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from waxpad.machine import limits
from waxpad.machine.objects import FrozenFrame, Func, Tag, Values, default_value
from waxpad.machine.store import ModuleInstance
from waxpad.wasm.instructions import Instr
from waxpad.wasm.module import Function
from waxpad.wasm.ops import Op

if TYPE_CHECKING:
    from waxpad.machine.engine import Machine

Step = Callable[[Values, Values], int]
"""Does one instruction to a frame's stack and locals, and gives the ordinal of the next.

An instruction that changes frames gives `~ordinal` instead, and its `Transfer` does the work.
"""

Transfer = Callable[["Machine", "Frame"], None]


class Label(NamedTuple):
    """Where a branch goes, how many operands stay beneath it, and how many it carries."""

    target: int
    height: int
    arity: int


class Guard(NamedTuple):
    """The catch clauses of one `try`, each a tag (None for any), `with_ref` and a label."""

    clauses: list[tuple[Tag | None, bool, Label]]
    outer: "Guard | None"
    level: int  # how many blocks are around it


class PreparedFunction:
    def __init__(self, func: Func, definition: Function) -> None:
        self.func = func
        self.definition = definition
        self.zeros = [default_value(type) for type in definition.locals]
        self.max_depth = self._deepest_call()
        self.steps: list[Step] = []
        self.pops: list[int] = []  # how many operands each instruction takes
        self.guards: list[Guard | None] = []  # the innermost around each instruction
        self.transfers: dict[int, Transfer] = {}
        # For each `resume`, by tag: where a `suspend` goes, and which tags can `switch`.
        self.suspend_handlers: dict[tuple[int, Tag], Label] = {}
        self.switch_handlers: set[tuple[int, Tag]] = set()
        # By a `try`'s level, where a frame keeps what it caught, for `rethrow`. These slots come
        # after the declared locals, so whatever saves or scans a frame takes them in.
        self.caught_slots: dict[int, int] = {}
        # By each `resume`, the slot of that kind with the number of the fiber that it is running.
        self.fiber_slots: dict[int, int] = {}

    def _deepest_call(self) -> int:
        slots = self.func.param_count + len(self.zeros) + 1
        return min(limits.MAX_CALL_DEPTH, limits.MAX_STACK_SLOTS // slots)

    def caught_slot(self, level: int) -> int:
        if level not in self.caught_slots:
            self.caught_slots[level] = self.hidden_slot()
        return self.caught_slots[level]

    def hidden_slot(self) -> int:
        self.zeros.append(None)
        self.max_depth = self._deepest_call()
        return self.func.param_count + len(self.zeros) - 1


class Frame:
    """One call. While it waits for another, `pc` stays on the instruction that waits."""

    __slots__ = ("activation", "code", "locals", "pc", "stack")

    def __init__(
        self, code: PreparedFunction, pc: int, stack: Values, locals: Values, activation: int
    ) -> None:
        self.code = code
        self.pc = pc
        self.stack = stack
        self.locals = locals
        self.activation = activation  # counts the store's calls from 1, alike in every replay

    def frozen(self) -> FrozenFrame:
        stack, locals = tuple(self.stack), tuple(self.locals)
        return FrozenFrame(self.code, self.pc, stack, locals, self.activation)


def thawed(frame: FrozenFrame) -> Frame:
    return Frame(frame.code, frame.pc, list(frame.stack), list(frame.locals), frame.activation)


class Block(NamedTuple):
    label: Label
    params: int
    results: int
    arms: list[int]  # the ordinals of its `else` or `catch` instructions, then of what ends it
    outer_guard: Guard | None


class Site:
    """What the maker of a step knows about its instruction. Steps must not keep hold of it."""

    code: PreparedFunction  # not there in a constant expression
    pops: int  # nor is this
    op: Op
    name: str
    args: tuple[Any, ...]
    here: int
    after: int

    def __init__(self, instance: ModuleInstance) -> None:
        self.instance = instance
        self.blocks: list[Block] = []
        self.height = 0  # of the operand stack, less what the instruction takes

    def move_to(self, ordinal: int, instr: Instr) -> None:
        self.op, self.name, self.args = instr.op, instr.op.name, instr.args
        self.here, self.after = ordinal, ordinal + 1

    def label(self, depth: int) -> Label:
        return self.blocks[~depth].label

    def transfer(self, transfer: Transfer) -> Step:
        self.code.transfers[self.here] = transfer
        signal = ~self.here
        return lambda stack, local: signal


Maker = Callable[[Site], Step]


def take(stack: Values, count: int) -> Values:
    """Pops `count` values, which keep their order."""
    if not count:
        return []
    taken = stack[-count:]
    del stack[-count:]
    return taken
