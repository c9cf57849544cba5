"""The warnings about names that decompiling changes."""

MODULE = """\
(func $loop (param i32) (drop (local.get 0)))
(global $g i32 (i32.const 0))
(memory $g 1)
"""


def test_they_are_hidden_unless_asked_for(waxpad):
    status, _, errors = waxpad("a.wat -f wax", a_wat=MODULE)
    assert (status, errors) == (0, "")


def test_each_is_reported_at_its_place(waxpad):
    _, output, errors = waxpad("a.wat -f wax -W naming=warning --error-format short", a_wat=MODULE)
    assert b"memory g_2" in output
    assert errors.splitlines() == [
        "a.wat:1:1: warning: `loop` is a keyword of Wax, so this is named `loop_`."
        " [reserved-word-rename]",
        "a.wat:3:1: warning: `g` is taken in Wax, so this is named `g_2`. [naming-conflict]",
        "a.wat:1:31: warning: The parameter at index 0 is used but has no name, so it gets one."
        " [generated-name]",
    ]


def test_they_can_fail_the_run(waxpad):
    assert waxpad("a.wat -f wax -W naming-conflict=error", a_wat=MODULE)[:2] == (128, b"")


def test_renamed_locals_are_reported(waxpad):
    text = "(func (param $if i32) (param $a-b i32) (local $a_b i32) local.get $a_b drop)"
    _, wax, said = waxpad("a.wat -W naming=warning --error-format short", a_wat=text)
    assert b"(if_: i32, a_b: i32)" in wax and b"let a_b_2" in wax
    assert "is named `if_`. [reserved-word-rename]" in said
    assert "is named `a_b_2`. [naming-conflict]" in said
