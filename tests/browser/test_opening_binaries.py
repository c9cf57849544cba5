"""Other people's binaries: large ones, invalid ones, and what a project keeps of them."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations
from tests.browser.test_files import WASM, choose
from tests.wasm.binary.test_invalid_listing import unchecked
from waxpad.wasm.binary.writer import unsigned_bytes

PYODIDE = Path(__file__).parents[2] / "node_modules" / "pyodide" / "pyodide.asm.wasm"
ILL_TYPED = unchecked(
    """(func $fine (result i32) (i32.const 1))
    (func $main (export "main") (result i32) (i32.add (call $fine) (f32.const 2)))
    (func $other (i64.clz (i32.const 3)) (drop))"""
)
NOTE_REQUESTS = """() => {
    const post = Worker.prototype.postMessage;
    window.methods = [];
    Worker.prototype.postMessage = function (batch) {
        methods.push(...batch.map((request) => request.method));
        post.call(this, batch);
    };
}"""


def test_pyodides_binary_opens_and_its_imports_do_not_fill_the_pane(pad):
    pad.open("").page.get_by_label("File to open").set_input_files(PYODIDE)
    pad.row("Functions").wait_for()
    assert pad.wait().problems.text_content() == ""
    expect(pad.page.get_by_text("imports to fill in")).to_be_visible()
    expect(pad.page.get_by_placeholder("needed").first).to_be_hidden()


def test_an_invalid_binary_is_listed_with_each_fault_at_its_instruction(pad):
    choose(pad.open(""), "bad.wasm", ILL_TYPED)
    expect(pad.problems).to_contain_text("in function main")
    assert pad.wait().selected_row.text_content().startswith("i32.add")
    assert "f32" in pad.selected_row.locator(".syntax-fault").text_content()
    assert serious_violations(pad.page, '[data-testid="tree"]') == []
    pad.problems.get_by_role("button", name="in function other").click()
    expect(pad.selected_row).to_contain_text("i64.clz")
    pad.page.get_by_role("tab", name="WAT").click()
    expect(pad.page.get_by_test_id("wat").locator(".syntax-fault")).to_have_count(2)
    pad.page.get_by_role("tab", name="Wasm tree").click()


def test_the_fault_is_shown_in_the_bytes_whatever_was_shown_before(pad):
    page = choose(pad.open(""), "bad.wasm", ILL_TYPED).page
    page.locator("#outline-list").get_by_text("fine").click()
    page.get_by_role("tab", name="Bytes").click()
    page.get_by_role("button", name="Sizes", exact=True).click()
    page.get_by_role("button", name="Show the fault in the bytes").click()
    row = page.get_by_test_id("bytes").get_by_role("treeitem", selected=True)
    expect(row).to_contain_text("i32.add")
    page.get_by_role("tab", name="Wasm tree").click()


def test_a_large_binary_opens_beside_its_source_and_is_kept_by_name(fresh_pad, site_url, tmp_path):
    pad, padding = fresh_pad, b"\1x" + bytes(20 << 20)
    (tmp_path / "big.wasm").write_bytes(WASM + b"\0" + unsigned_bytes(len(padding)) + padding)
    (tmp_path / "big.c").write_text("int main;")
    pad.page.goto(site_url)
    picker = pad.wait().page.get_by_label("File to open")
    picker.set_input_files([tmp_path / "big.wasm", tmp_path / "big.c"])
    expect(pad.result).to_have_text("42", timeout=60_000)
    pad.page.wait_for_url("**files=*")
    pad.page.reload()
    expect(pad.problems).to_contain_text("Open it again", timeout=60_000)
    assert pad.file_names() == ["big.wasm", "big.c"]
    with pad.page.expect_file_chooser() as dialog:
        pad.page.get_by_role("button", name="Open a file…").click()
    dialog.value.set_files(tmp_path / "big.wasm")
    expect(pad.result).to_have_text("42", timeout=60_000)
    assert pad.show_file("big.c").text() == "int main;"


def test_the_views_ask_about_a_binary_only_once_it_has_been_read(pad):
    # With an outline on the page already, its questions would be ready before the bytes are.
    choose(pad.open(""), "first.wasm", WASM).wait().page.get_by_test_id("outline-code").wait_for()
    pad.page.evaluate(NOTE_REQUESTS)
    choose(pad, "second.wasm", WASM)
    expect(pad.page.get_by_test_id("binary")).to_contain_text("second.wasm")
    methods = pad.wait().page.evaluate("methods")
    read = methods.index("document.update", methods.index("binary.read"))
    questions = {"outline.code", "tree.rows"}
    assert questions.isdisjoint(methods[methods.index("document.close") : read])
    assert questions <= set(methods[read:])
