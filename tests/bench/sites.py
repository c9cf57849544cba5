"""Serves a playground as GitHub Pages would, and drives it through its page."""

import gzip
import io
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from tests.browser.playground import fragment

PATIENCE_MS = 300_000
# A new window loads Chromium's own toolbar as a web page, which takes a core for most of this.
WINDOW_OPENS_MS = 1000

# `shown` gives the time just after the first frame in which an element holds a text.
_PROBES = """
window.shown = (selector, text) => new Promise((done, fail) => {
    const limit = setTimeout(() => fail(new Error(`${selector} never showed ${text}`)), 300000);
    const observer = new MutationObserver(check);
    function check() {
        if (!document.querySelector(selector)?.textContent.includes(text)) return;
        observer.disconnect();
        clearTimeout(limit);
        requestAnimationFrame(() => {
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => done(performance.now());
            port2.postMessage(0);
        });
    }
    const all = {subtree: true, childList: true, characterData: true, attributes: true};
    observer.observe(document, all);
});
window.editorView = () => {
    const content = document.querySelector(".cm-content");
    return content.cmTile?.root.view ?? content.cmView.view;
};
for (const type of ["keydown", "paste"]) {
    addEventListener(type, (event) => { window.editedAt = event.timeStamp; }, true);
}
"""
_SELECT = """([before, length]) => {
    const view = editorView(), at = view.state.doc.toString().indexOf(before);
    if (at < 0) throw new Error(`the editor does not hold ${before}`);
    const anchor = at + before.length;
    view.focus();
    const head = anchor + (length ?? view.state.doc.length);
    view.dispatch({selection: {anchor, head}, scrollIntoView: true});
}"""
_PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true});
    editorView().contentDOM.dispatchEvent(event);
}"""


@cache
def _compressed(path):
    return gzip.compress(path.read_bytes(), 6)


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        super().setup()
        if line := self.server.line:
            line.wait_for_round_trip()  # Opening a connection takes one too.

    def copyfile(self, source, socket):
        if line := self.server.line:
            line.carry(source, socket)
        else:
            super().copyfile(source, socket)

    def send_head(self):
        if line := self.server.line:
            line.wait_for_round_trip()
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            return self.send_error(404)
        body = _compressed(path)
        self.server.sent.append((path.name, len(body)))
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        return io.BytesIO(body)

    def log_message(self, *args):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, client_address):
        pass  # A tab closed in mid-download.


class Shows(NamedTuple):
    """What each playground shows once it has caught up: a result, and a piece of WAT."""

    result: object
    wat: object


class Site(NamedTuple):
    url: str
    is_ours: bool
    server: object

    @property
    def sent(self):
        return self.server.sent

    @contextmanager
    def behind(self, line):
        self.server.line = line
        try:
            yield
        finally:
            self.server.line = None

    def output(self, shows):
        if self.is_ours:
            return ['[data-stale="false"] [data-testid="result"]', str(shows.result)]
        return ["#wp-output", str(shows.wat)]

    def visit(self, context, shows, text=None, **keys):
        """Opens a tab on the front page or on a text, and times it up to its first output."""
        return self.follow(context, shows, fragment(text, **keys) if text else "")

    def follow(self, context, shows, link_fragment):
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(f"{_PROBES}; window.firstOutput = shown(...{self.output(shows)});")
        page.wait_for_timeout(WINDOW_OPENS_MS)
        page.goto(self.url + link_fragment, wait_until="commit")
        return Tab(self, page, page.evaluate("firstOutput"))


class Tab(NamedTuple):
    site: Site
    page: object
    first_output_ms: float

    def settle(self):
        if self.site.is_ours:
            ready = 'body[data-state="ready"][data-compiler="ready"]'
            self.page.wait_for_selector(ready, state="attached")
        self.page.evaluate("new Promise(done => setTimeout(() => requestIdleCallback(done), 150))")

    def select(self, before, length):
        """Selects the characters that follow a text; all of them if `length` is None."""
        self.page.evaluate(_SELECT, [before, length])
        self.settle()

    def edit(self, text, shows):
        """Types one character or pastes several; the milliseconds until the frame that shows it."""
        self.page.evaluate("args => { window.output = shown(...args) }", self.site.output(shows))
        if len(text) == 1:
            self.page.keyboard.press(text)
        else:
            self.page.evaluate(_PASTE, text)
        elapsed = self.page.evaluate("output.then(time => time - editedAt)")
        self.settle()
        return elapsed

    def edit_at_once(self, before, digit, shows):
        """Retypes a digit while the page may be loading; the time since the navigation began."""
        self.page.evaluate("args => { window.output = shown(...args) }", self.site.output(shows))
        self.page.evaluate(_SELECT, [before, 1])
        self.page.keyboard.press(digit)
        return self.page.evaluate("output")

    def python(self, code):
        """Runs code in the compiler worker's Pyodide."""
        (worker,) = [worker for worker in self.page.workers if "/compiler-" in worker.url]
        return worker.evaluate("code => pyodide.runPython(code)", code)

    def heap_bytes(self):
        (worker,) = [worker for worker in self.page.workers if "/compiler-" in worker.url]
        return worker.evaluate("pyodide._module.HEAP8.length")


@contextmanager
def hosted(folder, page):
    for path in folder.rglob("*"):
        if path.is_file():
            _compressed(path)
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=str(folder))) as server:
        server.sent, server.line = [], None
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield Site(f"http://127.0.0.1:{server.server_port}/{page}", not page, server)
        finally:
            server.shutdown()
