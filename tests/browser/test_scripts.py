"""A project's main.js: what it can use, what it prints, and how its errors are shown."""

import re

import pytest
from playwright.sync_api import expect

import waxpad
from tests.browser import engines
from tests.browser.accessibility import serious_violations
from tests.browser.playground import project_fragment

ADD = "#[export] fn add(a: i32, b: i32) -> i32 { a + b; }"
CALLING_BACK = """import "env" fn back(n: i32) -> i32;
#[export] fn outer(n: i32) -> i32 { back(n) + 1; }
#[export] fn inner(n: i32) -> i32 {
    100 /s n;
}"""


def load(name, imports="{}"):
    fetching = f'WebAssembly.instantiateStreaming(fetch("{name}.wasm"), {imports})'
    return f"const {{ exports }} = (await {fetching}).instance;\n"


def printed(pad, script, **others):
    files = {name.replace("_", "."): text for name, text in others.items()}
    shown = pad.open_project({"main.js": script, **files}).shown_result()
    assert shown.startswith("main.js finished"), shown
    return pad.console.text_content()


def test_each_way_of_making_an_instance_works_and_every_file_can_be_fetched(pad):
    script = """const bytes = await (await fetch("./add.wasm")).arrayBuffer();
        const address = new URL("sub.wasm", import.meta.url);
        const module = await WebAssembly.compileStreaming(fetch(address));
        console.log(new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.add(1, 2));
        console.log((await WebAssembly.instantiate(module)).exports.sub(1, 2));
        console.log(WebAssembly.Module.exports(module), module instanceof WebAssembly.Module);
        console.log(await (await fetch("a.txt")).text(), await (await fetch("b.bin")).bytes());
        console.log((await fetch("none.wasm")).status);
        WebAssembly.instantiateStreaming(fetch("made.wasm")).then((made) => {
          console.log(made.instance.exports.add(20, 22));
        });"""
    sub = '(func (export "sub") (param i32 i32) (result i32) (i32.sub (local.get 0) (local.get 1)))'
    files = {"a_txt": "é\r\n", "b_bin": b"\0\xff", "made_wasm": waxpad.convert(ADD)}
    lines = printed(pad, script, add_wax=ADD, sub_wat=sub, **files).split("\n")
    assert lines[:5] == [
        "3",
        "-1",
        "[{name: 'sub', kind: 'function'}] true",
        "é\r",
        " Uint8Array(2) [0, 255]",
    ]
    assert lines[5].startswith("The project has no file “none.wasm”")
    assert lines[6:] == ["404", "42", ""]


def test_values_are_shown_as_a_console_shows_them(pad):
    script = """const cycle = { name: "a" };
        cycle.self = cycle;
        console.log("text", 1n, -0, null, undefined, ["a", [1]], cycle);
        console.log("%s has %d items", "it", 3.7, new Map([[1, 2]]), new Set("x"), function f() {});
        console.log(new WebAssembly.Memory({ initial: 2 }), new (class Point { x = 1 })());
        console.log("\\x1b[1;32mgreen\\x1b[0m [0m");"""
    assert printed(pad, script).splitlines() == [
        "text 1n -0 null undefined ['a', [1]] {name: 'a', self: [Circular]}",
        "it has 3 items Map(1) {1 => 2} Set(1) {'x'} ƒ f()",
        "Memory(2) Point {x: 1}",
        "green [0m",
    ]


def test_a_run_lasts_until_its_timers_workers_and_imports_are_done(pad):
    script = """import { twice } from "./util.js";
        let left = 2;
        const ticking = setInterval(() => {
          console.log(twice(left));
          if (--left > 0) return;
          clearInterval(ticking);
          const worker = new Worker("worker.js");
          worker.onmessage = async ({ data }) =>
            console.log((await import("./util.js")).twice(data));
          worker.postMessage(20);
        }, 20);"""
    worker = "onmessage = ({ data }) => postMessage(data + 1);"
    util = "export const twice = (n) => 2 * n;"
    assert printed(pad, script, util_js=util, worker_js=worker) == "4\n2\n42\n"


def test_it_runs_again_as_either_file_is_typed_and_waits_while_a_module_has_errors(pad):
    script = load("add") + "console.log(exports.add(6, 7));"
    assert printed(pad, script, add_wax=ADD) == "13\n"
    assert "i32.add" in " ".join(pad.rows())
    assert pad.replace_text(script.replace("6", "60")).wait().console.text_content() == "67\n"
    pad.show_file("add.wax").replace_text(ADD.replace("+", "*"))
    assert pad.wait().console.text_content() == "420\n"
    assert "once the error is fixed" in pad.replace_text(ADD.replace("+ b", "+ c")).shown_result()
    assert "add.wax, line 1" in pad.show_file("main.js").problems.text_content()
    assert pad.source.locator(".cm-lintRange").count() == 0
    expect(pad.source.locator(".syntax-keyword").first).to_have_text("const")
    assert serious_violations(pad.page, ".panes") == []


@pytest.mark.parametrize("endless", ["for (;;);", "setInterval(() => {}, 10);"])
def test_it_has_the_time_limit_and_stop(pad, endless):
    pad.open_project({"main.js": f"console.log('before'); {endless}"})
    assert "Stopped after 2 s" in pad.shown_result()
    pad.run_button.click()
    pad.wait("running").result.get_by_text("Running…").wait_for()
    pad.stop_button.click()
    assert (pad.shown_result(), pad.console.text_content()) == ("Stopped.", "before\n")


def test_a_trace_goes_through_both_languages_and_the_line_is_underlined(pad):
    script = "function back(n) {\n  return exports.inner(n);\n}\n"
    script += load("lib", "{ env: { back } }") + "exports.outer(0);"
    assert pad.open_project({"main.js": script, "lib.wax": CALLING_BACK}).shown_result() == (
        "The program hit a trap: divide by zero in inner, lib.wax, line 4 "
        "in back, main.js, line 2 in outer, lib.wax, line 2 in main.js, line 5"
    )
    underlined = pad.source.locator(".cm-lintRange-error").all_text_contents()
    assert "".join(underlined) == "return exports.inner(n);"
    pad.result.get_by_role("button", name="in inner").click()
    assert pad.selected_text() == "100 /s n"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("\nlet x = ;", r"Uncaught SyntaxError: .* in main.js, line 2"),
        ("\ndocument.title = 1;", r"document is not defined .*no page around it.*line 2"),
        ('const fs = require("fs");', r"not in Node\.js.*line 1"),
        ('\nimport fs from "node:fs";', r"no network and no packages.*line 2"),
        ('await fetch("http://127.0.0.1:9/")', r"has no network, so it cannot fetch"),
        ("setTimeout(() => { throw { code: 3 }; });", r"Uncaught \{code: 3\}"),
        (load("lib"), r"imports env.back as fn\(i32\) -> i32, but the import object has no env"),
        (load("lib", "{ env: {} }"), r"LinkError.*imports env.back as fn\(i32\) -> i32.*line 1"),
        (load("lib", "{ env: { back: 5 } }"), r"as fn\(i32\) -> i32, but was given 5"),
    ],
)
def test_an_error_is_explained_at_its_line(pad, script, expected):
    shown = pad.open_project({"main.js": script, "lib.wax": CALLING_BACK}).shown_result()
    assert re.search(expected, shown), shown


def test_a_script_and_its_module_share_the_hosts_console_and_canvas(pad):
    module = """import "host" { fn print_str(text: &array); fn print_mem(at: i32, size: i32);
        fn set_pixel(x: i32, y: i32, rgb: i32); }
        #[export] memory m: i32 [1] { data _ @ [0] = "memory "; }
        #[export] fn main() { print_str("array "); print_mem(0, 7); set_pixel(1, 0, 0x123456); }"""
    script = 'import * as host from "host";\n' + load("lib", "{ host }")
    script += "host.canvas(2, 1); host.set_pixel(0, 0, 255); exports.main(); host.print_i32(5);"
    assert printed(pad, script, lib_wax=module) == "array memory 5\n"
    assert engines.pixels(pad) == [[255, 0x123456]]


def test_an_animation_draws_with_a_context_and_sees_the_keys(pad):
    script = """import * as host from "host";
        const context = host.getContext(1, 1);
        requestAnimationFrame(function frame() {
          context.fillStyle = host.key_down(97) ? "#00ff00" : "#ff0000";
          context.fillRect(0, 0, 1, 1);
          if (!host.key_down(97)) requestAnimationFrame(frame);
        });"""
    pad.follow(project_fragment({"main.js": script}), "running").run_button.click()
    canvas = pad.page.get_by_test_id("canvas")
    expect(canvas).to_have_attribute("data-animated", "true")
    pad.until(lambda: engines.pixels(pad) == [[0xFF0000]])  # It is blank until the first frame.
    canvas.focus()
    pad.page.keyboard.down("a")
    assert pad.shown_result().startswith("main.js finished")
    pad.page.keyboard.up("a")
    assert engines.pixels(pad) == [[0x00FF00]]


def test_without_its_script_the_project_is_called_as_a_module_again(pad):
    assert printed(pad, "console.log(1)", add_wax=ADD) == "1\n"
    assert pad.choose_in_file_menu("Delete").shown_result() == "0"
    assert pad.console.text_content() == ""
    pad.notice.get_by_role("button", name="Undo").click()
    expect(pad.console).to_have_text("1")


def test_an_error_that_the_script_deals_with_does_not_end_it(pad):
    script = """const self = "mine";
        addEventListener("unhandledrejection", (event) => event.preventDefault());
        Promise.reject(new Error("ignored"));
        const worker = new Worker((await import("./name.js")).default);
        worker.onerror = (event) => { event.preventDefault(); console.log(event.message); };"""
    files = {"name.js": 'export default "w.js";', "w.js": 'throw new Error("far");'}
    assert pad.open_project({"main.js": script, **files}).shown_result().startswith("main.js fin")
    assert pad.console.text_content() == "Uncaught Error: far\n"


@pytest.mark.parametrize(
    ("name", "hint"), [("old", "The project has no file “old.wasm”"), ("m", "this browser lacks")]
)
def test_a_module_that_is_missing_or_refused_is_explained_in_the_result(pad, name, hint):
    files = {"main.js": load(name), "m.wat": "(type $f (func)) (type (cont $f))"}
    assert hint in pad.open_project(files).shown_result()
