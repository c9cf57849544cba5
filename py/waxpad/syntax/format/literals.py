"""Spells strings and characters."""

import re

_ESCAPES = {"\t": "\\t", "\n": "\\n", "\r": "\\r", '"': '\\"', "\\": "\\\\"}
_SPECIAL = re.compile(r"[^ !#-\[\]-~]")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_BYTES = [f"\\x{byte:02x}" for byte in range(256)]


def readable(value: bytes) -> str | None:
    """The text that these bytes hold, unless they look like binary data."""
    try:
        text = value.decode()
    except UnicodeDecodeError:
        return None
    return None if _CONTROL.search(text) else text


def spell_string(value: bytes) -> str:
    """Binary data is all in hexadecimal. Text may end in zeros, as C's does."""
    body = value.rstrip(b"\0")
    text = readable(body) if len(body) > 3 or body == value else None
    if text is None:
        return '"' + "".join([_BYTES[byte] for byte in value]) + '"'
    return '"' + _SPECIAL.sub(_escape, text) + _BYTES[0] * (len(value) - len(body)) + '"'


def spell_char(code: int) -> str:
    return "'\\''" if code == ord("'") else f"'{_SPECIAL.sub(_escape, chr(code))}'"


def _escape(match: re.Match[str]) -> str:
    char = match[0]
    return _ESCAPES.get(char) or (char if char.isprintable() else f"\\u{{{ord(char):x}}}")
