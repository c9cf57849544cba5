"""Recovers `match` from a chain of casts that branch out of a ladder of blocks."""

from waxpad.decompile.tree import Node, diverges, is_jump, is_plain


def recover_match(escape: Node) -> Node | None:
    if escape.types or escape.label is None or escape.label.uses != 1:
        return None
    rungs: list[tuple[Node, list[Node]]] = []  # a block, and the body that it begins
    body = escape.bodies[0]
    while not (len(body) == 2 and body[0].name == "drop" and is_jump(body[1], escape.label)):
        if not diverges(body):
            return None
        first = body[0]
        rung = first.operands[0] if first.name in ("local.set", "drop") else first
        if not is_plain(rung, "block") or len(rung.types) != (rung is not first):
            return None
        rungs.append((rung, body))
        body = rung.bodies[0]
    value = body[0].operands[0]
    types = []
    for rung, _ in rungs:
        if is_plain(value, "br_on_cast") and rung.types:
            label, type = value.args[0].label, value.args[0].target
        elif is_plain(value, "br_on_null") and not rung.types:
            label, type = value.args[0], None
        else:
            return None
        if label.uses != 1 or label is not rung.label:
            return None
        types.append(type)
        value = value.operands[0]
    if not rungs:
        return None
    node = Node("match", tuple(reversed(types)), [value])
    for (_, arm), type in zip(reversed(rungs), node.args, strict=True):
        if arm[0].name == "local.set":
            arm[0].operands = [Node("matched", (), None, (type,))]
            arm[0].measure()
            node.bodies.append(arm)
        else:
            node.bodies.append(arm[1:])
    node.bodies.append([])
    return node.measure()
