"""A fiber keeps its number from one continuation to the next."""

import waxpad
from tests.machine.test_travel import environment
from tests.support.timelines import timeline_of
from waxpad.wasm.text.parse import parse_wat

NESTED = """
type task = fn();
type paused = cont task;
type link = { next: &?link, k: &?paused };
tag far();
tag near();
let kept: &?link = null;

fn inner() { suspend far(); }

fn outer() {
    _ = 'near: do &paused { paused::new(inner).resume() on [near -> 'near]; return; };
}

#[export]
fn main() {
    let i = 0;
    kept = {link| next: null, k: paused::new(inner)};
    while i <s 100 : (i += 1) { kept = {link| next: kept, k: null}; }
    let k = 'far: do &paused { paused::new(outer).resume() on [far -> 'far]; return; };
    k.resume();
}
"""
SWITCHING = """
(rec (type $task (func (param (ref null $paused)))) (type $paused (cont $task)))
(tag $swap)
(elem declare func $first $second)
(func $first (type $task) (drop (switch $paused $swap (local.get 0))))
(func $second (type $task) (drop (switch $paused $swap (local.get 0))))
(func $main (export "main")
  (resume $paused (on $swap switch) (cont.new $paused (ref.func $second))
    (cont.new $paused (ref.func $first))))
"""


def switches(wat):
    """The fibers of the calls and of the continuations after each switch. Going back agrees."""
    timeline = timeline_of(parse_wat(wat), "main", (), environment)

    def stops(backwards):
        while True:
            assert timeline.to_switch(backwards)
            moment = timeline.inspect()
            if moment["step"] in (0, timeline.end):
                return
            waiting = {
                each["fiber"]: [frame["fiber"] for frame in each["frames"]]
                for each in moment["continuations"]
            }
            yield [frame["fiber"] for frame in moment["frames"]], waiting

    found = list(stops(False))
    assert list(stops(True)) == found[::-1]
    return found


def test_nested_fibers_and_one_beyond_the_heaps_picture():
    assert switches(waxpad.convert(NESTED, source="wax", target="wat")) == [
        ([2, 0], {1: []}),
        ([3, 2, 0], {1: []}),
        ([0], {1: [], 2: [3, 2]}),
        ([3, 2, 0], {1: []}),
    ]


def test_switch_replaces_the_running_fiber():
    assert switches(SWITCHING) == [([2, 0], {1: []}), ([1, 0], {2: [2]}), ([2, 0], {1: [1]})]
