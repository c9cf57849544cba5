import pytest

from tests.machine.programs import LISTS, wasm
from waxpad.machine import Trap, instantiate, limits


def main(text, *args):
    return instantiate(wasm(text)).call("main", *args)


def test_call_depth():
    text = """(func $f (export "main") (param i32)
      (if (local.get 0) (then (call $f (i32.sub (local.get 0) (i32.const 1))))))"""
    assert main(text, limits.MAX_CALL_DEPTH - 1) == []
    with pytest.raises(Trap, match="call stack exhausted: calls nest at most 50,000 deep"):
        main(text, limits.MAX_CALL_DEPTH)
    assert main(text.replace("(call", "(return_call"), limits.MAX_CALL_DEPTH + 1) == []


def test_many_locals_leave_less_depth():
    with pytest.raises(Trap, match="at most 500 deep"):
        main(f'(func $f (export "main") (local {"i64 " * 9999}) (call $f))')


def test_recursion_through_the_host():
    module = wasm('(import "a" "f" (func)) (func (export "main") (call 0))')
    instance = instantiate(module, {"a": {"f": lambda: instance.call("main")}})
    with pytest.raises(Trap, match="call stack exhausted"):
        instance.call("main")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(memory 65536)", "256 MiB"),
        ("(memory 3000) (memory 3000)", "256 MiB"),
        ("(table 0xffff_ffff funcref)", "10,000,000 entries"),
        ("(type (array i8)) (global anyref (array.new_default 0 (i32.const -1)))", "10,000,000"),
    ],
)
def test_too_much_from_the_start(text, message):
    with pytest.raises(Trap, match=f"out of memory.*{message}"):
        instantiate(wasm(text))


def test_growth_past_a_limit_fails():
    assert main("""(memory i64 1) (table 1 funcref) (func (export "main") (result i64 i32)
      (memory.grow (i64.const 4096)) (table.grow (ref.null func) (i32.const 10_000_000)))""") == [
        -1,
        -1,
    ]


def test_only_reachable_objects_count_against_the_heap(monkeypatch):
    monkeypatch.setattr(limits, "MAX_HEAP_CELLS", 10_000)
    instance = instantiate(wasm(LISTS))
    for _ in range(10):
        instance.call("build", 900)
    with pytest.raises(Trap, match="the heap is limited to 10,000 cells"):
        instance.call("build", -1)
    assert instance.call("build", 900)[0].values[0] == 1


def test_deep_nesting_needs_no_recursion():
    depth = 20_000
    body = "block (result i32) " * depth + f"i32.const 7 br {depth - 1} " + "end " * depth
    assert main(f'(func (export "main") (result i32) {body})') == [7]
