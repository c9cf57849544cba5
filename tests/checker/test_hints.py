"""Hints reach their custom sections, at the offsets of their instructions."""

import waxpad
from waxpad.wasm.binary.decode import decode
from waxpad.wasm.instructions import Hints
from waxpad.wasm.module import Priority

SOURCE = """
import "m" fn imported();
#[priority = 2] #[run_once]
fn f(c: i32, g: &step) {
    #[likely] #[freq = 16] if c { #[never_opt] imported(); }
    #[always_opt] 'l: while c { #[unlikely] br_if 'l c; }
    #[targets(h: 0.73, imported: 0.2)] g();
}
type step = fn();
fn h() {}
"""


def test_hints_are_read_back_on_their_instructions():
    function = decode(waxpad.convert(SOURCE)).functions[0]
    assert function.priority == Priority(2, 127)
    assert [(function.body[at].op.name, hints) for at, hints in sorted(function.hints.items())] == [
        ("if", Hints(likely=True, frequency=36)),
        ("call", Hints(frequency=0)),
        ("loop", Hints(frequency=127)),
        ("br_if", Hints(likely=False)),
        ("call_ref", Hints(targets=((2, 73), (0, 20)))),
    ]
