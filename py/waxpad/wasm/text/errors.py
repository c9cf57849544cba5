"""How the WAT reader words its errors."""

from collections.abc import Iterable
from itertools import islice

from waxpad.base.diagnostics import CompileError, Diagnostic, Edit, Fix, Note

_MAX_QUOTED = 40
_MAX_CANDIDATES = 2000


def error(
    message: str,
    start: int,
    end: int,
    hint: str | None = None,
    *,
    code: str = "syntax",
    replacement: str | None = None,
    notes: tuple[Note, ...] = (),
) -> CompileError:
    fixes: tuple[Fix, ...] = ()
    if replacement is not None:
        hint = hint or f"Did you mean `{replacement}`?"
        fixes = (Fix(f"Change to `{replacement}`", (Edit(start, end, replacement),)),)
    return CompileError([Diagnostic("error", code, message, start, end, hint, fixes, notes)])


def quoted(word: str) -> str:
    """A token as a message shows it: short, and with nothing invisible."""
    if not word:
        return "the end of the text"
    shown = "".join(c if c.isprintable() else f"\\u{{{ord(c):x}}}" for c in word[:_MAX_QUOTED])
    return f"`{shown}…`" if len(word) > _MAX_QUOTED else f"`{shown}`"


def closest(word: str, candidates: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # slow to import, and needed only on an error

    if len(word) > 2 * _MAX_QUOTED:
        return None
    matches = get_close_matches(word, list(islice(candidates, _MAX_CANDIDATES)), 1, 0.7)
    return matches[0] if matches and matches[0] != word else None
