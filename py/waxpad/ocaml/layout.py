"""Lays Wax out in lines, and finds where each piece of it came from.

Code is built as strings that hold control characters, which Wax's own text never has: some tie a
piece to a span of the dump, some say where a long line may break, and some tell a name that is
written from one that is read.
"""

import re
from collections.abc import Sequence
from typing import TypeAlias

from waxpad.base.spans import Span

Lines: TypeAlias = list["str | Lines"]
"""An inner list is indented."""

WIDTH = 100
END_ORIGIN = "\x03"
WRITTEN = "\x07"
FIELD = "\x08"
BREAK = "\x0b"
"""A space before an operator, where a line may break."""
_INDENT = "    "
_ORIGIN = re.compile(r"\x01(\d+),(\d+)\x02|\x03")
_MARKS = re.compile(r"\x01[^\x02]*\x02|[\x03\x04\x06-\x08]")
_GROUP = re.compile(r"[\x04-\x06]")
_GROUP_OR_BREAK = re.compile(r"[\x04\x06\x0b]")
_NAME = re.compile(r'"(?:[^"\\]|\\.)*"|//.*|(?<![\w.\'\x07\x08])([^\W\d][\w\']*)')
_WRITTEN_NAME = re.compile(r"\x07([\w']+)")


def begin_origin(start: int, end: int) -> str:
    return f"\x01{start},{end}\x02"


def listed(opening: str, items: Sequence[str], closing: str) -> str:
    """A list with commas, which gets a line for each item if it does not fit on one."""
    return opening + "\x04" + ",\x05".join(items) + "\x06" + closing


def unmarked(text: str) -> str:
    return _MARKS.sub("", text).replace("\x05", " ").replace(BREAK, " ")


def names_read(text: str) -> set[str]:
    return set(_NAME.findall(text))


def silence_unread(text: str) -> str:
    """Prefix `_` to the locals of one function that nothing reads."""
    read = names_read(text)
    return _WRITTEN_NAME.sub(lambda match: match[1] if match[1] in read else "_" + match[1], text)


def _outer_groups(line: str) -> list[list[int]]:
    """For each outermost list, the offsets of its opening, its separators and its closing."""
    groups: list[list[int]] = []
    depth = 0
    for match in _GROUP.finditer(line):
        if match[0] == "\x04":
            depth += 1
            if depth == 1:
                groups.append([])
        if depth == 1:
            groups[-1].append(match.start())
        depth -= match[0] == "\x06"
    return groups


def _operator_break(line: str, room: int) -> int | None:
    """The last break outside every list that leaves the line short enough, but not a stub."""
    found, depth = None, 0
    for match in _GROUP_OR_BREAK.finditer(line):
        depth += (match[0] == "\x04") - (match[0] == "\x06")
        if depth == 0 and match[0] == BREAK:
            width = len(unmarked(line[: match.start()]))
            if width > room:
                break
            found = match.start() if width > room // 4 else None
    return found


def _fit(line: str, indent: str, out: list[str]) -> None:
    pending = [(line, indent)]
    while pending:
        line, indent = pending.pop()
        too_long = len(indent) + len(unmarked(line)) > WIDTH and len(indent) < WIDTH // 2
        if too_long and (cut := _operator_break(line, WIDTH - len(indent))):
            deeper = indent if line[0] == BREAK else indent + _INDENT
            pending += [(line[cut:], deeper), (line[:cut], indent)]
            continue
        groups = _outer_groups(line) if too_long else []
        if not groups:
            line = line.removeprefix(BREAK).replace(BREAK, " ")
            out.append(indent + _GROUP.sub(lambda mark: " " * (mark[0] == "\x05"), line))
            continue
        cuts = max(groups, key=lambda group: group[-1] - group[0])
        inner = indent + _INDENT
        items = [line[cuts[i] + 1 : cuts[i + 1]] for i in range(len(cuts) - 1)]
        pending.append((line[cuts[-1] + 1 :], indent))
        pending += [(row, inner) for row in reversed(_rows(items, WIDTH - len(inner)))]
        pending.append((line[: cuts[0]].rstrip(), indent))


def _rows(items: list[str], room: int) -> list[str]:
    """Items that are all short share lines."""
    widths = [len(unmarked(item)) for item in items]
    if max(widths) > room // 3:
        return items
    rows, used = [items[0]], widths[0]
    for item, width in zip(items[1:], widths[1:], strict=True):
        used += width + 1
        if used > room:
            rows.append(item)
            used = width
        else:
            rows[-1] += " " + item
    return rows


def render(lines: Lines) -> str:
    out: list[str] = []
    pending = [iter(lines)]
    while pending:
        line = next(pending[-1], None)
        if line is None:
            pending.pop()
        elif isinstance(line, str):
            _fit(line, _INDENT * (len(pending) - 1), out)
        else:
            pending.append(iter(line))
    return "\n".join(out)


def finish(text: str) -> tuple[str, list[tuple[Span, Span]]]:
    """The plain text, and its spans paired with those of the dump, inner ones first."""
    text = text.replace(WRITTEN, "").replace(FIELD, "")
    pairs: list[tuple[Span, Span]] = []
    begun: list[tuple[int, Span]] = []
    removed = 0
    for match in _ORIGIN.finditer(text):
        here = match.start() - removed
        removed += len(match[0])
        if match[1]:
            begun.append((here, (int(match[1]), int(match[2]))))
        else:
            start, source = begun.pop()
            pairs.append(((start, here), source))
    return _ORIGIN.sub("", text), pairs
