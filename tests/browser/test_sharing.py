import html
import re

import pytest

from tests.browser.accessibility import serious_violations
from tests.browser.playground import Playground, decode_text, fragment, main_returning

PROGRAM = """// ``` must not end the report's fence
#[if(fast)] { const K = 2; } #[else] { const K = 1; }
#[export] fn other() {}
#[export] fn scale(n: i32) -> i32 { let unused = 0; n * K; }
"""
CLIPBOARD = """isAllowed => {
    navigator.clipboard.writeText = async text => {
        if (!isAllowed) throw new DOMException("denied", "NotAllowedError");
        window.copied = text;
    };
}"""
DARK_SQUARES = "svg => [svg.viewBox.baseVal.width, svg.firstChild.getAttribute('d')]"


@pytest.fixture
def share(pad):
    """Opens the dialog at one of its tabs."""
    dialog = pad.page.get_by_role("dialog", name="Ways to share")

    def open_at(tab):
        if dialog.count() == 0:
            pad.page.get_by_role("button", name="QR code, embed").press("Enter")
        dialog.get_by_role("tab", name=tab).press("Enter")
        return dialog

    yield open_at
    pad.page.keyboard.press("Escape")
    pad.page.evaluate("delete navigator.clipboard.writeText")


def test_the_link_has_the_call_and_is_shown_when_it_cannot_be_copied(pad, share):
    pad.open(PROGRAM, call="scale", args="21", defines="fast=true", view="tree")
    dialog = share("Link")
    link = dialog.get_by_role("textbox").input_value()
    code, checksum, *settings, preview = link.split("#code=")[1].split("&")
    assert decode_text(code) == PROGRAM
    assert settings == ["call=scale", "args=21", "defines=fast=true", "view=tree"]
    assert checksum.startswith("sum=") and preview.startswith("preview=")

    pad.page.evaluate(CLIPBOARD, False)
    dialog.get_by_role("button", name="Copy").press("Enter")
    dialog.get_by_text("did not allow the clipboard").wait_for()
    assert "Copied" not in dialog.text_content()
    assert pad.page.evaluate("document.activeElement.selectionEnd") == len(link)
    pad.page.evaluate(CLIPBOARD, True)
    dialog.get_by_role("button", name="Copy").press("Enter")
    dialog.get_by_text("Copied").wait_for()
    assert pad.page.evaluate("copied") == link
    pad.page.keyboard.press("Escape")
    assert "QR code" in pad.page.evaluate("document.activeElement.title")


def test_a_bug_report_has_the_code_the_problems_and_the_result(pad, share):
    pad.open(PROGRAM, call="scale", args="21", defines="fast=true")
    report = share("Bug report").get_by_role("textbox").input_value()
    assert re.search(r"\n\[Open in Waxpad\]\(http\S+#code=\S+\)\n", report)
    assert f"````wax\n{PROGRAM}````" in report
    assert re.search(r"4:\d+: warning: .*unused", report)
    assert "fast=true" in report and "scale(21)\n42" in report and "Chrome" in report


def read_qr_code(size, path):
    """The text of a one-block code in byte mode, read as ISO/IEC 18004 lays it out."""
    size -= 8
    dark = {(int(x) - 4, int(y) - 4) for x, y in re.findall(r"M(\d+) (\d+)", path)}
    mask = sum(((x, 8) in dark) << (4 - x) for x in (2, 3, 4)) ^ 0b101
    formulas = [
        lambda x, y: (x + y) % 2,
        lambda x, y: y % 2,
        lambda x, y: x % 3,
        lambda x, y: (x + y) % 3,
        lambda x, y: (x // 3 + y // 2) % 2,
        lambda x, y: x * y % 2 + x * y % 3,
        lambda x, y: (x * y % 2 + x * y % 3) % 2,
        lambda x, y: ((x + y) % 2 + x * y % 3) % 2,
    ]

    def is_pattern(x, y):
        is_corner = min(x, y) < 9 and not 9 <= max(x, y) < size - 8
        return is_corner or 6 in (x, y) or max(abs(x - size + 7), abs(y - size + 7)) <= 2

    bits = ""
    for turn, right in enumerate([*range(size - 1, 6, -2), 5, 3, 1]):
        for y in range(size) if turn % 2 else reversed(range(size)):
            for x in (right, right - 1):
                if not is_pattern(x, y):
                    bits += str(int(((x, y) in dark) != (formulas[mask](x, y) == 0)))
    assert bits[:4] == "0100"
    length = int(bits[4:12], 2)
    return int(bits[12 : 12 + 8 * length], 2).to_bytes(length).decode()


def test_the_qr_code_holds_the_link(pad, share):
    pad.follow("#lesson=stack&part=exercise")
    link = share("Link").get_by_role("textbox").input_value()
    assert link.endswith("/#lesson=stack&part=exercise")
    code = share("QR code").get_by_role("img", name="QR code")
    assert read_qr_code(*code.evaluate(DARK_SQUARES)) == link
    assert code.bounding_box()["height"] > 600
    assert serious_violations(pad.page, "dialog") == []


def test_a_link_too_long_for_a_qr_code_says_so(pad, share):
    pad.open("// " + "".join(f"{pow(7, n, 10_007)}" for n in range(2000)))
    dialog = share("QR code")
    assert "too long for a QR code" in dialog.get_by_role("alert").text_content()
    assert dialog.get_by_role("img").count() == 0


def test_an_embed_shows_its_result_and_compiles_only_on_an_edit(pad, share, context, site_url):
    pad.open(main_returning("6 * 7"))
    snippet = share("Embed").get_by_role("textbox").input_value()
    assert "?embed=source,result#code=" in html.unescape(snippet)
    assert serious_violations(pad.page, "dialog") == []

    requested = []
    context.on("request", lambda request: requested.append(request.url))
    host = context.new_page()
    course = f"<!doctype html><title>Course</title>{snippet}"
    host.route("**/course.html", lambda route: route.fulfill(body=course, content_type="text/html"))
    host.goto(site_url + "course.html", wait_until="networkidle")
    frame = host.frames[1]
    frame.get_by_text("6 * 7").wait_for()
    frame.get_by_test_id("result").get_by_text("42").wait_for()
    assert [url for url in requested if re.search("pyodide|python|compiler", url)] == []
    assert frame.get_by_role("banner").count() == frame.get_by_label("Module").count() == 0
    assert serious_violations(frame) == []

    frame.get_by_role("textbox").press("ControlOrMeta+a")
    host.keyboard.insert_text(main_returning("6 * 9"))
    frame.get_by_test_id("result").get_by_text("54").wait_for(timeout=90_000)
    opener = frame.get_by_role("link", name="Open in Waxpad")
    opener.focus()
    page, code, _ = re.split("#code=|&sum=", opener.get_attribute("href"))
    assert (page, decode_text(code)) == (site_url, main_returning("6 * 9"))
    stored = """async () => [Object.keys(localStorage), Object.keys(sessionStorage),
        await indexedDB.databases(), await caches.keys()].flat()"""
    assert frame.evaluate(stored) == []


def test_an_embed_has_the_chosen_panes_and_a_button_that_wakes_it(page, site_url):
    pad = Playground(page)
    page.route("**/compiler-*.js", lambda route: route.abort())
    page.goto(f"{site_url}?embed=module{fragment(main_returning('1'))}")
    wake = page.get_by_role("button", name="Compile")
    wake.wait_for()
    assert page.locator(".pane").count() == 1 and pad.source.count() == 0
    wake.press("Enter")
    pad.notice.get_by_text("could not be loaded").wait_for()


def test_the_tabs_stay_where_they_are_when_the_qr_code_shows(pad, share):
    pad.open(main_returning("1"))
    before = share("Link").get_by_role("tablist").bounding_box()
    dialog = share("QR code")
    dialog.locator(".qr-code").wait_for()
    assert dialog.get_by_role("tablist").bounding_box() == before


def test_an_embed_of_a_step_is_high_enough_for_the_machine(pad, share):
    pad.open(main_returning("1"), step=1)
    assert 'height="640"' in share("Embed").get_by_role("textbox").input_value()
