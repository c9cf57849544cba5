"""Names that are unknown because they are words of another language, or were glued to a sign."""

import re

from waxpad.base.diagnostics import Edit, Fix
from waxpad.base.wording import At, insertion, replacement
from waxpad.checker import lints
from waxpad.checker.context import Checker
from waxpad.checker.interface import GlobalInfo
from waxpad.checker.typed import Local
from waxpad.syntax import ast
from waxpad.syntax.walk import descendants
from waxpad.wasm.types import F32, F64

_TRUTH_VALUES = {"true": "1", "false": "0"}
_PRINTERS = ("print", "println", "printf", "console")
_SIGNED_OPERATOR = re.compile(r"(?:>>|[<>]=?|[/%])[su]\Z")


def unknown_value(c: Checker, name: ast.Name) -> bool:
    """Report the name if it is such a habit."""
    if c.ask("broken", name.text) or name.text in c.untyped:
        return False
    if name.text in _TRUTH_VALUES:
        ours = _TRUTH_VALUES[name.text]
        c.error("truth-value", name, name=name.text, ours=ours, fixes=[replacement(name, ours)])
    elif name.text in ("break", "continue"):
        _loop_exit(c, name)
    elif name.text in _PRINTERS or name.text.startswith("print_"):
        c.error("no-output", name, name=name.text)
    else:
        return _glued_name(c, name)
    return True


def _glued_name(c: Checker, name: ast.Name) -> bool:
    operator = _SIGNED_OPERATOR.search(c.text, max(name.start - 3, 0), name.start)
    if operator is None:
        return False
    op, whole = operator[0], operator[0][-1] + name.text
    meant = c.locals.get(whole) or c.ask("value", whole)
    if meant is None:
        return False
    is_float = isinstance(meant, Local | GlobalInfo) and meant.type in (F32, F64)
    at = At(operator.start(), name.end)
    fix = replacement(at, f"{op[:-1]}{'' if is_float else 's'} {whole}")
    c.error("glued-name", at, op=op, rest=name.text, name=whole, fixes=[fix])
    return True


def _loop_exit(c: Checker, word: ast.Name) -> None:
    loop = next((frame.loop for frame in reversed(c.frames) if frame.loop is not None), None)
    # A loop that stands in for a `for` has no text of its own to mend.
    if loop is None or not c.text.startswith(("'", "while", "loop"), loop.start):
        c.error("loop-exit", word, word=word.text)
        return
    uses = [found for found in _own_statements(loop.body) if found.text == word.text]
    again = loop.label.text if loop.label else lints.fresh_label(c, "again")
    label = again if word.text == "continue" else lints.fresh_label(c, "done")
    edits = [Edit(use.start, use.end, f"br '{label}") for use in uses or [word]]
    if word.text == "break":
        edits += [insertion(loop.start, f"'{label}: do {{ "), insertion(loop.end, " }")]
    if isinstance(loop, ast.Block) and loop.label is None:  # Rust's `loop` repeats by itself.
        edits += lints.repeat_edits(c, loop, again)
    elif word.text == "continue" and loop.label is None:
        edits.append(insertion(loop.start, f"'{label}: "))
    c.error("loop-exit", word, word=word.text, fixes=[Fix(f"Write `br '{label}`", tuple(edits))])


def _own_statements(body: ast.Body) -> list[ast.Name]:
    """The lone names in a loop's body that no inner loop encloses."""
    inner = [
        node
        for node in descendants(body)
        if isinstance(node, ast.While) or (isinstance(node, ast.Block) and node.keyword == "loop")
    ]
    return [
        statement
        for node in descendants(body)
        if isinstance(node, ast.Body)
        for statement in node.statements
        if isinstance(statement, ast.Name)
        and not any(loop.start <= statement.start < loop.end for loop in inner)
    ]
