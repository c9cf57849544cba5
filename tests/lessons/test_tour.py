"""Every lesson that ships, run on the interpreter and judged by the page's own rules."""

import pytest

import waxpad
from tests.lessons.programs import complaints, instance_of
from tests.lessons.reader import LESSONS, call_each, files_of, programs_of, read_courses, tour

# These names are in links and in stored progress.
RELEASED = """functions stack variables signs conversions results if loops branches dispatch traps
    tail-calls cost imports memory data simd structs arrays null subtypes i31 function-references
    closures exceptions cleanup continuations threads javascript passing-memory callbacks linking
    wasi ocaml-variants ocaml-closures ocaml-exceptions ocaml-effects"""
NAMES = RELEASED.split()


def observe(files, expected):
    printed = []
    instance = instance_of(files, printed.append)
    name = expected["call"]
    try:
        run = instance.begin(name, *instance.parse_arguments(name, expected["args"])).finish()
        ending = {"outcome": "returned", "values": run.shown_results, "reason": ""}
        ending["instructions"] = run.steps
    except waxpad.Trap as trap:
        ending = {"outcome": "trapped", "values": [], "reason": trap.reason}
    return {**ending, "output": "".join(printed)}


def observed(files, expectations):
    """A script needs a browser, and tests/browser/test_lessons.py runs each."""
    if "main.js" in files:
        return []
    return [[expected, observe(files, expected)] for expected in expectations]


def assert_sound(lesson):
    (program,) = programs_of(lesson)
    exercise = lesson["exercise"]
    start = exercise["start"]
    shown, solution = files_of(program), files_of(start, exercise["solution"])
    assert complaints(shown) == complaints(solution) == []
    assert program["expected"]
    right = observed(shown, program["expected"]) + observed(solution, start["expected"])
    # The first call is the one that the result pane shows, so it is the one that must go wrong.
    wrong = observed(files_of(start), start["expected"][:1])
    verdicts = zip(right + wrong, call_each("isMet", right + wrong), strict=True)
    assert [pair for pair, is_met in verdicts if not is_met] == wrong
    assert exercise["task"] and exercise["hints"]


def test_the_tour_keeps_its_released_lessons():
    assert [lesson["id"] for lesson in tour()] == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_the_program_runs_the_solution_passes_and_the_start_fails(name):
    assert_sound(next(lesson for lesson in tour() if lesson["id"] == name))


def test_the_template_is_a_sound_lesson():
    (course,) = read_courses((LESSONS / "template.md").read_text(encoding="utf-8"))
    assert_sound(course["lessons"][0])
