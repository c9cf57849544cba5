"""The values of the constants in a dump."""

import re

from waxpad.base.diagnostics import CompileError
from waxpad.ocaml.errors import malformed, problem, shown
from waxpad.ocaml.terms import INT32, INT64, NATIVEINT

_ESCAPE = re.compile(rb"\\([0-9]{3}|.)")
_NAMED = {b"n": b"\n", b"t": b"\t", b"r": b"\r", b"b": b"\b"}
_BOXED = {"l": (INT32, 32), "L": (INT64, 64), "n": (NATIVEINT, 64)}


def integer(text: str, start: int, end: int, bits: int = 63) -> int:
    if text[-1].isalpha():
        raise malformed(f"Expected a plain number, but found {shown(text)}.", start, end)
    limit = 1 << bits - 1
    if len(text) > 20 or not -limit <= int(text) < limit:
        message = f"The integer {shown(text)} does not fit in {bits} bits."
        hint = f"Its type runs from {-limit} to {limit - 1}."
        raise CompileError([problem("lambda-integer", message, start, end, hint)])
    return int(text)


def boxed(text: str, start: int, end: int) -> tuple[int, str]:
    """The number in a literal such as `5L`, and the type of its box."""
    type_, bits = _BOXED[text[-1]]
    return integer(text[:-1], start, end, bits), type_


def floating(text: str, start: int, end: int) -> float:
    digits = text.replace("_", "")
    try:
        return float.fromhex(digits) if "x" in digits.lower() else float(digits)
    except OverflowError:
        return float("-inf" if digits[0] == "-" else "inf")
    except ValueError:
        raise malformed(f"{shown(text)} is not a number.", start, end) from None


def unquoted(text: str, start: int, end: int) -> bytes:
    """The bytes of a string or character literal."""

    def unescape(match: re.Match[bytes]) -> bytes:
        code = match[1]
        if len(code) == 3 and int(code) < 256:
            return bytes([int(code)])
        if code in (b"\\", b'"', b"'", b" "):
            return code
        if code not in _NAMED:
            escape = shown(match[0].decode(errors="replace"))
            raise malformed(f"{escape} is not an escape that OCaml prints.", start, end)
        return _NAMED[code]

    return _ESCAPE.sub(unescape, text.removeprefix("#")[1:-1].encode(errors="replace"))
