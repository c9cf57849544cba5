"""`#[if]`, with its variables set and unset."""

import pytest

import waxpad
from tests.support.engine import run_wax
from waxpad.workspace import Workspace

SOURCE = """\
#[if(version >= (5, 1, 0))] { const size = 16; } #[else] { const size = 20; }
#[export]
fn main() -> i32 {
    #[if(all(debug, not(target = "wasi")))] { size + 1 } #[else] { size }
}
"""


@pytest.mark.parametrize(
    ("defines", "result"),
    [
        ({"version": "5.1.0", "debug": "true", "target": "web"}, 17),
        ({"version": "5.0.9", "debug": "true", "target": "wasi"}, 20),
        ({"version": "10.0.0", "debug": "false"}, 16),
    ],
)
def test_defines_specialise(defines, result):
    assert run_wax(SOURCE, defines=defines) == result


def test_converting_names_the_variables_that_are_unset():
    with pytest.raises(waxpad.CompileError, match="`debug` and `target`"):
        waxpad.convert(SOURCE, defines={"version": "1.0.0"})


def test_check_covers_each_configuration_and_says_which_fails():
    assert waxpad.check(SOURCE) == []
    [found] = waxpad.check(SOURCE.replace("size + 1", "size + 1.5"))
    assert (found.line, found.code) == (4, "wrong-operands")
    assert "`debug` is on" in found.hint


def test_code_that_no_configuration_reaches_is_not_checked():
    source = "#[if(v > (2, 0, 0))] { #[if(v < (1, 0, 0))] { const c: i32 = 1.5; } }"
    assert waxpad.check(source) == []


def test_only_what_no_configuration_uses_is_unused():
    source = "fn a() {}\nfn b() {}\n#[export] fn f() { #[if(debug)] { a(); } }"
    assert [(found.line, found.code) for found in waxpad.check(source)] == [(2, "unused-field")]


def test_the_page_gets_the_variables_and_the_inactive_code():
    snapshot = Workspace().compile(SOURCE, defines={"debug": "false"}, default_defines=True)
    assert snapshot.variables == {"version": "version", "debug": "boolean", "target": "string"}
    inactive = [SOURCE[start:end].strip() for start, end in snapshot.inactive]
    assert inactive == ["const size = 20;", "size + 1"]


def test_wax_to_wax_resolves_what_it_can_and_simplifies_the_rest():
    source = '#[export = "a", if(debug)] #[export = "b", if(not(debug))]' + SOURCE.split("\n", 1)[1]
    defines = {"debug": "true", "version": "5.1.0"}
    text = waxpad.convert(SOURCE.split("\n")[0] + source, target="wax", defines=defines)
    assert " ".join(text.split()) == (
        'const size = 16; #[export = "a"] #[export] fn main() -> i32 { '
        '#[if(not(target = "wasi"))] { size + 1; } #[else] { size; } }'
    )
    resolved = waxpad.convert(text, target="wax", defines={"target": "web"})
    assert "#[if" not in resolved
    assert run_wax(resolved) == 17
