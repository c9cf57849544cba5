"""What a program or a link's script cannot do. The other browsers' tests have the probe too."""

import json
import time

import pytest

from tests.browser.isolation import check_isolation, probing_worker, recording_server
from tests.browser.playground import fragment, main_returning
from tests.browser.smoke import ShippedBrowser

ENDLESS_ARRAYS = """type ints = [mut i32]; rec { type node = { items: &ints, next: &?node }; }
#[export] fn main() {
    let list: &?node = null;
    while 1 { list = {node| items: [ints| 0; 100000], next: list}; }
}"""
ENDLESS_STRUCTS = """rec { type node = { next: &?node, a: i64, b: i64, c: i64, d: i64 }; }
#[export] fn main() {
    let head: &?node = null;
    while 1 { head = {node| next: head, a: 0, b: 0, c: 0, d: 0}; }
}"""


class Chromium(ShippedBrowser):
    """Playwright takes a frame's crash for its page's, so this asks through DevTools itself."""

    def __init__(self, browser, page):
        self.page, self.replies = page, {}
        target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]
        self.devtools = browser.new_browser_cdp_session()
        self.devtools.on("Target.receivedMessageFromTarget", self._receive)
        attached = self.devtools.send("Target.attachToTarget", {"targetId": target["targetId"]})
        self.session = attached["sessionId"]

    def _receive(self, event):
        message = json.loads(event["message"])
        self.replies[message.get("id")] = message

    def _send(self, method, **params):
        number = max(filter(None, self.replies), default=0) + 1
        message = json.dumps({"id": number, "method": method, "params": params})
        self.devtools.send(
            "Target.sendMessageToTarget", {"sessionId": self.session, "message": message}
        )
        deadline = time.monotonic() + 60
        while number not in self.replies:
            assert time.monotonic() < deadline, "the page does not answer"
            self.devtools.send("Browser.getVersion")  # lets events in
            time.sleep(0.02)
        return self.replies[number]["result"]

    def navigate(self, url):
        self._send("Page.navigate", url=url)

    def execute(self, script, *args):
        expression = f"(function () {{ {script} }})(...{json.dumps(args)})"
        reply = self._send("Runtime.evaluate", expression=expression, returnByValue=True)
        return reply["result"].get("value", "")


def test_a_script_reaches_no_server_and_nothing_of_the_sites(browser, page, site_url):
    check_isolation(Chromium(browser, page), site_url)


def test_the_probe_does_get_out_of_an_ordinary_worker(page):
    with recording_server() as (server, paths):
        page.goto(server)
        page.evaluate("caches.open('own')")
        said = page.evaluate(
            f"() => {{ const Native = Worker; return {probing_worker(server, server)} }}"
        )
    assert "null" not in said and "drafts,caches,disk" in said
    wanted = {"/fetch", "/xhr", "/socket", "/events", "/module.js", "/script.js", "/font"}
    assert wanted <= set(paths)


def test_the_page_outlives_endless_allocation(launch_chromium, site_url):
    with launch_chromium("--js-flags=--max-old-space-size=200") as browser:
        chromium = Chromium(browser, browser.new_page())
        for number, text in enumerate([ENDLESS_ARRAYS, ENDLESS_STRUCTS]):
            chromium.navigate(site_url + fragment(text))
            chromium.expect("source", "while 1")
            chromium.execute("document.querySelector('[data-testid=run]').click()")
            chromium.expect("result", "Out of memory")
            chromium.navigate(site_url + fragment(main_returning(4200 + number)))
            chromium.expect("result", str(4200 + number))


@pytest.mark.parametrize(
    "message",
    [
        '{ kind: "reply", reply: { kind: "returned", values: [{ text: "forged" }] } }',
        '{ kind: "drew", picture: { width: 1e9, height: 1e9, pixels: new Uint8Array(4) } }',
        '{ kind: "printed", text: new Map() }',
        '{ kind: "printed", text: "x".repeat(70 << 20) }',
    ],
    ids=["an ending", "a picture", "no data", "too much"],
)
def test_a_script_that_forges_a_message_is_ended(pad, message):
    # What a nested worker reports is passed on, and a script can get hold of that port.
    script = f"""let port;
        self.MessageChannel = class extends MessageChannel {{
          constructor() {{ super(); port = this.port1; }}
        }};
        new Worker("inner.js");
        port.onmessage({{ data: {message} }});"""
    shown = pad.open_project({"main.js": script, "inner.js": ""}).shown_result()
    assert "sent the page something other than its output" in shown
    assert pad.open(main_returning("7")).shown_result() == "7"


def test_what_a_script_prints_or_throws_stays_text(pad):
    markup = "<img src=x onerror=alert(1)>"
    pad.open_project({"main.js": f"console.log({markup!r}); throw new Error({markup!r});"})
    assert pad.console.text_content() == f"{markup}\n"
    assert f"Uncaught Error: {markup}" in pad.shown_result()
    assert pad.page.locator(".pane-output img").count() == 0


def test_a_new_frame_needs_no_new_download(pad):
    """Its spare workers end with the old frame before they have spoken."""
    pad.open_project({"main.js": "console.log(1)"})
    pad.page.route("**/script-runner-*", lambda route: route.abort())
    pad.page.evaluate("document.head.querySelector('iframe').remove()")
    assert pad.open_project({"main.js": "console.log(2)"}).console.text_content() == "2\n"
    pad.page.unroute("**/script-runner-*")
