import pytest

import waxpad
from tests.machine.host_programs import SEEDED, WASI_HELLO, WASI_OUTPUT
from waxpad.machine import LinkError, instantiate
from waxpad.machine.host import Exit
from waxpad.machine.travel.timeline import Timeline

CHANCE = """import "host" {
    fn print_i32(n: i32); fn print_f64(x: f64);
    fn random() -> f64; fn random_below(bound: i32) -> i32; fn random_seed(seed: i32);
}
#[export] fn main() {
    print_f64(random()); random_seed(-7);
    print_i32(random_below(1000)); print_i32(random_below(-1));
}"""


def test_random_numbers_are_replayed_when_stepping_back():
    timeline = Timeline(waxpad.convert(CHANCE), "main")
    timeline.run(())
    timeline.seek(0)
    assert timeline.output() == ""
    timeline.run(())
    assert timeline.output() == SEEDED


def test_wasi_prints_and_exits():
    printed = []
    instance = instantiate(waxpad.convert(WASI_HELLO, source="wat"), output=printed.append)
    with pytest.raises(Exit) as exit:
        instance.call("_start")
    assert ("".join(printed), exit.value.status) == (WASI_OUTPUT, 3)


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ('"env" "f" (func)', "unknown import"),
        ('"host" "print_str" (func (param externref))', r"has the type \[\(ref array\)\]"),
        ('"host" "time" (global f64)', r"has the type \[\] -> \[f64\]"),
        ('"wasi_snapshot_preview1" "fd_sync" (func)', "from integers to an i32"),
    ],
)
def test_an_import_that_does_not_fit_is_refused(entry, said):
    with pytest.raises(LinkError, match=said):
        instantiate(waxpad.convert(f"(import {entry})", source="wat"))
