"""`waxpad link` on a lesson file."""

import base64
import zlib

import pytest

from tests.lessons.reader import call_each

LESSON = "# Café\n\n```wax program\n#[export] fn main() -> i32 { 21 * 2; }\n```\n"


@pytest.mark.parametrize("words", ["a.md", "B.MD", "-", "a.txt", "-f lesson a.wax", "wide.md"])
def test_a_lesson_is_packed_as_a_course(waxpad, words):
    files = dict.fromkeys(["a_md", "B_MD", "a_txt", "a_wax"], LESSON)
    command = f"link {words} --base https://example.org/pad/#old"
    status, link, _ = waxpad(command, LESSON, wide_md=LESSON.encode("utf-16"), **files)
    start, packed = link.decode().partition("&sum=")[0].split("=")
    assert (status, start) == (0, "https://example.org/pad/#course")
    assert zlib.decompress(base64.urlsafe_b64decode(packed + "=="), wbits=-15).decode() == LESSON


def test_a_format_that_is_given_comes_first(waxpad):
    assert b"#code=" in waxpad("link -f wax a.md", a_md=LESSON).out
    assert b"#code=" in waxpad("link -", "#[export] fn f() {}").out


@pytest.mark.parametrize("words", ["--call main", "21", "-D debug"])
def test_a_lesson_takes_no_call(waxpad, words):
    assert waxpad(f"link a.md {words}", a_md=LESSON)[:2] == (123, b"")


def test_no_link_is_made_to_a_lesson_that_the_page_would_refuse(waxpad):
    status, out, err = waxpad("link a.md", a_md=LESSON + "x" * 512 * 1024)
    assert (status, out, "512 KB" in err) == (128, b"", True)


@pytest.mark.parametrize(
    "opening",
    [
        "```wax solution private",
        "~~~expect Privat",
        "```text pirvate",
        "```expect pvt",
        "- ```wax private",
        "``wax private solution",
        "f(1) -> 2 // private",
    ],
)
def test_no_link_is_made_that_holds_a_private_block(waxpad, opening):
    status, out, err = waxpad("link a.md", a_md=f"{LESSON}\n{opening}\nsecret\n```\n")
    assert (status, out, "line 7 of a.md" in err) == (128, b"", True)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_comments_are_left_out_as_the_page_leaves_them_out(waxpad, line_end):
    notes = (
        "<!-- a\n\nnote -->\nText <!-- note --> `<!-- code -->`\n\n```html\n<!-- code -->\n```\n"
    )
    text = f"{LESSON}\n{notes}\n- `one\n- two <!-- note -->`\n\n[//]: # (note)\n"
    packed = (
        waxpad("link a.md", a_md=text.replace("\n", line_end).encode())
        .out.split(b"=")[1]
        .split(b"&")[0]
    )
    linked = zlib.decompress(base64.urlsafe_b64decode(packed.strip() + b"=="), wbits=-15).decode()
    assert [linked.replace("\r", "")] == call_each("withoutPrivate", [[text]])
    assert ("note" in linked, linked.count("code")) == (False, 2)


def test_a_comment_that_is_not_closed_costs_only_its_paragraph(waxpad):
    text = f"# A\n\nText <!-- a\nnote\n\n{LESSON}\n  <!-- note -->\n"
    packed = waxpad("link a.md", a_md=text).out.split(b"=")[1].split(b"&")[0]
    linked = zlib.decompress(base64.urlsafe_b64decode(packed.strip() + b"=="), wbits=-15).decode()
    assert [linked] == call_each("withoutPrivate", [[text]]) == [f"# A\n\nText \n\n{LESSON}\n  \n"]
