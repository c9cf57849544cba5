"""What each primitive becomes, given its operands."""

from collections.abc import Callable

from waxpad.ocaml import boxed, domains, effects, integers, library
from waxpad.ocaml import code as c
from waxpad.ocaml.code import Snippet
from waxpad.ocaml.layout import unmarked
from waxpad.ocaml.rules import COMPARISONS, Rule, in_runtime
from waxpad.ocaml.terms import BLOCK, BYTES, FLOAT, INT, SMALL, VALUE

RAISES = ("raise", "reraise", "raise_notrace")
IDENTITIES = ("opaque", "bytes_to_string", "bytes_of_string")


def _float_infix(operator: str, binding: int) -> Rule:
    result = SMALL if binding == c.COMPARISON else FLOAT
    return Rule(
        (FLOAT, FLOAT),
        result,
        lambda _, codes: c.infix(codes[0], operator, codes[1], binding, result),
    )


def _negated(rule: Rule) -> Rule:
    return rule._replace(build=lambda index, codes: c.prefix("!", rule.build(index, codes)))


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


def _length(container: str, measure: Callable[[Snippet], Snippet]) -> Rule:
    return Rule((container,), INT, lambda _, codes: measure(codes[0])._replace(bounds=(0, 1 << 31)))


def _byte_count(text: Snippet) -> Snippet:
    count = _method("length", BYTES, SMALL).build(0, [text])
    return c.cast(count, "i64_u", INT)._replace(content=count)


def _add_to_reference(amount: int, codes: list[Snippet]) -> Snippet:
    return c.call("rt_add_to_ref", [codes[0], c.integer(amount)], None)


_RULES: dict[str, Rule] = {
    **integers.RULES,
    **boxed.RULES,
    **{f"{name}.": _float_infix(name, c.COMPARISON) for name in COMPARISONS},
    **{f"!{name}.": _negated(_float_infix(name, c.COMPARISON)) for name in COMPARISONS[2:]},
    "+.": _float_infix("+", c.SUM),
    "-.": _float_infix("-", c.SUM),
    "*.": _float_infix("*", c.PRODUCT),
    "/.": _float_infix("/", c.PRODUCT),
    "~.": Rule((FLOAT,), FLOAT, lambda _, codes: c.prefix("-", codes[0])),
    "abs.": _method("abs", FLOAT, FLOAT),
    "caml_sqrt_float": _method("sqrt", FLOAT, FLOAT),
    "caml_floor_float": _method("floor", FLOAT, FLOAT),
    "caml_ceil_float": _method("ceil", FLOAT, FLOAT),
    "caml_trunc_float": _method("trunc", FLOAT, FLOAT),
    "field_imm": _read(c.PURE),
    "field_int": _read(c.READS),
    "field_mut": _read(c.READS),
    "floatfield": _read(c.READS),
    "floatfield anew": Rule(
        (BLOCK,), FLOAT, lambda index, codes: c.convert(field(codes[0], index, c.READS), FLOAT)
    ),
    "setfield_imm": Rule((BLOCK, VALUE), None, _write),
    "setfield_ptr": Rule((BLOCK, VALUE), None, _write),
    "setfloatfield": Rule((BLOCK, VALUE), None, _write),
    "+:=": Rule((BLOCK,), None, _add_to_reference),
    "perform": Rule((VALUE,), VALUE, effects.perform),
    "string.length": _length(BYTES, _byte_count),
    "bytes.length": _length(BYTES, _byte_count),
    "array.length": _length(VALUE, lambda array: c.call("rt_array_length", [array], INT, c.PURE)),
}
_BYTE_ACCESSES = (("string", "get", c.CHECKS), ("bytes", "get", c.CHECKS), ("bytes", "set", c.ACTS))
_IN_RUNTIME = {
    "compare_ints": ("rt_compare_i64", c.PURE),
    "compare_floats": ("rt_compare_floats", c.PURE),
    "bswap16": ("rt_swap_16", c.PURE),
    **{name: ("rt_copy", c.READS) for name in ("duparray", "duparray_imm", "duprecord")},
    **{name: ("rt_array_get", c.CHECKS) for name in ("array.get", "array.unsafe_get")},
    "array.get anew": ("rt_array_get_anew", c.CHECKS),
    "field_computed": ("rt_array_get", c.CHECKS),
    **{name: ("rt_array_set", c.ACTS) for name in ("array.set", "array.unsafe_set")},
    **{f"setfield_{kind}_computed": ("rt_array_set", c.ACTS) for kind in ("imm", "ptr")},
    **{
        f"{module}.{safety}{access}{bits}": (f"rt_{access}_{bits or 8}", effect)
        for module, access, effect in _BYTE_ACCESSES
        for safety in ("", "unsafe_")
        for bits in ("", 16, 32, 64)
    },
    **{name: (function, c.ACTS) for name, function in library.ALIASES.items()},
    **{name: (function, c.ACTS) for name, function in domains.IN_RUNTIME.items()},
    **effects.IN_RUNTIME,
    "method_at": ("rt_method_at", c.READS),
}


def rule(name: str) -> Rule | None:
    if name in _RULES:
        return _RULES[name]
    if name in _IN_RUNTIME:
        return in_runtime(*_IN_RUNTIME[name])
    name = name.replace("caml_bytes_", "caml_string_")
    return in_runtime(name) if name.startswith("caml_") and name in library.runtime() else None


def arity(name: str) -> int | None:
    if name in (*RAISES, *IDENTITIES, "ignore"):
        return 1
    if name in ("&&", "||"):
        return 2
    found = rule(name)
    return len(found.parameters) if found else None
