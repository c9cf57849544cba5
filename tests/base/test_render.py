import re

import pytest

from waxpad.base.diagnostics import Diagnostic, Edit, Fix, Note
from waxpad.base.render import render
from waxpad.base.spans import Lines


def at(text, part, **more):
    start = text.index(part)
    return Diagnostic("error", "oops", "Wrong.", start, start + len(part), **more)


def excerpt(text, part):
    return [line[4:] for line in render(at(text, part), Lines(text)).split("\n")[3:]]


def test_every_part_is_shown():
    text = "let total = 1;\n" + "\n" * 8 + "let n = totl;\n"
    found = at(
        text,
        "totl",
        hint="Did you mean total?\nNames are exact.",
        notes=(Note(4, 9, "total is declared here"),),
        fixes=(Fix("Write total", (Edit(0, 0, ""),)),),
    )
    expected = """\
error[oops]: Wrong.
  --> a.wax:10:9
   |
10 | let n = totl;
   |         ^^^^
   |
 1 | let total = 1;
   |     ----- total is declared here
   = hint: Did you mean total?
           Names are exact.
   = fix: Write total"""
    assert render(found, Lines(text), "a.wax") == expected
    colored = render(found, Lines(text), "a.wax", color=True)
    assert "\x1b[1;31m^^^^\x1b[0m" in colored
    assert re.sub(r"\x1b\[[0-9;]*m", "", colored) == expected


@pytest.mark.parametrize(
    ("text", "part", "shown", "marks"),
    [
        ("\tx\t+ y", "y", "    x    + y", "           ^"),
        ('"日本" 語 x', "語", '"日本" 語 x', "       ^^"),
        ("e\u0301😀 x", "x", "e\u0301😀 x", "    ^"),
        ("\x1b[2J x", "x", "\\u{1b}[2J x", "          ^"),
        ("a\u202eb", "\u202e", "a\\u{202e}b", " ^^^^^^^^"),
        ("\ufeffa b\r\nc", "b", "a b", "  ^"),
        ("a {\n  b\n}", "{\n  b\n}", "a {", "  ^..."),
        ("a b\nc", "b\n", "a b", "  ^"),
    ],
)
def test_the_marks_stand_under_the_place(text, part, shown, marks):
    assert excerpt(text, part) == [shown, marks]


@pytest.mark.parametrize("before", [0, 30, 50_000, 99_997])
def test_a_long_line_is_cut_around_the_place(before):
    shown, marks = excerpt("a" * before + "XYZ" + "b" * (99_997 - before), "XYZ")
    assert len(shown) <= 126
    assert shown.index("XYZ") == marks.index("^^^")
    assert (shown.startswith("..."), shown.endswith("...")) == (before > 40, before < 99_997)


@pytest.mark.parametrize(("text", "where"), [("", "1:1"), ("fn f(", "1:6"), ("fn f(\n", "2:1")])
def test_the_end_of_the_text_is_a_place(text, where):
    out = render(Diagnostic("error", "end", "More.", len(text), len(text)), Lines(text))
    assert f"--> {where}\n" in out
    assert out.endswith("^")


def test_messages_and_file_names_cannot_steer_the_terminal():
    found = Diagnostic("warning", "w", "a\x1bb", 0, 1, hint="c\rd", notes=(Note(0, 1, "\x9b"),))
    out = render(found, Lines("x"), "e\x07\n.wax")
    assert all(line.isprintable() for line in out.split("\n"))
    assert "e\\u{7}\\u{a}.wax:1:1" in out


def test_a_binary_has_byte_offsets():
    found = Diagnostic("error", "cut", "Too short.", 26, 27, notes=(Note(8, 9, "It began here"),))
    assert render(found, None, "a.wasm") == (
        "error[cut]: Too short.\n --> a.wasm:0x1a\n  = note: It began here (0x8)"
    )
