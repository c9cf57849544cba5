"""The limits, in real Pyodide, where recursion through C kills the interpreter."""

import pytest

from tests.browser.playground import fragment, main_returning

LIMIT = 500
MEGABYTES_4 = 4 * 1024 * 1024
HEAD = "type box = { inner: &?box };\nfn same(n: i32) -> i32 { n; }\n"


def wrapped(before, inner, after):
    return lambda levels: before * levels + inner + after * levels


def casts(levels):
    return "7" + "".join(" as i32" if n % 2 else " as i64_s" for n in range(levels))


# Each gives an expression of so many levels. At the limit, its value is 7.
NESTINGS = {
    "chain": wrapped("", "7", " + 0"),
    "right operands": lambda levels: wrapped("0 + (", "7 + 0", ")")(levels - 1),
    "parentheses": wrapped("(", "7", ")"),
    "calls": wrapped("same(", "7", ")"),
    "blocks": wrapped("do i32 { ", "7", "; }"),
    "ifs": wrapped("if 1 => i32 { ", "7", "; } else { 0; }"),
    "else ifs": wrapped("if 0 => i32 { 0; } else { ", "7", "; }"),
    "casts": casts,
    "selects": wrapped("0 ? 0 : ", "7", ""),
    "structs": lambda levels: f"_ = {wrapped('{box| inner: ', 'null', '}')(levels)};\n    7",
}


def nested(name, levels):
    return HEAD + main_returning(NESTINGS[name](levels))


@pytest.fixture
def steady_pad(pad):
    """The test fails if the compiler's worker had to be replaced."""
    compiler = pad.open("").compiler()
    yield pad
    assert pad.open(main_returning("1")).shown_result() == "1"
    assert compiler in pad.page.workers


@pytest.mark.parametrize("name", NESTINGS)
def test_nesting_at_the_limit_is_run_shown_formatted_and_freed(steady_pad, name):
    pad = steady_pad
    text = nested(name, LIMIT).replace("fn main", "fn   main")
    assert pad.open(text).shown_result() == "7"
    pad.row("main").wait_for()
    pad.editor.press("Alt+Shift+F")
    pad.editor.press("ControlOrMeta+Home")
    pad.until(lambda: "fn main" in pad.text())
    assert pad.shown_result() == "7"
    assert pad.notice.text_content() == ""


@pytest.mark.parametrize("name", ["right operands", "blocks"])
def test_nesting_at_the_limit_is_shown_in_the_other_views(steady_pad, name):
    pad = steady_pad.open(nested(name, LIMIT), view="wat", step="end")
    assert "i32" in pad.page.get_by_role("tabpanel", name="WAT").text_content()
    assert "7" in pad.page.get_by_test_id("step-sentence").text_content()
    pad.page.get_by_role("tab", name="Bytes").click()
    # The listing follows the step to the function's end.
    assert "0b end" in pad.wait().page.get_by_role("tabpanel", name="Bytes").text_content()


@pytest.mark.parametrize("levels", [LIMIT + 1, 100_000])
@pytest.mark.parametrize("name", NESTINGS)
def test_deeper_nesting_gets_an_error_that_names_the_limit(steady_pad, name, levels):
    steady_pad.open(nested(name, levels))
    assert "more than 500 levels" in steady_pad.problems.text_content()


def test_source_works_up_to_4_mb(steady_pad):
    pad, program = steady_pad, main_returning("7")
    # The limit counts bytes, and each "é" is two.
    comments = ("// " + "é" * 510 + "\n") * (MEGABYTES_4 // 1024 - 1)
    text = program + comments + " " * (1024 - len(program))
    assert len(text.encode()) == MEGABYTES_4
    assert pad.follow(fragment(text)).shown_result() == "7"

    pad.editor.press("Space")
    assert "larger than 4 MB" in pad.wait().problems.text_content()
    # No link could hold it now, so the address names the draft that does.
    pad.page.wait_for_url("**#draft=*")
    pad.editor.press("Backspace")
    assert pad.shown_result() == "7"
