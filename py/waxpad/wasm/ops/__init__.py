"""The one table of operators, which drives every reader, writer and checker of Wasm."""

from waxpad.wasm.ops.control import CONTROL
from waxpad.wasm.ops.memory import MEMORY
from waxpad.wasm.ops.numeric import NUMERIC
from waxpad.wasm.ops.op import Imm, Op
from waxpad.wasm.ops.vector import VECTOR

__all__ = [
    "BLOCK_ARMS",
    "BLOCK_OPENERS",
    "ENDS_FLOW",
    "OPS",
    "REFUSED",
    "Imm",
    "Op",
    "lane_count",
    "refusal",
]

OPS: dict[str, Op] = {
    "select_t" if op.name == "select" and op.immediates else op.name: op
    for op in (*CONTROL, *MEMORY, *NUMERIC, *VECTOR)
}
"""By mnemonic; the `select` that names its type is under "select_t"."""

BLOCK_OPENERS = frozenset([OPS[name] for name in ("block", "loop", "if", "try_table", "try")])
BLOCK_ARMS = frozenset([OPS[name] for name in ("else", "catch", "catch_all")])
ENDS_FLOW = frozenset({
    "unreachable", "br", "br_table", "return", "throw", "throw_ref", "return_call",
    "return_call_ref", "return_call_indirect",
})  # fmt: skip

REFUSED = {"rethrow": 0x09, "delegate": 0x18}
"""The legacy exception operators that Wax cannot express, with their opcodes."""


def refusal(name: str) -> str:
    """What to tell someone who uses an operator of `REFUSED`."""
    return (
        f"`{name}` belongs to the legacy exception design and is not supported; "
        "use `try_table` and `throw_ref` instead"
    )


def lane_count(op: Op) -> int:
    """How many lanes the LANE immediate of this operator chooses from."""
    return 16 // op.width if op.width else int(op.name[op.name.index("x") + 1 : op.name.index(".")])
