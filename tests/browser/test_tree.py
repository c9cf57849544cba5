PROGRAM = """// 😀
#[export]
fn area(w: i32, h: i32) -> i32 {
    w * h + 100;
}

fn other() -> f64 {
    2.5;
}
"""
# The browser's own selection is elsewhere while the tree has the keyboard.
SELECTED = """content => {
    const { state } = content.cmTile.root.view;
    return state.sliceDoc(state.selection.main.from, state.selection.main.to);
}"""
MANY = "".join(f"#[export] fn f{n}() -> i32 {{ {n} + 1000; }}\n" for n in range(300))


def test_from_source_to_tree_and_back(pad):
    pad.open(PROGRAM).put_cursor(4, 9)
    assert "local.get $h" in pad.selected_row.text_content()
    pad.put_cursor(4, 14)
    assert "i32.const 100" in pad.selected_row.text_content()
    pad.row("i32.mul").click()
    assert "i32.mul" in pad.wait().selected_row.text_content()
    assert pad.editor.evaluate(SELECTED) == "w * h"


def test_what_is_closed_stays_closed_across_edits(pad):
    pad.open(PROGRAM)
    pad.row("func $other").locator(".tree-twisty").click()
    pad.wait().row("i32.mul").locator(".tree-twisty").click()
    pad.put_cursor(2, 1).page.keyboard.insert_text("fn first() -> i32 { 77; }\n")
    rows = " ".join(pad.wait().rows())
    assert "i32.const 77" in rows
    assert "i32.mul" in rows
    assert "local.get" not in rows
    assert "f64.const" not in rows
    pad.row("func $other").locator(".tree-twisty").click()
    pad.wait().row("i32.mul").locator(".tree-twisty").click()
    assert "f64.const 2.5 → f64" in pad.wait().rows()


def test_the_keyboard_walks_the_tree(pad):
    pad.open(PROGRAM).row("func $area").click()
    for key, row in [
        ("ArrowDown", "i32.add"),
        ("ArrowRight", "i32.mul"),
        ("ArrowLeft", "i32.mul"),
        ("ArrowDown", "i32.const 100"),
        ("ArrowUp", "i32.mul"),
        ("ArrowRight", "i32.mul"),
        ("ArrowDown", "local.get $w"),
        ("ArrowLeft", "i32.mul"),
        ("Home", "Types"),
    ]:
        pad.page.keyboard.press(key)
        assert row in pad.wait().selected_row.text_content(), key


def test_a_large_module_draws_only_the_rows_in_sight(pad):
    assert len(pad.open(MANY).rows()) < 80
    pad.editor.press("ControlOrMeta+End")
    for _ in range(6):
        pad.page.keyboard.press("ArrowLeft")
    assert "i32.const 1000" in pad.wait().selected_row.text_content()
    rows = pad.rows()
    assert "i32.const 299 → i32" in rows
    assert len(rows) < 80
    box, frame = pad.selected_row.bounding_box(), pad.tree.bounding_box()
    assert frame["y"] <= box["y"] <= frame["y"] + frame["height"]
    pad.tree.get_by_role("tree").evaluate("tree => tree.scrollTo(0, tree.scrollHeight)")
    pad.row('export "f299"').wait_for()


def test_an_edit_sends_and_gets_little_however_large_the_text(pad):
    pad.open(MANY).put_cursor(1, 29)
    worker = next(worker for worker in pad.page.workers if "compiler" in worker.url)
    worker.evaluate(
        """() => {
            self.sizes = [];
            addEventListener("message", ({data}) => sizes.push(JSON.stringify(data).length));
        }"""
    )
    pad.page.keyboard.type("5")
    assert pad.shown_result() == "1005"
    assert 0 < sum(worker.evaluate("sizes")) < len(MANY) / 5
