"""Our own Wax programs, and seeded damage to them."""

import re
from functools import cache

from tests.support.shared import ROOT

_TOKEN = re.compile(r"""\s+|"[^"\n]*"|[\w']+|.""", re.DOTALL)
_SPARE = [
    "_",
    "null",
    "1",
    "2.5",
    "5000000000",
    ";",
    ",",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "!",
    "?",
    ":",
    "&",
    "=",
    "+",
    "<",
    "as",
    "is",
    "do",
    "if",
    "else",
    "let",
    "fn",
    "type",
    "mut",
    "return",
    "unreachable",
    "i32",
    "i64",
    "f64",
    "i32_s",
    "&any",
    "&?eq",
    "&i31",
    "'l",
    '"',
    "/*",
    "//",
    "#[if(a)]",
    "#",
    "..",
    "é",
    "😀",
    "&&",
    "++",
]


def manual_examples():
    return re.findall(
        r"```wax\n(.*?)```", (ROOT / "docs/language.md").read_text("utf-8"), re.DOTALL
    )


@cache
def own_programs():
    examples = sorted((ROOT / "static/examples").glob("*.wax"))
    return [*manual_examples(), *[path.read_text("utf-8") for path in examples]]


def damaged(text, random):
    """The text with one token changed, or a few removed, doubled or moved."""
    tokens = _TOKEN.findall(text) or [" "]
    at = random.randrange(len(tokens))
    end = at + random.choice((1, 1, 1, 2, 5, 20))
    other = random.randrange(len(tokens))
    words = [token for token in tokens if token[0].isalnum()] or ["x"]
    kind = random.randrange(8)
    if kind < 3:  # A word for a word most often gets past the parser.
        at = random.choice([n for n, token in enumerate(tokens) if token[0].isalnum()] or [at])
        tokens[at] = random.choice(words if kind else ("_", "null", "1", "2.5", "i64", "f32"))
    else:
        spare = f" {random.choice(_SPARE)} "
        pieces = ([], [spare], [spare, *tokens[at:end]], tokens[at:end] * 2, tokens[other:][:9])
        tokens[at:end] = pieces[kind - 3]
    return "".join(tokens)
