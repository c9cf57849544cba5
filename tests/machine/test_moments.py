import json

import pytest

from tests.machine.programs import EVERYTHING, FACTORIAL, GENERATOR, LISTS
from tests.machine.test_travel import environment
from tests.support.timelines import breakpoint_at, timeline_of
from waxpad.machine.travel import moment
from waxpad.wasm.text.parse import parse_wat


def moments(text, *args):
    timeline = timeline_of(parse_wat(text), "main", args, environment)
    found = [timeline.inspect()]
    while found[-1]["status"] == "paused":
        timeline.step()
        found.append(timeline.inspect())
    return timeline, found


def after(found, instruction, occurrence=0):
    return [m for m in found[1:] if m["last"]["instruction"] == instruction][occurrence]


def slots(views):
    return [(view["name"], view["type"], view["text"], view["changed"]) for view in views]


def test_a_recursive_function_is_told_step_by_step():
    _, found = moments(FACTORIAL, 1)
    assert [m["last"]["sentence"] for m in found[1:]] == [
        "Pushed n, which is 1.",
        "Called the host's print(1).",
        "Pushed n, which is 1.",
        "Tested whether 1 is zero, giving 0.",
        "The condition was 0, so entered the else arm.",
        "Pushed n, which is 1.",
        "Pushed n, which is 1.",
        "Pushed 1.",
        "Subtracted 1 from 1, giving 0.",
        "Called factorial(0).",
        "Pushed n, which is 0.",
        "Called the host's print(0).",
        "Pushed n, which is 0.",
        "Tested whether 0 is zero, giving 1.",
        "The condition was 1, so entered the first arm.",
        "Pushed 1.",
        "Finished the first arm, and skipped the else arm.",
        "Returned 1 from factorial.",
        "Multiplied 1 by 1, giving 1.",
        "Reached the end of the block.",
        "Returned 1 from factorial.",
    ]
    assert [(f["name"], f["ordinal"]) for f in found[10]["frames"]] == [
        ("factorial", 0),
        ("factorial", 11),
    ]
    assert slots(found[18]["frames"][0]["stack"]) == [
        ("", "i32", "1", False),
        ("", "i32", "1", True),
    ]
    assert (found[-1]["status"], found[-1]["results"]) == ("returned", ["1"])


def test_the_heap_of_a_list_reversal():
    timeline, found = moments(LISTS, 3)
    assert [node["new"] for node in after(found, "struct.new", 1)["heap"]["nodes"]] == [False, True]
    turned = after(found, "struct.set", 1)
    assert turned["last"]["sentence"] == "Set field next of node#2 to node#3."
    assert slots(turned["heap"]["nodes"][1]["fields"]) == [
        ("value", "i32", "2", False),
        ("next", "&?node", "node#3", True),
    ]
    assert [slot["ref"] for slot in turned["heap"]["nodes"][1]["fields"]] == [None, 3]
    assert slots(after(found, "global.set")["globals"]) == [("kept", "&?node", "node#1", True)]
    assert timeline.inspect(dialect="wat")["globals"][0]["type"] == "(ref null $node)"


def test_a_suspended_generator():
    _, found = moments(GENERATOR, 2)
    assert after(found, "cont.bind")["continuations"] == [
        {"id": 2, "fiber": 1, "state": "fresh", "name": "count", "frames": []}
    ]
    paused = after(found, "suspend", 1)
    (view,) = paused["continuations"]
    assert slots(view["frames"][0]["locals"]) == [("left", "i32", "1", False)]
    assert [slot["type"] for slot in paused["last"]["pushed"]] == ["i32", "&paused"]
    assert paused["last"]["sentence"] == (
        "Suspended fiber 1 with yield(1), handing 1 and continuation#4 to main."
    )
    assert [frame["name"] for frame in after(found, "resume")["frames"]] == ["count", "main"]


def test_changed_bytes_and_the_operands_of_a_trap():
    timeline, found = moments(
        """(memory 1) (func (export "main")
          (i32.store16 offset=4 (i32.const 8) (i32.const 258))
          (i64.store (i32.const 65530) (i64.const -1)))"""
    )
    assert [m["memories"][0]["changed"] for m in found] == [None] * 3 + [[12, 2]] + [None] * 3
    assert found[3]["last"]["sentence"] == "Stored 258 in the 2 bytes at address 12."
    assert timeline.read_memory(0, 11, 4) == b"\0\2\1\0"
    assert found[-1]["last"]["sentence"] == (
        "Trapped at i64.store on 65530 and -1: out of bounds memory access."
    )
    assert [slot["text"] for slot in found[-1]["frames"][0]["stack"]] == ["65530", "-1"]


@pytest.mark.parametrize("text", [LISTS, GENERATOR, EVERYTHING], ids=["lists", "generator", "all"])
def test_a_moment_is_json_and_the_same_when_reached_backwards(text, monkeypatch):
    monkeypatch.setattr("waxpad.machine.travel.history.INTERVAL", 5)
    timeline, found = moments(text, 2)
    for expected in reversed(found):
        assert json.loads(json.dumps(timeline.inspect())) == expected
        timeline.back()


def test_a_moment_is_bounded():
    timeline = timeline_of(parse_wat(LISTS), "main", [3000])
    timeline.run()
    heap = timeline.inspect()["heap"]
    assert (len(heap["nodes"]), heap["truncated"]) == (moment.MAX_NODES, True)
    timeline = timeline_of(parse_wat(FACTORIAL), "main", [500])
    timeline.run(breakpoint_at(timeline, 1, 5))
    assert (timeline.inspect()["depth"], len(timeline.inspect()["frames"])) == (501, 100)
    assert timeline.inspect(first_frame=500)["frames"][0]["locals"][0]["text"] == "500"
