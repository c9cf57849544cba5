"""Actions for what other languages have and Wax lacks. Each reports it, and builds its meaning."""

import re

from waxpad.base.diagnostics import Edit, Fix
from waxpad.base.wording import At, insertion, replacement, word
from waxpad.syntax import ast
from waxpad.syntax.actions.context import Context
from waxpad.syntax.ast import Expr, Name, Stmt
from waxpad.syntax.messages import MESSAGES

_UNSIGNED = r"u(?:8|16|32|64|size)\b"
_DECLARED = re.compile(rf"\b(\w+)\s*:\s*{_UNSIGNED}")
_TRUTH_VALUED = ("==", "!=", "<", ">", "<=", ">=", "&&", "||")


def product(p: Context, start: int, end: int, left: Expr, op: Name, right: Expr) -> Expr:
    _require_sign(p, op)
    return ast.Binary(op, left, right, start, end)


def shift(p: Context, start: int, end: int, left: Expr, op: Name, right: Expr) -> Expr:
    return product(p, start, end, left, op, right)


def update(p: Context, start: int, end: int, target: Name, op: Name, value: Expr) -> Stmt:
    _require_sign(p, op)
    return ast.Assign(target, op._replace(text=op.text[:-1]), value, start, end)


def _require_sign(p: Context, op: Name) -> None:
    bare = op.text.removesuffix("=")
    if bare in ("%", ">>"):
        signed, unsigned = [bare + sign + op.text[len(bare) :] for sign in "su"]
        fixes = [
            replacement(op, signed, f"Use `{signed}` (signed)"),
            replacement(op, unsigned, f"Use `{unsigned}` (unsigned)"),
        ]
        if _follows_unsigned(p.text, op.start):
            fixes.reverse()
        p.report("no-such-operator", op, op=op.text, signed=signed, unsigned=unsigned, fixes=fixes)


def _follows_unsigned(text: str, at: int) -> bool:
    """Whether the word before an operator is an unsigned type, or is declared with one."""
    before = re.search(r"(\w+)\)?\s*\Z", text[max(at - 80, 0) : at])
    if before is None:
        return False
    nearby = text[max(at - 20_000, 0) : at]
    return bool(re.fullmatch(_UNSIGNED, before[1])) or before[1] in _DECLARED.findall(nearby)


def and_also(p: Context, start: int, end: int, left: Expr, op: Name, right: Expr) -> Expr:
    return _logical(p, ast.Binary(op, left, right, start, end), "=> i32 {", " } else { 0 })")


def or_else(p: Context, start: int, end: int, left: Expr, op: Name, right: Expr) -> Expr:
    return _logical(p, ast.Binary(op, left, right, start, end), "=> i32 { 1 } else {", " })")


def _logical(p: Context, node: ast.Binary, middle: str, closing: str) -> Expr:
    op, right = node.op, node.right
    is_truth = (
        isinstance(right, ast.Test)
        or (isinstance(right, ast.Unary) and right.op == "!")
        or (isinstance(right, ast.Binary) and right.op.text.rstrip("su") in _TRUTH_VALUED)
    )
    wrapping = []
    if not is_truth:
        is_loose = isinstance(right, ast.Binary | ast.Tee | ast.BranchIf) and right.end == node.end
        wrapping = [insertion(right.start, "(")] if is_loose else []
        closing = f"{')' * is_loose} != 0{closing}"
    inner = [p.mergeable.pop(id(side), None) for side in (node.left, right)]
    edits = (
        insertion(node.start, "(if "),
        *wrapping,
        *[edit for report in inner if report for edit in report.fixes[0].edits],
        Edit(op.start, op.end, middle),
        insertion(node.end, closing),
    )
    fix = Fix("Use `if`, which skips the right side too", edits)
    p.mergeable[id(node)] = word(MESSAGES, "short-circuit", op, op=op.text, fixes=[fix])
    return node


def else_if(p: Context, start: int, end: int, nested: ast.If) -> ast.Body:
    body = ast.Body([nested], nested.start, end)
    inner = p.mergeable.pop(id(nested.otherwise), None)
    edits = (insertion(nested.start, "{ "), *(inner.fixes[0].edits if inner else ()))
    fix = Fix("Put the `if` in braces", (*edits, insertion(end, " }")))
    p.mergeable[id(body)] = word(MESSAGES, "else-if", At(start, nested.start + 2), fixes=[fix])
    return body


def update_place(
    p: Context, start: int, end: int, owner: Expr, key: Expr, op: Name, value: Expr
) -> Expr:
    place = p.text[start : op.start].rstrip()
    operand = p.text[op.end : end].strip() or "1"  # `p.x++` has none
    if isinstance(value, ast.Binary | ast.Select | ast.Tee) and value.end == end:
        operand = f"({operand})"
    operator = op.text[:-1] + ("s" if op.text in ("%=", ">>=") else "")
    saved = ""
    if not (_is_plain(owner) and _is_plain(key)):  # It must not be evaluated twice.
        saved, tail = f"let place' = {p.source(owner)}; ", f".{p.source(key)}"
        if place.endswith("]"):
            saved, tail = f"{saved}let index' = {p.source(key)}; ", "[index']"
        place = f"place'{tail}"
    spelled = f"{place} = {place} {operator} {operand}"
    fix = replacement(At(start, end), f"do {{ {saved}{spelled}; }}" if saved else spelled)
    p.report("compound-place", op, op=p.source(op), fixes=[fix])
    return ast.Broken((), start, end)


def _is_plain(node: Expr) -> bool:
    """Whether evaluating it twice does no more than evaluating it once."""
    if isinstance(node, ast.Member | ast.NonNull | ast.Unary):
        return _is_plain(node.value)
    if isinstance(node, ast.Index):
        return _is_plain(node.value) and _is_plain(node.position)
    if isinstance(node, ast.Binary):
        return _is_plain(node.left) and _is_plain(node.right)
    return isinstance(node, Name | ast.Number)
