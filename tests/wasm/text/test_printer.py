import pytest

from tests.wasm.text.samples import EXTENDED, STANDARD
from waxpad.wasm.binary.encode import encode
from waxpad.wasm.text.parse import parse_wat
from waxpad.wasm.text.printer import Printer, print_wat

SMALL = "(func $f (param $x i32) local.get $x if $l (br_if $l (i32.const 1)) end)"


@pytest.mark.parametrize("folded", [True, False])
@pytest.mark.parametrize("text", [STANDARD, EXTENDED], ids=["standard", "extended"])
def test_everything_comes_back_with_names_and_hints(text, folded):
    module = parse_wat(text)
    assert encode(parse_wat(print_wat(module, folded))) == encode(module)


def test_folded():
    assert print_wat(parse_wat(SMALL)).splitlines()[2:] == [
        "  (func $f (param $x i32)",
        "    (if $l (local.get $x)",
        "      (then (br_if $l (i32.const 1)))))",
        ")",
    ]


def test_flat():
    lines = Printer(parse_wat(SMALL), folded=False).function_lines(0)
    assert [(line.text, line.ordinal) for line in lines] == [
        ("  (func $f (param $x i32)", None),
        ("    local.get $x", 0),
        ("    if $l", 1),
        ("      i32.const 1", 2),
        ("      br_if $l", 3),
        ("    end", 4),
        ("  )", 5),
    ]


@pytest.mark.parametrize("folded", [True, False])
def test_lines_mark_every_part_and_instruction(folded):
    module = parse_wat(STANDARD)
    printer = Printer(module, folded)
    parts = {line.part for line in printer.lines()}
    assert parts >= {part for part in module.spans if part[0] != "export"}
    body = module.functions[0].body
    marks = [(at, ln.text[a:b]) for ln in printer.function_lines(1) for at, a, b in ln.marks]
    assert sorted(at for at, _ in marks) == list(range(len(body)))
    assert all(text.lstrip("(").startswith((body[at].op.name, ")")) for at, text in marks)


def test_names_are_made_unique_and_quoted():
    module = parse_wat("(func)" * 5)
    module.names.of["func"] = {0: "a", 1: "a", 2: "a_1", 3: 'x "y"\n', 4: ""}
    names = parse_wat(print_wat(module)).names.of["func"]
    assert names == {0: "a", 1: "a_2", 2: "a_1", 3: 'x "y"\n'}


@pytest.mark.parametrize("folded", [True, False])
def test_deep_nesting_gives_text_of_linear_size(folded):
    depth = 5000
    module = parse_wat("(func" + "(block (i32.eqz " * depth + "))" * depth + ")")
    text = print_wat(module, folded)
    assert len(text) < 250 * depth
    assert encode(parse_wat(text)) == encode(module)
