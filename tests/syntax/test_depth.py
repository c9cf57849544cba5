"""Code far past the nesting limit is refused without being read to its end."""

import sys

import pytest

import waxpad

NESTINGS = {
    "blocks": lambda n: "fn f() { " + "do { " * n + "}" * n + " }",
    "after a mistake": lambda n: "fn f() { let mut x = " + "(" * n + "1" + ")" * n + "; }",
    "braces that do not parse": lambda n: "fn f() { " + "{" * n + "}" * n + " }",
}


def codes_and_calls(source):
    calls = []
    sys.setprofile(lambda *_: calls.append(None))
    try:
        return [found.code for found in waxpad.check(source)], len(calls)
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("name", NESTINGS)
def test_the_work_does_not_grow_with_the_depth(name):
    _, fewer = codes_and_calls(NESTINGS[name](10_000))
    codes, more = codes_and_calls(NESTINGS[name](100_000) + "\nfn g() { missing; }")
    assert codes == ["too-deep", "unknown-name"]
    assert more < 2 * fewer


def test_conditional_definitions_have_the_limit_too():
    def errors(levels):
        source = "#[if(a)] {" * levels + "}" * levels
        return [found.code for found in waxpad.check(source, defines={"a": "true"})]

    assert (errors(500), errors(501)) == ([], ["too-deep"])
