"""What each primitive becomes, given its operands."""

from collections.abc import Callable
from typing import NamedTuple

from waxpad.base.diagnostics import Diagnostic
from waxpad.ocaml import code as c
from waxpad.ocaml import effects, library
from waxpad.ocaml import terms as t
from waxpad.ocaml.code import Snippet
from waxpad.ocaml.errors import problem
from waxpad.ocaml.layout import unmarked
from waxpad.ocaml.terms import BLOCK, BYTES, FLOAT, INT, VALUE

WIDE = "wide"
"""An i32 operand whose top bit does not matter."""
ANY = "any"
"""An operand in whichever type it comes."""

RAISES = ("raise", "reraise", "raise_notrace")
IDENTITIES = ("opaque", "bytes_to_string", "bytes_of_string")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class Rule(NamedTuple):
    """`build` gets the primitive's index and its operands, converted to `parameters`."""

    parameters: tuple[str, ...]
    result: str | None
    build: Callable[[int, list[Snippet]], Snippet]


def _infix(operator: str, binding: int, operands: str = WIDE) -> Rule:
    """Only operands that may be wide give a wide result."""
    result = FLOAT if operands == FLOAT and binding != c.COMPARISON else INT

    def build(_: int, codes: list[Snippet]) -> Snippet:
        code = c.infix(codes[0], operator, codes[1], binding, result)
        return code._replace(is_wide=True) if operands == WIDE else code

    return Rule((operands, operands), result, build)


def _division(operator: str, checked: str) -> Rule:
    def build(_: int, codes: list[Snippet]) -> Snippet:
        if not codes[1].number:
            return c.call(checked, codes, INT)
        quotient = c.infix(codes[0], operator, codes[1], c.PRODUCT, INT)
        return quotient._replace(is_wide=codes[1].number == -1)

    return Rule((INT, INT), INT, build)


def _shift_unsigned(_: int, codes: list[Snippet]) -> Snippet:
    bits = c.infix(codes[0], "&", Snippet("0x7fffffff", INT), c.BITS, INT)
    return c.infix(bits, ">>u", codes[1], c.BITS, INT)._replace(is_wide=not codes[1].number)


def _offset(amount: int, codes: list[Snippet]) -> Snippet:
    operator = "-" if amount < 0 else "+"
    return c.infix(codes[0], operator, c.integer(abs(amount)), c.SUM, INT)._replace(is_wide=True)


def _identity_test(operator: str) -> Rule:
    def build(_: int, codes: list[Snippet]) -> Snippet:
        common = INT if codes[0].type == codes[1].type == INT else VALUE
        left, right = c.convert(codes[0], common), c.convert(codes[1], common)
        return c.infix(left, operator, right, c.COMPARISON, INT)

    return Rule((ANY, ANY), INT, build)


def _prefix(operator: str, code: Snippet) -> Snippet:
    return Snippet(operator + code.within(c.ATOM), code.type, c.UNARY, code.effect)


def _negated(rule: Rule) -> Rule:
    return rule._replace(build=lambda index, codes: _prefix("!", rule.build(index, codes)))


def _is_int(_: int, codes: list[Snippet]) -> Snippet:
    if codes[0].type != VALUE:
        return c.integer(int(codes[0].type == INT))
    return Snippet(f"{codes[0].within(c.CAST)} is &i31", INT, c.CAST, codes[0].effect)


def _is_out(_: int, codes: list[Snippet]) -> Snippet:
    if codes[1].number == 0:
        return c.integer(0)
    return c.infix(codes[1], ">u", codes[0], c.COMPARISON, INT)


def _method(name: str, receiver: str, result: str) -> Rule:
    def build(_: int, codes: list[Snippet]) -> Snippet:
        text = codes[0].within(c.ATOM)
        is_literal = unmarked(text)[0] in '0123456789"' or unmarked(text) == "inf"
        receiver = f"({text})" if is_literal else text
        return Snippet(f"{receiver}.{name}()", result, c.ATOM, codes[0].effect)

    return Rule((receiver,), result, build)


def field(block: Snippet, index: int, effect: int = c.PURE) -> Snippet:
    return Snippet(f"{block.within(c.ATOM)}[{index + 1}]", VALUE, c.ATOM, max(effect, block.effect))


def _read(effect: int) -> Rule:
    return Rule((BLOCK,), VALUE, lambda index, codes: field(codes[0], index, effect))


def _write(index: int, codes: list[Snippet]) -> Snippet:
    return Snippet(f"{field(codes[0], index).text} = {codes[1].text}", None, effect=c.ACTS)


def _runtime(name: str, effect: int = c.ACTS) -> Rule:
    item = library.runtime()[name]
    return Rule(
        item.parameters or (), item.type, lambda _, codes: c.call(name, codes, item.type, effect)
    )


def _add_to_reference(amount: int, codes: list[Snippet]) -> Snippet:
    return c.call("rt_add_to_ref", [codes[0], c.integer(amount)], None)


_RULES: dict[str, Rule] = {
    "+": _infix("+", c.SUM),
    "-": _infix("-", c.SUM),
    "*": _infix("*", c.PRODUCT),
    "/": _division("/s", "rt_divide"),
    "mod": _division("%s", "rt_remainder"),
    "and": _infix("&", c.BITS, INT),
    "or": _infix("|", c.BITS, INT),
    "xor": _infix("^", c.BITS, INT),
    "lsl": _infix("<<", c.BITS),
    "asr": _infix(">>s", c.BITS, INT),
    "lsr": Rule((WIDE, INT), INT, _shift_unsigned),
    "~": Rule((WIDE,), INT, lambda _, codes: _prefix("-", codes[0])._replace(is_wide=True)),
    "offset": Rule((WIDE,), INT, _offset),
    "not": Rule((INT,), INT, lambda _, codes: _prefix("!", codes[0])),
    "==": _identity_test("=="),
    "!=": _identity_test("!="),
    **{name: _infix(f"{name}s", c.COMPARISON, INT) for name in COMPARISONS[2:]},
    **{f"{name}.": _infix(name, c.COMPARISON, FLOAT) for name in COMPARISONS},
    **{f"!{name}.": _negated(_infix(name, c.COMPARISON, FLOAT)) for name in COMPARISONS[2:]},
    "isint": Rule((ANY,), INT, _is_int),
    "isout": Rule((INT, INT), INT, _is_out),
    "+.": _infix("+", c.SUM, FLOAT),
    "-.": _infix("-", c.SUM, FLOAT),
    "*.": _infix("*", c.PRODUCT, FLOAT),
    "/.": _infix("/", c.PRODUCT, FLOAT),
    "~.": Rule((FLOAT,), FLOAT, lambda _, codes: _prefix("-", codes[0])),
    "abs.": _method("abs", FLOAT, FLOAT),
    "caml_sqrt_float": _method("sqrt", FLOAT, FLOAT),
    "caml_floor_float": _method("floor", FLOAT, FLOAT),
    "caml_ceil_float": _method("ceil", FLOAT, FLOAT),
    "caml_trunc_float": _method("trunc", FLOAT, FLOAT),
    "float_of_int": Rule((INT,), FLOAT, lambda _, codes: c.cast(codes[0], "f64_s", FLOAT)),
    "int_of_float": Rule(
        (FLOAT,), INT, lambda _, codes: c.cast(codes[0], "i32_s", INT)._replace(is_wide=True)
    ),
    "field_imm": _read(c.PURE),
    "field_int": _read(c.READS),
    "field_mut": _read(c.READS),
    "floatfield": _read(c.READS),
    "setfield_imm": Rule((BLOCK, VALUE), None, _write),
    "setfield_ptr": Rule((BLOCK, VALUE), None, _write),
    "setfloatfield": Rule((BLOCK, VALUE), None, _write),
    "+:=": Rule((BLOCK,), None, _add_to_reference),
    "string.length": _method("length", BYTES, INT),
    "bytes.length": _method("length", BYTES, INT),
    "perform": Rule((VALUE,), VALUE, effects.perform),
}
_IN_RUNTIME = {
    "compare_ints": ("rt_compare_ints", c.PURE),
    "compare_floats": ("rt_compare_floats", c.PURE),
    "array.length": ("rt_array_length", c.PURE),
    **{name: ("rt_copy", c.READS) for name in ("duparray", "duparray_imm", "duprecord")},
    **{name: ("rt_array_get", c.ACTS) for name in ("array.get", "array.unsafe_get")},
    "field_computed": ("rt_array_get", c.ACTS),
    **{name: ("rt_array_set", c.ACTS) for name in ("array.set", "array.unsafe_set")},
    **{f"setfield_{kind}_computed": ("rt_array_set", c.ACTS) for kind in ("imm", "ptr")},
    **{name: ("rt_bytes_get", c.ACTS) for name in ("string.get", "string.unsafe_get")},
    **{name: ("rt_bytes_get", c.ACTS) for name in ("bytes.get", "bytes.unsafe_get")},
    **{name: ("rt_bytes_set", c.ACTS) for name in ("bytes.set", "bytes.unsafe_set")},
    "caml_make_vect": ("caml_array_make", c.ACTS),
    "caml_alloc_dummy_float": ("caml_alloc_dummy", c.ACTS),
    **effects.IN_RUNTIME,
}


def rule(name: str) -> Rule | None:
    if name in _RULES:
        return _RULES[name]
    if name in _IN_RUNTIME:
        return _runtime(*_IN_RUNTIME[name])
    name = name.replace("caml_bytes_", "caml_string_")
    return _runtime(name) if name.startswith("caml_") and name in library.runtime() else None


def arity(name: str) -> int | None:
    if name in (*RAISES, *IDENTITIES, "ignore"):
        return 1
    if name in ("&&", "||"):
        return 2
    found = rule(name)
    return len(found.parameters) if found else None


def problem_with(term: t.Primitive) -> Diagnostic | None:
    if term.name in ("lsl", "lsr", "asr"):
        count = getattr(term.arguments[1], "value", None)
        if isinstance(count, int) and not 0 <= count <= 31:
            message = f"An integer of 31 bits cannot be shifted by {count}."
            hint = "As in wasm_of_ocaml, an `int` is 31 bits wide."
            return problem("lambda-integer", message, term.start, term.end, hint)
    return None


def apply(found: Rule, index: int, operands: list[Snippet]) -> Snippet:
    converted = [
        operand
        if wanted == ANY
        else c.convert(operand, INT if wanted == WIDE else wanted, wanted == WIDE)
        for operand, wanted in zip(operands, found.parameters, strict=True)
    ]
    return found.build(index, converted)
