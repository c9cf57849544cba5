"""The values of the constants in a dump."""

import re

from waxpad.base.diagnostics import CompileError
from waxpad.ocaml.errors import malformed, problem, shown, unsupported

MIN_INT, MAX_INT = -(1 << 30), (1 << 30) - 1
_ESCAPE = re.compile(rb"\\([0-9]{3}|.)")
_NAMED = {b"n": b"\n", b"t": b"\t", b"r": b"\r", b"b": b"\b"}
_BOXED = {"l": "Int32", "L": "Int64", "n": "Nativeint"}


def integer(text: str, start: int, end: int) -> int:
    if boxed := _BOXED.get(text[-1]):
        message = f"Boxed integers (`{boxed}`) are not supported."
        raise CompileError([unsupported(message, start, end)])
    if len(text) > 20 or not MIN_INT <= int(text) <= MAX_INT:
        message = f"The integer {shown(text)} does not fit in 31 bits."
        hint = f"As in wasm_of_ocaml, an `int` runs from {MIN_INT} to {MAX_INT}."
        raise CompileError([problem("lambda-integer", message, start, end, hint)])
    return int(text)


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
