import pytest

from waxpad.wasm.indices import has_indices, remap, remap_type
from waxpad.wasm.instructions import BranchCast, Catch, Handler, Instr, MemArg
from waxpad.wasm.ops import OPS
from waxpad.wasm.types import FuncType, Ref, SubType


def shift(space, index):
    return index + {"type": 10, "func": 20, "table": 30, "memory": 40, "tag": 50}[space]


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("call", (1,), (21,)),
        ("call_indirect", (1, 2), (11, 32)),
        ("struct.get", (1, 2), (11, 2)),
        ("local.get", (1,), (1,)),
        ("block", (0,), (10,)),
        ("block", (Ref(1),), (Ref(11),)),
        ("block", ("i32",), ("i32",)),
        ("block", (None,), (None,)),
        ("i32.load", (MemArg(0, 2, 8),), (MemArg(40, 2, 8),)),
        ("select_t", ((Ref(1, True),),), ((Ref(11, True),),)),
        ("ref.cast", (Ref(1, False, True),), (Ref(11, False, True),)),
        ("ref.null", (Ref("any", True),), (Ref("any", True),)),
        ("br_on_cast", (BranchCast(1, Ref(1), Ref(2)),), (BranchCast(1, Ref(11), Ref(12)),)),
        ("resume", (1, (Handler(1, 2),)), (11, (Handler(51, 2),))),
        (
            "try_table",
            (None, (Catch(0, True, 1), Catch(None, False, 1))),
            (None, (Catch(50, True, 1), Catch(None, False, 1))),
        ),
    ],
)
def test_remap(name, before, after):
    instr = Instr(OPS[name], before, 3, 7)
    moved = remap(instr, shift)
    assert (moved.op, moved.args, moved.start, moved.end) == (instr.op, after, 3, 7)
    assert instr.args == before
    assert has_indices(instr) == (before != after)


def test_remap_type():
    before = SubType(FuncType((Ref(0), "i32"), (Ref("any"),)), 0, False, 1, 2)
    after = SubType(FuncType((Ref(10), "i32"), (Ref("any"),)), 10, False, 11, 12)
    assert remap_type(before, shift) == after
