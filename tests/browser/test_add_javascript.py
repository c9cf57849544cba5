"""The main.js that "Add JavaScript" writes does what the page did without it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import engines
from tests.browser.playground import main_returning
from tests.browser.test_examples import choose

ASKING = """import "env" fn ask(question: i32, limit: i64) -> f64;
#[export] fn other() {}
#[export] fn guess(n: i32, limit: i64) -> f64 { ask(n, limit) + 0.5; }"""


def added(pad):
    """What the script prints."""
    pad.choose_in_file_menu("Add JavaScript").file_tabs.filter(has_text="main.js").wait_for()
    assert pad.shown_result().startswith("main.js finished"), (pad.shown_result(), pad.text())
    return pad.console.text_content()


def test_an_unknown_imports_trap_offers_a_script_to_go_on_from(pad):
    pad.open(ASKING, call="guess", args="0x10,-5")
    pad.result.get_by_role("button", name="Add JavaScript").click()
    expect(pad.file_tabs).to_have_text(["module.wax", "main.js"])
    assert pad.wait().console.text_content() == "env.ask 16 -5n\n0.5\n"
    assert pad.text() == (
        """const env = {
  // fn(i32, i64) -> f64
  ask(a, b) {
    console.log("env.ask", a, b);
    return 0; // Your result here.
  },
};

const { instance } = await WebAssembly.instantiateStreaming(fetch("module.wasm"), { env });

// guess: fn(i32, i64) -> f64
console.log(instance.exports.guess(16, -5n));
"""
    )
    assert pad.page.get_by_role("menuitem", name="Add JavaScript", include_hidden=True).count() == 0


@pytest.mark.parametrize(
    "title",
    [
        "Fibonacci",
        "Hello, world",
        "Tail calls: factorial",
        "Counting bits",
        "Random numbers: π",
        "Sieve of primes",
        "Strings",
        "Subtypes and match",
        "Exceptions",
        "Conditional compilation",
        "WAT: a sum",
    ],
)
def test_an_example_gives_the_same_result_with_its_script(pad, title):
    choose(pad, title)
    values = pad.shown_result().replace("Finished, with no result.", "").split()
    printed = pad.console.text_content()
    after = added(pad)
    assert after.startswith(printed)
    assert re.findall(r"[^\s\[\],n]+", after.removeprefix(printed)) == values


def test_an_example_draws_the_same_and_traps_the_same_with_its_script(pad):
    choose(pad, "Mandelbrot")
    drawn = engines.pixels(pad.wait())
    added(pad)
    assert engines.pixels(pad) == drawn
    choose(pad, "A trap")
    trap = pad.shown_result().partition(" in ")[0]
    pad.choose_in_file_menu("Add JavaScript").result.get_by_text("main.js").wait_for()
    assert "divide by zero" in trap and pad.shown_result().startswith(trap)


def test_each_kind_of_import_is_supplied_with_what_was_typed(pad):
    text = """(import "js" "memory" (memory $m 1 8)) (import "js" "wide" (memory $w i64 2))
        (import "js" "threads" (memory $t 1 1 shared))
        (import "js" "table" (table $f 4 funcref)) (import "js" "things" (table $x 1 externref))
        (import "js" "rate" (global $rate (mut f32))) (import "js" "big" (global $big i64))
        (import "js" "word" (global $word (ref extern)))
        (import "js" "oops" (tag $oops (param i32)))
        (import "console" "pair" (func $pair (result i64 externref)))
        (import "host" "print_i32" (func $print (param i32))) (import "host" "own" (func $own))
        (import "wasm:js-string" "length" (func $length (param externref) (result i32)))
        (import "'" "four" (global $four externref))
        (import "wasm:js/string-constants" "three" (global $three externref))
        (func (export "main") (param externref f32 f64)
          (result i32 i64 i32 i32 f32 i64 externref i32 externref f32 f64 i64 externref)
          (call $own)
          (call $print
            (i32.add (call $length (global.get $four)) (call $length (global.get $three))))
          (memory.size $m) (memory.size $w) (table.size $f)
          (ref.is_null (table.get $x (i32.const 0)))
          (global.get $rate) (global.get $big) (global.get $word)
          (block (result i32) (try_table (catch $oops 0) (throw $oops (i32.const 7))) (i32.const 0))
          (local.get 0) (local.get 1) (local.get 2) (call $pair))"""
    imports = "js.memory=3,js.rate=1.5,js.big=-0x2,js.word=hi"
    pad.open(text, dir="wat", imports=imports, args='"a\\,-inf,-0')
    assert added(pad).splitlines() == [
        "host.own",
        "9",
        "console.pair",
        "[3, 2n, 4, 1, 1.5, -2n, 'hi', 7, '\"a\\\\', -Infinity, -0, 0n, null]",
    ]


def test_neighbours_are_instantiated_in_order_and_share_what_they_import(pad):
    shared = 'import "env" memory heap: i32 [%d];\n'
    files = {
        "app.wax": shared % 1
        + """import "new" fn load() -> i32; import "a #1" fn then();
        #[export] fn main() -> i32 { then(); load() + heap.size(); }""",
        "new.wax": shared % 2 + "#[export] fn load() -> i32 { heap.load32(0); }",
        "a #1.wax": shared % 1
        + """import "new" fn load() -> i32;
        #[export] fn then() { heap.store32(0, load() + 40); }""",
    }
    assert added(pad.open_project(files)) == "42\n"


def test_a_file_called_host_does_not_take_the_place_of_the_host_module(pad):
    files = {
        "app.wax": 'import "host" fn print_i32(i32); #[export] fn main() { print_i32(7); }',
        "host.wax": "#[export] fn print_i32(i32) {}",
    }
    assert pad.open_project(files).console.text_content() == "7\n"
    assert added(pad) == "7\n"


def test_names_stay_text(pad):
    names = ["__proto__", "class", 'a"); throw 1; //', "*/\nthrow 2\u2028throw 3", "${1}`%s\\", ""]
    quoted = ['"' + "".join(f"\\{byte:02x}" for byte in name.encode()) + '"' for name in names]
    text = "".join(f"(import {name} {name} (func (param i32)))\n" for name in quoted)
    calls = "".join(f"(call {n} (i32.const {n}))" for n in range(len(names)))
    pad.open(f"{text}(func (export {quoted[3]}) {calls})", dir="wat")
    assert added(pad) == "".join(f"{name}.{name} {n}\n" for n, name in enumerate(names))
    assert json.dumps(names[2]) in pad.text()


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        (
            "type p = { x: i32 }; #[export] fn f(p: &p) -> i32 { p.x; }",
            "must give it its arguments",
        ),
        ("#[export] fn f(v: v128) {}", "f was not called: JavaScript has no v128."),
        ("#[export] const answer: i32 = 42;", "{answer: Global {value: 42}}"),
        ('import "host" fn print_i32(i32); #[export] fn _initialize() { print_i32(7); }', "7\n{"),
    ],
)
def test_with_no_call_to_make_the_script_still_runs(pad, text, printed):
    assert printed in added(pad.open(text))


def test_a_module_with_errors_gets_no_script(pad):
    pad.open(main_returning("x")).choose_in_file_menu("Add JavaScript")
    expect(pad.notice).to_contain_text("No script was added. module.wax has errors.")
    assert pad.file_names() == []


def test_a_project_with_no_module_does_not_pass_for_an_empty_one(pad):
    views = pad.open_project({"main.js": "console.log(1)"}).page.locator(".pane-module")
    assert "has no module" in views.text_content() and "bytes" not in views.text_content()


def test_with_no_module_the_script_fetches_none(pad):
    pad.open_project({"notes.txt": "hi"}).choose_in_file_menu("Add JavaScript")
    pad.file_tabs.filter(has_text="main.js").wait_for()
    assert pad.shown_result().startswith("main.js finished")
