"""The programs in docs/language.md compile cleanly, and give what their comments say."""

import re

import pytest

import waxpad
from tests.support.engine import run_wax
from tests.support.programs import manual_examples

EXAMPLES = manual_examples()


def test_the_examples_were_found():
    assert len(EXAMPLES) >= 10


@pytest.mark.parametrize("source", EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(source):
    assert waxpad.check(source) == []
    if promised := re.search(r"// gives (-?\d+)", source):
        assert waxpad.instantiate(waxpad.convert(source)).call("main") == [int(promised[1])]
        if "cont " not in source and "descriptor" not in source:  # wasmtime has neither.
            assert run_wax(source) == int(promised[1])
