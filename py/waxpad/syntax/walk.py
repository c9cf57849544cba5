"""Walks over the syntax tree. None recurses."""

from collections.abc import Iterator

from waxpad.syntax import ast

_LEAVES = (ast.Name, ast.Number, ast.String, ast.Char)


def descendants(root: object, skipping: tuple[type, ...] = ()) -> Iterator[object]:
    """Every node under a node or a list, itself too, in the order of the text."""
    pending = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, tuple | list) and not isinstance(node, skipping):
            yield node
            if not isinstance(node, _LEAVES):
                pending += reversed(node)


def bodies(root: object) -> Iterator[ast.Body]:
    return (node for node in descendants(root) if type(node) is ast.Body)


def count_holes(node: ast.Stmt) -> int:
    """The holes that draw on the stack where the node stands, as those in a block do not."""
    hidden = (ast.Body, ast.While, ast.Match, ast.Dispatch)
    return sum([type(found) is ast.Hole for found in descendants(node, hidden)])


def unhinted(node: ast.Stmt) -> ast.Stmt:
    while type(node) is ast.Hinted:
        node = node.value
    return node
