"""The primitives on `int32`, `int64` and `nativeint`.

Their values are structs, but the parts of one expression are computed without a box.
"""

from collections.abc import Callable

from waxpad.ocaml import code as c
from waxpad.ocaml.code import Snippet
from waxpad.ocaml.integers import shift_count
from waxpad.ocaml.rules import COMPARISONS, WIDE, Rule, signed
from waxpad.ocaml.terms import FLOAT, INT, INT32, INT64, NATIVEINT, SMALL

_OPERATORS = {
    "add": ("+", c.SUM),
    "sub": ("-", c.SUM),
    "mul": ("*", c.PRODUCT),
    "and": ("&", c.BITS),
    "or": ("|", c.BITS),
    "xor": ("^", c.BITS),
}
_SHIFTS = {"lsl": "<<", "lsr": ">>u", "asr": ">>s"}
_BOXES = (INT32, INT64, NATIVEINT)


def _content(code: Snippet) -> Snippet:
    """The number in a box, or an operand that is not boxed."""
    return c.unbox(code, _held(code.type)) if code.type in _BOXES else code


def _held(box: str | None) -> str:
    return "i32" if box == INT32 else "i64"


def _rule(parameters: tuple[str, ...], result: str, build: Callable[..., Snippet]) -> Rule:
    """`build` works on the numbers inside the boxes."""

    def boxing(_: int, codes: list[Snippet]) -> Snippet:
        numbers = [_content(code) for code in codes]
        if numbers[0].number is not None:  # A bare literal would leave the width open.
            width = _held(parameters[0])
            numbers[0] = c.cast(c.integer(numbers[0].number), width, width)
        code = build(*numbers)
        return c.box(code, result) if result in _BOXES else code

    return Rule(parameters, result, boxing)


def _resized(code: Snippet, source: str, target: str) -> Snippet:
    if source == target:
        return code
    return c.cast(code, "i32" if target == "i32" else "i64_s", target)


def _rules(box: str) -> dict[str, Rule]:
    name, held, pair = box[1:], _held(box), (box, box)
    module, width = name.capitalize(), int(held[1:])

    def infix(symbol: str, binding: int, result: str = box) -> Rule:
        inner = SMALL if result == SMALL else held
        return _rule(pair, result, lambda a, b: c.infix(a, symbol, b, binding, inner))

    def shift(symbol: str) -> Rule:
        def build(value: Snippet, count: Snippet) -> Snippet:
            count = shift_count(count, width)
            count = count if count.number is not None else _resized(count, INT, held)
            return c.infix(value, symbol, count, c.BITS, held)

        return _rule((box, WIDE), box, build)

    def calling(function: str, parameters: tuple[str, ...], result: str, effect: int) -> Rule:
        inner = held if result == box else result
        return _rule(parameters, result, lambda *codes: c.call(function, codes, inner, effect))

    def to_int(code: Snippet) -> Snippet:
        bounds = -(1 << width - 1), (1 << width - 1) - 1
        return _resized(code, held, INT)._replace(bounds=bounds)

    def converting(source: str) -> Rule:
        return _rule((source,), box, lambda code: _resized(code, _held(source), held))

    divide = calling(f"rt_divide_{held}", pair, box, c.ACTS)
    remainder = calling("rt_remainder_i32" if box == INT32 else "rt_remainder", pair, box, c.ACTS)
    operations = {
        **{operation: infix(*spelling) for operation, spelling in _OPERATORS.items()},
        **{operation: shift(symbol) for operation, symbol in _SHIFTS.items()},
        **{test: infix(signed(test), c.COMPARISON, SMALL) for test in COMPARISONS},
        **dict.fromkeys(("div", "div_unsafe"), divide),
        **dict.fromkeys(("mod", "mod_unsafe"), remainder),
        "neg": _rule((box,), box, lambda code: c.prefix("-", code)),
        "bswap": calling(f"rt_swap_{held}", (box,), box, c.PURE),
        "of_int": converting(INT),
        "to_int": _rule((box,), INT, to_int),
    }
    truncate = "rt_truncate_i32" if box == INT32 else "rt_truncate"
    comparer = "rt_compare_ints" if box == INT32 else "rt_compare_i64"
    return {
        **{f"{module}.{operation}": rule for operation, rule in operations.items()},
        **{f"{name}_of_{other[1:]}": converting(other) for other in _BOXES if other != box},
        f"compare_bints {name}": calling(comparer, pair, SMALL, c.PURE),
        f"caml_{name}_of_float": calling(truncate, (FLOAT,), box, c.PURE),
    }


RULES = {name: rule for box in _BOXES for name, rule in _rules(box).items()}
