"""Finds the comments, and how each stands on its line."""

import re
from typing import NamedTuple

from waxpad.base.spans import Span
from waxpad.syntax.lexer import tokenize

_FOLLOWER = re.compile(r"[ \t]*([^\r\n]?)")
_LINE_END = re.compile(r"\r\n?")


class Comment(NamedTuple):
    text: str
    start: int
    newlines_before: int
    ends_line: bool
    follower: str  # the first character of code after it on its line, if there is any


def find_comments(text: str) -> list[Comment]:
    """The last comes first, so that they can be popped in order."""
    spans: list[Span] = []
    if "//" in text or "/*" in text:
        tokenize(text, comments=spans)
    found: list[Comment] = []
    for start, end in reversed(spans):
        after = _FOLLOWER.match(text, end)
        assert after
        follower = found[-1].follower if found and found[-1].start == after.start(1) else after[1]
        spelling = _LINE_END.sub("\n", text[start:end])
        found.append(Comment(spelling, start, newlines_before(text, start), not after[1], follower))
    return found


def newlines_before(text: str, offset: int) -> int:
    """How many lines end in the white space before an offset. The file's start counts as one."""
    start = offset
    while start and text[start - 1] in " \t\r\n\ufeff":
        start -= 1
    return text.count("\n", start, offset) if start else 1
