from tests.browser.playground import main_returning

CONDITIONAL = """#[export]
fn main() -> i32 {
    #[if(fast)] { return 111; }
    #[if(level >= (2, 0, 0))] { return 222; }
    333;
}
"""


def test_typing_a_program_shows_its_tree_and_result(pad):
    pad.open("")
    pad.editor.press_sequentially("#[export] fn main() -> i32 { 6 * 7 }")
    assert pad.shown_result() == "42"
    rows = pad.rows()
    at = rows.index("func $main () → i32")
    assert rows[at + 1 : at + 4] == ["i32.mul → i32", "i32.const 6 → i32", "i32.const 7 → i32"]
    assert pad.problems.text_content() == ""


def test_the_page_is_ready_only_when_all_belongs_to_the_text(pad):
    pad.open(main_returning("1")).put_cursor(3, 6)
    pad.page.evaluate(
        """() => {
            const text = id => document.querySelector(`[data-testid=${id}]`).textContent;
            window.moments = [];
            const note = () => moments.push([
                document.body.dataset.state,
                text("source").match(/ (\\d+);/)[1],
                text("tree").match(/i32.const (\\d+)/)[1],
                text("result"),
                document.querySelector(".result").dataset.stale,
            ]);
            // Between tasks, which is when the page can be painted.
            window.watcher = new MutationObserver(() => setTimeout(note));
            const all = {subtree: true, attributes: true, childList: true, characterData: true};
            watcher.observe(document.body, all);
        }"""
    )
    for digits in ("2", "345", "67"):
        pad.page.keyboard.type(digits)
        pad.wait()
    moments = pad.page.evaluate("() => new Promise(r => setTimeout(r, 20, moments))")
    pad.page.evaluate("watcher.disconnect()")
    ready = [moment[1:] for moment in moments if moment[0] == "ready"]
    assert ready[-1] == ["1234567", "1234567", "1234567", "false"]
    assert all(source == tree == result for source, tree, result, _ in ready)
    # A run that is slow to end says so, which belongs to the text as well.
    behind = [m for m in moments if m[3] not in (m[1], "Running…")]
    assert behind
    assert {moment[4] for moment in behind} == {"true"}


def test_a_syntax_error_loses_nothing(pad):
    text = "#[export]\nfn twice(n: i32) -> i32 {\n    n + n;\n}\n"
    pad.open(text, args="21")
    pad.row("i32.add").locator(".tree-twisty").click()
    before = pad.wait().rows()
    pad.put_cursor(3, 8).page.keyboard.type(")")
    assert "42" not in pad.shown_result()
    assert pad.rows() == []
    assert "line 3:" in pad.problems.text_content()
    assert pad.source.locator(".cm-lintRange-error, .cm-lintPoint-error").count() > 0
    assert pad.text() == text.replace("+", "+)")
    pad.page.keyboard.press("Backspace")
    assert pad.shown_result() == "42"
    assert pad.rows() == before
    assert pad.source.locator(".cm-lintRange-error").count() == 0


def test_a_problem_leads_to_its_place_even_after_an_emoji(pad):
    pad.open("fn f() -> i32 { /* 😀😀 */ missing; }")
    pad.problems.get_by_role("button").first.click()
    assert pad.selected_text() == "missing"


def test_a_fix_is_one_click(pad):
    pad.open("// 😀\n#[export]\nfn main(total: i32) -> i32 { totl + 1; }", args="4")
    pad.problems.locator(".problem-fix").first.click()
    assert pad.shown_result() == "5"
    assert pad.text().endswith("{ total + 1; }")


def test_variables_have_defaults_switches_and_a_place_in_the_link(pad):
    def dimmed():
        return "".join(pad.source.locator(".inactive-code").all_text_contents())

    assert pad.open(CONDITIONAL).shown_result() == "222"
    assert "111" in dimmed()
    pad.page.get_by_role("textbox", name="level").fill("1.1.0")
    assert pad.shown_result() == "333"
    pad.page.get_by_role("switch", name="fast").check()
    assert pad.shown_result() == "111"
    assert dimmed().strip() == "return 222;"
    pad.page.wait_for_url("**&defines=level=1.1.0,fast=true")
    assert pad.open(CONDITIONAL, defines="level=1.0.0").shown_result() == "333"


def test_wat_is_a_source_language(pad):
    pad.open('(module (func (export "f") (result i64) i64.const -5))')
    assert pad.problems.text_content() != ""
    pad.page.get_by_label("Language").select_option("WAT")
    assert pad.shown_result() == "-5"
    assert "module" in pad.source.locator(".syntax-keyword").all_text_contents()
    pad.page.wait_for_url("**&dir=wat")


def test_wax_is_highlighted(pad):
    pad.open("/* a /* b */ c */ fn f(p: &?any) -> i32 { 'x: loop { br_if 'x 'y' >s 0x1F; } 1 }")
    styled = {
        style: pad.source.locator(f".syntax-{style}").all_text_contents()
        for style in ("comment", "keyword", "type", "label", "string", "number")
    }
    assert {style: "".join(texts) for style, texts in styled.items()} == {
        "comment": "/* a /* b */ c */",
        "keyword": "fnloopbr_if",
        "type": "&?anyi32",
        "label": "'x'x",
        "string": "'y'",
        "number": "0x1F1",
    }


def test_nesting_at_the_limit_is_shown_and_run(pad):
    assert pad.open(main_returning(" + ".join(["1"] * 495))).shown_result() == "495"
    pad.put_cursor(3, 5)
    assert "i32.const 1" in pad.selected_row.text_content()
