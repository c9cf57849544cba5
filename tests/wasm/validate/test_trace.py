import tracemalloc

from waxpad.wasm.text.parse import parse_wat
from waxpad.wasm.types import Ref
from waxpad.wasm.validate import UNKNOWN, ModuleFacts, trace_constant, trace_function


def traced(wat):
    return trace_function(ModuleFacts(parse_wat(wat)), 0)


def rows(trace):
    return [
        " | ".join(map(" ".join, (step.popped, step.pushed, trace.stack(ordinal))))
        for ordinal, step in enumerate(trace.steps)
    ]


def test_blocks_take_and_give_values():
    trace = traced("""(func (result f32 i64) f32.const 0 i64.const 1 i32.const 1
        if (param i64) (result i64) i64.const 2 i64.add else i64.clz end)""")
    assert rows(trace) == [
        " | f32 | f32",
        " | i64 | f32 i64",
        " | i32 | f32 i64 i32",
        "i64 i32 | i64 | f32 i64",
        " | i64 | f32 i64 i64",
        "i64 i64 | i64 | f32 i64",
        "i64 | i64 | f32 i64",
        "i64 | i64 | f32 i64",
        "i64 | i64 | f32 i64",
        "f32 i64 | f32 i64 | f32 i64",
    ]
    assert [step.depth for step in trace.steps] == [0, 0, 0, 1, 1, 1, 1, 1, 0, 0]
    assert [step.floor for step in trace.steps] == [0, 0, 0, 1, 1, 1, 1, 1, 0, 0]
    assert trace.stack(2, limit=2) == ["i64", "i32"]


def test_part_of_a_multiple_result():
    trace = traced("(func $f (result i32 i64 f32) call $f drop f32.const 0)")
    assert rows(trace)[1:3] == ["f32 |  | i32 i64", " | f32 | i32 i64 f32"]


def test_dead_code():
    trace = traced("(func f32.const 0 br 0 i32.const 1 select drop)")
    branch, _, select = trace.steps[1:4]
    assert (branch.popped, branch.height, branch.dead) == ((), 0, True)
    assert (select.popped, select.missing, select.pushed) == (("i32",), 2, (UNKNOWN,))


def test_a_trace_stops_at_the_error():
    trace = traced("(func i32.const 1 i64.eqz drop)")
    assert len(trace.steps) == 1
    assert "needs [i64]" in trace.error.message
    assert "no type 5" in traced("(func) (global (ref null 5) ref.null none)").error.message


def test_exactness_shows_only_where_it_can_be_written():
    wat = "(type (struct)) (func {} struct.new 0 drop)"
    assert traced(wat.format("")).steps[0].pushed == (Ref(0),)
    assert traced(wat.format("(local (ref (exact 0)))")).steps[0].pushed == (Ref(0, exact=True),)


def test_a_constant_expression():
    module = parse_wat("(global i32 i32.const 1 i32.const 2 i32.add)")
    trace = trace_constant(ModuleFacts(module), module.globals[0].init, "i32")
    assert rows(trace)[2] == "i32 i32 | i32 | i32"


def test_memory_is_linear_in_the_height_of_the_stack():
    def peak(height):
        facts = ModuleFacts(parse_wat(f"(func {'i32.const 1 ' * height} {'drop ' * height})"))
        tracemalloc.start()
        try:
            assert len(trace_function(facts, 0).stack(height - 1)) == height
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(8000) < 8 * peak(2000)
