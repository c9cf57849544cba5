"""Opening, dropping and downloading files, converting, and Format."""

import codecs
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import waxpad
from tests.browser.accessibility import serious_violations
from tests.browser.playground import fragment, main_returning
from waxpad.wasm.binary.writer import unsigned_bytes

ANSWER = main_returning("6 * 7")
WASM = waxpad.convert(ANSWER)
COMMENTED = """// The answer.
#[export]
fn main() -> i32 {
    #[if(debug)] { return 1; }
    42;
}
"""
_DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const event = new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true});
    document.querySelector(".cm-content").dispatchEvent(event);
}"""


def choose(pad, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    pad.page.get_by_label("File to open").set_input_files(file)
    return pad


def button(pad, name):
    return pad.page.get_by_role("button", name=name, exact=True)


def download(pad, extension):
    button(pad, "File").click()
    with pad.page.expect_download() as started:
        pad.page.get_by_role("menuitem", name=f"Download .{extension}").click()
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def test_a_binary_runs_converts_and_comes_back(pad):
    name = "<img src=x>.wasm"
    assert choose(pad.open(""), name, WASM).shown_result() == "42"
    panel = pad.page.get_by_test_id("binary")
    assert f"{name}Wasm binary, {len(WASM)} bytes" in panel.text_content()
    assert "i32.mul" in " ".join(pad.rows())
    assert serious_violations(pad.page, ".pane-source") == []
    button(pad, "Convert to Wax").click()
    assert "6 * 7" in pad.wait().text()
    button(pad, "Undo").click()
    assert pad.shown_result() == "42"
    assert download(pad, "wasm")[1] == WASM
    pad.page.wait_for_url("**dir=wasm*")
    link = pad.page.url.split("#")[1]
    assert pad.open("").follow("#" + link).shown_result() == "42"
    assert name in panel.text_content()


@pytest.mark.parametrize("opcode", [b"\xff", b"\x7e"], ids=["malformed", "invalid"])
def test_a_damaged_binary_gets_its_offset(pad, opcode):
    at = WASM.index(b"\x6c\x0b")
    choose(pad.open(""), "bad.wasm", WASM[:at] + opcode + WASM[at + 1 :]).wait()
    assert f"At byte {at} (0x{at:x})" in pad.problems.text_content()
    button(pad, "Show the fault in the bytes").click()
    row = pad.wait().page.get_by_test_id("bytes").get_by_role("treeitem", selected=True)
    assert opcode.hex() in row.locator('[data-fault="true"]').text_content()


def test_a_link_without_its_binary_says_so(pad):
    pad.open('{"version":1,"name":"big.wasm","size":900000,"key":"1-2"}', dir="wasm")
    assert "Open it again" in pad.problems.text_content()
    assert "damaged" in pad.open("{", dir="wasm").problems.text_content()


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_text_opens_in_any_unicode_form(pad, mark, encoding):
    text = "// é😀\n" + ANSWER
    choose(pad.open("", dir="wat"), "A.WAX", mark + text.replace("\n", "\r\n").encode(encoding))
    assert (pad.shown_result(), pad.text()) == ("42", text)


def test_a_refused_file_loses_nothing(pad, tmp_path):
    pad.open(ANSWER)
    for name, data, reason in [
        ("a.js", b"\x89PNG", "UTF-8"),
        ("b.wax", b"// caf\xe9", "UTF-8"),
        ("c.wat", "(module)".encode("utf-16-le"), "UTF-8"),
        ("d.wasm", b"<html>", "At byte 0"),
        ("e.ml", b"let x = 1", "waxpad file.ml -o file.lambda"),
        ("f.wax", b" " * ((4 << 20) + 1), "is 4 MB"),
        ("g.wasm", WASM.ljust((128 << 20) + 1, b"\0"), "is 128 MB"),
    ]:
        (tmp_path / name).write_bytes(data)  # Playwright is slow to send megabytes itself
        pad.page.get_by_label("File to open").set_input_files(tmp_path / name)
        expect(pad.notice).to_contain_text(f"“{name}” was not opened")
        assert reason in pad.notice.text_content()
        assert (pad.shown_result(), pad.text()) == ("42", ANSWER)
    button(pad, "Dismiss").last.click()


def test_a_dropped_file_downloads_in_each_format_under_its_name(pad):
    wat = waxpad.convert(ANSWER, target="wat")
    pad.open("").page.evaluate(_DROP, ["my answer.v2.wat", list(wat.encode())])
    assert pad.shown_result() == "42"
    assert download(pad, "wat") == ("my answer.v2.wat", wat.encode())
    assert b"6 * 7" in download(pad, "wax")[1]
    name, wasm = download(pad, "wasm")
    assert (name, waxpad.instantiate(wasm).call("main")) == ("my answer.v2.wasm", [42])
    assert download(pad.open(ANSWER), "wax") == ("module.wax", ANSWER.encode())


def test_converting_keeps_comments_and_conditionals_and_is_one_undo(pad):
    button(pad.open(COMMENTED), "Convert to WAT").click()
    assert pad.shown_result() == "42"
    assert pad.text().startswith("(module")
    assert ";; The answer.\n  (func $main" in pad.text()
    assert "(@if $debug" in pad.text()
    pad.editor.press("ControlOrMeta+z")
    assert (pad.shown_result(), pad.text()) == ("42", COMMENTED)
    assert "Converted" not in pad.notice.text_content()


def test_format_keeps_the_cursor_and_is_one_undo(pad):
    untidy = "#[export] fn main()->i32{6*7;}"
    pad.open(untidy).put_cursor(1, untidy.index("7") + 2).page.keyboard.press("Alt+Shift+F")
    assert pad.wait().text() == waxpad.convert(untidy, target="wax") != untidy
    pad.page.keyboard.type("0")
    assert pad.shown_result() == "420"
    pad.editor.press("ControlOrMeta+z")
    pad.editor.press("ControlOrMeta+z")
    assert pad.text() == untidy


def test_a_text_with_errors_is_left_alone(pad):
    button(pad.open("\nfn f( {"), "Format").click()
    assert "Not formatted. Line 2" in pad.wait().notice.text_content()
    button(pad, "Convert to WAT").click()
    assert "Not converted" in pad.wait().notice.text_content()
    assert pad.text() == "\nfn f( {"
    button(pad, "Dismiss").last.click()


def test_formatting_a_long_text_can_be_cancelled(pad):
    pad.follow(fragment("(module   )\n" + f";; {'padding ' * 10}\n" * 1500, dir="wat"))
    first_line = pad.editor.locator(".cm-line").first
    # The worker that formats is kept waiting for Python, so it cannot finish before the click.
    held = []
    with pad.page.context.route("**/pyodide*.wasm", lambda route: held.append(route)):
        with pad.page.expect_worker() as started:
            button(pad, "Format").click()
        pad.until(lambda: held)
        with started.value.expect_event("close"):
            button(pad, "Cancel").click()
    assert first_line.text_content() == "(module   )"
    button(pad.wait(), "Format").click()
    pad.wait()
    assert first_line.text_content() == "(module)"


def test_the_search_for_a_large_binarys_fault_can_be_cancelled(pad, tmp_path):
    # The browser refuses the last of these at once, where Python needs minutes to come to it.
    body = waxpad.convert(f"(func {'nop ' * 10_000})", source="wat")[-10_004:]
    sections = {1: b"\1\x60\0\0", 3: unsigned_bytes(5000) + bytes(5000)}
    sections[10] = unsigned_bytes(5000) + (body * 5000)[:-2] + b"\x1a\x0b"
    framed = [bytes([id]) + unsigned_bytes(len(data)) + data for id, data in sections.items()]
    (tmp_path / "long.wasm").write_bytes(WASM[:8] + b"".join(framed))
    pad.open("").page.get_by_label("File to open").set_input_files(tmp_path / "long.wasm")
    expect(pad.page.get_by_label("Looking for faults")).to_have_attribute(
        "value", re.compile(r"0\.\d"), timeout=60_000
    )
    pad.row("Functions").wait_for()
    button(pad, "Cancel").click()
    assert "search for the cause was cancelled" in pad.wait().problems.text_content()
    assert pad.row("Functions").is_visible() and button(pad, "Read it again").is_visible()
    assert pad.open(ANSWER).shown_result() == "42"


def test_converting_goes_on_calling_the_same_export(pad):
    functions = "(func $a (result i32) i32.const 1) (func $b (result i32) i32.const 2)"
    pad.open(f'(module {functions} (export "b" (func $b)) (export "a" (func $a)))', dir="wat")
    assert pad.shown_result() == "2"
    pad.page.get_by_role("button", name="Convert to Wax").click()
    expect(pad.notice).to_contain_text("Converted to Wax")
    assert pad.shown_result() == "2"
