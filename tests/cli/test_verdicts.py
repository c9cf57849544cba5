"""Assertions that must not pass and their neighbours that must, in the command and in the page."""

from pathlib import Path

import pytest

from tests.bridge.test_documents import ask
from tests.bridge.test_wast import opened

MODULE, RIGHT, WRONG = (
    (Path(__file__).parent / "verdicts" / f"{name}.wast").read_text()
    for name in ("module", "right", "wrong")
)
NESTED = '(assert_return (invoke "none") ' + "(either " * 500 + "(i32.const 0)" + ")" * 501


def joined(cases):
    """One script, and where its cases are. Only a case that is no assertion changes the state."""
    module = " ".join(MODULE.splitlines()[1:])
    lines = [module]
    for case in cases.splitlines()[1:]:
        lines += [case] if case.startswith("(assert") else [case, module]
    return "\n".join(lines), {at: line for at, line in enumerate(lines, 1) if line != module}


def unmet_in_the_command(waxpad, script):
    """The line and the kind of each directive that did not pass."""
    *reports, _ = waxpad("test a.wast", a_wast=script).out.decode().splitlines()
    return {(int(each.split(":")[1]), each.split()[1]) for each in reports}


def unmet_in_the_page(waxpad, script):
    bridge, verdicts = opened(script), []
    directives = ask(bridge, "d", "wast.directives")
    while len(verdicts) < len(directives):
        reply = ask(bridge, "d", "wast.run", number=1, seconds=None, first=len(verdicts))
        verdicts += reply["verdicts"]
    return {
        (directive["line"], directive["kind"])
        for directive, verdict in zip(directives, verdicts, strict=True)
        if verdict["status"] != "passed"
    }


@pytest.mark.parametrize("unmet", [unmet_in_the_command, unmet_in_the_page])
def test_every_right_assertion_passes(waxpad, unmet):
    assert unmet(waxpad, joined(RIGHT)[0]) == set()


@pytest.mark.parametrize("unmet", [unmet_in_the_command, unmet_in_the_page])
def test_no_wrong_assertion_passes(waxpad, unmet):
    script, cases = joined(WRONG)
    found = unmet(waxpad, script)
    assert {line for line, _ in found} <= cases.keys()
    caught = {line for line, kind in found if kind.startswith("assert") or kind == "thread"}
    assert [case for line, case in cases.items() if line not in caught] == []


def test_a_pattern_that_nests_too_deeply_is_refused(waxpad):
    assert b"can nest at most" in waxpad("test a.wast", a_wast=MODULE + NESTED).out
