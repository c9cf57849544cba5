import pytest

from waxpad.wasm.subtyping import TypeStore
from waxpad.wasm.text.parse import parse_wat
from waxpad.wasm.types import Field, Ref, StructType, SubType


def add(store, wat):
    ids = []
    for group in parse_wat(wat).types:
        store.add_group(group, ids)
    return ids


def test_equal_groups_get_the_same_ids_across_modules():
    store = TypeStore()
    pair = "(rec (type $a (struct (field (ref $b)))) (type $b (array (ref $a))))"
    first = add(store, pair)
    assert add(store, f"(type (func)) {pair}")[1:] == first
    assert store.types[first[1]].composite.element.type == Ref(first[0])


def test_a_type_that_refers_to_itself_differs_from_its_unrolling():
    one, two = add(TypeStore(), "(type $a (array (ref $a))) (type (array (ref $a)))")
    assert one != two


def test_a_forward_reference_changes_nothing():
    store, ids = TypeStore(), []
    with pytest.raises(IndexError):
        store.add_group((SubType(StructType((Field(Ref(1)),))),), ids)
    assert (store.types, ids) == ([], [])


def test_subtyping_of_references():
    store = TypeStore()
    base, child, func = add(store, "(type (sub (struct))) (type (sub 0 (struct))) (type (func))")
    chain = [
        Ref("none"),
        Ref(child, exact=True),
        Ref(child),
        Ref(base),
        Ref("struct"),
        Ref("eq"),
        Ref("any"),
        Ref("any", True),
    ]
    for i, a in enumerate(chain):
        assert [store.matches(a, b) for b in chain] == [i <= j for j in range(len(chain))]
        assert not store.matches(a, Ref("func", True))
    assert not store.matches(Ref(child, exact=True), Ref(base, exact=True))
    assert store.top(func) == "func"


def test_a_long_chain_of_supertypes():
    store = TypeStore()
    ids = add(
        store, "(type (sub (struct)))" + "".join(f"(type (sub {i} (struct)))" for i in range(99))
    )
    assert all(store.heap_matches(a, b) == (a >= b) for a in ids for b in ids)


@pytest.mark.parametrize(
    ("wat", "reason"),
    [
        ("(type (struct)) (type (sub 0 (struct)))", "is final"),
        (
            "(type (sub (struct))) (type (sub 0 (func)))",
            "a function type, but its supertype is a s",
        ),
        ("(type (sub (struct (field i32)))) (type (sub 0 (struct)))", "it has fewer"),
        ("(type (sub (array (mut anyref)))) (type (sub 0 (array (mut eqref))))", "the very type"),
        ("(type (sub (func (param anyref)))) (type (sub 0 (func (param eqref))))", "parameters"),
        ("(type (struct)) (type (cont 0))", "built on a function type"),
        ("(rec (type (struct)) (type (describes 0) (struct)))", "name it as its descriptor"),
    ],
)
def test_ill_formed_definitions(wat, reason):
    store = TypeStore()
    first, second = add(store, wat)
    assert store.subtype_problem(first) is None
    assert reason in store.subtype_problem(second)
