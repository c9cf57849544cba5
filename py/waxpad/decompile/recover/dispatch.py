"""Ladders of blocks, each first in the next, and the `dispatch` that they stand for.

A ladder can have thousands of rungs, so it stays flat until its shape is known.
"""

from waxpad.decompile.recover.guards import recover_ifs
from waxpad.decompile.recover.loops import recover_guarded_loop
from waxpad.decompile.recover.shapes import recover
from waxpad.decompile.tree import Label, Node, block, is_plain
from waxpad.wasm.validate import ModuleFacts

_MOST_RUNGS = 24  # that are left as nested blocks
_CROWDED = 200  # the height from which every ladder is flattened


def add_rung(facts: ModuleFacts, label: Label, statements: list[Node]) -> Node:
    """The ladder that a block without results ends."""
    if statements and statements[0].name == "ladder":
        ladder, statements = statements[0], statements[1:]
    else:
        ladder = Node("ladder", ([],))
    body = settle(facts, statements)
    ladder.args[0].append(label)
    ladder.bodies.append(body)
    ladder.height = max([ladder.height, *[statement.height + 1 for statement in body]])
    return ladder


def settle(facts: ModuleFacts, statements: list[Node]) -> list[Node]:
    """The statements of a finished body, with each ladder in its final form."""
    settled: list[Node] = []
    for statement in statements:
        if statement.name == "ladder":
            parts = _settle_ladder(facts, statement)
            for part in parts:
                part.on_values = part.on_values or statement.on_values
            settled += parts
        else:
            settled.append(statement)
    return settled


def _settle_ladder(facts: ModuleFacts, ladder: Node) -> list[Node]:
    labels: list[Label] = ladder.args[0]
    bodies = ladder.bodies
    inner = bodies[0]
    used = _rungs_of_table(labels, inner)
    if used:
        table = inner[-1]
        _name_cases(table.args[0], labels[:used])
        arms = [*bodies[1:used], []]
        inner = [*inner[:-1], _dispatch(table.operands[0], table.args[0], labels[:used], arms)]
        if used == len(labels):
            return inner
        labels, bodies = labels[used:], [inner + bodies[used], *bodies[used + 1 :]]
    if len(labels) > (2 if ladder.height > _CROWDED else _MOST_RUNGS):
        entry = Label((), None, "entry")
        zero = Node("i32.const", (0,), None, ("i32",))
        return [_dispatch(zero, [entry], [entry, *labels], [*bodies, []])]
    inner = []
    for label, body in zip(labels, bodies, strict=True):
        inner = inner + body
        if not recover_guarded_loop(label, inner) or label.uses:
            recovered = recover(facts, block(label, inner))
            inner = recover_ifs(recovered) or [recovered]
    return inner


def _rungs_of_table(labels: list[Label], innermost: list[Node]) -> int:
    """How many rungs are the cases of a `br_table` that ends the innermost block."""
    table = innermost[-1] if innermost else None
    if table is None or not is_plain(table, "br_table") or len(table.operands) > 1:
        return 0
    targets, ordinal = set(table.args[0]), table.args[1]
    used = max([index for index, label in enumerate(labels, 1) if label in targets], default=0)
    # What comes before the table moves out of the ladder, so it must not branch within it.
    early = any(label.first_use < ordinal for label in labels[:used])
    return 0 if used < 2 or early or table.holes or table.on_values else used


def _name_cases(table: list[Label], arms: list[Label]) -> None:
    own = set(arms)
    for index, label in reversed(list(enumerate(table[:-1]))):
        if label in own:
            label.role = f"case{index}"
    if table[-1] in own:
        table[-1].role = "default"


def _dispatch(value: Node, table: list[Label], arms: list[Label], bodies: list[list[Node]]) -> Node:
    node = Node("dispatch", (table, arms), [value])
    node.bodies = bodies
    return node.measure()
