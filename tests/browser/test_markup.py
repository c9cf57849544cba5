"""What a link or a file brings stays text, and the page's policy would stop it if it did not."""

import base64
import json

import pytest
from playwright.sync_api import expect

from tests.browser.playground import encode_text
from tests.support.browser import serving

MARKUP = "<img id=planted src=planted.png onerror=window.ran=1><script>window.ran=1</script>"
BREAK_THE_POLICY = """otherOrigin => {
    const stopped = [];
    addEventListener("securitypolicyviolation", ({effectiveDirective}) => {
        stopped.push(effectiveDirective);
        document.documentElement.dataset.stopped = stopped.sort().join(" ");
    });
    for (const [tag, textContent] of [["script", "window.ran = 1"], ["style", "* {}"]]) {
        document.head.append(Object.assign(document.createElement(tag), {textContent}));
    }
    new Image().src = otherOrigin;
    fetch(otherOrigin).catch(() => {});
}"""


@pytest.fixture
def watched_pad(pad):
    requested = []

    def note(request):
        requested.append(request.url)

    pad.page.on("request", note)
    yield pad
    pad.page.remove_listener("request", note)
    assert pad.page.evaluate("[window.ran, document.getElementById('planted')]") == [None, None]
    assert [url for url in requested if "planted" in url] == []


def test_names_and_output_stay_text_in_every_view(watched_pad):
    pad = watched_pad
    printing = "".join(f"(call $print (i32.const {ord(letter)}))" for letter in MARKUP)
    text = f"""(import "host" "print_char" (func $print (param i32)))
        (func $"{MARKUP}" (export "{MARKUP}") (param $"{MARKUP}" i32) {printing} unreachable)"""
    pad.open(text, dir="wat", call=MARKUP)
    assert MARKUP in pad.console.text_content()
    assert MARKUP in pad.result.text_content()
    assert MARKUP in pad.tree.text_content()
    for tab in pad.page.get_by_role("tab").all():
        tab.click()
        assert pad.wait().page.locator("#planted").count() == 0, tab.text_content()


def test_problems_and_drafts_stay_text(watched_pad):
    pad = watched_pad
    pad.open("").paste(f"// {MARKUP}\n" + f'#[export = "{MARKUP}"] fn f() {{}}\n' * 2).wait()
    assert MARKUP in pad.problems.text_content()
    pad.page.get_by_role("button", name="Drafts", exact=True).click()
    pad.page.get_by_role("dialog", name="Drafts").get_by_text(MARKUP).first.wait_for()
    pad.page.keyboard.press("Escape")


def test_the_values_of_keys_stay_text(watched_pad):
    keys = dict.fromkeys(["dir", "call", "args", "view", "step", "part"], MARKUP)
    text = '#[if(v = "a")] { fn g() {} }\n#[export] fn f(n: i32) {}'
    watched_pad.open(text, defines=f"v={MARKUP}", **keys)
    assert watched_pad.page.get_by_label("n: i32").input_value() == MARKUP


def test_a_lesson_in_a_link_stays_text(watched_pad):
    lesson = f"# {MARKUP}\n\n{MARKUP}\n\n![an image](planted.png) [a link](javascript:ran=1)\n"
    shown = watched_pad.follow("#course=" + encode_text(lesson)).page.get_by_test_id("lesson")
    assert MARKUP in shown.text_content()
    assert shown.locator("img, [href^=javascript]").count() == 0


def test_a_file_name_in_a_link_stays_text(watched_pad):
    empty = b"\0asm\1\0\0\0"
    file = {"version": 1, "name": MARKUP, "size": 8, "base64": base64.b64encode(empty).decode()}
    watched_pad.open(json.dumps(file), dir="wasm")
    assert MARKUP in watched_pad.page.get_by_role("region", name="Source").inner_text()


def test_the_policy_stops_inline_code_and_other_origins(page, site_url, tmp_path):
    page.goto(site_url + "?embed=source")
    with serving(tmp_path) as other_origin:
        page.evaluate(BREAK_THE_POLICY, other_origin)
        expect(page.locator("html")).to_have_attribute(
            "data-stopped", "connect-src img-src script-src-elem style-src-elem"
        )
    assert page.evaluate("window.ran") is None
