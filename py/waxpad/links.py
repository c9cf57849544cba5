"""Addresses that open a program in the playground."""

import re
import shlex
from collections.abc import Callable, Iterable, Mapping
from urllib.parse import quote, unquote

from waxpad.base.packing import packed

DEFAULT_PORT = 8000
DEFAULT_BASE = f"http://127.0.0.1:{DEFAULT_PORT}/"
MAX_LESSON_BYTES = 512 * 1024
MAX_PREVIEWED_LINK = 4000

# The page checks the sums, in web/core/links/checksum.ts and preview.ts.
_COMPILE_KEYS = ("dir", "file", "defines", "imports")
_RUN_KEYS = (*_COMPILE_KEYS, "call", "args", "argv", "stdin", "cmdline", "env")


def playground_link(
    base: str,
    text: bytes,
    language: str,
    call: str | None = None,
    arguments: Iterable[str] = (),
    defines: Mapping[str, str] | None = None,
    *,
    words: Iterable[str] = (),
    environment: Iterable[str] = (),
    preview: Callable[[int], str | None] | None = None,
) -> str:
    """`arguments` are an export's, and `words` a WASI command's.

    `preview` gives a packed one of at most so many characters.
    The page refuses a text past `MAX_SOURCE_BYTES`.
    """
    texts = list(arguments)
    # The page splits a lone value of `args` at an escaped comma.
    arguments_key = "argv" if any("," in each for each in texts) else "args"
    keys = {
        "code": packed(text),
        "sum": "",
        "dir": "" if language == "wax" else language,
        "call": _escaped(call or ""),
        arguments_key: ",".join(map(_escaped, texts)),
        "cmdline": _escaped(shlex.join(words)),
        "env": _escaped(shlex.join(environment)),
        "defines": ",".join(f"{_escaped(n)}={_escaped(v)}" for n, v in (defines or {}).items()),
    }
    keys["sum"] = _code_sum(keys) + _settings_sum(keys)
    fragment = "&".join(f"{key}={value}" for key, value in keys.items() if value)
    link = f"{base.partition('#')[0]}#{fragment}"
    room = MAX_PREVIEWED_LINK - len(f"{link}&preview={preview_value('', keys)}")
    data = preview(room) if preview and room > 0 else None
    return f"{link}&preview={preview_value(data, keys)}" if data else link


def preview_value(data: str, keys: Mapping[str, str]) -> str:
    """Of the key `preview`, in a link that has these other keys."""
    tied = [data, _code_sum(keys), *(_as_read(keys, key) for key in _COMPILE_KEYS)]
    return f"1.{_checksum(tied)}.{data}"


def lesson_link(base: str, markdown: bytes) -> str:
    """The page refuses a lesson file past `MAX_LESSON_BYTES`."""
    course = packed(markdown)
    return f"{base.partition('#')[0]}#course={course}&sum={_checksum([course])}{_settings_sum({})}"


def _code_sum(keys: Mapping[str, str]) -> str:
    return _checksum([keys.get("files") or keys["code"]])


def _settings_sum(keys: Mapping[str, str]) -> str:
    return _checksum(_as_read(keys, key) for key in _RUN_KEYS)


def _as_read(keys: Mapping[str, str], key: str) -> str:
    """Unescaped, with a NUL between the items of a list."""
    value = keys.get(key, "")
    if key == "file":  # `module` shares its place, so that older links keep their sums
        value += f",{keys.get('module', '')}"
    return unquote(re.sub("[,=]", "\0", value).rstrip("\0"))


def _checksum(values: Iterable[str]) -> str:
    """FNV-1a in 32 bits."""
    hashed = 0x811C9DC5
    for byte in "&".join(values).encode():
        hashed = (hashed ^ byte) * 0x01000193 & 0xFFFFFFFF
    return f"{hashed:08x}"


def _escaped(value: str) -> str:
    """A last full stop is escaped too, or it would be taken for the end of a sentence."""
    escaped = quote(value, safe="", errors="replace")
    return f"{escaped[:-1]}%2E" if escaped.endswith(".") else escaped
