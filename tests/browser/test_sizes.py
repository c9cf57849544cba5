"""Sizes and the treemap, and their links to the source."""

import pytest

import waxpad
from tests.browser.accessibility import serious_violations
from tests.browser.test_listings import rows, show

PROGRAM = """\
#[export]
fn main() -> i32 { helper(); }
fn helper() -> i32 { 1 + leaf(); }
fn leaf() -> i32 { 100000 + 200000 + 300000 + 400000 + 500000 + 600000 + 700000 + 800000; }
fn unused() -> i32 { 7; }
"""


@pytest.fixture
def sizes(pad):
    """Shows one of the Bytes view's modes, and leaves the shared page as it was."""

    def choose(mode):
        show(pad, "Bytes").page.get_by_role("button", name=mode, exact=True).click()
        return pad.wait().page

    yield choose
    choose("Treemap").get_by_label("Group", exact=True).select_option("section")
    choose("Sizes").get_by_label("Sort", exact=True).select_option("own")
    choose("Hex")


def details(pad):
    return " ".join(pad.wait().page.get_by_test_id("size-details").inner_text().split())


def chosen_tile(pad):
    tiles = pad.wait().page.get_by_test_id("treemap")
    return tiles.get_by_role("treeitem", selected=True).get_attribute("aria-label")


def press(pad, *keys):
    for key in keys:
        pad.wait().page.keyboard.press(key)


def test_the_list_is_sorted_and_says_why_a_function_is_kept(pad, sizes):
    pad.open(PROGRAM, view="bytes")
    page = sizes("Sizes")
    assert "leaf 42 42" in rows(pad, "sizes")[:2]
    assert "unused 5 not reached" in rows(pad, "sizes")
    page.get_by_role("button", name="Keeps alive").click()
    assert rows(pad, "sizes")[:3] == ["main 5 55", "helper 8 50", "leaf 42 42"]
    assert "It alone keeps another 50 bytes alive: helper (50 bytes)." in details(pad)

    page.get_by_test_id("sizes").get_by_role("tree").focus()
    press(pad, "ArrowDown", "ArrowDown")
    assert "because main is exported and calls helper, which calls leaf." in details(pad)
    assert serious_violations(page, ".pane-module") == []
    press(pad, "Tab", "Tab", "Tab", "Enter")
    assert rows(pad, "sizes", selected=True) == ["helper 8 50"]
    assert pad.selected_text() == "leaf()"

    pad.put_cursor(5, 22)
    assert "Nothing reaches it" in details(pad)
    page.get_by_test_id("sizes").get_by_text("custom section").click()
    assert "not needed to run" in details(pad)
    pad.replace_text(PROGRAM.replace("1 + leaf()", "unused()"))
    assert "leaf 42 not reached" in rows(pad, "sizes")


def test_the_treemap_has_areas_by_size_and_takes_keys(pad, sizes):
    pad.open(PROGRAM, view="bytes")
    page = sizes("Treemap")
    treemap = page.get_by_test_id("treemap")

    def area(name):
        box = treemap.get_by_role("treeitem", name=name).bounding_box()
        return box["width"] * box["height"]

    assert area("leaf") / area("helper") == pytest.approx(42 / 8, rel=0.1)
    treemap.get_by_role("treeitem", name="helper").click()
    assert "because main is exported and calls helper." in details(pad)
    press(pad, "ArrowUp")
    assert chosen_tile(pad) == "leaf, 42 bytes"
    assert serious_violations(page, ".pane-module") == []

    page.get_by_label("Group", exact=True).select_option("keeper")
    pad.wait()
    treemap.get_by_role("tree").focus()
    press(pad, "ArrowLeft")
    assert chosen_tile(pad) == "helper, 50 bytes"
    press(pad, "Enter")
    assert rows(pad, "treemap") == ["leaf 42 bytes", "helper itself 8 bytes"]
    press(pad, "Backspace", "ArrowLeft")
    assert chosen_tile(pad) == "main, 55 bytes"
    pad.put_cursor(5, 22)
    assert chosen_tile(pad) == "unused, 5 bytes"


def test_a_binary_of_many_functions(pad, sizes):
    calls = "".join(f"(func call {n + 1})" for n in range(1, 16_999))
    wasm = waxpad.convert(
        f'(func (export "go")) {calls} (func) (export "deep" (func 1))', source="wat"
    )
    pad.open("").page.get_by_label("File to open").set_input_files(
        {"name": "many.wasm", "mimeType": "application/wasm", "buffer": wasm}
    )
    pad.page.get_by_text("many.wasm").wait_for()
    page = sizes("Sizes")
    page.get_by_text(f"{len(wasm):,} bytes").first.wait_for()
    page.get_by_label("Sort", exact=True).select_option("retained")
    found = rows(pad, "sizes")
    assert found[0].startswith("deep 5 ")
    assert len(found) < 80
    page.get_by_label("Sort", exact=True).select_option("place")
    pad.wait().page.get_by_test_id("sizes").get_by_role("tree").press("End")
    assert "the first of 16,975 parts that lead to" in details(pad)
    sizes("Treemap")
    assert "smaller" in chosen_tile(pad)
    page.get_by_role("button", name="Zoom in").click()
    assert chosen_tile(pad) == "func 16999, 3 bytes"
    assert len(rows(pad, "treemap")) < 3000
