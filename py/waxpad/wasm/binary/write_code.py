"""Writing instructions and function bodies."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from waxpad.wasm.binary import codes
from waxpad.wasm.binary.writer import (
    write_heap_type,
    write_signed,
    write_type,
    write_unsigned,
    write_vector,
)
from waxpad.wasm.instructions import BlockType, BranchCast, Catch, Expr, Handler, Instr, MemArg
from waxpad.wasm.ops.op import Imm, Op
from waxpad.wasm.types import ValType

Write = Callable[[bytearray, Any], None]


def _write_block_type(out: bytearray, t: BlockType) -> None:
    if t is None:
        out.append(codes.EMPTY_BLOCK)
    elif isinstance(t, int):
        write_signed(out, t)
    else:
        write_type(out, t)


def _write_catch(out: bytearray, catch: Catch) -> None:
    out.append(2 * (catch.tag is None) + catch.with_ref)
    if catch.tag is not None:
        write_unsigned(out, catch.tag)
    write_unsigned(out, catch.label)


def _write_handler(out: bytearray, handler: Handler) -> None:
    out.append(handler.label is None)
    write_unsigned(out, handler.tag)
    if handler.label is not None:
        write_unsigned(out, handler.label)


def _write_memarg(out: bytearray, memarg: MemArg) -> None:
    if memarg.memory:
        write_unsigned(out, memarg.align_log2 | codes.HAS_MEMORY_INDEX)
        write_unsigned(out, memarg.memory)
    else:
        write_unsigned(out, memarg.align_log2)
    write_unsigned(out, memarg.offset)


def _write_branch_cast(out: bytearray, cast: BranchCast) -> None:
    out.append(cast.source.nullable + 2 * cast.target.nullable)
    write_unsigned(out, cast.label)
    write_heap_type(out, cast.source)
    write_heap_type(out, cast.target)


_IMMEDIATES: dict[Imm, Write] = {
    Imm.LABELS: lambda out, labels: write_vector(out, labels, write_unsigned),
    Imm.BLOCK: _write_block_type,
    Imm.CATCHES: lambda out, catches: write_vector(out, catches, _write_catch),
    Imm.HANDLERS: lambda out, handlers: write_vector(out, handlers, _write_handler),
    Imm.MEMARG: _write_memarg,
    Imm.LANE: bytearray.append,
    Imm.SHUFFLE: bytearray.extend,
    Imm.I32: write_signed,
    Imm.I64: write_signed,
    Imm.F32: lambda out, bits: out.extend(bits.to_bytes(4, "little")),
    Imm.F64: lambda out, bits: out.extend(bits.to_bytes(8, "little")),
    Imm.V128: bytearray.extend,
    Imm.VALTYPES: lambda out, types: write_vector(out, types, write_type),
    Imm.NULL_TYPE: write_heap_type,
    Imm.CAST_TYPE: write_heap_type,
    Imm.BRANCH_CAST: _write_branch_cast,
}


class _Plans(dict[Op, tuple[bytes, tuple[Write, ...], bool]]):
    """By operator: its opcode, the writers of its immediates, and whether it is a cast."""

    def __missing__(self, op: Op) -> tuple[bytes, tuple[Write, ...], bool]:
        opcode = bytearray([op.code if op.prefix is None else op.prefix])
        if op.prefix is not None:
            write_unsigned(opcode, op.code)
        writers = tuple([_IMMEDIATES.get(kind, write_unsigned) for kind in op.immediates])
        plan = self[op] = bytes(opcode), writers, Imm.CAST_TYPE in op.immediates
        return plan


_PLANS = _Plans()


def write_instruction(out: bytearray, instr: Instr) -> None:
    opcode, writers, is_cast = _PLANS[instr.op]
    out += opcode
    if len(writers) == 1:
        if is_cast:
            out[-1] += instr.args[0].nullable
        writers[0](out, instr.args[0])
    elif writers:
        for write, arg in zip(writers, instr.args, strict=True):
            write(out, arg)


def write_expr(out: bytearray, expr: Expr) -> None:
    for instr in expr:
        write_instruction(out, instr)


def write_locals(out: bytearray, locals: Iterable[ValType]) -> None:
    runs = [(len(list(run)), t) for t, run in groupby(locals)]
    write_unsigned(out, len(runs))
    for count, t in runs:
        write_unsigned(out, count)
        write_type(out, t)
