"""Rules that no conformance case shows. Each verdict was observed on upstream's compiler."""

import pytest

import waxpad

CONTINUATIONS = "type t = fn(); type k = cont t;"


def function(body):
    return f"{CONTINUATIONS} fn f(a: i32, maybe: &?t, sure: &t) {{ {body} }}"


@pytest.mark.parametrize(
    ("body", "is_accepted"),
    [
        ("return do { nop; };", True),
        ("return if a { nop; } else { nop; };", True),
        ("return loop { unreachable; };", True),
        ("return do { loop { nop; } };", False),
        ("'l: do { br 'l try { nop; } catch []; }", False),
        ("return try { nop; } catch { _ => { unreachable; } };", False),
        ("while a : ((loop { nop; })) {}", True),
        ("while a : (_ = do { 1; }) {}", True),
        ("while a : ('l: do { nop; }) {}", False),
        ("while (a) : (#[likely] if a { nop; }) {}", False),
        ("_ = k::new(do { maybe });", True),
        ("_ = k::new(if a { null } else { sure });", True),
        ("_ = k::new(do &?t { null });", True),
        ("_ = k::new(do { null });", False),
        ("_ = k::new(do { unreachable; });", False),
    ],
)
def test_blocks_as_operands(body, is_accepted):
    errors = [found for found in waxpad.check(function(body)) if found.severity == "error"]
    assert len(errors) == (0 if is_accepted else 1)


def test_a_hole_is_negated_with_upstreams_instructions_where_that_never_runs():
    wat = "(func (result i64) unreachable i64.const 0 i64.sub)"
    code = waxpad.convert(wat, source="wat")[-6:]
    assert code in waxpad.convert("fn f() -> i64 { unreachable; -_ }")
