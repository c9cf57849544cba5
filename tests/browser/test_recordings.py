"""The tour and the examples answer from the build's recordings, before the compiler has come."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.playground import project_fragment
from tests.lessons.examples import KNOWN
from tests.lessons.reader import programs_of, tour

EMBED = "?embed=lesson,source,module,result"
COUNT_CALLS = """window.calls = 0;
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (requests) {
    calls += JSON.stringify(requests).split('"interpret.call"').length - 1;
    post.apply(this, arguments);
};"""
LESSONS = {lesson["id"]: lesson for lesson in tour()}


def turn_to(visitor, lesson, is_exercise=False):
    """Gives the listing that opens. The page is ready only when no view lacks an answer."""
    listing = lesson["exercise"]["start"] if is_exercise else programs_of(lesson)[0]
    visitor.follow(f"#lesson={lesson['id']}" + "&part=exercise" * is_exercise)
    visitor.page.wait_for_function("() => !document.querySelector('.result [data-stale=true]')")
    assert listing["files"][0]["text"].startswith(visitor.text()[:80])
    return listing


def test_every_lesson_and_exercise_shows_its_result_with_no_compiler(visitor):
    visitor.visit("#lesson=functions").wait()
    for name, lesson in LESSONS.items():
        turn_to(visitor, lesson, is_exercise=True)
        assert not re.search("compiler|Running", visitor.shown_result()), name
        call = turn_to(visitor, lesson)["expected"][0]
        shown = "".join(visitor.shown_result().split())
        assert "compiler" not in shown and call.get("traps", False) == ("trap" in shown), name
        for number in re.findall(r"\d+", call.get("results", "")):
            assert number in shown, name
        if "output" in call:
            assert visitor.console.text_content().strip() == call["output"].strip(), name
    assert visitor.mark.count() == 0
    assert visitor.page.get_attribute("body", "data-compiler") == "loading"


def test_an_embed_of_a_script_two_modules_or_continuations_asks_for_no_compiler(visitor):
    visitor.visit(f"{EMBED}#lesson=functions").wait()
    for name in ("callbacks", "linking", "continuations"):
        visitor.page.evaluate("name => location.replace(`#lesson=${name}`)", name)
        call = programs_of(LESSONS[name])[0]["expected"][0]
        shown = visitor.console if "output" in call else visitor.result
        expect(shown).to_have_text(call.get("output") or call["results"])
        visitor.wait().run_button.click()
        assert visitor.wait().rows() and visitor.compiler_requests() == []


def test_the_examples_of_several_files_or_with_continuations_need_no_compiler(visitor):
    menu = visitor.visit("").wait().page.get_by_label("Examples")
    files = ("primes", "cipher", "sorting", "plugin", "generator.wax", "scheduler.lambda")
    titles = [title for title, known in KNOWN.items() if known.file in files]
    assert len(titles) == len(files)
    for title in titles:
        menu.select_option(title)
        known, shown = KNOWN[title], visitor.wait().shown_result()
        assert all(result in shown for result in known.results), title
        assert "".join(visitor.console.all_text_contents()).strip() == known.printed.strip(), title


def test_a_recorded_run_is_made_for_real_before_the_next_call_on_its_instance(visitor):
    visitor.page.add_init_script(COUNT_CALLS)
    visitor.visit("#lesson=ocaml-effects").page.get_by_text("A recorded run").wait_for()
    visitor.page.get_by_role("button", name="Keep instance").click()
    visitor.run_button.click()
    assert visitor.let_compiler_in().console.text_content().split() == ["ping", "pong"] * 4
    assert visitor.page.evaluate("calls") == 2
    assert visitor.page.get_by_text("Ran in").is_visible()


def test_a_recording_does_not_serve_its_modules_under_other_names(visitor):
    files = next(known.files for known in KNOWN.values() if known.file == "plugin")
    renamed = {"plugin.wax": files["plugin.wax"], "other.wax": files["calculator.wax"]}
    with visitor.page.expect_response("**/recording-*") as candidate:
        visitor.visit(project_fragment(renamed))
    candidate.value.finished()
    first = visitor.let_compiler_in().shown_result()
    assert first != visitor.open_project(files).shown_result()
    assert first == visitor.open_project(renamed).shown_result()


def test_the_tour_has_a_recording_of_each_call_that_it_opens_with(site_dir):
    recordings = (json.loads(path.read_bytes()) for path in site_dir.glob("assets/recording-*"))
    recorded = {
        (each["text"], answer["params"]["call"])
        for recording in recordings
        for each in recording["modules"]
        for answer in each["answers"]
        if answer["method"] == "run.plan"
    }
    listings = [each for it in tour() for each in (*programs_of(it), it["exercise"]["start"])]
    wanted = {
        (listing["text"], call["call"])
        for listing in listings
        for call in listing["expected"]
        if len(listing["files"]) == 1
    }
    assert len(wanted) > 60 and wanted - recorded == set()


@pytest.mark.parametrize("page_query", ["", "?embed=lesson,source,result"])
def test_the_tour_answers_before_the_compiler(visitor, page_query):
    result, page = visitor.visit(page_query + "#lesson=functions").result, visitor.page
    expect(result).to_have_text("42")
    page.get_by_role("button", name="area(100, 3)").click()
    expect(result).to_have_text("300")
    page.evaluate("location.hash = 'lesson=functions&part=exercise'")
    expect(result).to_have_text("7")
    assert visitor.mark.count() == 0
    assert not page_query or visitor.compiler_requests() == []

    page.get_by_role("button", name="Check", exact=True).click()
    visitor.let_compiler_in().page.get_by_text("Not yet: 1 of 3 passed.").wait_for()


def test_a_lessons_tree_scrolls_with_no_compiler(visitor):
    visitor.page.set_viewport_size({"width": 1440, "height": 400})
    # The cursor starts on a tag, so the tree scrolls to its end by itself.
    visitor.visit("?embed=lesson,source,module,result#lesson=exceptions")
    expect(visitor.selected_row).to_be_in_viewport()
    visitor.page.evaluate("() => new Promise(drawn => requestAnimationFrame(drawn))")
    assert visitor.shown_result() == "42" and visitor.compiler_requests() == []
