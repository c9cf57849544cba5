"""The page opens and makes links. tests/web has the cases of their format."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from tests.browser.playground import encode_text, fragment, main_returning
from waxpad.links import lesson_link, playground_link

# Add to these, and never change one: they stand for the links that people have kept.
FROZEN = json.loads((Path(__file__).parent / "frozen" / "links.json").read_text("utf-8"))
MANUAL = Path(__file__).parents[2] / "docs" / "playground.md"


@pytest.mark.parametrize("name", FROZEN)
def test_frozen_links_keep_opening(pad, name):
    frozen = FROZEN[name]
    pad.follow(frozen["link"])
    assert pad.notice.text_content() == ""
    for selector, text in frozen["shows"].items():
        words = " ".join(pad.page.locator(selector).all_inner_texts()).split()
        assert text in " ".join(words), selector


def test_every_documented_key_is_in_a_frozen_link():
    links = MANUAL.read_text("utf-8").split("## Links")[1].split("\n## ")[0]
    documented = set(re.findall(r"^\| `(\w+)`", links, re.MULTILINE))
    frozen = {key for case in FROZEN.values() for key in parse_qs(case["link"][1:])}
    assert documented == frozen - {"unknown"}


def test_a_shared_link_gives_a_friend_the_same(pad, fresh_pad):
    text = '// é😀\n#[export = "a&b c."] fn f(n: i64) -> i64 { n + 1; }\n#[export] fn main() {}'
    pad.open("").replace_text(text).wait()
    pad.page.get_by_label("Export").select_option("a&b c.")
    pad.page.get_by_label("n: i64").fill("-42")
    pad.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    pad.page.get_by_role("button", name="Share").click()
    pad.page.get_by_role("button", name="Link copied").wait_for()
    link = pad.page.evaluate("navigator.clipboard.readText()")
    assert link.partition("&preview=")[0] == pad.expect_link_to(text)
    fresh_pad.page.goto(link)
    assert fresh_pad.shown_result() == "-41"
    assert fresh_pad.text() == text


def test_the_address_follows_the_text(pad):
    pad.open("// one").replace_text("// two é😀")
    assert re.fullmatch(r"[^&]+&sum=\w{16}", pad.expect_link_to("// two é😀"))


def test_a_changed_letter_is_noticed_and_the_link_still_opens(pad):
    text = "#[export] fn next(n: i32) -> i32 { n + 1; }"
    link = playground_link("", text.encode(), "wax", "next", ["8"])
    assert pad.follow(link).shown_result() == "9" and pad.notice.text_content() == ""
    changed = fragment(text.replace("1", "3")) + link[link.index("&") :]
    assert pad.follow(changed).shown_result() == "11"
    assert "code may have been changed" in pad.notice.text_content()
    assert "holds no program" in pad.follow(link.replace("code", "cade")).notice.text_content()

    pad.open("").follow(link.replace("args=8", "args=80"))  # as if pasted over another program
    assert "edited or cut short" in pad.notice.text_content()
    pad.follow(link).follow(
        link.replace("args=8", "args=80")
    )  # as in the address bar of an open page
    assert pad.shown_result() == "81" and pad.notice.text_content() == ""
    assert pad.page.url.endswith(
        playground_link("", text.encode(), "wax", "next", ["80"]).partition("&")[2][12:]
    )


def test_a_changed_course_is_noticed(pad):
    course = "# Sums\n\nAdd 1.\n"
    link = lesson_link("", course.encode())
    pad.follow(link).page.get_by_text("Add 1.").wait_for()
    assert pad.notice.text_content() == ""
    pad.follow(f"#course={encode_text(course.replace('1', '7'))}{link[link.index('&') :]}")
    pad.page.get_by_text("Add 7.").wait_for()
    assert "lessons may have been changed" in pad.notice.text_content()
    assert pad.open("").notice.text_content() == ""


def test_a_changed_course_is_noticed_beside_code_too(pad):
    course, changed = (encode_text(f"# Sums\n\nAdd {n}.\n") for n in (1, 7))
    pad.follow(f"{fragment(main_returning('1'))}&course={course}")
    pad.page.get_by_role("button", name="QR code, embed").click()
    pad.page.get_by_label("Include the editor's code").check()
    link = "#" + pad.page.get_by_role("dialog").get_by_role("textbox").input_value().split("#")[1]
    pad.page.keyboard.press("Escape")
    assert pad.open("").follow(link).notice.text_content() == ""
    pad.follow(link.replace(course, changed)).page.get_by_text("Add 7.").wait_for()
    assert "its code or its lessons may have been changed" in pad.notice.text_content()
    assert pad.open("").notice.text_content() == ""


def test_the_page_agrees_with_each_sum_that_the_command_writes(pad):
    text = main_returning("1").encode()
    for arguments in (["", "1e+5", "a b=é+", ""], ["a,b", "\n"], ["x."]):
        others = {"words": ["a b", "c,d"], "environment": ["A=1"]}
        link = playground_link("", text, "wax", "main", arguments, {"a": "x,y=", "b": ""}, **others)
        assert pad.open("").follow(link).notice.text_content() == "", arguments


def test_a_link_that_mail_has_mangled_opens(pad):
    link = fragment("#[export] fn next(n: i32) -> i32 { n + 1; }", args="8")
    assert pad.follow(link.replace("&", "&amp;") + ").").shown_result() == "9"
    assert pad.notice.text_content() == ""


def test_new_links_in_the_same_tab_load_and_back_returns(pad, site_url):
    pad.open(main_returning("1")).replace_text(main_returning("2"))
    pad.expect_link_to(main_returning("2"))
    pad.page.goto(site_url + fragment(main_returning("3")))
    pad.until(lambda: pad.shown_result() == "3")
    pad.page.go_back()
    pad.until(lambda: pad.shown_result() == "2")


def test_a_link_cut_before_its_code_does_not_pass_for_an_example(pad):
    assert "holds no program" in pad.follow("#cod").notice.text_content()


def test_a_damaged_link_in_a_new_tab_shows_no_example(fresh_pad, site_url):
    fresh_pad.page.goto(site_url + "#code=_____")
    fresh_pad.notice.get_by_text("None of it could be read").wait_for()
    fresh_pad.editor.locator(".cm-placeholder").wait_for()
    assert fresh_pad.page.url.endswith("#code=_____")


def test_a_cut_link_says_so_and_shows_what_is_left(pad):
    text = "".join(f"// line {n * n}\n" for n in range(30))
    pad.follow(fragment(text)[:-9])
    assert "cut short or damaged" in pad.notice.text_content()
    assert len(pad.text()) > len(text) // 3
    assert text.startswith(pad.text())


@pytest.mark.parametrize(
    ("code", "said"),
    [("", "damaged"), (encode_text(" " * (4 * 1024 * 1024 + 1)), "4 MB")],
    ids=["empty", "too large"],
)
def test_an_unreadable_link_leaves_the_text_alone(pad, code, said):
    pad.open("// mine").follow(f"#code={code}")
    assert said in pad.notice.text_content()
    assert pad.text() == "// mine"
