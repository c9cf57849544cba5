import pytest

from tests.browser.playground import encode_text, fragment, main_returning

UPSTREAM_WAX = (
    "#code=09dXOLzyw_wZDVzK0akVBflFJQq2CkrFhUqxXGl5CsWFGhVWCpnGRpoKunYgWqFaoUJBS6HCWqGWCwA"
)
UPSTREAM_WAT = (
    "#code=08jNTynNSVXQSCvNS1bQSK0oyC8qUVDKVtJU0ChKLS7NKVHINDYCcoCkXnJ-XnGJgrmmpiYXAA&dir=wat"
)


def test_upstream_links_open_and_run(pad):
    assert pad.follow(UPSTREAM_WAX + "&args=12&unknown=1").shown_result() == "144"
    assert "é😀" in pad.text()
    assert pad.follow(UPSTREAM_WAT).shown_result() == "7"


def test_a_shared_link_gives_a_friend_the_same(pad, fresh_pad):
    text = '// é😀\n#[export = "a&b c."] fn f(n: i64) -> i64 { n + 1; }\n#[export] fn main() {}'
    pad.open("").replace_text(text).wait()
    pad.page.get_by_label("Export").select_option("a&b c.")
    pad.page.get_by_label("n: i64").fill("-42")
    pad.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    pad.page.get_by_role("button", name="Share").click()
    pad.page.get_by_role("button", name="Link copied").wait_for()
    link = pad.page.evaluate("navigator.clipboard.readText()")
    assert link == pad.expect_link_to(text)
    fresh_pad.page.goto(link)
    assert fresh_pad.shown_result() == "-41"
    assert fresh_pad.text() == text


def test_the_address_follows_the_text(pad):
    pad.open("// one").replace_text("// two é😀")
    assert "&" not in pad.expect_link_to("// two é😀")


@pytest.mark.parametrize("tail", [")", ".", ").", "&call=main)."])
def test_punctuation_after_a_link_is_ignored(pad, tail):
    assert pad.follow(fragment(main_returning("8")) + tail).shown_result() == "8"
    assert pad.notice.text_content() == ""


def test_a_cut_link_says_so_and_shows_what_is_left(pad):
    text = "".join(f"// line {n * n}\n" for n in range(30))
    whole = fragment(text)
    for cut in range(3, 30, 2):
        pad.follow(whole[:-cut])
        assert "cut short or damaged" in pad.notice.text_content()
        assert len(pad.text()) > len(text) // 3
        assert text.startswith(pad.text())


@pytest.mark.parametrize(
    ("code", "said"),
    [("", "damaged"), ("_____", "damaged"), (encode_text(" " * 5_000_000), "4 MB")],
    ids=["empty", "garbage", "too large"],
)
def test_an_unreadable_link_leaves_the_text_alone(pad, code, said):
    pad.open("// mine").follow(f"#code={code}")
    assert said in pad.notice.text_content()
    assert pad.text() == "// mine"
