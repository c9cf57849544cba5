"""Tries each recovery on a block whose inside is finished."""

from waxpad.decompile.recover.handlers import recover_try
from waxpad.decompile.recover.loops import recover_while
from waxpad.decompile.recover.matches import recover_match
from waxpad.decompile.tree import Node, is_plain
from waxpad.wasm.validate import ModuleFacts


def recover(facts: ModuleFacts, node: Node) -> Node:
    if node.name == "loop":
        return recover_while(node) or node
    if is_plain(node, "block") and node.label is not None and node.label.uses:
        return recover_try(facts, node) or recover_match(node) or node
    return node
