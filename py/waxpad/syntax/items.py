"""Splits a module into items, the units that are parsed, checked and cached alone.

One cheap scan finds where each begins. A directive such as `#[if(a)] {` is an item, and so is its
`}`, so the scan carries no state across a boundary and can restart at any of them.
"""

import re
from bisect import bisect_left

from waxpad.syntax.depth import TOO_MANY_BRACKETS
from waxpad.syntax.lexer import CHAR_PATTERN, STRING_PATTERN, comment_end

# Each alternative begins with one plain character, which lets `re` skip quickly to the next.
_SKIPPED = rf"//[^\r\n]*+|/\*|{STRING_PATTERN}|'(?<![\w']'){CHAR_PATTERN[1:]}"
_NEVER_IN_CODE = (
    r"(?:fn|type|rec|import|tag|memory|table|data|elem)\s+[\w\"{]|#\[(?:export|start)\b"
    r"|pub\s+(?:fn|struct)\b|struct\s+\w+\s*\{"
)
_NEXT_FIELD = rf"\n[ \t]*+(?={_NEVER_IN_CODE})"
_AT_TOP = re.compile(rf"{_SKIPPED}|[{{}};]|\b(?:import|rec|memory)(?![\w'])|\[if\b")
_IN_LIST = re.compile(rf"{_SKIPPED}|\{{|\}}")
# A line that can only begin a field ends a body whose `}` is missing.
_IN_CODE = re.compile(rf"{_SKIPPED}|\{{|\}}|{_NEXT_FIELD}")
_TRIVIA = re.compile(r"(?:[\s\ufeff]++|//[^\r\n]*+)*+")
_FIELD_START = re.compile(
    r"[#}]|(?:fn|type|rec|const|let|tag|memory|table|elem|data|import"
    r"|pub|struct|function|static|void|int|long|double)(?![\w'])"
)
_GAP = r"(?:\s|//[^\r\n]*+|/\*[^*]*+\*/)*+"
_DIRECTIVE = re.compile(rf"#{_GAP}\[{_GAP}(?:if|else)(?![\w'])")
_MODULE_ATTRIBUTE = re.compile(r'#!\[(?:"[^"\n]*+"|[^\]"\n/])*+\]')


def item_starts(text: str) -> list[int]:
    """Where each item begins. An item runs to the next, so they cover the whole text."""
    starts, at = [], 0
    while at < len(text):
        starts.append(at)
        at = _item_end(text, at)
    return starts


def item_starts_after_edit(text: str, old_text: str, old_starts: list[int]) -> list[int]:
    """The same as `item_starts(text)`, scanning only around what changed."""
    prefix = _common_length(text, old_text, min(len(text), len(old_text)), False)
    suffix = _common_length(text, old_text, min(len(text), len(old_text)) - prefix, True)
    growth = len(text) - len(old_text)
    # Where an item ends depends on how the next begins, so restart an item earlier.
    kept = max(bisect_left(old_starts, prefix) - 3, 0)
    starts, at = old_starts[:kept], old_starts[kept] if kept else 0
    while at < len(text):
        if at > len(text) - suffix:
            same = bisect_left(old_starts, at - growth)
            if old_starts[same : same + 1] == [at - growth]:
                return starts + [start + growth for start in old_starts[same:]]
        starts.append(at)
        at = _item_end(text, at)
    return starts


def _common_length(a: str, b: str, most: int, from_end: bool) -> int:
    low, high = 0, most
    while low < high:
        middle = (low + high + 1) // 2
        if from_end:
            same = a[len(a) - middle : len(a) - low] == b[len(b) - middle : len(b) - low]
        else:
            same = a[low:middle] == b[low:middle]
        low, high = (middle, high) if same else (low, middle - 1)
    return low


def _skip_trivia(text: str, at: int) -> int:
    while True:
        match = _TRIVIA.match(text, at)
        at = match.end() if match else at
        if not text.startswith("/*", at) or (closed := comment_end(text, at, len(text))) is None:
            return at
        at = closed


def _item_end(text: str, start: int) -> int:
    at = _skip_trivia(text, start)
    if text.startswith("}", at):
        return _skip_trivia(text, at + 1)
    if attribute := _MODULE_ATTRIBUTE.match(text, at):
        return _skip_trivia(text, attribute.end())
    is_directive = _DIRECTIVE.match(text, at) is not None
    nested = _IN_CODE
    depth = 0
    while match := (nested if depth else _AT_TOP).search(text, at):
        mark, at = match[0], match.end()
        if mark == "{":
            if is_directive:
                return _skip_trivia(text, at)
            depth += 1
            if depth > TOO_MANY_BRACKETS:  # It will be refused, so its braces need no pairing.
                following = re.compile(_NEXT_FIELD).search(text, at)
                return following.end() if following else len(text)
        elif mark == "/*":
            at = comment_end(text, match.start(), len(text)) or len(text)
        elif mark[0] == "\n":
            return at
        elif mark in ("import", "rec", "memory", "[if"):
            nested = _IN_LIST  # These braces hold definitions.
        elif mark in ("}", ";"):
            depth = max(depth - (mark == "}"), 0)
            if depth == 0 and _FIELD_START.match(text, after := _skip_trivia(text, at)):
                return after
    return len(text)
