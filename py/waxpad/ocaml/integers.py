"""The primitives on `int`, which is 63 bits wide and held in an i64.

Each result has bounds, so that it is cut back to 63 bits only if it may have left them.
"""

import operator
from collections.abc import Callable

from waxpad.ocaml import code as c
from waxpad.ocaml.code import Bounds, Snippet
from waxpad.ocaml.rules import ANY, COMPARISONS, WIDE, Rule, signed
from waxpad.ocaml.terms import FLOAT, INT, INTEGERS, SMALL, VALUE

_Operation = Callable[[int, int], int]
_MASK = (1 << 63) - 1
_TESTS = (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)
_SYSTEM = {
    "big_endian": 0,
    "word_size": 64,
    "int_size": 63,
    "max_wosize": (1 << 54) - 1,
    "ostype_unix": 1,
    "ostype_win32": 0,
    "ostype_cygwin": 0,
    "backend_type": 1,  # Bytecode, whose order of evaluation the translation follows
}


def _wrapped(number: int) -> Snippet:
    return c.integer(((number - c.INT_BOUNDS[0]) & _MASK) + c.INT_BOUNDS[0])


def _folding(
    operands: tuple[str, str],
    operation: _Operation,
    build: Callable[[Snippet, Snippet], Snippet],
    result: str = INT,
) -> Rule:
    """Two literals are combined here, since Wax would take them for i32s."""

    def fold(_: int, codes: list[Snippet]) -> Snippet:
        left, right = codes
        if left.number is None or right.number is None:
            return build(left, right)
        return _wrapped(int(operation(left.number, right.number)))

    return Rule(operands, result, fold)


def _corners(operation: _Operation, left: Bounds, right: Bounds) -> Bounds:
    corners = [operation(a, b) for a in left for b in right]
    return max(min(corners), c.WIDE_BOUNDS[0]), min(max(corners), c.WIDE_BOUNDS[1])


def _arithmetic(symbol: str, binding: int, operation: _Operation) -> Rule:
    def build(left: Snippet, right: Snippet) -> Snippet:
        bounds = _corners(operation, left.bounds, right.bounds)
        if left.is_wide or right.is_wide:
            bounds = c.WIDE_BOUNDS
        return c.infix(left, symbol, right, binding, INT)._replace(bounds=bounds)

    return _folding((WIDE, WIDE), operation, build)


def _bitwise(symbol: str, operation: _Operation) -> Rule:
    def build(left: Snippet, right: Snippet) -> Snippet:
        masks = [x.bounds[1] for x in (left, right) if x.bounds[0] >= 0 and not x.is_wide]
        bounds = c.WIDE_BOUNDS if left.is_wide or right.is_wide else c.INT_BOUNDS
        if symbol == "&" and masks:
            bounds = 0, min(masks)
        elif len(masks) == 2:
            bounds = 0, (1 << max(masks).bit_length()) - 1
        return c.infix(left, symbol, right, c.BITS, INT)._replace(bounds=bounds)

    return _folding((WIDE, WIDE), operation, build)


def shift_count(count: Snippet, width: int = 64) -> Snippet:
    """Wasm and the usual processors ignore a count's high bits, but Wax warns of them."""
    return count if count.number is None else c.integer(count.number % width)


def _shift_left(value: Snippet, count: Snippet) -> Snippet:
    count, bounds = shift_count(count), c.WIDE_BOUNDS
    if count.number is not None and not value.is_wide:
        bounds = _corners(operator.lshift, value.bounds, count.bounds)
    return c.infix(value, "<<", count, c.BITS, INT)._replace(bounds=bounds)


def _shift_right(value: Snippet, count: Snippet) -> Snippet:
    count = shift_count(count)
    bounds = _corners(operator.rshift, value.bounds, (count.number or 0, 63))
    return c.infix(value, ">>s", count, c.BITS, INT)._replace(bounds=bounds)


def _shift_unsigned(value: Snippet, count: Snippet) -> Snippet:
    count, highest = shift_count(count), value.bounds[1]
    if value.bounds[0] < 0 or value.is_wide:
        value, highest = c.infix(value, "&", Snippet(f"{_MASK:#_x}", INT), c.BITS, INT), _MASK
    bounds = 0, highest >> (count.number or 0)
    return c.infix(value, ">>u", count, c.BITS, INT)._replace(bounds=bounds)


def _truncated(a: int, b: int) -> int:
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


def _divide(_: int, codes: list[Snippet]) -> Snippet:
    left, right = codes
    if not right.number:
        return c.call("rt_divide", codes, INT)
    if left.number is not None:
        return _wrapped(_truncated(left.number, right.number))
    bounds = _corners(_truncated, left.bounds, right.bounds)
    return c.infix(left, "/s", right, c.PRODUCT, INT)._replace(bounds=bounds)


def _remainder(_: int, codes: list[Snippet]) -> Snippet:
    left, right = codes
    if not right.number:
        return c.call("rt_remainder", codes, INT)
    if left.number is not None:
        return c.integer(left.number - _truncated(left.number, right.number) * right.number)
    highest = abs(right.number) - 1
    bounds = -highest if left.bounds[0] < 0 else 0, highest
    return c.infix(left, "%s", right, c.PRODUCT, INT)._replace(bounds=bounds)


def _negate(_: int, codes: list[Snippet]) -> Snippet:
    (value,) = codes
    if value.number is not None:
        return _wrapped(-value.number)
    bounds = c.WIDE_BOUNDS if value.is_wide else (-value.bounds[1], -value.bounds[0])
    return c.prefix("-", value)._replace(bounds=bounds)


def _offset(amount: int, codes: list[Snippet]) -> Snippet:
    return RULES["-" if amount < 0 else "+"].apply(0, [codes[0], c.integer(abs(amount))])


def _compared(symbol: str, left: Snippet, right: Snippet) -> Snippet:
    common = SMALL if left.type == right.type == SMALL else INT
    return c.infix(c.convert(left, common), symbol, c.convert(right, common), c.COMPARISON, SMALL)


def same_reference(symbol: str, left: Snippet, right: Snippet) -> Snippet:
    return c.infix(c.convert(left, VALUE), symbol, c.convert(right, VALUE), c.COMPARISON, SMALL)


def _identity_test(symbol: str, left: Snippet, right: Snippet) -> Snippet:
    """`==` is also the equality of ints, so two boxes of one big int count as the same."""
    if left.type in INTEGERS and right.type in INTEGERS:
        return _compared(symbol, left, right)
    if not all(x.type == VALUE or (x.type == INT and not x.is_small) for x in (left, right)):
        return same_reference(symbol, left, right)
    boxed = [c.convert(left, VALUE), c.convert(right, VALUE)]
    test = c.call("rt_same", boxed, SMALL, c.PURE)
    return test if symbol == "==" else c.prefix("!", test)


def _comparison(name: str, operation: _Operation) -> Rule:
    test = _identity_test if name in COMPARISONS[:2] else _compared
    return _folding((ANY, ANY), operation, lambda a, b: test(signed(name), a, b), SMALL)


def _not(_: int, codes: list[Snippet]) -> Snippet:
    (value,) = codes
    if value.number is not None:
        return c.integer(int(not value.number))
    if value.type == SMALL:
        return c.prefix("!", value)
    return _identity_test("==", value, c.UNIT)


def _is_int(_: int, codes: list[Snippet]) -> Snippet:
    if codes[0].type != VALUE:
        return c.integer(int(codes[0].type in INTEGERS))
    return c.call("rt_is_int", codes, SMALL, c.PURE)


def _is_out(limit: Snippet, value: Snippet) -> Snippet:
    return c.integer(0) if value.number == 0 else _compared(">u", value, limit)


def _to_float(_: int, codes: list[Snippet]) -> Snippet:
    number = codes[0].number
    return c.cast(codes[0], "f64_s", FLOAT) if number is None else c.floating(float(number))


def _from_float(_: int, codes: list[Snippet]) -> Snippet:
    return c.call("rt_truncate", codes, INT, c.PURE)._replace(bounds=c.WIDE_BOUNDS)


def _constant(number: int) -> Rule:
    return Rule((ANY,), INT, lambda _, __: c.integer(number))


RULES: dict[str, Rule] = {
    "+": _arithmetic("+", c.SUM, operator.add),
    "-": _arithmetic("-", c.SUM, operator.sub),
    "*": _arithmetic("*", c.PRODUCT, operator.mul),
    **dict.fromkeys(("/", "/u"), Rule((INT, INT), INT, _divide)),
    **dict.fromkeys(("mod", "mod_unsafe"), Rule((INT, INT), INT, _remainder)),
    "and": _bitwise("&", operator.and_),
    "or": _bitwise("|", operator.or_),
    "xor": _bitwise("^", operator.xor),
    "lsl": _folding((WIDE, WIDE), lambda a, n: a << n % 64, _shift_left),
    "asr": _folding((INT, WIDE), lambda a, n: a >> n % 64, _shift_right),
    "lsr": _folding((WIDE, WIDE), lambda a, n: (a & _MASK) >> n % 64, _shift_unsigned),
    "~": Rule((WIDE,), INT, _negate),
    "offset": Rule((WIDE,), INT, _offset),
    "not": Rule((ANY,), SMALL, _not),
    **{name: _comparison(name, test) for name, test in zip(COMPARISONS, _TESTS, strict=True)},
    "isint": Rule((ANY,), SMALL, _is_int),
    "isout": _folding((ANY, ANY), lambda limit, n: n & _MASK > limit & _MASK, _is_out, SMALL),
    "float_of_int": Rule((INT,), FLOAT, _to_float),
    "int_of_float": Rule((FLOAT,), INT, _from_float),
    **{f"sys.constant_{name}": _constant(number) for name, number in _SYSTEM.items()},
}
