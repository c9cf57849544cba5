"""Diagnostics as text for a terminal."""

import unicodedata
from collections.abc import Callable

from waxpad.base.diagnostics import Diagnostic
from waxpad.base.spans import Lines

_COLORS = {"error": "1;31", "warning": "1;33", "suggestion": "1;32", "note": "1;36"}
_BOLD, _GUTTER = "1", "34"
# A longer line is cut to this many characters around the place.
_WINDOW, _LEAD = 120, 40
_TAB = "    "
_JOINERS = "\u200c\u200d"  # Invisible, but part of ordinary words and emoji.

_Paint = Callable[[str, str], str]


def render(
    diagnostic: Diagnostic, lines: Lines | None, file_name: str | None = None, color: bool = False
) -> str:
    """The message, the source line with the place underlined, the notes, the hint and the fixes.

    `lines` is None for a binary, whose places are byte offsets. There is no final line break.
    """

    def paint(style: str, text: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if color else text

    places = [diagnostic.start, *(note.start for note in diagnostic.notes)]
    width = len(str(lines.position(max(places))[0])) if lines else 1
    margin = " " * width
    style = _COLORS[diagnostic.severity]
    title = f"{diagnostic.severity}[{diagnostic.code}]" if diagnostic.code else diagnostic.severity
    out = [
        paint(style, title) + paint(_BOLD, f": {_prose(diagnostic.message, '  ')}"),
        f"{margin}{paint(_GUTTER, '-->')} {place(diagnostic.start, lines, file_name)}",
    ]
    remarks = []
    if lines:
        out += _excerpt(lines, diagnostic.start, diagnostic.end, "^", "", style, width, paint)
    for note in diagnostic.notes:
        if lines:
            label = f" {visible(note.message)}"
            out += _excerpt(lines, note.start, note.end, "-", label, _COLORS["note"], width, paint)
        else:
            remarks.append(("note", f"{note.message} ({place(note.start, None)})"))
    if diagnostic.hint:
        remarks.append(("hint", diagnostic.hint))
    remarks += [("fix", fix.title) for fix in diagnostic.fixes]
    for kind, text in remarks:
        indent = " " * (width + len(kind) + 5)
        out.append(f"{margin} {paint(_GUTTER, '=')} {paint(_BOLD, kind)}: {_prose(text, indent)}")
    return "\n".join(out)


def place(offset: int, lines: Lines | None, file_name: str | None = None) -> str:
    """`file:line:column`, or in a binary `file:0xOFFSET`."""
    where = "{}:{}".format(*lines.position(offset)) if lines else f"{offset:#x}"
    return f"{visible(file_name)}:{where}" if file_name else where


def visible(text: str) -> str:
    """The text on one line, with whatever could steer a terminal or hide in it spelled out."""
    if text.isprintable():
        return text
    return "".join(map(_visible_character, text))


def _visible_character(character: str) -> str:
    if character == "\t":
        return _TAB
    hides = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp")
    return f"\\u{{{ord(character):x}}}" if hides and character not in _JOINERS else character


def _prose(text: str, indent: str) -> str:
    return f"\n{indent}".join(map(visible, text.split("\n")))


def _cells(text: str) -> int:
    """How many columns of a terminal the text takes."""
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )


def _excerpt(
    lines: Lines, start: int, end: int, mark: str, label: str, style: str, width: int, paint: _Paint
) -> list[str]:
    """The first line of a span, and under it the marks; `...` shows that it goes on."""
    line, column = lines.position(start)
    content = lines.content_of(line)
    first = min(column - 1, len(content))
    left = max(min(first - _LEAD, len(content) - _WINDOW), 0)
    right = min(left + _WINDOW, len(content))
    last = max(min(end - lines.start_of(line), right), first)
    before = ("..." if left else "") + visible(content[left:first])
    marked = visible(content[first:last])
    after = visible(content[last:right]) + ("..." if right < len(content) else "")
    goes_on = bool(lines.text[lines.start_of(line) + last : end].strip())
    marks = mark * max(_cells(marked), 1) + ("..." if goes_on else "")
    bar = paint(_GUTTER, f"{'':{width}} |")
    return [
        bar,
        f"{paint(_GUTTER, f'{line:{width}} |')} {before}{marked}{after}".rstrip(),
        f"{bar} {' ' * _cells(before)}{paint(style, marks + label)}",
    ]
