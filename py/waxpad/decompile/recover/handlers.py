"""Recovers a `try` with arms from a `try_table` inside one block for each clause."""

from waxpad.decompile.tree import Node, hole, is_jump, is_plain
from waxpad.wasm.types import Ref
from waxpad.wasm.validate import ModuleFacts


def recover_try(facts: ModuleFacts, join: Node) -> Node | None:
    rungs: list[tuple[list[Node], list[Node]]] = []  # a body, and the way to its first block
    body = join.bodies[0]
    while (guarded := _escaping_try(body, join)) is None:
        path = _first_evaluated(body)
        if not path or not is_plain(path[-1], "block"):
            return None
        rungs.append((body, path))
        body = path[-1].bodies[0]
    rungs.reverse()
    clauses = guarded.args
    if not rungs or len(rungs) != len(clauses) or any(c.tag is None for c in clauses[:-1]):
        return None
    for clause, (_, path) in zip(clauses, rungs, strict=True):
        payload = () if clause.tag is None else facts.tag(clause.tag).params
        payload += (Ref("exn"),) * clause.with_ref
        if clause.label.uses > 1 or clause.label is not path[-1].label or path[-1].types != payload:
            return None
    node = Node("catching", clauses, None, join.types)
    node.label = join.label
    assert node.label is not None
    node.label.uses -= 1
    node.bodies = [guarded.bodies[0], *[_without_block(body, path) for body, path in rungs]]
    return node.measure()


def _escaping_try(body: list[Node], join: Node) -> Node | None:
    """The `try_table` that is all of this body, but for a branch that takes its results out."""
    if not body or body[-1].name != "br" or body[-1].args[0] is not join.label:
        return None
    escape, first = body[-1], body[0]
    if len(body) == 1 and len(escape.operands) == 1:
        first = escape.operands[0]
    elif len(body) != 2 or not (is_jump(escape, join.label) or _only_holes(escape)):
        return None
    unlabelled = first.label is not None and not first.label.uses
    return (
        first if is_plain(first, "try_table") and unlabelled and first.types == join.types else None
    )


def _only_holes(node: Node) -> bool:
    return all(operand.name == "hole" for operand in node.operands)


def _first_evaluated(body: list[Node]) -> list[Node]:
    """The nodes from the first statement down to where evaluation begins."""
    path = body[:1]
    while path and path[-1].operands and path[-1].name not in ("while", "dispatch", "match"):
        path.append(path[-1].operands[0])
    return path


def _without_block(body: list[Node], path: list[Node]) -> list[Node]:
    """The rest of a body, which finds its first block's results on the stack."""
    if len(path) == 1:
        return body[1:]
    path[-2].operands[0] = hole(path[-1].types[0])
    for node in path[:-1]:
        node.holes = True
    return body
