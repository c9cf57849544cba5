"""Every pure operator and memory access, on awkward values, beside an independent engine."""

import random

import pytest
import wasmtime

from tests.machine.programs import wasm
from waxpad.machine import Trap, instantiate
from waxpad.machine.numerics.floats import FORMATS, to_single
from waxpad.machine.numerics.vectors import SHAPES
from waxpad.wasm.ops import OPS, Imm

ROUNDS = 40
REALS = [0.0, 0.5, 1.0, 1.5, 2.5, 1e-45, 3e38, 1e308, 2.0**31, 2.0**32, 2.0**63, 2.0**64]
REALS += [float("inf"), float("nan"), 2147483647.9, 0.1]
IMMEDIATES = {Imm.LANE: "1", Imm.SHUFFLE: "0 31 2 17 4 4 6 7 8 25 10 11 30 13 14 1", Imm.MEMARG: ""}
NAMES = [
    name
    for name, op in OPS.items()
    if op.signature
    and op.signature.params + op.signature.results
    and all(isinstance(type, str) for type in op.signature.params + op.signature.results)
    and all(immediate in IMMEDIATES for immediate in op.immediates)
    and "wait" not in name
]


def scalar(choose, type):
    bits = int(type[1:])
    if choose.random() < 0.3:
        number = choose.getrandbits(bits)
    elif type in FORMATS:
        real = choose.choice(REALS) * choose.choice([1, -1])
        number = FORMATS[type].to_bits(to_single(real) if bits == 32 else real)
    else:
        number = choose.choice([0, 1 << bits - 1, 1 << bits // 2, bits]) + choose.randint(-2, 2)
    return (number % (1 << bits)).to_bytes(bits // 8, "little")


def operand(choose, type, name):
    if type != "v128":
        return scalar(choose, type).ljust(16, b"\0")
    shape = [shape for shape in SHAPES if shape in name.partition(".")[2]] or [name[:5]]
    lane = shape[0].partition("x")[0] if shape[0] in SHAPES else "i8"
    return b"".join(scalar(choose, lane) for _ in range(128 // int(lane[1:])))


def module_for(name):
    """Operands are read from addresses 0, 16 and so on, and results are left at 128 and 144."""
    op = OPS[name]
    params, results = op.signature
    body = ["(i32.const 64)"] * bool(op.width)
    body += [f"({type}.load (i32.const {16 * i}))" for i, type in enumerate(params)]
    body += [name, *(IMMEDIATES[immediate] for immediate in op.immediates)]
    for i, type in enumerate(results):
        body.append(f"(local.set 0) ({type}.store (i32.const {128 + 16 * i}) (local.get 0))")
    local = f"(local {results[0]})" if results else ""
    return wasm(f'(memory (export "memory") 1) (func (export "f") {local} {" ".join(body)})')


@pytest.fixture(scope="module")
def engine():
    config = wasmtime.Config()
    config.wasm_threads = config.wasm_relaxed_simd = config.wasm_wide_arithmetic = True
    config.wasm_relaxed_simd_deterministic = config.cranelift_nan_canonicalization = True
    return wasmtime.Engine(config)


@pytest.mark.parametrize("family", sorted({name.partition(".")[0] for name in NAMES}))
def test_operators(family, engine):
    # Whether a multiply-add is fused is up to the engine; test_features has those.
    for name in [n for n in NAMES if n.startswith(family + ".") and not n.endswith("madd")]:
        choose, module, store = random.Random(name), module_for(name), wasmtime.Store(engine)
        theirs = wasmtime.Instance(store, wasmtime.Module(engine, module), []).exports(store)
        ours = instantiate(module)
        for _ in range(ROUNDS):
            operands = b"".join(operand(choose, t, name) for t in OPS[name].signature.params)
            start = operands.ljust(64, b"\0") + operand(choose, "v128", name) + bytes(80)
            theirs["memory"].write(store, start, 0)
            ours.exports["memory"].write(0, start)
            try:
                theirs["f"](store)
            except wasmtime.Trap as expected:
                with pytest.raises(Trap) as found:
                    ours.call("f")
                assert found.value.reason in expected.message, name
            else:
                ours.call("f")
                expected = theirs["memory"].read(store, 0, 160)
                assert ours.exports["memory"].read(0, 160) == expected, (name, operands.hex())
