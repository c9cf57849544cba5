"""Without unique ids, a use is given the binder that the ids show, or none."""

import pytest

from tests.ocaml.corpus import FOLDER, own_programs, without_ids
from waxpad.ocaml import terms as t
from waxpad.ocaml.parse import parse
from waxpad.ocaml.shadowing import read_names


def walk(term):
    pending = [term]
    while pending:
        term = pending.pop()
        yield term
        pending += term.children()


def binders(term):
    if isinstance(term, t.Function | t.Catch):
        return term.parameters
    if isinstance(term, t.LetRec):
        return [variable for variable, _ in term.bindings]
    return [term.variable] if isinstance(term, t.Let | t.Try | t.For) else []


def verdicts(dump):
    """For each top-level definition, what became of its uses of shadowed names."""
    full, bare = parse(dump), parse(without_ids(dump))
    readings = read_names(bare).binders
    with_id = {}
    for term, twin in zip(walk(full), walk(bare), strict=True):
        with_id.update(zip(binders(twin), binders(term), strict=True))

    def verdict(use, found):
        if found is None:
            return "refused"
        return "right" if with_id[found].as_used == use.spelling else "wrong"

    return {
        binders(step)[0].spelling: {
            verdict(use, readings[twin])
            for use, twin in zip(walk(step), walk(bare_step), strict=True)
            if twin in readings
        }
        for step, bare_step in zip(full.steps, bare.steps, strict=True)
        if binders(step)
    }


def cases(name):
    found = verdicts((FOLDER / "shadowing" / f"{name}.lambda").read_text(encoding="utf-8"))
    return [pytest.param(value, id=key.split("/")[0]) for key, value in found.items()]


@pytest.mark.parametrize("found", cases("decidable"))
def test_what_the_dump_settles_is_resolved(found):
    assert found == {"right"}


@pytest.mark.parametrize("found", cases("ambiguous"))
def test_what_it_leaves_open_is_refused(found):
    assert found - {"right"} == {"refused"}


def test_no_use_in_our_programs_is_misread():
    found = [verdicts(case.dump).values() for case in own_programs()]
    assert {word for program in found for words in program for word in words} == {
        "right",
        "refused",
    }
