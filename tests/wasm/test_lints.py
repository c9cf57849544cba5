import pytest

import waxpad
from waxpad.wasm.lints import lint
from waxpad.wasm.text.parse import parse_wat

TYPES = "(type $_a (struct (field i32))) (type $_b (array i8)) (memory $_m 1)"
HEAD = '(func $f (export "f") (param $x i32) (param $y f32) (param $r (ref $_a)) (result i32)'


def found(text):
    return [(each.code, text[each.start : each.end]) for each in lint(parse_wat(text), text)]


@pytest.mark.parametrize(
    ("body", "code", "culprit"),
    [
        ("(local $n i32) (local.tee $n (local.get $x))", "unused-local", "$n"),
        ("(local i32) local.get $x", "unused-local", "(func"),
        ("(block $a (block $b (br 0))) local.get $x", "unused-label", "(block"),
        ("(block $a (try_table $b (catch_all 0))) local.get $x", "unused-label", "(try_table"),
        ("local.get $x i32.const 32 i32.shl", "shift-count-overflow", "i32.shl"),
        ("local.get $x i32.const 0 i32.rem_u", "constant-trap", "i32.rem_u"),
        ("f32.const -1 i32.trunc_f32_u", "constant-trap", "i32.trunc_f32_u"),
        ("f64.const nan i32.trunc_f64_s", "constant-trap", "i32.trunc_f64_s"),
        ("local.get $x i32.const 0 i32.ge_u", "tautological-comparison", "i32.ge_u"),
        ("local.get $x local.get $x i32.lt_s", "tautological-comparison", "i32.lt_s"),
        ("local.get $x i32.const 7 br_if 0", "constant-condition", "i32.const 7"),
        ("local.get $x i32.eqz drop local.get $x", "unused-result", "i32.eqz"),
        ("local.get $x return nop nop", "dead-code", "nop"),
        ("local.get $r ref.test (ref $_b)", "cast-always-fails", "ref.test (ref $_b)"),
        (
            "local.get $r ref.cast (ref $_b) ref.test (ref i31)",
            "cast-always-fails",
            "ref.cast (ref $_b)",
        ),
        (
            "(select (i32.eqz (i32.load (local.get $x))) (i32.const 0) (local.get $x))",
            "eager-select",
            "(i32.load (local.get $x))",
        ),
        ("i32.const 1 local.get $x i32.mul", "redundant-operation", "i32.mul"),
        ("local.get $x local.get $x i32.xor", "redundant-operation", "i32.xor"),
        ("local.get $x local.set $x local.get $x", "redundant-operation", "local.set $x"),
    ],
)
def test_code_is_warned_of(body, code, culprit):
    assert found(f"{TYPES} {HEAD} {body})") == [(code, culprit)]


@pytest.mark.parametrize(
    "body",
    [
        "(local $_n i32) (block $_a) (block) local.get $x",
        "(block $a (block $b (br_table $a $b (local.get $x)))) local.get $x",
        "i64.const 1 i64.const 32 i64.shl i32.wrap_i64",
        "f32.const -0.5 i32.trunc_f32_u",
        "local.get $y local.get $y f32.ne",
        "local.get $x i32.const 0 i32.ge_s",
        "i32.const 1 local.get $x i32.div_u drop local.get $x",
        "local.get $x return unreachable",
        "local.get $x i32.load i32.const 0 local.get $x select",
        "local.get $r ref.test (ref eq)",
    ],
)
def test_code_that_is_much_like_it_is_not(body):
    assert found(f"{TYPES} {HEAD} {body})") == []


def test_a_part_is_used_only_if_the_outside_leads_to_it():
    text = r"""(import "m" "a" (func $idle)) (import "m" "b" (global $given (mut i32)))
      (rec (type $p (struct (field (ref null $q)))) (type $q (struct (field (ref null $p)))))
      (type $element (struct)) (type $list (array (ref null $element)))
      (func $ping (call $pong) (global.set $lonely (i32.const 1))) (func $pong (call $ping))
      (global $lonely (mut i32) (i32.const 0)) (global $fixed (mut i32) (i32.const 0))
      (global $open (export "open") (mut i32) (i32.const 0))
      (memory $m 1) (data $active (i32.const 0) "\e2\80\ae") (data $passive "")
      (table $t 1 funcref) (elem (i32.const 0) $installed) (func $installed)
      (elem declare func $ping) (func $_meant (param f64))
      (func (export "main") (param (ref $list)) (result i32 i32)
        global.get $fixed global.get $given)
    """
    assert sorted(found(text)) == [
        ("confusable-unicode", "(data"),
        ("unnecessary-mut", "$fixed"),
        *[("unused-field", name) for name in ("$lonely", "$p", "$passive", "$ping", "$pong", "$q")],
        ("unused-import", "$idle"),
    ]


def test_check_gives_them_for_wat_and_for_binaries():
    text = (
        '(func (export "f") (result i32)\n  (local $n i32) (i32.add (i32.const 1) (i32.const 0)))'
    )
    [problem] = waxpad.check(text, source="wat")
    assert problem[:3] == ("warning", "unused-local", "The local $n is never read.")
    assert (problem.line, problem.column) == (2, 10)
    [same] = waxpad.check(waxpad.convert(text, source="wat"), source="wasm")
    assert same[:3] == problem[:3]


def test_check_tries_each_way_that_a_condition_can_go():
    text = """(func $helper) (func $idle) (func (export "f") (result i32)
      (@if $fast (@then call $helper i32.const 1) (@else i32.const 2))
      (@if (= $target "wasi") (@then {})))"""
    assert [each.message for each in waxpad.check(text.format("nop"), source="wat")] == [
        "The function $idle is never used."
    ]
    [error] = waxpad.check(text.format("i64.eqz"), source="wat", defines={"fast": "true"})
    assert error.severity == "error" and error.hint == "This arises when `target` is `wasi`."
    many = " ".join([f"(@if $v{n} (@then))" for n in range(8)])
    assert [each.code for each in waxpad.check(many, source="wat")] == ["truncated-coverage"]
