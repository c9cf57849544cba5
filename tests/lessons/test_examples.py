import pytest

import waxpad
from tests.lessons.examples import FOLDER, KNOWN
from waxpad.machine import instantiate

# Millions of steps: only the browser's engine runs these, in tests/browser/test_examples.py.
LONG = {"Sieve of primes", "Mandelbrot"}


def source_of(file):
    return {"data": (FOLDER / file).read_bytes(), "source": file.split(".")[1]}


def test_every_example_is_known():
    assert {path.name for path in FOLDER.iterdir()} == {known.file for known in KNOWN.values()}
    assert len(KNOWN) >= 25


@pytest.mark.parametrize("title", KNOWN)
def test_an_example_has_no_warning(title):
    assert [problem.message for problem in waxpad.check(**source_of(KNOWN[title].file))] == []


@pytest.mark.parametrize("title", [title for title in KNOWN if title not in LONG])
def test_an_example_gives_its_known_result_on_the_interpreter(title):
    known, printed = KNOWN[title], []
    wasm = waxpad.convert(**source_of(known.file), defines={"trace": "false"})
    instance = instantiate(wasm, output=printed.append)
    name = "main" if "main" in instance.exports else next(iter(instance.exports))
    run = instance.begin(name, *instance.parse_arguments(name, known.args))
    if known.trap:
        with pytest.raises(waxpad.Trap, match=known.trap):
            run.finish()
    else:
        assert (tuple(run.finish().shown_results), "".join(printed)) == known[2:4]
