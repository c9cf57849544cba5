"""Folds a flat body into the tree that its use of the stack suggests.

Nodes are ordinals, positions in the body, so however deep the tree is, no object nests. A node's
operands are the instructions right before it, in order, so folding never changes the meaning,
even of invalid code.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from waxpad.wasm.instructions import BlockType, Expr
from waxpad.wasm.module import Module
from waxpad.wasm.ops import BLOCK_ARMS, BLOCK_OPENERS, OPS, Op
from waxpad.wasm.ops.op import Arity
from waxpad.wasm.types import ContType, FuncType, FuncUse, Ref, StructType, TagType

_END, _IF, _LOOP = OPS["end"], OPS["if"], OPS["loop"]
_NOTHING = FuncType()


class Arm(NamedTuple):
    """A sequence inside a block."""

    opener: int  # the block itself for the first arm; then its `else`, `catch` or `catch_all`
    nodes: list[int]


class Folding(NamedTuple):
    roots: list[int]  # without the body's last `end`
    operands: list[Sequence[int]]  # by ordinal; of the blocks, only `if` has any
    arms: dict[int, list[Arm]]  # by block
    ends: dict[int, int]  # by block, the ordinal of its `end`


class Folder:
    """Folds the code of one module. Make one, and use it for all of the module's bodies."""

    def __init__(self, module: Module) -> None:
        self._types = [subtype.composite for subtype in module.defined_types()]
        imported = [entry.type for entry in module.imports]
        self._functions = [t.type for t in imported if isinstance(t, FuncUse)]
        self._functions += [function.type for function in module.functions]
        self._tags = [t.type for t in (*imported, *module.tags) if isinstance(t, TagType)]
        self._labels: list[int] = []  # how many values a branch to each open block carries

    def fold(self, body: Expr, function_type: int | None = None) -> Folding:
        """Without a function's type, the body is a constant expression."""
        nodes: list[int] = []
        folding = Folding(nodes, [()] * len(body), {}, {})
        # How many values each node leaves, and whether it takes some that are not its operands.
        leaves, incomplete = [0] * len(body), [False] * len(body)
        enclosing: list[tuple[int, list[int]]] = []
        self._labels = [1 if function_type is None else len(self.signature(function_type).results)]
        for at, instr in enumerate(body):
            op = instr.op
            if op is _END:
                if enclosing:
                    block, nodes = enclosing.pop()
                    folding.ends[block] = at
                    self._labels.pop()
                continue
            if op in BLOCK_ARMS and enclosing:
                nodes = []
                folding.arms[enclosing[-1][0]].append(Arm(at, nodes))
                continue
            opens = op in BLOCK_OPENERS
            takes, leaves[at] = self._block(instr.args[0]) if opens else self._arity(op, instr.args)
            wanted, first = takes + (op is _IF), len(nodes)
            if not opens or op is _IF:
                while first and 0 < leaves[nodes[first - 1]] <= wanted:
                    first -= 1
                    wanted -= leaves[nodes[first]]
                    if incomplete[nodes[first]]:
                        incomplete[at] = True
                        break
            if first < len(nodes):
                folding.operands[at] = nodes[first:]
                del nodes[first:]
            incomplete[at] |= wanted > 0
            nodes.append(at)
            if opens:
                self._labels.append(takes if op is _LOOP else leaves[at])
                enclosing.append((at, nodes))
                nodes = []
                folding.arms[at] = [Arm(at, nodes)]
        return folding

    def signature(self, index: int) -> FuncType:
        """The function type with this index, or an empty one if there is none."""
        found = self._composite(index)
        return found if isinstance(found, FuncType) else _NOTHING

    def _composite(self, index: int) -> object:
        return self._types[index] if index < len(self._types) else None

    def _arity(self, op: Op, args: tuple[Any, ...]) -> Arity:
        return op.arity or _COMPUTED[op.name](self, *args)

    def _block(self, block_type: BlockType) -> Arity:
        if isinstance(block_type, int):
            return _call(self.signature(block_type))
        return 0, int(block_type is not None)

    def _function(self, index: int) -> FuncType:
        return self.signature(self._functions[index]) if index < len(self._functions) else _NOTHING

    def _tag(self, index: int) -> FuncType:
        return self.signature(self._tags[index]) if index < len(self._tags) else _NOTHING

    def _continuation(self, index: int) -> FuncType:
        found = self._composite(index)
        return self.signature(found.function) if isinstance(found, ContType) else _NOTHING

    def _fields(self, index: int) -> int:
        found = self._composite(index)
        return len(found.fields) if isinstance(found, StructType) else 0

    def _label(self, depth: int) -> int:
        return self._labels[-1 - depth] if depth < len(self._labels) else 0

    def _branch(self, depth: int, taken: int, left: int) -> Arity:
        return self._label(depth) + taken, max(self._label(depth) + left, 0)

    def _switch(self, index: int, tag: int) -> Arity:
        params = self._continuation(index).params
        back = params[-1].heap if params and isinstance(params[-1], Ref) else None
        return len(params), len(self._continuation(back).params) if isinstance(back, int) else 0


def _call(signature: FuncType, extra: int = 0) -> Arity:
    return len(signature.params) + extra, len(signature.results)


_COMPUTED: dict[str, Callable[..., Arity]] = {
    **dict.fromkeys(("unreachable", "else", "catch", "catch_all"), lambda f, *_: (0, 0)),
    "br": lambda f, label: (f._label(label), 0),
    "br_if": lambda f, label: f._branch(label, 1, 0),
    "br_table": lambda f, labels, default: (f._label(default) + 1, 0),
    "br_on_null": lambda f, label: f._branch(label, 1, 1),
    "br_on_non_null": lambda f, label: f._branch(label, 0, -1),
    "br_on_cast": lambda f, cast: f._branch(cast.label, 0, 0),
    "br_on_cast_fail": lambda f, cast: f._branch(cast.label, 0, 0),
    "br_on_cast_desc_eq": lambda f, cast: f._branch(cast.label, 1, 0),
    "br_on_cast_desc_eq_fail": lambda f, cast: f._branch(cast.label, 1, 0),
    "return": lambda f: (f._labels[0], 0),
    "call": lambda f, function: _call(f._function(function)),
    "call_ref": lambda f, index: _call(f.signature(index), 1),
    "call_indirect": lambda f, index, table: _call(f.signature(index), 1),
    "return_call": lambda f, function: (len(f._function(function).params), 0),
    "return_call_ref": lambda f, index: (len(f.signature(index).params) + 1, 0),
    "return_call_indirect": lambda f, index, table: (len(f.signature(index).params) + 1, 0),
    "throw": lambda f, tag: (len(f._tag(tag).params), 0),
    "struct.new": lambda f, index: (f._fields(index), 1),
    "struct.new_desc": lambda f, index: (f._fields(index) + 1, 1),
    "array.new_fixed": lambda f, index, count: (count, 1),
    "cont.bind": lambda f, before, after: (
        max(len(f._continuation(before).params) - len(f._continuation(after).params), 0) + 1,
        1,
    ),
    "suspend": lambda f, tag: _call(f._tag(tag)),
    "resume": lambda f, index, handlers: _call(f._continuation(index), 1),
    "resume_throw": lambda f, index, tag, handlers: (
        len(f._tag(tag).params) + 1,
        len(f._continuation(index).results),
    ),
    "resume_throw_ref": lambda f, index, handlers: (2, len(f._continuation(index).results)),
    "switch": Folder._switch,
}
