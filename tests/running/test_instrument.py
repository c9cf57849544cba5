import pytest
import wasmtime

import waxpad
from tests.wasm.samples import wasmtime_engine
from waxpad.running.instrument import OffsetMap, instrument
from waxpad.wasm.binary.decode import decode
from waxpad.wasm.binary.framing import code_entries, offsets_in

TEXT = """(memory 1) (tag $oops) (global $g (mut i32) (i32.const 1)) {}
  (func $start (global.set $g (i32.const 40))) (start $start) (data (i32.const 0) "\\02")"""
READING = """(func (export "f") (result i32) (i32.add (global.get $g) (i32.load8_u (i32.const 0))))
  (export "#memory0" (global $g))"""


@pytest.mark.parametrize("more", ["", READING], ids=["no exports", "a name that is taken"])
def test_the_copy_exports_its_memory_tag_and_start_and_offsets_map_back(more):
    original = waxpad.convert(TEXT.format(more), source="wat")
    wasm, prefix = instrument(decode(original), original)
    offsets = OffsetMap(0, wasm)
    store = wasmtime.Store(wasmtime_engine())
    exports = wasmtime.Instance(store, wasmtime.Module(store.engine, wasm), []).exports(store)
    assert exports[f"{prefix}memory0"].read(store, 0, 1) == b"\x02"
    assert f"{prefix}tag0" in [export.name for export in decode(wasm).exports]
    if more:
        assert exports["f"](store) == 3
        exports[f"{prefix}start0"](store)
        assert exports["f"](store) == 42

    before, after = (offsets_in(each, code_entries(each)[0]) for each in (original, wasm))
    assert before[0] != after[0]
    ordinals = [place.ordinal for place in offsets.places([(0, offset) for offset in after])]
    assert ordinals == list(range(len(before)))


def test_a_module_with_no_memory_and_no_tag_is_left_alone():
    wasm = waxpad.convert("(func $f) (start $f)", source="wat")
    assert instrument(decode(wasm), wasm).wasm == wasm
