"""Cuts a body into segments: runs of instructions that are all taken equally often.

"Taken" is as the interpreter steps. A branch skips its block's `end`, but takes a `loop` again, and
the function's own `end` too. An instruction that traps is taken, so it is its segment's last.
"""

from typing import NamedTuple

from waxpad.wasm.indices import relabelled
from waxpad.wasm.instructions import Expr
from waxpad.wasm.ops import BLOCK_ENDS, BLOCK_OPENERS, OPS, Imm, Trait
from waxpad.wasm.ops.vector import VECTOR

LOOP = OPS["loop"]
_WITH_ARMS = (OPS["if"], OPS["try"])
_HARMLESS = ("nop", "drop", "local.set", "local.tee", "global.set", "memory.size", "table.size")
_CAN_BE_TOO_LONG = (OPS["array.new"], OPS["array.new_default"])
_GOES_ON = frozenset(
    [op for op in OPS.values() if Trait.PURE in op.traits and op not in _CAN_BE_TOO_LONG]
    + [op for op in VECTOR if Imm.MEMARG not in op.immediates]
    + [OPS[name] for name in (*_HARMLESS, "block", "loop", "try", "try_table")]
)
_LABELS = frozenset([Imm.LABEL, Imm.BRANCH_CAST, Imm.CATCHES, Imm.HANDLERS])
_BRANCHING = frozenset([op for op in OPS.values() if not _LABELS.isdisjoint(op.immediates)])


class Segments(NamedTuple):
    """The first segment is taken once for each call, so it is empty if a loop comes first."""

    starts: list[int]  # ordinals
    is_end_a_target: bool  # whether a branch leads to the function's own `end`


def segments_of(body: Expr) -> Segments:
    starts, last = [0], len(body) - 1
    is_joined = [False]  # for each open block, whether anything jumps past its `end`
    openers = [OPS["block"]]
    is_cut = False

    def mark(depth: int) -> None:
        is_joined[~depth] = openers[~depth] is not LOOP

    for ordinal, instr in enumerate(body):
        op = instr.op
        if is_cut or op is LOOP or (ordinal == last and is_joined[0]):
            starts.append(ordinal)
        if op in BLOCK_ENDS:
            is_cut = ordinal < last and is_joined.pop()
            openers.pop()
            continue
        is_cut = op not in _GOES_ON
        if op in _BRANCHING:
            relabelled(op, instr.args, mark)
        if op in BLOCK_OPENERS:
            is_joined.append(op in _WITH_ARMS)
            openers.append(op)
    return Segments(starts, is_joined[0])
