"""Rewrites the fixes of a file's errors by what its author meant."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from waxpad.base.diagnostics import Diagnostic, Edit, Fix
from waxpad.base.spans import Span
from waxpad.base.wording import insertion, word
from waxpad.checker.foreign_types import UNSIGNED
from waxpad.checker.mending.intent import (
    FLOATS,
    INTEGERS,
    LITERAL,
    UNSIGNED_TYPES,
    Declared,
    Guess,
    Intent,
)
from waxpad.checker.messages import MESSAGES
from waxpad.checker.operators import NO_FLOAT_REMAINDER
from waxpad.syntax import ast, fields
from waxpad.syntax.walk import descendants

_NEEDS_SIGN = ("/", "%", ">>", "<", ">", "<=", ">=")
_UNSIGNED = re.compile(r"\bu(32|64|size)\b")
_WRITE_TYPES = ("literal-suffix", "type-first")  # Their fixes may write such a type.
_REWRITES = ("for-loop", "compound-place", "glued-name")  # Their fixes write an operator.
_MISMATCHES = ("type-mismatch", "wrong-operands")
_MOST_IMPROVED = 1000
_MOST_COPIES = 30  # of the fix that spans the file


class _Facts:
    """What is known of the items that were read, at absolute offsets."""

    def __init__(self, text: str, declared: Declared) -> None:
        self.text = text
        self.declared = declared
        self.operators: dict[Span, tuple[str, str | None]] = {}  # with the operands' type
        self.casts: dict[Span, tuple[str, str | None]] = {}  # with the type of what is cast
        self.places: dict[Span, tuple[str, ast.FieldType]] = {}
        self.wide: dict[int, Edit] = {}  # by place: makes a variable 64 bits wide
        self.wide_variables: dict[int, Edit] = {}  # the same, by where its name begins
        self.untyped: list[tuple[Span, Fix]] = []

    def read(self, start: int, field: fields.Field) -> None:
        intent = Intent(self.declared, field)
        for op, guess in intent.operations:
            self.operators[start + op.start, start + op.end] = op.text, guess.type
        for target, guess in intent.casts:
            self.casts[start + target.start, start + target.end] = target.text, guess.type
        for (first, last), owner, slot in intent.places:
            self.places[start + first, start + last] = owner, slot
        widened: dict[Guess, Edit] = {}
        for guess in intent.inferred:
            if guess.binding and guess.type in ("i64", "u64"):
                widened[guess] = insertion(start + guess.binding.end, ": i64")
                self.wide_variables[start + guess.binding.start] = widened[guess]
        self.wide |= {start + at: widened[g] for at, g in intent.meetings if g in widened}
        if isinstance(field, fields.Func) and field.signature:
            self._read_untyped(start, field.signature, intent)

    def _read_untyped(self, start: int, signature: ast.Signature, intent: Intent) -> None:
        names = [p.type for p in signature.params if p.name is None and type(p.type) is ast.Name]
        names = [name for name in names if self.declared.guess(name).type not in INTEGERS + FLOATS]
        results = {"f64" if guess.type == LITERAL else guess.type for guess in intent.returned}
        if names and len(results) <= 1 and results <= {"f64", "i32"}:
            edits = [insertion(start + name.end, ": f64") for name in names]
            if results and not signature.results:
                edits.append(insertion(start + signature.end, f" -> {results.pop()}"))
            fix = Fix("Use `f64`, which is JavaScript's number", tuple(edits))
            self.untyped.append(((start + signature.start, start + signature.end), fix))


def improved(
    text: str,
    starts: Sequence[int],
    items: list[list[fields.Field]],
    places: list[int],
    found: list[Diagnostic],
) -> list[Diagnostic]:
    definitions = [(at, field) for at, item in zip(starts, items, strict=True) for field in item]
    facts = _Facts(text, Declared(definitions))
    unsigned = [
        error
        for error in found
        if (error.code == "foreign-type" and _UNSIGNED.fullmatch(text, error.start, error.end))
        or (error.code in _WRITE_TYPES and any(_UNSIGNED.search(e.text) for e in _edits(error)))
    ]
    concerned = {starts[bisect_right(starts, place) - 1] for place in places}
    for start, field in definitions:
        if unsigned or start in concerned:
            facts.read(start, field)
    found = [
        _improved(facts, d) if d.severity == "error" and n < _MOST_IMPROVED else d
        for n, d in enumerate(found)
    ]
    # A counter's width is part of the fix of its `for`, and no mistake of its own.
    counters = {e for error in found if error.code == "for-loop" for e in _edits(error)}
    found = [d for d in found if d.code not in _MISMATCHES or not counters & {*_edits(d)}]
    if not unsigned:
        return found
    whole = _signs_fix(facts, unsigned, found)
    fixes = {
        (error.code, error.start): whole * (n < _MOST_COPIES) for n, error in enumerate(unsigned)
    }
    return [
        error._replace(fixes=fixes.get((error.code, error.start), error.fixes)) for error in found
    ]


def _edits(error: Diagnostic) -> tuple[Edit, ...]:
    return error.fixes[0].edits if error.fixes else ()


def _improved(facts: _Facts, error: Diagnostic) -> Diagnostic:
    span, fixes = (error.start, error.end), error.fixes
    if error.code in ("needs-sign", "no-such-operator"):
        op, type = facts.operators.get(span, (None, None))
        if type in FLOATS and op == "%":
            details: dict[str, Any] = {"op": op, "found": f"`{type}`", "hint": NO_FLOAT_REMAINDER}
            return word(MESSAGES, "integers-only", error, **details)
        fixes = fixes[1:] if type in UNSIGNED_TYPES else fixes
    elif error.code == "cast-needs-sign" and fixes:
        edit = fixes[0].edits[0]
        if facts.casts.get((edit.start, edit.end), (None, None))[1] in UNSIGNED_TYPES:
            fixes = tuple([fix for fix in fixes if fix.edits[0].text.endswith("_u")])
    elif error.code in _REWRITES and fixes:
        edits = [_signed(facts, edit) for edit in fixes[0].edits]
        if error.code == "for-loop":
            names = [edit.end for edit in edits if edit.text.startswith("let ")]
            edits += [facts.wide_variables[at] for at in names if at in facts.wide_variables]
        fixes = (fixes[0]._replace(edits=tuple(edits)),)
    elif error.code in _MISMATCHES and error.start in facts.wide:
        fixes = (Fix("Declare the variable as `i64`", (facts.wide[error.start],)), *fixes)
    elif error.code in ("immutable-field", "immutable-array") and span in facts.places:
        fixes = _mutable(facts, *facts.places[span])
    elif error.code == "declared-later":
        fixes = _moved_up(facts, error)
    elif error.code == "untyped-parameter":
        fixes = tuple([fix for (start, end), fix in facts.untyped if start <= error.start < end])
    return error._replace(fixes=fixes)


def _signed(facts: _Facts, edit: Edit) -> Edit:
    """An edit that writes an operator, with the sign that its operands call for."""
    bare, type = edit.text.removesuffix("s"), facts.operators.get(edit[:2], (None, None))[1]
    if bare not in _NEEDS_SIGN or type not in INTEGERS:
        return edit
    return edit._replace(text=bare + ("u" if type in UNSIGNED_TYPES else "s"))


def _mutable(facts: _Facts, owner: str, slot: ast.FieldType) -> tuple[Fix, ...]:
    start, definition = facts.declared.types[owner]
    if definition.open or definition.supertype:  # Its whole family would have to change.
        return ()
    return (Fix("Declare it as `mut`", (insertion(start + slot.type.start, "mut "),)),)


def _moved_up(facts: _Facts, error: Diagnostic) -> tuple[Fix, ...]:
    """Puts a type before the one that uses it, if it needs nothing that it would then precede."""
    text, name = facts.text, facts.text[error.start : error.end]
    spans = facts.declared.movable
    user = next((start for start, end in spans.values() if start <= error.start < end), None)
    if user is None or name not in spans:
        return ()
    needed = {n.text for n in descendants(facts.declared.definition(name)) if type(n) is ast.Name}
    later = {other for other, (at, node) in facts.declared.types.items() if at + node.end > user}
    if (needed & later) - {name}:
        return ()
    start, end = spans[name]
    edits = (
        insertion(user, text[start:end] + "\n"),
        Edit(start, end + (text[end : end + 1] == "\n"), ""),
    )
    return (Fix(f"Move `{name}` up", edits),) if user < start else ()


def _signs_fix(
    facts: _Facts, unsigned: list[Diagnostic], found: list[Diagnostic]
) -> tuple[Fix, ...]:
    """Once one type is respelled nothing says what was unsigned, so all is done together."""
    text = facts.text
    changes = {
        edit[:2]: edit._replace(text=_UNSIGNED.sub(lambda name: UNSIGNED[name[0]], edit.text))
        for error in unsigned
        for edit in _edits(error)
    }
    for span, (target, source) in facts.casts.items():
        cast = _cast(source, facts.declared.guess(ast.Name(target)).type)
        lacks_sign = source in UNSIGNED_TYPES and "_" not in target
        if cast and text[span[0] : span[1]] == target and (span in changes or lacks_sign):
            changes[span] = Edit(*span, cast)
    # A repair that writes an operator must be made now, while its sign is known.
    repairs = [
        edit
        for error in found
        if error.code in _REWRITES
        and any(e.text[-1:] == "u" and e.text[:-1] in _NEEDS_SIGN for e in _edits(error))
        for edit in _edits(error)
    ]
    repaired = {edit[:2] for edit in repairs}
    signs = [
        insertion(start + len(op), "u " if text[start + len(op)].isalnum() else "u")
        for (start, end), (op, type) in facts.operators.items()
        if op in _NEEDS_SIGN and type in UNSIGNED_TYPES and (start, end) not in repaired
        if text.startswith(op, start) and end > start
    ]
    edits = sorted([*changes.values(), *signs, *repairs], key=lambda edit: edit[:2])
    if any(one.end > two.start for one, two in pairwise(edits)):
        return ()
    if len(unsigned) == 1 and unsigned[0].fixes and not signs and not repairs:
        title = unsigned[0].fixes[0].title
        return (Fix(f"Write `{edits[0].text}`" if len(edits) == 1 else title, tuple(edits)),)
    return (Fix("Move the sign from the types to the operators", tuple(edits)),)


def _cast(source: str | None, target: str | None) -> str | None:
    """As in Rust and C, widening goes by the sign of the source."""
    if source not in (*INTEGERS, *FLOATS) or target not in (*INTEGERS, *FLOATS):
        return None
    assert source and target
    ours = target.replace("u", "i")
    if (source in FLOATS) != (target in FLOATS):
        return f"{ours}_{'u' if 'u' in (source[0], target[0]) else 's'}"
    is_widened = source in INTEGERS and source[1:] < target[1:]
    return f"{ours}_{'u' if source[0] == 'u' else 's'}" if is_widened else ours
