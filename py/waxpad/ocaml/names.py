"""Wax names that stay close to OCaml's and never clash."""

import re

from waxpad.ocaml import library
from waxpad.syntax.lexer import KEYWORDS

_RESERVED = """
    any array eq extern f32 f64 func i16 i31 i32 i64 i8 main resume struct switch toplevel v128 self
    captured call start_library
"""
_GENERATED = re.compile(r"(apply|closure|code|curry|partial|call)(_[0-9]+)+")
_SYMBOL_NAMES = """
    bang dollar percent and star plus minus dot slash colon less equal greater question at caret bar
    tilde hash
"""
_SYMBOLS = dict(zip("!$%&*+-./:<=>?@^|~#", _SYMBOL_NAMES.split(), strict=True))


def spelled(name: str) -> str:
    """An OCaml name as a Wax identifier: `*match*` is `matched`, and `>>=` is spelled out."""
    if name == "*match*":
        return "matched"
    if temporary := re.fullmatch(r"\*(\w+)\*", name):
        name = temporary[1]
    words = re.findall(r"[A-Za-z_À-ÖØ-öø-ž][A-Za-z0-9_'À-ÖØ-öø-ž]*|.", name[:60])
    kept = [
        _SYMBOLS.get(word, word) for word in words if word in _SYMBOLS or word[0].isidentifier()
    ]
    text = "_".join([word for word in kept if word.isascii() or max(word) <= "ž"])
    return text if text.strip("_") else "x"


class Names:
    """Locals are unique in their function, and differ from the names of the module."""

    __slots__ = ("_counts", "_locals", "_module")

    def __init__(self) -> None:
        self._module = {*KEYWORDS, *_RESERVED.split(), *library.runtime()}
        self._locals: set[str] = set()
        self._counts: dict[str, int] = {}

    def _fresh(self, wanted: str, taken: set[str], counts: dict[str, int]) -> str:
        base = wanted + "'" if _GENERATED.fullmatch(wanted + "_2") else wanted
        name, count = base, counts.get(base, 1)
        # An unread local gets a `_` in front later, so `x` and `_x` count as the same.
        while name.lstrip("_") in self._module or name.lstrip("_") in taken:
            count += 1
            name = f"{base}_{count}"
        counts[base] = count
        return name

    def for_module(self, wanted: str) -> str:
        name = self._fresh(wanted, self._locals, self._counts)
        self._module.add(name.lstrip("_"))
        return name

    def for_local(self, wanted: str, taken: set[str], counts: dict[str, int]) -> str:
        name = self._fresh(wanted, taken, counts)
        taken.add(name.lstrip("_"))
        self._locals.add(name.lstrip("_"))
        return name
