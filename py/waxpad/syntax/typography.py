"""Finds the look-alikes that slides and word processors put in place of plain characters."""

import re

from waxpad.base.diagnostics import Diagnostic, Edit, Fix
from waxpad.base.wording import At, word
from waxpad.syntax.lexer import CHAR_PATTERN, STRING_PATTERN, comment_end
from waxpad.syntax.messages import MESSAGES

_LOOK_ALIKES = {
    character: (plain, name)
    for characters, plain, name in (
        ("\u201c\u201d\u201e\u201f", '"', "a curly quote"),
        ("\u2018\u2019\u201a\u201b\u00b4", "'", "a curly apostrophe"),
        ("\u00a0\u202f\u2007", " ", "a no-break space"),
        ("\u2002\u2003\u2009\u200a\u3000\u2028\v\f", " ", "a typographic space"),
        ("\u200b\u2060\ufeff", " ", "an invisible space"),
        ("\u2010\u2011\u2013\u2014\u2212", "-", "a typographic dash"),
        ("\u00d7", "*", "a multiplication sign"),
    )
    for character in characters
}
_QUOTES = "\u201c\u201d\u201e\u201f"
_SCAN = re.compile(
    rf"""//[^\r\n]*|/\*|{STRING_PATTERN}|{CHAR_PATTERN}
    |(?P<quoted>["{_QUOTES}][^"{_QUOTES}\r\n]*["{_QUOTES}])|(?P<alone>[{"".join(_LOOK_ALIKES)}])""",
    re.VERBOSE,
)


def straighten(text: str, start: int, end: int) -> tuple[str, list[Diagnostic]]:
    """The text with plain characters at the same offsets, and one error for all of them."""
    places = []
    at = 1 if start == 0 and text.startswith("\ufeff") else start
    while match := _SCAN.search(text, at, end):
        at = match.end()
        if match[0] == "/*":
            at = comment_end(text, match.start(), end) or end
        elif match.lastgroup:
            places += [place for place in sorted({match.start(), at - 1}) if text[place] != '"']
    if not places:
        return text, []
    edits = tuple(Edit(place, place + 1, _LOOK_ALIKES[text[place]][0]) for place in places)
    fix = Fix("Use plain characters throughout", edits)
    first, name = places[0], _LOOK_ALIKES[text[places[0]]][1]
    at_first = At(first, first + 1)
    return fix.apply(text), [
        word(MESSAGES, "typographic-character", at_first, character=name, fixes=[fix])
    ]
