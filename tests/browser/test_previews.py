"""A shared link runs before the compiler has come, and the page ends on the text's own result."""

import base64
import html
import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import waxpad
from tests.browser.playground import (
    decode_text,
    encode_text,
    fragment,
    main_returning,
    project_fragment,
)
from tests.browser.test_links import FROZEN
from waxpad.links import preview_value

EXAMPLES = Path(__file__).parents[2] / "static" / "examples"
COUNTER = """let total: i32 = 0;
#[export] fn add(n: i32) -> i32 { total = total + n; total; }
#[export] fn ratio(a: i32, b: i32) -> i32 { a /s b; }
"""
PRINT = 'import "host" { fn print_i32(n: i32); }'
SCRIPT = """const load = async (name) =>
  (await WebAssembly.instantiateStreaming(fetch(name))).instance.exports;
const { add, ratio } = await load("counter.wasm");
console.log(add((await load("seven.wasm")).seven()), Math.random());
"""
SCRIPTED = {
    "main.js": SCRIPT,
    "counter.wax": COUNTER,
    "seven.wat": '(module (func (export "seven") (result i32) (i32.const 7)))',
}
STORED = """async () => {
    const caught = [location.href, JSON.stringify([history.state, localStorage, sessionStorage])];
    for (const name of await caches.keys()) {
        if (!name.includes("last visit")) continue;
        const cache = await caches.open(name);
        for (const kept of await cache.matchAll()) caught.push(await kept.text());
    }
    return caught.join();
}"""


def shared(pad, link_fragment):
    """The fragment of the link that Share copies."""
    return link_of(pad.follow(link_fragment))


def link_of(pad):
    pad.page.evaluate("navigator.clipboard.writeText = async text => { window.copied = text }")
    pad.page.get_by_role("button", name="QR code, embed").click()
    link = pad.page.get_by_role("dialog").get_by_role("textbox").input_value()
    pad.page.keyboard.press("Escape")
    return link[link.index("#") :]


@pytest.fixture(scope="module")
def link(_shared_playground):
    return shared(_shared_playground[0], fragment(COUNTER, args="5"))


@pytest.fixture(scope="module")
def script_link(_shared_playground):
    return shared(_shared_playground[0], project_fragment(SCRIPTED))


def assert_ignored(visitor, unusable, usable):
    assert visitor.visit(usable).mark.count() == 1
    for number, each in enumerate(unusable):
        assert visitor.follow(each, "loading").mark.count() == 0, number
        expect(visitor.result).to_contain_text("once the compiler has loaded")


def preview_in(link):
    return json.loads(decode_text(link.rpartition(".")[2]))


def with_preview(link, preview):
    """As a forger would make it, with the right sums."""
    bare = link.partition("&preview=")[0]
    keys = dict(pair.split("=", 1) for pair in bare[1:].split("&"))
    return f"{bare}&preview={preview_value(encode_text(json.dumps(preview)), keys)}"


def test_a_true_preview_runs_at_once_and_goes_on_once_it_is_checked(pad, visitor):
    link = shared(pad, fragment(COUNTER, args="5"))
    assert visitor.visit(link).shown_result() == "5"
    assert visitor.mark.is_visible() and visitor.rows() == pad.rows()
    assert "preview=" not in visitor.page.evaluate(STORED)
    visitor.page.get_by_label("n: i32").fill("7")
    assert visitor.shown_result() == "7"
    visitor.page.get_by_role("button", name="Keep instance").click()
    visitor.run_button.click()
    assert visitor.shown_result() == "14"

    assert visitor.let_compiler_in().shown_result() == "14"
    assert visitor.mark.count() == 0 and visitor.notice.text_content() == ""
    visitor.run_button.click()
    assert visitor.shown_result() == "21"
    visitor.row("i32.add").click()
    assert visitor.selected_text() == "total + n"


def test_a_trap_shows_at_once_and_gets_its_line_later(link, visitor):
    visitor.visit(link).wait()
    visitor.page.get_by_label("Export").select_option("ratio")
    assert "divide by zero" in visitor.shown_result() and "line" not in visitor.shown_result()
    assert "in ratio, line 3" in visitor.let_compiler_in().shown_result()


def test_every_kind_of_program_and_argument_has_a_preview(pad, visitor):
    def example(name, **keys):
        return fragment((EXAMPLES / name).read_text("utf-8"), **keys)

    typed = "#[export] fn f(a: i64, b: f32, c: v128, d: &extern) -> (i64, f32, v128, &extern)"
    modules = {
        "lib.wax": "#[export] fn twice(n: i32) -> i32 { n * 2; }",
        "app.wax": 'import "lib" { fn twice(n: i32) -> i32; }\n'
        "#[export] fn main() -> i32 { twice(21); }",
    }
    blank = 'import "env" { const rate: i32; }\n#[export] fn f() -> i32 { rate; }'
    links = [
        fragment(f"{typed} {{ a; b; c; d; }}", args="-5,nan:0x1,i32x4 1 2 3 4,é"),
        example("sum.wat", dir="wat", args="10"),
        example("variants.lambda", dir="lambda"),
        example("conditional.wax", defines="trace=true", args="12,18"),
        example("shout.wax", stdin="quiet"),
        example("exceptions.wax"),
        fragment(blank, imports="env.rate=9"),
        project_fragment(modules),
    ]
    for number, link in enumerate(links, 1):
        (visitor.visit if number == 1 else visitor.follow)(shared(pad, link))
        assert visitor.mark.is_visible(), number
        assert visitor.shown_result() == pad.shown_result(), number
        assert visitor.console.all_text_contents() == pad.console.all_text_contents(), number
        assert visitor.rows()[:12] == pad.rows()[:12], number
    assert visitor.let_compiler_in().shown_result() == "42"
    assert visitor.mark.count() == 0 and visitor.notice.text_content() == ""


def test_a_forged_preview_is_replaced_and_nothing_of_it_stays(pad, visitor):
    other = f"{PRINT} let x: i32 = 666; #[export] fn add(forged: i32) -> i32 {{ print_i32(x); x; }}"
    forged = preview_in(shared(pad, fragment(other)))
    forged["rows"][0][3][1] = "<img src=x> forged"
    visitor.visit(with_preview(shared(pad, fragment(COUNTER, args="5")), forged))
    assert visitor.shown_result() == "666" and visitor.mark.is_visible()
    assert "<img src=x>" in visitor.rows()[0]
    visitor.page.get_by_role("button", name="Keep instance").click()
    visitor.run_button.click()
    visitor.wait().page.get_by_role("button", name="QR code, embed").click()
    dialog = visitor.page.get_by_role("dialog")
    assert "preview=" not in dialog.get_by_role("textbox").input_value()
    dialog.get_by_role("tab", name="Bug report").click()
    assert "**Result**" not in dialog.get_by_role("textbox").input_value()
    visitor.page.keyboard.press("Escape")

    assert visitor.let_compiler_in().shown_result() == "5"
    assert "preview differed" in visitor.notice.text_content() and visitor.mark.count() == 0
    assert not re.search("666|forged", visitor.page.get_by_role("main").text_content())
    assert visitor.rows() == pad.rows()
    visitor.until(lambda: "run.plan" in visitor.page.evaluate(STORED))
    assert not re.search("forged|preview=", visitor.page.evaluate(STORED))


def wasm_of(source):
    return base64.b64encode(waxpad.convert(source)).decode()


def looping(preview):
    preview["wasm"] = wasm_of("#[export] fn add(n: i32) -> i32 { 'l: loop { br 'l; } 0; }")


def allocating(preview):
    preview["wasm"] = wasm_of("""type bytes = [mut i8]; type cell = { held: &bytes, next: &?cell };
        #[export] fn add(n: i32) -> i32 {
            let all: &?cell = null;
            'l: loop { all = {cell| held: [bytes| 1; 1000000], next: all }; br 'l; } 0;
        }""")


def calling_another_export(preview):
    preview["plans"][0][1] = preview["plans"][-1][1]


def with_a_false_plan_that_is_not_in_use(preview):
    preview["plans"][-1][1]["fault"] = "forged"


@pytest.mark.parametrize(
    "forge", [looping, allocating, calling_another_export, with_a_false_plan_that_is_not_in_use]
)
def test_the_page_ends_on_the_texts_own_result(link, visitor, forge):
    forge(forged := preview_in(link))
    visitor.visit(with_preview(link, forged)).mark.wait_for()
    visitor.run_button.click()  # with no time limit
    assert visitor.let_compiler_in().shown_result() == "5"
    assert "preview differed" in visitor.notice.text_content()


def test_a_preview_of_a_text_with_errors_goes(pad, link, visitor):
    working = preview_in(link)
    broken = shared(pad, fragment(COUNTER + "fn", args="5"))
    assert "preview=" not in broken
    assert visitor.visit(with_preview(broken, working)).shown_result() == "5"
    assert "once the error is fixed" in visitor.let_compiler_in().shown_result()
    assert visitor.rows() == [] and "preview differed" in visitor.notice.text_content()


def test_an_edit_ends_the_preview(link, visitor):
    visitor.visit(link).wait()
    visitor.replace_text(COUNTER.replace("+", "-"))
    expect(visitor.result).to_contain_text("once the compiler has loaded")
    assert visitor.mark.count() == 0 and visitor.rows() == []
    assert visitor.let_compiler_in().shown_result() == "-5"
    assert visitor.notice.text_content() == ""


def test_a_link_with_an_unusable_preview_opens_as_if_it_had_none(link, visitor):
    true = preview_in(link)
    plan = true["plans"][0][1]
    reaching = {"module": "constructor", "name": "assign", "by": "wasi"}
    misshapen = [
        [],
        {**true, "more": 1},
        {**true, "wasm": "AAAA"},
        {**true, "plans": []},
        {**true, "plans": [[None, {**plan, "exports": [{"type": "img"}]}]]},
        {**true, "plans": [[None, {**plan, "imports": [reaching]}]]},
        {**true, "rows": [[0, None, "", [[["x notice", "y"]], ""]]]},
        {**true, "file": " " * 70_000},
    ]
    unusable = [
        *(with_preview(link, each) for each in misshapen),
        link[:-40],
        link[:-40] + ("A" if link[-40] != "A" else "B") + link[-39:],
        link.replace("preview=1.", "preview=2."),
    ]
    assert_ignored(visitor, unusable, link)
    assert visitor.let_compiler_in().shown_result() == "5"
    assert visitor.notice.text_content() == ""


def test_share_adds_a_preview_only_where_it_fits_and_never_to_a_qr_code(pad):
    padding = "".join(f"// {pow(7, n, 1_000_003)}\n" for n in range(690))
    long = shared(pad, fragment(padding + COUNTER))
    assert 3700 < len(long) < 4000 and "preview=" not in long
    binary = waxpad.convert(COUNTER)
    for files in ({"main.js": padding, "a.wax": COUNTER}, {"main.js": "", "a.wasm": binary}):
        assert "preview=" not in shared(pad, project_fragment(files))
    assert "preview=" not in shared(pad, project_fragment({"a.wax": COUNTER, "b.wasm": binary}))
    assert "preview=" not in shared(pad, fragment("(module)", dir="wast"))

    link = shared(pad, fragment(COUNTER))
    pad.page.get_by_role("button", name="Share", exact=True).click()
    pad.page.get_by_role("button", name="Link copied").wait_for()
    assert pad.page.evaluate("copied").endswith(link)
    squares = []
    for is_short in (False, True):
        pad.page.get_by_role("button", name="QR code, embed").click()
        pad.page.get_by_role("tab", name="QR code").click()
        squares.append(pad.page.locator(".qr-code").evaluate("svg => svg.viewBox.baseVal.width"))
        pad.page.keyboard.press("Escape")
        # The same text as a test script has no preview, and a link that is a little longer.
        pad.open(COUNTER, dir="wax" if is_short else "wast")
    assert squares[0] <= squares[1]


def test_an_embed_reruns_with_no_compiler_until_it_is_asked_for(pad, visitor):
    pad.open(COUNTER, args="5").page.get_by_role("button", name="QR code, embed").click()
    pad.page.get_by_role("tab", name="Embed").click()
    pad.page.get_by_role("checkbox", name="Module").check()
    snippet = html.unescape(pad.page.get_by_role("dialog").get_by_role("textbox").input_value())
    pad.page.keyboard.press("Escape")
    visitor.visit(re.search(r'\?embed=[^"]+', snippet)[0])
    assert visitor.shown_result() == "5" and visitor.rows()
    visitor.editor.click()
    visitor.page.get_by_label("Export").select_option("ratio")
    visitor.page.get_by_label("a: i32").fill("12")
    visitor.page.get_by_label("b: i32").fill("4")
    visitor.page.keyboard.press("ControlOrMeta+Enter")
    assert visitor.shown_result() == "3"
    assert visitor.mark.is_visible() and visitor.compiler_requests() == []
    assert "preview=" not in visitor.page.get_by_text("Open in Waxpad").get_attribute("href")

    visitor.page.get_by_role("tab", name="WAT").click()
    assert visitor.let_compiler_in().shown_result() == "3"
    assert visitor.mark.count() == 0 and visitor.notice.text_content() == ""


@pytest.mark.parametrize(("keys", "button"), [({"step": 1}, "Run"), ({"view": "wat"}, "Compile")])
def test_an_embed_of_another_view_waits_to_be_asked(pad, visitor, keys, button):
    visitor.visit("?embed=source,module,result" + shared(pad, fragment(COUNTER, **keys)))
    visitor.page.locator(".pane-asleep").get_by_role("button", name=button).wait_for()
    visitor.page.wait_for_load_state("networkidle")
    assert visitor.compiler_requests() == []


@pytest.mark.parametrize("name", ["floats.wax", "sum.wat", "variants.lambda"])
def test_the_command_makes_the_preview_that_share_does(pad, name):
    words = [sys.executable, "-m", "waxpad", "link", EXAMPLES / name, "-D", "unused=1.2.3"]
    link = "#" + subprocess.check_output(words, text=True).strip().partition("#")[2]
    assert preview_in(link) == preview_in(shared(pad, link))
    assert pad.notice.text_content() == ""


def test_a_frozen_preview_runs_with_other_arguments_put_in_by_hand(visitor):
    link = FROZEN["a checksum and a preview"]["link"]
    assert visitor.visit(link).shown_result() == "64"
    assert "edited" not in visitor.notice.text_content()
    assert visitor.visit(link.replace("args=4", "args=5")).shown_result() == "125"
    assert "edited or cut short" in visitor.notice.text_content()
    assert visitor.visit(link.replace("&call=", "&defines=a=true&call=")).mark.count() == 0


def test_a_link_that_is_opened_in_the_same_tab_has_its_preview_too(pad, link, visitor):
    second = shared(pad, fragment(COUNTER.replace("+", "-"), args="6"))
    for page_query in ("?embed=source,result", ""):
        assert visitor.visit(page_query + link).shown_result() == "5"
        visitor.page.evaluate("link => { location.hash = link }", second)
        expect(visitor.result).to_have_text("-6")
        assert visitor.mark.is_visible()
        assert not page_query or visitor.compiler_requests() == []
    assert visitor.let_compiler_in().shown_result() == "-6"
    assert visitor.mark.count() == 0 and visitor.notice.text_content() == ""
    visitor.page.go_back()
    expect(visitor.result).to_have_text("5")


def test_only_the_preview_leaves_the_address(link, visitor):
    bare, _, value = link[1:].partition("&preview=")
    for page_query, keys in (
        ("?page=7&preview=true", link[1:]),
        ("", quote(link[1:], safe="")),
        ("", f"preview={value}&{bare}"),
    ):
        assert visitor.visit(f"{page_query}#{keys}").mark.is_visible()
        assert visitor.page.url == f"{visitor.site_url}{page_query}#{bare}"


def test_a_compiler_that_lacks_a_part_does_not_blame_the_preview(pad, visitor):
    link = shared(pad, fragment((EXAMPLES / "variants.lambda").read_text("utf-8"), dir="lambda"))
    visitor.page.context.route("**/ocaml-*.bin", lambda route: route.abort())
    assert visitor.visit(link).shown_result() == pad.shown_result()
    notice = visitor.let_compiler_in().notice
    assert "could not be downloaded" in notice.text_content()
    assert "differed" not in notice.text_content() and visitor.mark.count() == 0


def test_looking_at_a_library_during_a_preview_keeps_the_call(pad, visitor):
    modules = {
        "app.wax": 'import "lib" { fn twice(n: i32) -> i32; }\n'
        "#[export] fn main(n: i32) -> i32 { twice(n); }",
        "lib.wax": "#[export] fn twice(n: i32) -> i32 { n * 2; }",
    }
    assert visitor.visit(shared(pad, project_fragment(modules, args="21"))).shown_result() == "42"
    assert visitor.show_file("lib.wax").let_compiler_in().shown_result() == "42"
    assert visitor.notice.text_content() == ""


@pytest.mark.parametrize("width", [1440, 390])
def test_the_mark_covers_neither_the_result_nor_a_button(link, visitor, width):
    visitor.page.set_viewport_size({"width": width, "height": 800})
    visitor.visit(link).wait()
    above, mark, below = (
        each.bounding_box() for each in (visitor.run_button, visitor.mark, visitor.result)
    )
    assert above["y"] + above["height"] <= mark["y"] <= below["y"] - mark["height"]


def test_a_preview_survives_a_broken_line_and_a_bracket_after_it(link, visitor):
    assert visitor.visit(link.replace("preview=1.", "preview=1.%0D%0A") + ">").mark.is_visible()
    assert visitor.shown_result() == "5"


def test_a_conversion_takes_its_call_from_the_compiler(link, visitor):
    calling_another_export(forged := preview_in(link))
    visitor.visit(with_preview(link, forged)).wait()
    visitor.page.get_by_role("button", name="Convert to WAT").click()
    visitor.let_compiler_in().notice.get_by_text("Converted").wait_for()
    assert visitor.shown_result() == "5"


def printed(page):
    return page.wait().console.text_content().split()


def test_a_script_runs_at_once_and_not_again_when_its_preview_is_checked(pad, visitor):
    first_rows = pad.open_project(SCRIPTED).rows()
    sent_rows = pad.show_file("seven.wat").wait().show_file("main.js").wait().rows()
    assert printed(visitor.visit(link_of(pad)))[0] == "7"
    assert visitor.rows() == sent_rows != first_rows
    assert "preview=" not in visitor.page.evaluate(STORED)
    visitor.replace_text(SCRIPT + "ratio(1, 0);")
    assert "divide by zero" in visitor.shown_result() and visitor.mark.is_visible()
    assert "in ratio" not in visitor.shown_result() and visitor.problems.text_content() == ""
    before = printed(visitor)
    assert re.search("in ratio.*line 3", visitor.let_compiler_in().shown_result())
    assert printed(visitor) == before and "divide by zero" in visitor.problems.text_content()
    assert visitor.mark.count() == 0 and visitor.notice.text_content() == ""


def test_the_calls_that_a_preview_has_made_are_marked_in_the_step_view(script_link, visitor):
    visitor.visit(script_link).wait().page.get_by_role("tab", name="Step").click()
    expect(visitor.page.get_by_test_id("stepper")).to_contain_text("seven() → 7")
    assert visitor.mark.is_visible()


def test_a_link_made_beside_data_runs_the_module_that_the_sender_ran(pad, visitor):
    pad.open_project({"a.wax": main_returning("1"), "b.wax": main_returning("2"), "notes.txt": ""})
    assert "module=" not in link_of(pad.show_file("notes.txt").wait())
    link = link_of(pad.show_file("b.wax").wait().show_file("notes.txt").wait())
    assert visitor.visit(link).shown_result() == "2" and visitor.mark.is_visible()
    assert visitor.let_compiler_in().shown_result() == "2"
    assert visitor.notice.text_content() == ""
    assert "&module=b.wax" in visitor.page.url
    assert pad.open("").follow(link.replace("module=b", "module=a")).shown_result() == "1"
    assert "edited or cut short" in pad.notice.text_content()


def test_a_stop_that_waits_for_the_compiler_does_not_reach_the_next_link(
    link, script_link, visitor
):
    visitor.visit(script_link).wait().show_file("counter.wax").replace_text("")
    visitor.stop_button.click()
    assert printed(visitor.follow(script_link))[:1] == ["7"]
    visitor.follow(link).replace_text("").stop_button.click()
    assert visitor.follow(link).shown_result() == "5"


def test_a_frozen_preview_of_a_script_runs(visitor):
    assert printed(visitor.visit(FROZEN["the preview of a script"]["link"])) == ["64"]


def test_an_embed_runs_a_script_with_no_compiler(script_link, visitor):
    first = printed(visitor.visit("?embed=source,result" + script_link))
    visitor.run_button.click()
    visitor.until(lambda: printed(visitor) != first)
    assert printed(visitor)[0] == "7" and visitor.compiler_requests() == []


def test_a_scripts_forged_module_is_replaced(script_link, visitor):
    forged = preview_in(script_link)
    forged["modules"][1][0] = wasm_of("#[export] fn seven() -> i32 { 'l: loop { br 'l; } 0; }")
    visitor.visit(with_preview(script_link, forged)).mark.wait_for()
    visitor.run_button.click()  # with no time limit
    visitor.let_compiler_in().notice.get_by_text("preview differed").wait_for()
    assert printed(visitor)[0] == "7" and visitor.mark.count() == 0


def test_what_a_script_printed_goes_if_its_modules_have_errors(pad, script_link, visitor):
    working = preview_in(script_link)
    broken = shared(pad, project_fragment({**SCRIPTED, "counter.wax": COUNTER + "fn"}))
    assert "preview=" not in broken
    assert printed(visitor.visit(with_preview(broken, working)))[0] == "7"
    assert "once the error is fixed" in visitor.let_compiler_in().shown_result()
    assert printed(visitor) == [] and "preview differed" in visitor.notice.text_content()


def test_a_script_with_an_unusable_preview_waits_for_the_compiler(link, script_link, visitor):
    plain, link = link, script_link
    true = preview_in(link)
    first, (wasm, facts) = true["modules"]
    misshapen = [[first], [first, ["AAAA", facts]], [first, [wasm, {**facts, "more": 1}]]]
    unusable = [
        with_preview(plain, {**true, "modules": [first]}),
        with_preview(link, {**preview_in(plain), "file": "counter.wax"}),
        *(with_preview(link, {**true, "modules": each}) for each in misshapen),
        link[:-40] + ("A" if link[-40] != "A" else "B") + link[-39:],
    ]
    assert_ignored(visitor, unusable, link)


def test_a_preview_that_is_forged_for_a_binary_goes(pad, visitor):
    forged = preview_in(shared(pad, fragment(main_returning("666"))))
    link = shared(pad, project_fragment({"a.wasm": waxpad.convert(main_returning("5"))}))
    visitor.page.goto(visitor.site_url + with_preview(link, forged))
    expect(visitor.result).to_have_text("666")
    assert visitor.mark.is_visible()
    assert visitor.let_compiler_in().shown_result() == "5" and visitor.mark.count() == 0


def test_a_browser_that_cannot_draw_a_previews_page_is_told_so(link, context, site_url):
    context.add_init_script("delete window.ResizeObserver")
    page = context.new_page()
    for each in (link.partition("&preview=")[0], link):
        page.goto("about:blank")
        page.goto(site_url + each)
        expect(page.get_by_role("alert")).to_contain_text("this browser is too old")
        assert page.get_by_role("button", name="Retry").count() == 1


def test_an_embed_that_is_drawn_with_its_result_shows_the_last_line_printed(pad, visitor):
    printing = PRINT + main_returning("print_i32(1); " * 100 + "7")
    # With no timers, only the result can have the page drawn.
    visitor.page.add_init_script("window.setTimeout = window.setInterval = () => 0")
    visitor.visit("?embed=source,result" + shared(pad, fragment(printing)))
    assert visitor.console.text_content() == "1\n" * 100
    hidden, padding = visitor.console.evaluate("""pre => [
        pre.scrollHeight - pre.clientHeight - pre.scrollTop,
        parseFloat(getComputedStyle(pre).paddingBottom),
    ]""")
    assert hidden <= padding


def test_a_forged_preview_of_a_later_module_is_replaced(pad, visitor):
    def link_to(number):
        files = {"a.wax": main_returning("1"), "b.wax": main_returning(number), "notes.txt": ""}
        return shared(pad, project_fragment(files, file="notes.txt", module="b.wax"))

    visitor.visit(with_preview(link_to("2"), preview_in(link_to("666"))))
    assert visitor.mark.is_visible() and visitor.shown_result() == "666"
    assert visitor.let_compiler_in().shown_result() == "2"
    assert "preview differed" in visitor.notice.text_content()
