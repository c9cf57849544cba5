"""The shape of what is under one item of the tree. It holds no names, so it outlasts edits."""

from binascii import crc32
from collections.abc import Collection, Sequence
from typing import Literal

from waxpad.wasm.folding import Folding
from waxpad.wasm.instructions import Expr

Kind = Literal["instr", "then", "local", "field"]
Child = tuple[Kind, int, Sequence[int] | None]
"""A line to be made: its kind, its ordinal and, if it heads an arm, the nodes of that."""


class Line:
    """One row. `number` is an instruction's ordinal, or the index of a local or a field."""

    __slots__ = ("depth", "end", "key", "kind", "label", "number", "parent")

    def __init__(self, kind: Kind, number: int, depth: int, parent: int | None, key: int) -> None:
        self.kind = kind
        self.number = number
        self.depth = depth
        self.parent = parent  # a position in the outline
        self.key = key  # a hash of the operators on the way to it, which most edits leave alone
        self.label = -1  # for a block, how many open before it in the body
        self.end = 0  # the position after the last line under it, or 0 if there is none


def leaves(kind: Kind, numbers: range) -> list[Line]:
    return [Line(kind, number, 0, None, -1 - number) for number in numbers]


def add_code(lines: list[Line], body: Expr, folding: Folding) -> list[Line]:
    """Appends a body's lines: each instruction above its operands, then its arms."""
    pending: list[tuple[Line, list[Child]]] = []

    def push(children: list[Child], parent: int | None) -> None:
        depth, seed = (0, 0) if parent is None else (lines[parent].depth + 1, lines[parent].key)
        seen: dict[str, int] = {}
        made = []
        for kind, ordinal, arm in children:
            name = "then" if kind == "then" else body[ordinal].op.name
            seen[name] = seen.get(name, 0) + 1
            line = Line(kind, ordinal, depth, parent, crc32(f"{name} {seen[name]}".encode(), seed))
            made.append((line, under(ordinal) if arm is None else instructions(arm)))
        pending.extend(reversed(made))

    def instructions(ordinals: Sequence[int]) -> list[Child]:
        return [("instr", ordinal, None) for ordinal in ordinals]

    def under(ordinal: int) -> list[Child]:
        children = instructions(folding.operands[ordinal])
        for opener, nodes in folding.arms.get(ordinal, ()):
            if opener != ordinal:
                children.append(("instr", opener, nodes))
            elif body[ordinal].op.name == "if":
                children.append(("then", ordinal, nodes))
            else:
                children += instructions(nodes)
        return children

    labels = {block: number for number, block in enumerate(folding.arms)}
    push(instructions(folding.roots), None)
    while pending:
        line, children = pending.pop()
        lines.append(line)
        if line.kind == "instr":
            line.label = labels.get(line.number, -1)
        if children:
            push(children, len(lines) - 1)
    for position in range(len(lines) - 1, -1, -1):
        line = lines[position]
        if line.parent is not None and not lines[line.parent].end:
            lines[line.parent].end = line.end or position + 1
    return lines


def visible(lines: list[Line], closed: Collection[int]) -> Sequence[int]:
    """The positions of the lines that are not under one whose key is in `closed`."""
    if not closed:
        return range(len(lines))
    shown, position = [], 0
    while position < len(lines):
        shown.append(position)
        line = lines[position]
        position = line.end if line.end and line.key in closed else position + 1
    return shown
