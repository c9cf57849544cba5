"""A vector as the lanes that an operator takes it for. By itself it has only bits."""

import re
from struct import unpack

from waxpad.machine.values import show_float

_CODES = {"i8": "b", "i16": "h", "i32": "i", "i64": "q", "f32": "f", "f64": "d"}
_SHAPE = re.compile(r"[if]\d+x\d+")
_COMPARISONS = ("eq", "ne", "lt", "gt", "le", "ge")


def lanes_text(vector: bytes, operator: str, is_result: bool) -> str | None:
    """None for an operator that has no lanes, such as `v128.and`."""
    shapes = _SHAPE.findall(operator)
    if not shapes:
        return None
    lane, count = shapes[0 if is_result else min(len(shapes) - 1, 1)].split("x")
    if is_result and operator.partition(".")[2] in _COMPARISONS:
        lane = f"i{lane[1:]}"
    code = _CODES[lane]
    if lane[0] == "f":
        texts = [show_float(x, lane == "f32") for x in unpack(f"<{count}{code}", vector)]
    else:
        is_unsigned = "u" in operator.split("_") and (is_result or "narrow" not in operator)
        texts = [str(n) for n in unpack(f"<{count}{code.upper() if is_unsigned else code}", vector)]
    return f"[{', '.join(texts)}]"
