"""What the Wax looks like, where it came from, and how large a dump may be."""

import re

import pytest

import waxpad
from tests.ocaml.corpus import own_programs, program
from tests.ocaml.engines import on_wasmtime
from waxpad.ocaml import currying, layout, library, translate
from waxpad.ocaml.parse import MAX_DEPTH

PRINT_INT = "(apply (field_imm 43 (global Stdlib!)) {})"
GCD = """(setglobal A!
  (letrec (gcd/1 (function a/2[int] b/3[int] : int (if (== b/3 0) a/2 (apply gcd/1 b/3 (- a/2 b/3)))))
    (makeblock 0 gcd/1)))"""  # noqa: E501


def test_a_function_reads_like_its_source():
    assert translate(GCD).wax.split("\n\n")[1] == (
        "#[export]\n"
        "fn gcd(a: i64, b: i64) -> i64 {\n"
        "    if b == 0 {\n"
        "        return a;\n"
        "    }\n"
        "    become gcd(b, wrap(a - b));\n"
        "}"
    )


def test_a_parameter_keeps_its_name_unless_it_would_hide_a_function_in_use():
    wax = translate(
        """(setglobal A! (let (f/1 = (function x/2 x/2) g/3 = (function f/4 (apply f/4 0))
            h/5 = (function f/6 (apply f/1 f/6))) (makeblock 0 f/1 g/3 h/5)))"""
    ).wax
    assert "fn g(f: &eq)" in wax
    assert "become f(f_2);" in wax


def test_only_the_runtime_that_is_used_is_included():
    assert re.findall(r"^(?:fn|type|const|tag|import) (\w*)", translate(GCD).wax, re.M) == [
        "gcd",
        "main",
        "wrap",
    ]


def test_switches_dispatch_and_exceptions_are_tags():
    wax = translate(program("calculator").dump).wax
    assert "dispatch " in wax
    assert "tag ocaml_exception(&eq);" in wax


@pytest.mark.parametrize("call", ["send o/1 109", "sendself o/1 2", "sendcache o/1 109 0 7"])
def test_each_kind_of_method_call_passes_the_object_and_then_its_arguments(call):
    methods = "(makeblock 0 1 0 (function self/2 x/3 (- (field_mut 2 self/2) x/3)) 109)"
    shown = PRINT_INT.format(f"({call} 8)")
    dump = f"(setglobal A! (let (o/1 = (makeblock 248 {methods} 1 50)) {shown}))"
    assert on_wasmtime(dump) == ("42", False)


def test_the_whole_runtime_is_free_of_warnings():
    items = library.runtime().values()
    exported = [re.sub(r"^(?=fn |const )", "#[export]\n", item.text, flags=re.M) for item in items]
    called = ["apply_1", "apply_2", "apply_3", "curry_3_1", "curry_3_2", "curry_3_3"]
    called += ["partial_3_1", "partial_3_2", "closure_2", "closure_3", "code_2", "code_3"]
    exported += [
        layout.finish(layout.render(currying.definition(name)))[0] for name in called[::-1]
    ]
    assert [d for d in waxpad.check("\n".join(exported)) if d.severity != "suggestion"] == []


def test_origins_lead_both_ways():
    wax, origins = translate(GCD)
    difference = GCD.index("(- a/2")
    assert [wax[start:end] for start, end in origins.wax_of(difference)] == ["a - b"]
    start, end = origins.source_of(wax.index("== 0"))
    assert GCD[start:end] == "(== b/3 0)"
    start, end = origins.source_of(wax.index("b: i64"))
    assert GCD[start:end] == "b/3"
    assert origins.source_of(wax.index("fn wrap")) is None
    assert origins.wax_of(0) == []


def test_origins_are_whole_pieces_of_both_texts():
    for case in own_programs():
        wax, origins = translate(case.dump)
        assert not re.search("[\x00-\x09]", wax)
        for origin in origins:
            for text, (start, end) in ((wax, origin.wax), (case.dump, origin.source)):
                assert 0 <= start < end <= len(text)
                assert text[start:end] == text[start:end].strip(), case.name


@pytest.mark.slow
def test_long_chains_do_not_nest():
    count = 700
    constant = "[0: 1 " * count + "0" + "]" * count
    built = "(makeblock 0 x/0 " * count + "0" + ")" * count
    chain = "".join(f"(let (x/{i + 1} =[int] (1+ x/{i})) (seq 0 " for i in range(count))
    result = PRINT_INT.format(f"(+ x/{count} (caml_equal {constant} {built}))")
    dump = f"(setglobal A! (let (x/0 =[int] 1) {chain}{result}{'))' * count}))"
    assert on_wasmtime(dump) == (str(count + 2), False)


@pytest.mark.slow
def test_constants_may_be_longer_than_one_wasm_literal():
    text = "".join(f"{i},\\195\\169" for i in range(4000))
    numbers = " ".join(map(str, range(10_001)))
    fields = [
        PRINT_INT.format(f"(array.get[int] a/1 {index})") for index in (0, 9997, 9998, 10_000)
    ]
    dump = f"""(setglobal A! (let (a/1 = (duparray[int] [0: {numbers}]) b/2 = [0: 1 "{text}"])
        (seq {" ".join(fields)} (apply (field_imm 41 (global Stdlib!)) (field_imm 1 b/2)))))"""
    expected = "09997999810000" + "".join(f"{i},é" for i in range(4000))
    assert on_wasmtime(dump) == (expected, False)


def test_a_switch_may_have_many_cases():
    cases = " ".join(f"case int {i}: {i * 2}" for i in range(600))
    dump = f"(setglobal A! {PRINT_INT.format(f'(switch* (+ 500 77) {cases})')})"
    assert on_wasmtime(dump) == ("1154", False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "wrapper",
    [
        "(field_imm 0 (makeblock 0 {}))",
        "(1+ (apply id/1 {}))",
        "(try (if (apply id/1 1) {} 0) with e/3 0)",
        "(catch (switch (apply id/1 0) case int 0: {} default: (exit 1)) with (1) 0)",
        "(apply (function y/4 {}) 0)",
    ],
)
def test_nesting_works_up_to_the_limit_and_is_refused_past_it(wrapper):
    def nested(levels):
        before, after = wrapper.split("{}")
        inner = PRINT_INT.format(before * (levels // 2) + "5" + after * (levels // 2))
        return f"(setglobal A! (let (id/1 = (function x/2 x/2)) {inner}))"

    levels = MAX_DEPTH - 4
    expected = 5 + (levels // 2 if "1+" in wrapper else 0)
    assert on_wasmtime(nested(levels)) == (str(expected), False)
    with pytest.raises(waxpad.CompileError, match=f"1:[0-9]+: error: .* {MAX_DEPTH} levels"):
        translate(nested(20_000))
