"""What belongs to one program stays with it: its call, its breakpoints, its answer."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.playground import fragment
from tests.browser.tabs import Profile

TWO_EXPORTS = "#[export] fn main() -> i32 { 1; }\n#[export] fn twice(n: i32) -> i32 { n * 2; }"


def press(pad, name):
    pad.page.get_by_role("button", name=name, exact=True).click()
    return pad


def answer(tab, name):
    stored = tab.page.evaluate(f"localStorage['waxpad.v1.exercise.{name}']")
    return json.loads(stored or "{}").get("code", "")


def open_exercise(tab, name):
    tab.page.evaluate("hash => { location.hash = hash }", f"#lesson={name}&part=exercise")
    tab.page.wait_for_function("name => history.state?.answerTo?.endsWith(name)", arg=f".{name}")
    return tab


def test_undo_after_an_example_brings_back_the_call(pad):
    assert pad.open(TWO_EXPORTS, call="twice", args="21").shown_result() == "42"
    pad.page.get_by_label("Examples").select_option(label="Loops: Collatz")
    assert pad.shown_result() == "111"
    pad.editor.press("ControlOrMeta+z")
    assert (pad.shown_result(), pad.text()) == ("42", TWO_EXPORTS)


def test_format_keeps_the_breakpoints(pad):
    pad.open("#[export] fn main()->i32{let a=1;\n        let b=2;a+b;}", step="0")
    pad.put_cursor(2, 1).page.keyboard.press("F9")
    press(pad, "Format").wait()
    marked = pad.source.locator(".step-breakpoint")
    line = pad.editor.locator(".cm-line", has_text="let b")
    assert pad.text().split("\n")[3] == "    let b = 2;"
    assert marked.bounding_box()["y"] == pytest.approx(line.bounding_box()["y"], abs=2)


def test_formatting_goes_on_in_the_same_draft(context, site_url):
    tab = Profile(context, site_url).tab(fragment(""))
    for number in range(3):
        press(tab.append(f"fn   f{number}(){{}}"), "Format").wait()
    assert tab.expect_stored(tab.text()).stored() == [tab.text()]


def test_a_notice_goes_with_its_program(pad):
    press(pad.open("fn f( {"), "Format")
    expect(pad.notice).to_contain_text("Not formatted")
    assert pad.open(TWO_EXPORTS).notice.text_content() == ""


def test_the_memory_s_address_goes_with_its_program(pad):
    program = "memory m: i32 [1]; #[export] fn main() { m.store8(%d, 1); }"
    press(pad.open(program % 3), "Memory")
    pad.page.get_by_label("Address").fill("0x400")
    pad.open(program % 5)
    assert pad.page.get_by_label("Address").input_value() == ""
    press(pad, "Memory")


def test_undo_in_an_exercise_stops_at_the_answer(profile):
    tab = open_exercise(profile.tab(fragment("// another program")), "stack").append("// mine")
    mine = tab.text()
    tab.page.reload()
    tab.page.get_by_role("region", name="Checks").wait_for()
    open_exercise(tab, "signs")
    open_exercise(tab, "stack").append("!").undo(5)
    assert tab.text() == answer(tab, "stack") == mine


def test_an_answer_is_kept_after_back(profile):
    tab = open_exercise(profile.tab(), "stack").append("// one")
    for part in ("Lesson", "Exercise"):
        tab.page.get_by_role("tab", name=part).click()
    tab.append(" two").page.evaluate("history.go(-2)")
    tab.page.wait_for_function("() => history.state && navigation.canGoForward")
    tab.append(" three")
    assert answer(tab, "stack").endswith("// one two three")


def test_a_second_tab_follows_the_answer(profile):
    first, second = [open_exercise(profile.tab(), "stack") for _ in range(2)]
    second.expect_text(first.append("// first").text())
    first.expect_text(second.append(" second").text())
    assert answer(first, "stack").endswith("// first second")


def test_the_tour_keeps_its_place_after_a_restart(profile):
    tab = open_exercise(profile.tab(), "stack").append("// mine")
    mine = tab.text()
    open_exercise(tab.expect_stored(mine), "loops").page.close()
    tab = profile.tab().expect_text(mine)
    expect(tab.page.get_by_test_id("lesson")).to_have_count(0)
    press(tab, "Take the tour").page.wait_for_url("**#lesson=loops&part=exercise")


class Walk:
    """Uses two tabs at random. Each piece of writing is a function with a name of its own."""

    def __init__(self, profile, seed):
        self.random = random.Random(seed)
        self.tabs = [profile.tab(fragment("// first\n")), profile.tab(fragment("// second\n"))]
        self.count = 0
        self.written = set()
        self.answers = {"stack": set(), "signs": set()}

    def step(self):
        tab = self.random.choice(self.tabs)
        writing = [self.write] * 5 + [self.format, self.undo_and_redo, self.undo]
        going = [self.back, self.reload, self.example, self.exercise, self.exercise]
        self.random.choice(writing + going)(tab.wait())

    def names(self, text):
        return set(re.findall(r"\bwritten_\d+", text))

    def exercise_in(self, tab):
        lesson = tab.page.get_by_test_id("lesson")
        if lesson.count() and "Back to my code" not in lesson.text_content():
            return tab.page.evaluate("history.state.answerTo?.split('.').at(-1)")
        return None

    def write(self, tab):
        self.count += 1
        name = f"written_{self.count}"
        self.answers.get(self.exercise_in(tab), set()).add(name)
        self.written.add(name)
        tab.append(f"\nfn   {name}(){{}}")

    def format(self, tab):
        press(tab, "Format")

    def undo_and_redo(self, tab):
        before, times = tab.text(), self.random.randint(1, 4)
        changes = 0
        for _ in range(times):
            changes += tab.text() != tab.undo().text()
        tab.redo(changes)
        if not self.names(before) <= self.names(tab.text()):
            # Two programs with one text hide a step from this count.
            tab.redo(times)

    def undo(self, tab):
        before, project = tab.text(), tab.page.evaluate("history.state.project")
        tab.undo().page.evaluate("dispatchEvent(new Event('blur'))")
        if tab.page.evaluate("history.state.project") == project:
            taken_back = self.names(before) - self.names(tab.text())
            for names in [self.written, *self.answers.values()]:
                names -= taken_back

    def back(self, tab):
        if tab.page.evaluate("navigation.canGoBack"):
            tab.page.evaluate("navigation.back().finished.then(() => {}, () => {})")

    def reload(self, tab):
        tab.page.reload()

    def example(self, tab):
        tab.open_example(self.random.choice(["Counting bits", "A trap"]))

    def exercise(self, tab):
        open_exercise(tab, self.random.choice(list(self.answers)))


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_walk_in_two_tabs_loses_nothing(new_context, site_url, seed):
    # Tall enough for the editor to draw every line.
    profile = Profile(new_context(viewport={"width": 1440, "height": 2000}), site_url)
    walk = Walk(profile, seed)
    for _ in range(60):
        walk.step()
    while len(walk.written) <= 10:  # Undo has taken much of it back.
        walk.step()
    for tab in walk.tabs:
        tab.page.close()
    later = profile.tab().open_menu()
    later.titles.first.wait_for()
    assert walk.written <= walk.names(" ".join(later.stored()))
    for name, written in walk.answers.items():
        assert written <= walk.names(answer(later, name))
    assert [fault for tab in profile.tabs for fault in tab.faults] == []
