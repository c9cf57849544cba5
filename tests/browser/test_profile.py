"""The Profile view. Its counts are held to the interpreter's steps."""

import re

import pytest
from playwright.sync_api import expect

import waxpad
from tests.browser.accessibility import serious_violations
from tests.browser.playground import fragment, main_returning, project_fragment
from tests.browser.test_budgets import steps
from tests.debug.binaries import SOURCES, built
from tests.lessons.reader import LESSONS, programs_of, tour

EXAMPLES = LESSONS.with_name("examples")
BOXES = """type box = { n: i32 };
fn pack(n: i32) -> &box { {box| n: n}; }
fn double(n: i32) -> i32 { pack(n).n * 2; }
fn spare() -> i32 { 77; }
#[export]
fn main(n: i32) -> i32 {
    let sum = pack(0).n;
    while n >s 0 {
        sum += double(n);
        n -= 1;
    }
    if sum == 1 {
        sum = spare();
    }
    sum;
}
"""
SPIN = "#[export] fn spin(n: i32) { while n != 0 { n |= 1; } }"
FIBONACCI = programs_of(next(one for one in tour() if one["id"] == "cost"))[0]["text"]
_NOTE_REQUESTS = """() => {
    const serve = self.onmessage;
    self.asked = [];
    self.onmessage = (event) => {
        if (Array.isArray(event.data)) self.asked.push(...event.data.map(({method}) => method));
        serve(event);
    };
}"""
_NOTE_GAPS = """() => {
    window.gaps = window.staleHeats = 0;
    new MutationObserver(() => {
        if (document.querySelector(".profile-is-stale .profile-heat")) window.staleHeats++;
        const parts = [".profile-total", ".profile-table", ".profile-heat"];
        if (!parts.every(part => document.querySelector(part))) window.gaps++;
    }).observe(document.querySelector(".panes"),
        {childList: true, subtree: true, attributes: true});
}"""
_NOTE_TEXTS = """() => {
    const view = document.querySelector(".profile");
    window.texts = [];
    new MutationObserver(() => texts.push(view.textContent))
        .observe(view, {childList: true, subtree: true});
}"""


class View:
    def __init__(self, pad):
        self.pad, self.page = pad, pad.page
        self.root = pad.page.get_by_test_id("profile")
        self.heat = pad.source.locator(".profile-heat")
        self.unrun = pad.source.locator(".profile-unrun")
        self.flames = self.root.get_by_role("tree", name="Flame graph")

    def open(self, text, **keys):
        self.pad.open(text, view="profile", **keys)
        return self

    def press(self, name, role="button"):
        self.root.get_by_role(role, name=name, exact=role == "button").first.click()
        self.pad.wait()
        return self

    def unfold(self, name):
        if self.root.get_by_role("button", name=name, expanded=False).count():
            self.press(name)
        return self

    def said(self):
        self.pad.wait()
        return " ".join(" ".join(self.root.get_by_role("status").all_inner_texts()).split())

    def total(self):
        return int(self.said().split()[0].replace(",", ""))

    def table(self, name):
        rows = self.root.get_by_role("table", name=name).locator("tbody tr")
        cells = rows.evaluate_all("rows => rows.map(r => [...r.cells].map(c => c.textContent))")
        return {first: rest for first, *rest in cells}

    def frames(self):
        return self.flames.get_by_role("treeitem").all_text_contents()


@pytest.fixture
def view(pad):
    made = View(pad)
    yield made
    for button in made.root.get_by_role("button", expanded=True).all()[::-1]:
        button.click()
    pad.open("")


def test_it_counts_functions_lines_and_allocations_and_dims_what_never_ran(view):
    total = steps(BOXES, "main", 5)
    assert view.open(BOXES, args="5").said() == f"{total} instructions in main(5)"
    assert view.table("Functions") == {
        "main": ["1", f"{total - 48}", f"{total}"],
        "double": ["5", "30", "45"],
        "pack": ["6", "18", "18"],
    }
    assert view.table("Allocations") == {"box": ["6"]}
    assert view.frames() == ["main", "double", "pack", "pack"]
    assert sum(map(int, view.heat.all_text_contents())) == total
    dimmed = "".join(view.unrun.all_text_contents())
    assert "77" in dimmed and "sum = spare()" in dimmed and "double" not in dimmed
    assert view.unfold("Busiest lines").table("Lines")["n -= 1; line 10"] == ["20"]
    assert "Never ran: lines 4, 13." in view.root.text_content()
    view.press("Pin").pad.replace_text(BOXES.replace("* 2", "* 2 + 1")).wait()
    view.unfold("Growth")
    for width in (1440, 390):
        view.page.set_viewport_size({"width": width, "height": 800})
        assert serious_violations(view.page, ".panes") == []
        assert view.root.evaluate("root => root.scrollWidth <= root.parentNode.clientWidth")


def test_rows_and_frames_lead_to_the_source_and_the_tree_by_keyboard(view, pad):
    view.open(BOXES, args="5").press("box")
    assert "box" in pad.selected_text()
    for key in ["ArrowDown", "Enter"]:
        view.flames.press(key)
    assert view.frames() == ["main", "double", "pack"]
    pad.until(lambda: "double" in pad.selected_text())
    for key in ["Escape", "ArrowRight"]:
        view.flames.press(key)
    chosen = view.flames.get_by_role("treeitem", selected=True)
    expect(chosen).to_have_accessible_name(re.compile(r"^pack: 3 instructions .* in 1 call$"))
    view.root.get_by_role("button", name="Show double in the Wasm tree").press("Enter")
    assert "double" in pad.wait().selected_row.text_content()
    expect(pad.page.get_by_role("tab", name="Wasm tree")).to_be_focused()


def test_it_follows_edits_with_no_gap_and_costs_nothing_once_it_is_hidden(view, pad):
    view.open(BOXES, args="5")
    pad.page.evaluate(_NOTE_GAPS)
    edited = BOXES.replace("* 2", "* 2 + 1")
    pad.put_cursor(3, 41).page.keyboard.insert_text(" + 1")
    assert view.total() == steps(edited, "main", 5) == sum(map(int, view.heat.all_text_contents()))
    assert pad.page.evaluate("gaps") == 0
    assert pad.page.evaluate("staleHeats") > 0 == pad.page.locator(".profile-is-stale").count()
    pad.replace_text("fn (").wait()
    assert "once the error" in view.root.text_content() and view.heat.count() == 0

    pad.compiler().evaluate(_NOTE_REQUESTS)
    asked = "self.asked.splice(0).some(method => method.startsWith('profile.'))"
    pad.replace_text(BOXES).wait()
    assert pad.compiler().evaluate(asked)
    pad.page.get_by_role("tab", name="Wasm tree").click()
    pad.wait().compiler().evaluate(asked)
    pad.replace_text(edited).wait()
    assert not pad.compiler().evaluate(asked)
    assert pad.source.locator(".profile-gutter, .profile-unrun").count() == 0


def test_it_serves_wat_lambda_and_binaries(view, pad):
    total = steps(BOXES, "main", 5)
    assert view.open(waxpad.convert(BOXES, target="wat"), dir="wat", args="5").total() == total
    assert sum(map(int, view.heat.all_text_contents())) == total
    pad.open_project({"a.wasm": waxpad.convert(BOXES, target="wasm")}, view="profile", args="5")
    assert (view.total(), view.frames()) == (total, ["main", "double", "pack", "pack"])
    view.press("Show pack in the Wasm tree")
    assert "pack" in pad.selected_row.text_content()
    view.open((EXAMPLES / "closures.lambda").read_text("utf-8"), dir="lambda")
    assert view.total() > 0 and view.heat.count() > 0 and view.table("Allocations")


def test_a_binary_has_the_lines_of_the_source_beside_it(view, pad):
    wasm, text = built("inlined.c", "-gdwarf-5", "-O2"), (SOURCES / "inlined.c").read_text()
    pad.open_project({"a.wasm": wasm, "inlined.c": text}, view="profile", args="0")
    lines = view.unfold("Busiest lines").table("Lines")
    assert list(lines.values()) == [["2"], ["1"]]
    view.press("return total / parts; inlined.c, line 2")
    assert pad.selected_text() == "return total / parts;"
    assert view.heat.all_text_contents() == ["2", "1"]
    assert view.unrun.all_text_contents() == ["return share(12, parts) + 1;"]
    # It may be shorter than the text that was compiled.
    pad.open_project({"a.wasm": wasm, "inlined.c": "\nsecond"}, view="profile", args="3")
    assert (view.total(), view.table("Lines")) == (6, {"second inlined.c, line 2": ["3"]})


def test_a_script_that_is_stopped_claims_no_exact_count(view, pad):
    files = {"main.js": "for (;;);", "lib.wax": main_returning("1")}
    pad.open_project(files, view="profile").show_file("lib.wax")
    assert view.said() == "No instruction had been reported when it was stopped."
    assert view.unrun.count() == 0


def test_it_serves_linked_modules_and_a_script(view, pad):
    library = "#[export] fn twice(n: i32) -> i32 { n * 2; }"
    user = 'import "lib" fn twice(n: i32) -> i32;\n' + main_returning("twice(twice(1))")
    pad.open_project({"app.wax": user, "lib.wax": library}, view="profile")
    assert view.table("Functions") == {
        "twice lib.wax": ["2", "8", "8"],
        "main app.wax": ["1", "4", "12"],
    }
    view.press("twice lib.wax")
    assert (pad.text(), view.heat.all_text_contents()) == (library, ["8"])
    script = """const { instance } = await WebAssembly.instantiateStreaming(fetch("lib.wasm"));
        for (let n = 0; n < 3; n++) instance.exports.twice(n);"""
    pad.open_project({"main.js": script, "lib.wax": library}, view="profile")
    assert view.said() == "12 instructions in main.js"
    pad.replace_text(script.replace("n < 3", "n < 5"))
    assert view.total() == 20


def test_a_run_that_traps_or_is_stopped_has_its_counts_so_far(view, pad):
    view.open("#[export] fn f(n: i32) -> i32 { 1 /s n + 2; }")
    assert re.fullmatch(r"3 instructions in f\(0\), until it trapped: .*by zero", view.said())
    assert "is not a whole number" in view.open(SPIN, args="x").said()
    pad.page.evaluate(_NOTE_TEXTS)
    assert view.open(SPIN, args="1").said().endswith("until it was stopped after 2 s")
    counting = [text for text in pad.page.evaluate("texts") if text.endswith("Stop")]
    assert counting and not any("whole number" in text for text in counting)
    assert view.total() > 0
    view.root.get_by_role("button", name="Count with no time limit").click()
    view.root.get_by_text(re.compile(r"Counting: \d")).wait_for()
    pad.stop_button.click()
    assert view.said().endswith("instructions or more in spin(1), until it was stopped")
    assert view.total() > 0
    view.press("Pin").pad.replace_text("#[export] fn spin(n: i32) {}")
    assert re.search(r"Pinned: [\d,]+ or more in spin", view.said())


def test_a_module_with_nothing_to_run_is_told_what_it_lacks(view):
    assert "once a function is exported" in view.open("fn f() {}").root.text_content()
    said = view.open("(func $f nop) (start $f)", dir="wat").said()
    assert said == "2 instructions in the module's start"


def test_an_exit_is_no_trap(view):
    text = """(import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
      (func (export "_start") (call $exit (i32.const 3)))"""
    said = view.open(text, dir="wat").said()
    assert said == "2 instructions in _start(), which ended with exit status 3"


def test_a_pin_shows_what_an_edit_and_binaryen_change_and_goes_with_its_program(view, pad):
    view.open(main_returning("1 + 2 + 3")).press("Pin")
    pad.replace_text(main_returning("1 + 2 + 3 + 4"))
    assert view.said() == "8 instructions in main() 33% more than the pinned 6 in main()"
    assert view.table("Functions") == {"main": ["1", "8 was 6", "8 was 6"]}
    view.press("Optimise with Binaryen (-O3)", "checkbox")
    assert view.said().startswith(
        "2 instructions in main() after Binaryen's -O3 3\u00d7 fewer than"
    )
    assert view.heat.count() == 0
    assert view.press("Unpin").said() == "8 instructions in main()"
    assert view.press("Pin").open(main_returning("1")).said() == "2 instructions in main()"


def test_functions_of_one_name_are_told_apart(view, pad):
    text = """(func $a (@name "twin") nop nop nop nop) (func $b (@name "twin") call $leaf)
      (func $leaf) (func $main (export "main") call $a call $b)"""
    view.open(text, dir="wat").press("Pin")
    pad.replace_text(text + " ").wait()
    assert "the same as the pinned" in view.said().lower()
    assert view.root.locator(".profile-was").count() == 0
    view.flames.get_by_role("treeitem").nth(2).click()
    assert view.frames() == ["main", "twin", "leaf"]


def test_the_lesson_plots_linear_beside_exponential(view, pad):
    pad.follow("#lesson=cost")
    view.press("Pin").unfold("Growth")
    pad.page.get_by_role("button", name="by_loop(20)").click()
    assert "\u00d7 fewer than the pinned" in view.said()
    expect(view.root.locator(".profile-legend")).to_be_in_viewport(ratio=0.9)
    plotted = view.table("Instructions by n")
    assert list(plotted) == [f"{n}" for n in range(21)]
    for n in (0, 1, 12):
        assert plotted[f"{n}"] == [f"{steps(FIBONACCI, f, n):,}" for f in ("by_calls", "by_loop")]


def test_the_pinned_curve_is_of_the_text_that_was_pinned_and_an_endless_one_ends(view, pad):
    before = "#[export] fn f(x: f32, n: i32) -> i32 { while n >s 7 { n |= 1; } 1 /s n; }"
    after = "#[export] fn f(x: f32, n: i32) -> i32 { n; }"
    view.open(before, args="0,3").press("Pin").pad.replace_text(after).wait()
    plotted = view.unfold("Growth").table("Instructions by n")
    pinned = f"{steps(before, 'f', 0.0, 7)}"
    assert [plotted[n] for n in ("0", "7", "8")] == [["", "2"], [pinned, "2"], ["", "2"]]
    remark = r"does not return for n = 0, and takes over (100M instructions|2 s) at n = 8"
    assert re.search(remark, view.root.text_content())


def test_a_pinned_call_on_the_same_curve_is_not_drawn_again(view, pad):
    text = "#[export] fn f(n: i32, by: i32) -> i32 { while n >s 0 { n -= by; } n; }"
    view.open(text, args="14,1").press("Pin").unfold("Growth")
    counts = [f"{steps(text, 'f', 14, by)}" for by in (1, 2)]
    pad.page.get_by_role("textbox", name="n: i32").fill("12")
    assert "than the pinned" in view.said()
    assert view.table("Instructions by n")["14"] == counts[:1]
    pad.page.get_by_role("textbox", name="by: i32").fill("2")
    pad.wait()
    assert view.table("Instructions by n")["14"] == counts


def test_two_runs_of_a_command_are_told_apart_by_their_arguments(view, pad):
    sizes = '(import "wasi_snapshot_preview1" "args_sizes_get" (func (param i32 i32) (result i32)))'
    view.open(f'{sizes} (memory (export "memory") 1) (func (export "_start"))', dir="wat")
    view.press("Pin").page.get_by_role("textbox", name="Arguments").fill("-n 'a b'")
    assert re.search(r"in _start\(\) with -n 'a b' .* pinned 1 in _start\(\)$", view.said())


def test_a_run_that_traps_is_not_praised_for_being_shorter(view, pad):
    view.open(main_returning("1 + 2")).press("Pin")
    pad.replace_text(main_returning("unreachable"))
    assert view.said().endswith("until it trapped: unreachable Pinned: 4 in main()")


def test_the_pin_of_one_binary_does_not_last_into_another(view, pad):
    one, other = ({"a.wasm": waxpad.convert(main_returning(sum))} for sum in ("1", "1 + 2"))
    pad.open_project(one, view="profile")
    assert "Pinned" in view.press("Pin").said()
    pad.open_project(other, view="profile")
    assert view.said() == "4 instructions in main()"


@pytest.mark.parametrize("width", [1440, 1366, 1280, 1024, 412, 390, 360, 320])
def test_all_the_tabs_of_the_module_are_in_sight(pad, width):
    pad.page.set_viewport_size({"width": width, "height": 800})
    large = fragment(f'(memory 1) (data "{"x" * 9000}")', dir="wat")
    named = project_fragment({"main.js": "", "a-module-with-a-long-name.wax": "", "b.wax": ""})
    for link in (fragment(BOXES), large, named, "#lesson=ocaml-closures"):
        tabs = pad.follow(link).page.get_by_role("tablist", name="Module")
        assert tabs.evaluate("tabs => tabs.scrollWidth - tabs.clientWidth") == 0
        assert tabs.evaluate("tabs => tabs.parentNode.offsetHeight") < 50
        if width < 500:
            assert pad.page.locator(".pane-source > .pane-header").bounding_box()["height"] < 50
