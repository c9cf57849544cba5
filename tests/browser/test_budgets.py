"""Budgets of instructions: in an exercise, in marking, and in the lesson editor."""

import re

import pytest

import waxpad
from tests.browser.classroom import COURSE, triple, upload
from tests.browser.test_lesson_checks import MACHINE, REFUSED, exercise, faults  # noqa: F401
from tests.browser.test_lesson_editor import writer  # noqa: F401
from tests.browser.test_marking import marking  # noqa: F401
from tests.machine.programs import KEPT_GENERATOR

SLOW = triple("let sum = 0; while n != 0 { sum += 3; n -= 1; } sum;")


def over(count, budget):
    return f"It took {count:,} instructions, and the budget is {budget:,}."


def steps(source, name, *args):
    return (
        waxpad.instantiate(waxpad.convert(source, target="wasm")).begin(name, *args).finish().steps
    )


@pytest.mark.parametrize("extra", ["", REFUSED], ids=["engine", "interpreter"])
def test_a_budget_is_for_its_own_call_on_the_instance_of_its_check(exercise, extra):  # noqa: F811
    # Each function ends in an `end`: the start takes 4, `next` 6, `unbox` 3, and `twice` 9.
    judged = {
        "next() -> 1 in at most 10 instructions": None,
        "next() -> 1 in at most 9 instructions": over(10, 9),
        "next() -> 7 in at most 9 instructions": "It returned 1.",
        "next(); next() -> 2 in at most 6 instructions; next() -> 3": None,
        "next(); next() in at most 5 instructions": over(6, 5),
        "box(7); unbox($1) -> 7 in at most 2 instructions": over(3, 2),
        "memory[4] = 3; twice(4) -> 6 in at most 13 instructions; memory[4] -> 6": None,
        "twice(65536) traps in at most 99 instructions": None,
        "twice(65536) traps; next() -> 1 in at most 5 instructions": over(6, 5),
    }
    learner = exercise(MACHINE % extra, *judged)
    assert dict(zip(judged, faults(learner), strict=True)) == judged


def test_the_count_is_of_the_memory_that_the_check_sets_and_an_endless_call_is_ended(exercise):  # noqa: F811
    waiting = """(memory 1)
      (func (export "wait") (loop (br_if 0 (i32.load (i32.const 0)))))
      (func (export "set") (i32.store (i32.const 0) (i32.const 1)))"""
    preludes = ["", "memory[0] = 1; memory[0] -> 1; ", "set(); "]
    checks = [f"{prelude}wait() in at most 50 instructions" for prelude in preludes]
    passed, *endless = faults(exercise(waiting, *checks))
    assert (passed, len(endless)) == (None, 2)
    for fault in endless:
        assert re.fullmatch(r"It took over [\d,]+ instructions, and the budget is 50\.", fault)


def test_a_continuation_from_an_earlier_call_is_counted(exercise):  # noqa: F811
    learner = exercise(KEPT_GENERATOR, "next(); next() in at most 10 instructions")
    assert faults(learner) == [over(11, 10)]


def test_marking_fails_a_right_answer_that_is_too_slow(marking):  # noqa: F811
    course = COURSE.replace("-> 212121", "-> 212121 in at most 20 instructions")
    teacher = marking(course).add(upload("ada.wax", triple("n * 3;")), upload("bob.wax", SLOW))
    assert teacher.rows() == ["ada.wax 3/3", "bob.wax 2/3"]


def test_the_lesson_editor_tells_what_the_solution_takes_and_where_a_budget_is_mistyped(writer):  # noqa: F811
    count = steps(SLOW, "triple", 100)
    blocks = f"```wax start\n{triple('n;')}\n```\n\n```wax solution\n{SLOW}\n```\n"
    lesson = f"---\nwaxpad-lesson: 2\n---\n# T\n\n## Exercise\n\n{blocks}\n```expect\n%s\n```\n"
    writer.begin(lesson % "triple(100) -> 300 in at most 50 instructions")
    (problem,) = writer.problems()
    assert problem == f"The solution fails this check. {over(count, 50)} Line 17"
    writer.retype(lesson % "triple(100) -> 300 in at most 50 instrctions")
    (problem,) = writer.problems()
    assert "with the budget last" in problem
    writer.retype(lesson % f"triple(100) -> 300 in at most {count} instructions")
    assert writer.summary().startswith("No problems")
    writer.press("Done")
