"""What evaluating an expression may do, judged from its syntax, for the lints."""

from waxpad.checker.context import Checker
from waxpad.checker.spellings import (
    BINARY_METHODS,
    DIVISIONS,
    REINTERPRETATIONS,
    UNARY_METHODS,
    vector_methods,
)
from waxpad.syntax import ast

_HAZARDS = (
    ast.Call, ast.Member, ast.Index, ast.NonNull, ast.Tee, ast.SetMember, ast.SetIndex,
    ast.Suspend, ast.On, ast.NewSegmentArray,
)  # fmt: skip


def _operands(node: ast.Expr) -> list[ast.Expr] | None:
    """The operands of an operation that has no effect of its own."""
    if isinstance(node, ast.Name | ast.Number | ast.Char | ast.String | ast.Keyword):
        return []
    if isinstance(node, ast.Unary | ast.Test | ast.Cast | ast.Ascription):
        return [node.value]
    if isinstance(node, ast.Binary):
        return None if node.op.text in DIVISIONS else [node.left, node.right]
    if isinstance(node, ast.Select):
        return [node.then, node.otherwise, node.condition]
    if isinstance(node, ast.NewStruct):
        values = [field.value for field in node.fields or []]
        return [value for value in (*values, node.descriptor) if value is not None]
    if isinstance(node, ast.NewArray):
        return [value for value in (node.value, node.length) if value is not None]
    return node.values if isinstance(node, ast.NewFixedArray) else None


def first_hazard(root: ast.Expr) -> ast.Expr | None:
    """The first part that may trap or act. Blocks are skipped, and so are inner selects' arms."""
    pending = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, _HAZARDS) or (isinstance(node, ast.Binary) and not _operands(node)):
            return node
        if not isinstance(node, ast.Select):
            pending += reversed(_operands(node) or [])
    return None


def is_pure(c: Checker, root: ast.Expr) -> bool:
    pending = [root]
    while pending:
        node = pending.pop()
        operands = _pure_call(c, node) if isinstance(node, ast.Call) else _operands(node)
        if operands is None or _may_trap(node):
            return False
        pending += operands
    return True


def _may_trap(node: ast.Expr) -> bool:
    if isinstance(node, ast.Cast):
        return not isinstance(node.target, ast.Name) or node.target.text.endswith("_strict")
    return isinstance(node, ast.Binary) and node.op.text == "/"


def _pure_call(c: Checker, node: ast.Call) -> list[ast.Expr] | None:
    callee = node.callee
    if isinstance(callee, ast.Path):
        return node.args if callee.namespace.text == "v128" else None
    if not isinstance(callee, ast.Member):
        return None
    name = callee.name.text
    is_scalar = name in UNARY_METHODS or name in BINARY_METHODS or name in REINTERPRETATIONS
    is_size = name == "size" and isinstance(callee.value, ast.Name)
    is_known = (
        is_scalar or name in vector_methods() or (is_size and callee.value[0] not in c.locals)
    )
    return [callee.value, *node.args] if is_known else None
