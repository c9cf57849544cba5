"""How tightly each form binds, and so where parentheses are needed."""

from typing import Any

from waxpad.syntax import ast

LOOSEST, SELECT, COMPARE, OR, XOR, AND, SHIFT, SUM, PRODUCT, CAST, UNARY, POSTFIX = range(12)

OPERATORS = {
    **dict.fromkeys(("==", "!="), COMPARE),
    **{op + sign: COMPARE for op in ("<", ">", "<=", ">=") for sign in ("", "s", "u")},
    "|": OR,
    "^": XOR,
    "&": AND,
    **dict.fromkeys(("<<", ">>", ">>s", ">>u"), SHIFT),
    **dict.fromkeys(("+", "-"), SUM),
    **dict.fromkeys(("*", "/", "/s", "/u", "%", "%s", "%u"), PRODUCT),
}
BLOCKS = frozenset({ast.Block, ast.While, ast.If, ast.TryTable, ast.Try, ast.Dispatch, ast.Match})

_LEVELS: dict[type, int] = {
    **dict.fromkeys((ast.Tee, ast.SetMember, ast.SetIndex, ast.BranchIf, ast.Hinted), LOOSEST),
    ast.Select: SELECT,
    **dict.fromkeys((ast.Cast, ast.Test, ast.On), CAST),
    ast.Unary: UNARY,
}
# For the forms that begin with an expression, its place among their fields.
_FIRST: dict[type, int] = {
    **dict.fromkeys((ast.Call, ast.On, ast.Cast, ast.Test, ast.NonNull, ast.Member), 0),
    **dict.fromkeys((ast.SetMember, ast.Index, ast.SetIndex, ast.Select), 0),
    ast.Binary: 1,
}


def level(node: Any) -> int:
    kind = type(node)
    return OPERATORS[node.op.text] if kind is ast.Binary else _LEVELS.get(kind, POSTFIX)


def operand_level(parent: int, operand: Any, is_left: bool) -> int:
    """The loosest that an operand may be without parentheses. Confusing mixes get them too."""
    own = level(operand)
    if (parent == SHIFT and own in (SUM, PRODUCT)) or (parent == COMPARE and OR <= own <= AND):
        return POSTFIX
    return parent if is_left and parent != COMPARE else parent + 1


def first_operand(node: Any) -> Any:
    """The expression that this one begins with, or None."""
    index = _FIRST.get(type(node))
    return None if index is None or (type(node) is ast.Call and node.tail) else node[index]


def leftmost(node: Any) -> Any:
    while (operand := first_operand(node)) is not None:
        node = operand
    return node


def begins_with_block(node: Any) -> bool:
    """Whether its text would, so that as a statement it could be cut short after the block."""
    while (operand := first_operand(node)) is not None:
        if level(operand) < level(node) or (type(node), type(operand)) == (ast.Call, ast.NonNull):
            return False
        node = operand
    return type(node) in BLOCKS


def begins_like_array_type(node: Any) -> bool:
    """Whether its text would begin with `name |`."""
    while (operand := first_operand(node)) is not None:
        if type(operand) is ast.Name:
            return type(node) is ast.Binary and node.op.text == "|"
        node = operand
    return False
