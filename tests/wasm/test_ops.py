"""The operator table, against an assembler that shares nothing with it."""

import pytest
import wasmtime

from waxpad.wasm.binary.decode import decode
from waxpad.wasm.ops import BLOCK_ARMS, BLOCK_OPENERS, OPS, Imm, lane_count

SPELLINGS = {
    Imm.LABELS: "0",
    Imm.BLOCK: "",
    Imm.CATCHES: "",
    Imm.HANDLERS: "",
    Imm.MEMARG: "",
    Imm.RESERVED: "",
    Imm.SHUFFLE: "0 " * 16,
    Imm.V128: "i64x2 0 0",
    Imm.VALTYPES: "(result i32)",
    Imm.NULL_TYPE: "any",
    Imm.CAST_TYPE: "anyref",
    Imm.BRANCH_CAST: "0 anyref eqref",
}


def assembled(op):
    text = " ".join([op.name, *[SPELLINGS.get(kind, "0") for kind in op.immediates]])
    if op.name.endswith("call_indirect"):
        text = f"{op.name} (type 0)"
    if op in BLOCK_ARMS:
        text = f"{'if' if op.name == 'else' else 'try'} {text}"
    if op in BLOCK_ARMS or op in BLOCK_OPENERS:
        text += " end"
    body = decode(wasmtime.wat2wasm(f'(module (data "") (func {text}))')).functions[0].body
    return body[op in BLOCK_ARMS]


def test_opcodes_and_access_widths_are_the_standard_ones():
    for op in OPS.values():
        if op.name != "end":
            instr = assembled(op)
            assert instr.op is op
            if op.width:
                assert 1 << instr.args[0].align_log2 == op.width, op


def test_no_two_operators_share_an_opcode():
    assert len({(op.prefix, op.code) for op in OPS.values()}) == len(OPS)


@pytest.mark.parametrize(
    ("name", "count"),
    [("i8x16.replace_lane", 16), ("f64x2.extract_lane", 2), ("v128.load32_lane", 4)],
)
def test_lane_count(name, count):
    assert lane_count(OPS[name]) == count
