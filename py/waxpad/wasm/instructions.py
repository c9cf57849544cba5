"""Instructions and their immediates."""

from typing import Any, NamedTuple

from waxpad.wasm.ops.op import Op
from waxpad.wasm.types import Ref, ValType

BlockType = ValType | int | None
"""One result, the index of a function type, or no result."""


class MemArg(NamedTuple):
    memory: int
    align_log2: int
    offset: int


class Catch(NamedTuple):
    """A clause of `try_table`. With no tag it catches everything."""

    tag: int | None
    with_ref: bool
    label: int


class Handler(NamedTuple):
    """An `on` clause of `resume`. With no label it enables `switch`."""

    tag: int
    label: int | None


class BranchCast(NamedTuple):
    label: int
    source: Ref
    target: Ref


class Instr:
    """An operator with one argument for each of its immediates.

    `start` and `end` are its origin in the input (text offsets, or byte offsets in a binary),
    relative to the `base` of the function that holds it.
    """

    __slots__ = ("args", "end", "op", "start")

    def __init__(self, op: Op, args: tuple[Any, ...] = (), start: int = 0, end: int = 0) -> None:
        self.op = op
        self.args = args
        self.start = start
        self.end = end

    def __repr__(self) -> str:
        return " ".join([self.op.name, *map(repr, self.args)])


Expr = list[Instr]
"""A flat sequence, in which `else`, `catch` and `end` are instructions. The last is `end`."""


class Hints(NamedTuple):
    """What the `metadata.code.*` sections say of one instruction."""

    likely: bool | None = None
    frequency: int | None = None  # the byte of `instr_freq`
    targets: tuple[tuple[int, int], ...] | None = None  # function index and percentage
