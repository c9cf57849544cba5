"""Where upstream is wrong and we are not."""

import pytest

import waxpad
from tests.support.engine import run_wax


@pytest.mark.parametrize("type", ["i32", "i64", "f64"])
def test_negating_a_hole(type):
    assert (
        run_wax(f"#[export] fn main(x: {type}) -> {type} {{ x; -_ }}", 5 if "i" in type else 5.0)
        == -5
    )


@pytest.mark.parametrize("name", ["length", "clz", "fill", "resume", "add_i32x4", "size"])
def test_a_field_named_like_a_method_is_called(name):
    source = f"""
    type step = fn(i32) -> i32;
    type s = {{ {name}: &step }};
    fn twice: step (x: i32) -> i32 {{ x * 2 }}
    #[export] fn main() -> i32 {{ let x = {{s| {name}: twice }}; x.{name}(1); x; _.{name}(_) }}
    """
    assert run_wax(source) == 4


def test_a_byte_order_mark_is_read():
    assert run_wax("\ufeff#[export] fn main() -> i32 { 1 }".encode()) == 1


def test_an_invalid_binary_is_not_decompiled():
    binary = bytes.fromhex("0061736d010000000105016000017f03020100070501016600000a0601040042090b")
    with pytest.raises(waxpad.CompileError, match="i64"):
        waxpad.convert(binary, source="wasm", target="wax")


def test_decompiling_reads_a_field_that_a_subtype_renames():
    source = """
    (type $base (sub (struct (field $a i32) (field $b i32))))
    (type $sub (sub $base (struct (field $b i32) (field $a i32))))
    (func (export "main") (result i32)
      (struct.get $base $a (struct.new $sub (i32.const 1) (i32.const 2))))
    """
    assert run_wax(waxpad.convert(source, source="wat", target="wax")) == 1


def test_a_packed_read_that_is_only_bound_is_unsigned():
    assert run_wax('#[export] fn main() -> i32 { let byte = "\\xff"[0]; byte }') == 255
