from pathlib import Path

import pytest

import waxpad
from tests.browser.accessibility import serious_violations
from tests.browser.engines import HOST
from tests.browser.playground import Playground, fragment, main_returning
from tests.lessons.examples import KNOWN
from waxpad.wasm.binary.decode import decode
from waxpad.wasm.validate import features_used

CONSTANT = main_returning("(2 + 4) * 7")


class View:
    def __init__(self, pad):
        self.pad = pad
        self.root = pad.page.get_by_test_id("optimised")

    def open(self, text, **keys):
        self.pad.open(text, view="optimised", **keys)
        return self

    def press(self, name):
        self.root.get_by_role("button", name=name).click()

    def lines(self, kind):
        self.pad.wait()
        return [line.strip() for line in self.root.locator(f".cm-{kind}Line").all_text_contents()]

    def figures(self, name):
        row = self.root.get_by_role("row").filter(
            has=self.pad.page.get_by_role("rowheader", name=name)
        )
        return row.get_by_role("cell").all_text_contents()

    def run_both(self):
        self.press("Run both")
        self.root.get_by_role("rowheader", name="Result").wait_for()
        return self.figures("Result")

    def download(self):
        with self.pad.page.expect_download() as download:
            self.press("Download")
        return Path(download.value.path()).read_bytes()


@pytest.fixture
def view(pad):
    yield View(pad)
    pad.open("")


def test_a_constant_expression_is_seen_folded(view):
    view.open(CONSTANT)
    assert (view.lines("deleted"), view.lines("changed")) == (["(2 + 4) * 7;"], ["42;"])
    assert view.run_both() == ["42", "42", "same"]
    assert serious_violations(view.pad.page, '[data-testid="optimised"]') == []
    view.press("WAT")
    assert "(i32.const 42)" in " ".join(view.lines("changed"))
    view.press("Wax")
    view.pad.replace_text(main_returning("100 - 1"))
    assert view.lines("changed") == ["99;"]
    assert view.figures("Result") == []


def test_every_example_gives_the_same_result_after_o3(view):
    page, compared, refused = view.pad.page, [], set()
    menu = page.get_by_label("Examples")
    titles = menu.locator("option:enabled").all_text_contents()
    for title in titles:
        menu.select_option(title)
        view.pad.wait()
        page.get_by_role("tab", name="Optimised").click()
        view.pad.wait()
        assert view.root.get_by_test_id("optimised-diff").count(), view.root.text_content()
        if "main.js" in KNOWN[title].files or KNOWN[title].file.endswith(".wast"):
            assert view.root.get_by_role("button", name="Run both").count() == 0
            continue
        before, after, verdict = view.run_both()
        if before.startswith("this browser refuses it"):
            refused.add(title)
            continue
        assert (title, after, verdict) == (title, before, "same")
        assert view.figures("Printed")[2:] in ([], ["same"]), title
        compared.append(title)
    # Only stack switching is beyond the browser's engine.
    assert refused <= {"A generator with suspend", "Lambda: a scheduler"}
    assert len(compared) > 10


def test_the_download_is_what_was_measured_and_needs_no_new_feature(view):
    # With sign extension allowed, Binaryen would make these shifts one `i32.extend8_s`.
    view.open("#[export] fn main(n: i32) -> i32 { ((n << 24) >>s 24) + 2 * 3; }", opt="Oz")
    wasm = view.download()
    assert view.figures("Size, no names")[1] == f"{len(wasm)} bytes"
    assert features_used(decode(wasm)) == set()
    assert waxpad.instantiate(wasm).call("main", 255) == [5]


def test_named_passes_run_alone_and_a_wrong_name_is_reported(view):
    view.open("fn unused() -> i32 { 1; }\n" + CONSTANT)
    view.root.get_by_label("Optimisation").select_option("Named passes")
    assert view.lines("changed") == ["42;"]
    assert "unused" not in " ".join(view.lines("deleted"))
    field = view.root.get_by_label("Passes", exact=True)
    field.fill("vacuum <b>polish")
    field.press("Enter")
    view.root.get_by_text("Binaryen has no pass called “<b>polish”").wait_for()
    field.fill("--remove-unused-module-elements")
    field.press("Enter")
    assert "unused" in " ".join(view.lines("deleted"))
    assert "42;" not in view.lines("changed")


def test_a_pass_that_changes_the_result_is_caught(view):
    view.open(main_returning("0.0 / 0.0", "f64"), opt="denan")
    assert view.run_both()[2] == "different"


def test_a_module_that_binaryen_cannot_read_disturbs_nothing(view):
    view.open(
        """(module (elem $declared declare func)
            (func (export "main") (result i32) (elem.drop $declared) (i32.const 5)))""",
        dir="wat",
    )
    assert "Binaryen cannot read this module." in view.root.text_content()
    assert view.pad.shown_result() == "5"
    assert view.open(CONSTANT).lines("changed") == ["42;"]


def test_a_module_is_read_where_binaryen_draws_the_features_otherwise(view):
    view.open(
        """(module (tag (param i32 i32)) (table 1 funcref) (func (export "main") (result i32)
            (table.fill (i32.const 0) (ref.null func) (i32.const 1)) (table.size)))""",
        dir="wat",
    )
    assert view.run_both() == ["1", "1", "same"]


def test_a_run_that_never_ends_can_be_stopped(view):
    view.open("#[export] fn main() { 'again: loop { br 'again; } }")
    view.press("Run both")
    view.press("Stop both")
    view.pad.wait()
    assert view.figures("Result") == []


def test_binaryen_is_fetched_only_for_the_view_and_that_can_be_cancelled(
    new_context, site_url, site_dir
):
    (script,) = [p for p in site_dir.rglob("*.js") if b"The Binaryen Authors" in p.read_bytes()]
    context, held = new_context(service_workers="block"), []
    context.route(f"**/{script.name}", lambda route: held.append(route))
    pad = Playground(context.new_page())
    pad.page.goto(site_url + fragment(CONSTANT))
    assert (pad.shown_result(), held) == ("42", [])

    view = View(pad)
    pad.page.get_by_role("tab", name="Optimised").click()
    view.root.get_by_role("progressbar", name="Downloading Binaryen").wait_for()
    pad.until(lambda: held)
    view.press("Cancel")
    pad.wait()
    assert "Cancelled." in view.root.text_content()
    view.press("Try again")
    pad.until(lambda: len(held) == 2)
    held[1].abort()
    view.root.get_by_text("Binaryen could not be downloaded.").wait_for()
    context.unroute_all(behavior="ignoreErrors")
    view.press("Try again")
    assert (view.lines("changed"), pad.faults) == (["42;"], [])


FUNCTIONS = """fn double(n: i32) -> i32 { n * 2; } fn doubled(n: i32) -> i32 { n * (1 + 1); }
    fn triple(n: i32) -> i32 { n * 3; }"""
# The pass `denan` makes zero of a NaN, and so turns this from 1 to 0.
IS_NAN = "fn is_nan() -> i32 { let x: f64 = 0.0 / 0.0; x != x; }"


@pytest.mark.parametrize(
    "text",
    [
        "type point = { x: i32 }; type size = { w: i32 };"
        "#[export] fn main() -> (&point, &size) { {point| x: 1}; {size| w: 2}; }",
        FUNCTIONS + "#[export] fn main() -> (&func, &func, &func) { triple; double; doubled; }",
        "type cell = { x: i32 }; #[export] fn main() -> i32 { let c: &?cell = null; c.x; }",
        "tag unused(); tag lost(i32); #[export] fn main() { throw lost(3); }",
    ],
    ids=["types", "functions", "traps", "tags"],
)
def test_equal_results_are_the_same_however_they_are_spelled(view, text):
    before, after, verdict = view.open(text).run_both()
    assert verdict == "same"
    assert before != after or "lost" in before


@pytest.mark.parametrize(
    "text",
    [
        "type ints = [mut i32];"
        "#[export] fn main() -> &ints { let a = [ints| 7; 5000]; a[4999] = is_nan(); a; }",
        "type text = [mut i8];"
        "#[export] fn main() -> &text { let a = [text| 65; 500]; a[499] = 65 + is_nan(); a; }",
        "rec { type node = { value: i32, next: &?node }; } #[export] fn main() -> &node {"
        "let list = {node| value: is_nan(), next: null}; let i = 0;"
        "while i <s 50000 : (i += 1) { list = {node| value: 0, next: list}; } list; }",
        FUNCTIONS + "type funcs = [mut &func]; #[export] fn main() -> &funcs {"
        "let a = [funcs| double; 100]; if is_nan() { a[99] = triple; } a; }",
    ],
    ids=["array", "text", "list", "function"],
)
def test_results_that_differ_past_what_is_shown_are_different(view, text):
    before, after, verdict = view.open(IS_NAN + text, opt="denan").run_both()
    assert (after, verdict) == (before, "different")


def test_output_that_differs_before_what_the_console_keeps_is_different(view):
    body = "print_i32(is_nan()); let i = 0; while i <s 10001 : (i += 1) { print_i32(i); }"
    view.open(f"{HOST} {IS_NAN} #[export] fn main() {{ {body} }}", opt="denan").run_both()
    assert view.figures("Printed")[2] == "different"


def test_what_cannot_be_read_is_not_called_the_same(view):
    text = """(tag $t) (func (export "main") (result exnref)
        (try_table (catch_all_ref 0) (throw $t)) (ref.null exn))"""
    assert view.open(text, dir="wat").run_both()[2] == "cannot tell"


def test_run_both_has_no_limit_on_arrays(view):
    text = """type block = [i8]; #[export] let last: &?block = null; #[export] fn main() -> i32 {
        let i = 0; while i <s 1100 : (i += 1) { last = [block| ..; 1_000_000]; } i; }"""
    assert view.open(text).run_both() == ["1100", "1100", "same"]
