"""Drives the page as its user would."""

import base64
import json
import time
import zlib
from urllib.parse import quote, urlencode

_FOLLOW_LINK = """fragment => new Promise(opened => {
    history.replaceState(null, "", "#");
    addEventListener("hashchange", () => opened(), {once: true});
    location.hash = fragment;
})"""
_PASTE = """(editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    editor.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
}"""


def encode_text(text):
    packer = zlib.compressobj(wbits=-15)
    packed = packer.compress(text.encode()) + packer.flush()
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def decode_text(data):
    return zlib.decompress(base64.urlsafe_b64decode(data + "=="), -15).decode()


def fragment(text, **keys):
    return "#" + urlencode({"code": encode_text(text), **keys}, safe=",=", quote_via=quote)


def packed_files(files):
    """`files` has each file's text or bytes, by its name."""
    listed = [
        {"name": name, "text": content}
        if isinstance(content, str)
        else {"name": name, "base64": base64.b64encode(content).decode()}
        for name, content in files.items()
    ]
    return encode_text(json.dumps(listed))


def project_fragment(files, **keys):
    return "#" + urlencode({"files": packed_files(files), **keys}, safe=",=", quote_via=quote)


def main_returning(expression, result="i32"):
    return f"#[export]\nfn main() -> {result} {{\n    {expression};\n}}\n"


class Playground:
    def __init__(self, page):
        self.page = page
        self.faults = []
        page.on("pageerror", lambda error: self.faults.append(error.message))
        page.on("console", self._note_policy_violation)
        self.source = page.get_by_test_id("source")
        self.editor = self.source.get_by_role("textbox")
        self.tree = page.get_by_test_id("tree")
        self.result = page.get_by_test_id("result")
        self.console = page.get_by_test_id("console")
        self.problems = page.get_by_test_id("problems")
        self.notice = page.get_by_test_id("notice")
        self.run_button = page.get_by_test_id("run")
        self.stop_button = page.get_by_test_id("stop")
        self.file_tabs = page.get_by_role("tablist", name="Files").get_by_role("tab")
        self.selected_row = self.tree.get_by_role("treeitem", selected=True)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def wait(self, state="ready"):
        # A selector's wait follows every change, where `expect` polls ever more slowly.
        self.page.wait_for_selector(f'body[data-state="{state}"]', state="attached")
        return self

    def follow(self, link_fragment, state="ready"):
        """Opens a link in the same tab, without loading the page again."""
        self.page.evaluate(_FOLLOW_LINK, link_fragment)
        return self.wait(state)

    def open(self, text, **keys):
        return self.follow(fragment(text, **keys))

    def open_project(self, files, **keys):
        return self.follow(project_fragment(files, **keys))

    def show_file(self, name):
        self.file_tabs.filter(has_text=name).first.click()
        return self

    def file_names(self):
        return self.file_tabs.all_text_contents()

    def choose_in_file_menu(self, label):
        self.page.get_by_role("button", name="File", exact=True).click()
        self.page.get_by_role("menuitem", name=label).click()
        return self

    def replace_text(self, text):
        self.editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)
        return self

    def paste(self, text):
        """Replaces the text; for a long one this is far quicker than `replace_text`."""
        self.editor.press("ControlOrMeta+a")
        self.editor.evaluate(_PASTE, text)
        return self

    def compiler(self):
        """The compiler's worker, once it answers."""
        self.page.wait_for_selector('body[data-compiler="ready"]', state="attached")
        return [worker for worker in self.page.workers if "compiler" in worker.url][-1]

    def until(self, condition):
        """Waits for something that no selector can express."""
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "the condition never held"
            self.page.wait_for_timeout(50)

    def put_cursor(self, line, column):
        """Both count from 1. An arrow key moves over one character, however wide it is."""
        self.editor.press("ControlOrMeta+Home")
        for key in ["ArrowDown"] * (line - 1) + ["ArrowRight"] * (column - 1):
            self.page.keyboard.press(key)
        return self.wait()

    def text(self):
        """The editor's text, which must be short enough to be drawn whole."""
        return "\n".join(self.editor.locator(".cm-line").all_text_contents())

    def selected_text(self):
        # The element's own `focus` can bring back the browser's older selection.
        self.editor.evaluate("content => content.cmTile.root.view.focus()")
        return self.page.evaluate("getSelection().toString()")

    def row(self, text):
        return self.tree.get_by_role("treeitem").filter(has_text=text).first

    def rows(self):
        return [" ".join(t.split()) for t in self.tree.get_by_role("treeitem").all_text_contents()]

    def expect_link_to(self, text):
        """Waits for the address bar to hold this text, and gives the link."""
        for _ in range(600):
            link = self.page.evaluate("location.href")
            if "#code=" in link and decode_text(link.split("#code=")[1].split("&")[0]) == text:
                return link
            self.page.wait_for_timeout(50)
        raise AssertionError(f"the address is still {link}")

    def shown_result(self):
        """The result as it stands at the moment when the page says that it is ready."""
        self.wait()
        return " ".join(self.result.text_content().split())
