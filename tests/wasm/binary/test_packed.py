import tracemalloc

import pytest

import waxpad
from waxpad.wasm.binary import packed
from waxpad.wasm.binary.decode import decode
from waxpad.wasm.binary.encode import encode

TEXT = """(memory 1) (func $twice (param i32) (result i32) (i32.shl (local.get 0) (i32.const 1)))
  (func (export "f") (param i32) (result i32) (local i64)
    (i32.store offset=127 (i32.const 1) (call $twice (local.get 0)))
    (@metadata.code.branch_hint "\\01") (if (local.get 0) (then nop))
    (i32.load offset=128 (i32.const 0)))"""


@pytest.mark.parametrize("room", [1, 30])
def test_a_large_binary_reads_as_a_small_one_does(monkeypatch, room):
    wasm = waxpad.convert(TEXT, source="wat")
    texts = {
        target: waxpad.convert(wasm, source="wasm", target=target) for target in ("wat", "wax")
    }
    monkeypatch.setattr(packed, "MAX_UNPACKED_BYTES", room)
    assert isinstance(decode(wasm).functions[0], packed.PackedFunction)
    assert texts == {target: waxpad.convert(wasm, source="wasm", target=target) for target in texts}
    assert encode(decode(wasm)) == wasm
    assert waxpad.instantiate(wasm).call("f", 21) == [42]


def test_a_large_binary_takes_little_more_room_than_its_bytes(monkeypatch):
    wasm = waxpad.convert(f"(func {'nop ' * 500})" * 100, source="wat")
    monkeypatch.setattr(packed, "MAX_UNPACKED_BYTES", 1000)
    tracemalloc.start()
    try:
        module = decode(wasm)
        assert sum(len(function.body) for function in module.functions) == 50_100
        assert tracemalloc.get_traced_memory()[1] < 15 * len(wasm)
    finally:
        tracemalloc.stop()
