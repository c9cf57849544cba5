"""Stepping through the example of a scheduler."""

from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations
from tests.browser.stepper import Stepper
from tests.lessons.examples import FOLDER

SCHEDULER = (FOLDER / "scheduler.lambda").read_text(encoding="utf-8")


def line_of(text):
    return SCHEDULER[: SCHEDULER.index(text)].count("\n") + 1


def test_the_fibers_take_turns_in_both_directions(pad):
    stepper = Stepper(pad).open(SCHEDULER, by="Statement", dir="lambda").press(*"ffffff")
    at_perform = f"task line {line_of('(perform')}"
    parked = [f"Fiber {number} suspended {at_perform}" for number in (1, 2, 3)]
    assert stepper.items("fibers")[1:] == parked
    assert stepper.marked().startswith("(perform Yield")

    stepper.click("Next switch")
    scheduling = f"schedule line {line_of('(global Stdlib__Effect')}"
    first_turn = [f"Main stack waiting {scheduling}", f"Fiber 1 running {at_perform}", *parked[1:]]
    assert stepper.items("fibers") == first_turn
    assert "(perform" in stepper.next_line()
    for each in stepper.part("fibers").get_by_role("button").all():
        expect(each).to_be_in_viewport(ratio=1)
    assert serious_violations(pad.page) == []

    stepper.part("fibers").get_by_role("button", name="Fiber 3").click()
    pad.wait()
    assert stepper.items("locals")[:2] == ["id i64 3", "turns i64 2"]

    stepper.press(*"fff")
    assert stepper.items("fibers")[1:] == [parked[0], f"Fiber 3 running {at_perform}"]
    assert pad.console.text_content() == "12"
    expect(stepper.part("locals").get_by_text("id", exact=True)).to_be_in_viewport()
    assert "id i64 3" not in stepper.items("locals", "[data-changed=true]")
    stepper.press("Shift+F", "Shift+F").click("Earlier switch")
    assert stepper.items("fibers") == first_turn

    # By statement, the steps go from the perform straight to its handler.
    stepper.press("f", "ArrowLeft")
    assert "(perform" in stepper.next_line()
    assert "(if (== eff" in stepper.press("ArrowRight").next_line()
    pad.open("")
