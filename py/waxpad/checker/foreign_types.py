"""Other languages' number types, and the rewrites that keep what they meant."""

import re

from waxpad.base.diagnostics import Edit, Fix
from waxpad.base.wording import insertion
from waxpad.syntax import ast
from waxpad.syntax.lexer import tokenize
from waxpad.wasm.types import F32, F64, I32, I64

UNSIGNED = {"u8": I32, "u16": I32, "u32": I32, "usize": I32, "u64": I64}
FOREIGN_TYPES = {
    **UNSIGNED,
    **dict.fromkeys(("isize", "bool", "boolean", "char", "int"), I32),
    **dict.fromkeys(("double", "number"), F64),
    "long": I64,
    "float": F32,
}
MASKS = {"u8": "0xff", "u16": "0xffff"}

_SIGNLESS = re.compile(r"(/|%|>>|[<>]=?)=?")
_DECLARED = re.compile(r"([\w']+)\s*:\s*\Z")
_LONGEST_SCANNED = 20_000


def respelled(text: str, written: ast.Name, ours: str) -> Fix:
    """An unsigned variable's sign moves to the operators beside it."""
    edits = [Edit(written.start, written.end, ours)]
    declared = _DECLARED.search(text, max(written.start - 80, 0), written.start)
    if declared and written.text in UNSIGNED:
        tokens = tokenize(text, written.end, min(written.end + _LONGEST_SCANNED, len(text)))
        words = [text[start:end] for _, _, start, end in tokens]
        for at in range(1, len(tokens) - 1):
            operator = _SIGNLESS.fullmatch(words[at])
            if operator and declared[1] in (words[at - 1], words[at + 1]):
                sign_at = tokens[at][2] + len(operator[1])
                edits.append(insertion(sign_at, "u " if text[sign_at].isalnum() else "u"))
            elif words[at - 1 : at + 1] == [declared[1], "as"] and words[at + 1] in (I64, F32, F64):
                edits += [insertion(tokens[at + 1][3], "_u")] * (words[at + 1] != ours)
    title = f"Write `{ours}`" + ", with unsigned operators" * (len(edits) > 1)
    return Fix(title, tuple(edits))
