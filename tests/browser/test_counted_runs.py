"""Runs that are hard to count, through the Profile view."""

from contextlib import suppress

import pytest

import waxpad
from tests.browser.test_profile import View
from tests.lessons.examples import KNOWN
from tests.support.projects import each_project

CALLS_BACK = """import "js" fn back();
#[export] fn outer(n: i32) -> i32 { back(); back(); 10 /s n; }
#[export] fn inner() {}"""
LOADS = """const { module, instance: { exports } } = await WebAssembly.instantiateStreaming(
  fetch("m.wasm"), { js: { back() { exports.inner(); exports.inner(); } } });"""


@pytest.fixture
def view(pad):
    yield View(pad)
    pad.open("")


class Replayed:
    """The interpreter's steps over the calls that an example's script makes."""

    def __init__(self, title, imports=None):
        (text,) = [text for name, text in KNOWN[title].files.items() if name.endswith(".wax")]
        self.instance, self.steps = waxpad.instantiate(waxpad.convert(text), imports), 0

    def __call__(self, name, *args):
        run = self.instance.begin(name, *args)
        with suppress(waxpad.Trap, TypeError):
            run.finish()
        self.steps += run.steps
        return run.results


def primes(title):
    call = Replayed(title, {"page": {"found": lambda prime: None}})
    for n in (360, 97, 2**32 + 1):
        call("factorise", n)
    return call.steps


def cipher(title):
    call, message = Replayed(title), "Meet me at the café".encode()
    (at,) = call("reserve", len(message))
    call.instance.exports["mem"].write(at, message)
    for by in (3, 23):
        call("rotate", at, len(message), by)
    call("tally", at, len(message))
    return call.steps


def sorting(title):
    def swap(items, i, j):
        items[i], items[j] = items[j], items[i]

    def compare(items, i, j):
        other = "null" if items[j] is None else items[j]
        return (items[i] > other) - (items[i] < other)

    call = Replayed(title, {"list": {"length": len, "compare": compare, "swap": swap}})
    for items in (["wasp", "bee", "moth", "ant"], ["bee", "ant", "bee"], ["bee", None]):
        call("sort", items)
    return call.steps


@pytest.mark.parametrize(
    ("title", "steps"),
    [
        ("Calling from JavaScript", primes),
        ("Strings through memory", cipher),
        ("Callbacks and errors", sorting),
    ],
)
def test_an_example_with_a_script(view, pad, title, steps):
    pad.open_project(KNOWN[title].files, view="profile")
    assert view.total() == steps(title)


@each_project
def test_a_script_ends_well_on_the_copies(view, pad, project):
    pad.open_project(project.files, view="profile")
    assert view.total() > 0 and view.said().endswith("instructions in main.js")


def test_callbacks_have_their_caller_and_the_script_sees_its_own_module(view, pad):
    script = """if (WebAssembly.Module.imports(module).length + Object.keys(exports).length === 3) {
      try { exports.outer(0); } catch { exports.inner(); } }"""
    pad.open_project({"main.js": LOADS + script, "m.wax": CALLS_BACK}, view="profile")
    assert view.total() == 5 + 4 + 1
    assert [frame.split()[0].rstrip(":,") for frame in view.frames()] == ["outer", "inner", "inner"]


def test_a_scripts_own_worker_is_counted(view, pad):
    files = {
        "main.js": 'const own = new Worker("own.js", { type: "module" });'
        "own.onmessage = () => own.terminate();",
        "own.js": LOADS + "exports.outer(1); postMessage(0);",
        "m.wax": CALLS_BACK,
    }
    pad.open_project(files, view="profile")
    assert view.total() == 6 + 4


def test_recursion_that_fits_a_plain_run_is_counted_to_its_end(view, pad):
    """In Chromium, a plain run has room for about 17,000 of these calls, and the copy 15,000."""
    text = "#[export] fn down(n: i32) -> i32 { if n == 0 { return 0; } down(n - 1) + 1; }"
    view.open(text, args="16000")
    if "16000" not in pad.result.inner_text():
        pytest.skip("this browser's stack is too small for the plain run")
    assert view.total() == 11 * 16_000 + 6
