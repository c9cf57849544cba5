"""Where comments come out."""

import pytest

import waxpad


def to_wax(wat, **options):
    return waxpad.convert(wat, source="wat", target="wax", **options)


def to_wat(wax, **options):
    return waxpad.convert(wax, target="wat", **options)


TEXTBOOK = """\
;; Chapter 3.
(module
  ;;; Multiplies 1 to n.
  (func $product (param $n i32) (result i32) ;; n is not negative
    (local $total i32) ;; so far
    (local.set $total (i32.const 1))

    ;; Count down.
    (block $done
      (loop $next
        (br_if $done (i32.eqz (local.get $n)))
        (local.set $total (i32.mul (local.get $total) (local.get $n))) ;; may wrap
        (local.set $n (i32.sub (local.get $n) (i32.const 1))) ;; the step
        (br $next)))
    local.get $total
    if ;; usual
      nop
      ;; no more
    end
    local.get $total ;; push it
    i32.const 1
    i32.add) ;; one more
  (; One page,
     (; nested ;) */ ;)
  (memory (;0;) 1)
  (export "product" (func $product)) ;; for the host
)
;; The end.
"""


def test_wat_comments_follow_their_declarations_and_statements():
    assert to_wax(TEXTBOOK) == (
        """\
// Chapter 3.

// One page,
// (; nested ;) */
memory mem: i32 [1];

/// Multiplies 1 to n.
#[export] // for the host
fn product(n: i32) -> i32 { // n is not negative
    let total = 1; // so far

    // Count down.
    while n : (n -= 1) { // the step
        total *= n; // may wrap
    }
    if total { // usual
        nop;
        // no more
    }
    // push it
    total + 1; // one more
}
// The end.
"""
    )
    assert to_wax(TEXTBOOK.replace("\n", "\r\n")) == to_wax(TEXTBOOK)


def test_wax_comments_follow_their_declarations_and_statements():
    wax = """\
// Chapter 3.

/// Halves.
fn half(n: i32) -> i32 { // rounds down
    // Not yet set.
    let rest: i32;
    if n <s 0 { // negative
        rest = 1; /* a ;) b */
        // no more
    } else {
        // positive
        rest = /* two */ 2;
    }
    n - rest; // done
}
const limit = 3; // at most
"""
    assert to_wat(wax) == (
        """\
;; Chapter 3.

(module
  (type (;0;) (func (param i32) (result i32)))
  (global $limit i32 (i32.const 3)) ;; at most

  ;;; Halves.
  (func $half (param $n i32) (result i32) ;; rounds down
    (local $rest i32)
    ;; Not yet set.
    (if (i32.lt_s (local.get $n) (i32.const 0)) ;; negative
      (then (local.set $rest (i32.const 1))) ;; a ;) b
      ;; no more
      ;; positive
      ;; two
      (else (local.set $rest (i32.const 2))))
    (i32.sub (local.get $n) (local.get $rest))) ;; done
)
"""
    )


@pytest.mark.parametrize(("x", "kept", "gone"), [("true", "yes", "nay"), ("false", "nay", "yes")])
def test_the_comments_of_inactive_code_go_with_it(x, kept, gone):
    wat = "(func (@if $x (; why ;) (@then (; yes ;) nop) (@else (; nay ;) nop)))"
    wax = "fn f() { #[if(x)] /* why */ { /* yes */ nop; } #[else] { /* nay */ nop; } }"
    for out in (to_wax(wat, defines={"x": x}), to_wat(wax, defines={"x": x})):
        assert [out.count(word) for word in ("why", kept, gone)] == [1, 1, 0]


def test_a_file_of_comments_alone():
    assert to_wax(";; a\n(module)\n;; b") == "// a\n// b\n"
    assert to_wax("(; a ;)") == "// a\n"
    assert to_wat("// a") == "(module\n)\n;; a\n"


def test_strings_and_annotations_hold_no_comments():
    assert "//" not in to_wax('(data ";; (; a ;)") (@note b)')
    assert ";;" not in to_wat('data d = "// /* a */";')
