"""Integer arithmetic, written once for every width. Values are unsigned."""

import operator
from collections.abc import Callable

from waxpad.machine.errors import Trap


def signed(value: int, bits: int) -> int:
    return value - (1 << bits) if value >> (bits - 1) else value


def integer_operations(bits: int) -> dict[str, Callable[..., int]]:
    """The operations of one width, by the part of the mnemonic after the dot."""
    mask, sign, last = (1 << bits) - 1, 1 << (bits - 1), bits - 1

    def div_u(a: int, b: int) -> int:
        if not b:
            raise Trap("integer divide by zero")
        return a // b

    def rem_u(a: int, b: int) -> int:
        if not b:
            raise Trap("integer divide by zero")
        return a % b

    def div_s(a: int, b: int) -> int:
        if a == sign and b == mask:
            raise Trap("integer overflow")
        quotient = div_u(-a & mask if a & sign else a, -b & mask if b & sign else b)
        return -quotient & mask if (a ^ b) & sign else quotient

    def rem_s(a: int, b: int) -> int:
        remainder = rem_u(-a & mask if a & sign else a, -b & mask if b & sign else b)
        return -remainder & mask if a & sign else remainder

    def extend(low_bits: int) -> Callable[[int], int]:
        low_mask, low_sign = (1 << low_bits) - 1, 1 << (low_bits - 1)
        return lambda a: ((a & low_mask ^ low_sign) - low_sign) & mask

    return {
        "add": lambda a, b: (a + b) & mask,
        "sub": lambda a, b: (a - b) & mask,
        "mul": lambda a, b: (a * b) & mask,
        "div_s": div_s,
        "div_u": div_u,
        "rem_s": rem_s,
        "rem_u": rem_u,
        "and": operator.and_,
        "or": operator.or_,
        "xor": operator.xor,
        "shl": lambda a, b: (a << (b & last)) & mask,
        "shr_u": lambda a, b: a >> (b & last),
        "shr_s": lambda a, b: (((a ^ sign) - sign) >> (b & last)) & mask,
        "rotl": lambda a, b: (a << (b & last) | a >> (-b & last)) & mask,
        "rotr": lambda a, b: (a >> (b & last) | a << (-b & last)) & mask,
        "clz": lambda a: bits - a.bit_length(),
        "ctz": lambda a: (a & -a).bit_length() - 1 if a else bits,
        "popcnt": int.bit_count,
        "extend8_s": extend(8),
        "extend16_s": extend(16),
        "extend32_s": extend(32),
        "eqz": lambda a: 0 if a else 1,
        "eq": lambda a, b: 1 if a == b else 0,
        "ne": lambda a, b: 1 if a != b else 0,
        "lt_u": lambda a, b: 1 if a < b else 0,
        "gt_u": lambda a, b: 1 if a > b else 0,
        "le_u": lambda a, b: 1 if a <= b else 0,
        "ge_u": lambda a, b: 1 if a >= b else 0,
        # Flipping the sign bit turns signed order into unsigned order.
        "lt_s": lambda a, b: 1 if a ^ sign < b ^ sign else 0,
        "gt_s": lambda a, b: 1 if a ^ sign > b ^ sign else 0,
        "le_s": lambda a, b: 1 if a ^ sign <= b ^ sign else 0,
        "ge_s": lambda a, b: 1 if a ^ sign >= b ^ sign else 0,
    }


def _halves(n: int) -> tuple[int, int]:
    return n & 0xFFFF_FFFF_FFFF_FFFF, (n >> 64) & 0xFFFF_FFFF_FFFF_FFFF


WIDE: dict[str, Callable[..., tuple[int, int]]] = {
    "i64.add128": lambda a, a_high, b, b_high: _halves(a + b + ((a_high + b_high) << 64)),
    "i64.sub128": lambda a, a_high, b, b_high: _halves(a - b + ((a_high - b_high) << 64)),
    "i64.mul_wide_s": lambda a, b: _halves(signed(a, 64) * signed(b, 64)),
    "i64.mul_wide_u": lambda a, b: _halves(a * b),
}
