"""The notation of the operator table."""

from functools import cache

from waxpad.wasm.ops.op import Arity, Imm, Op
from waxpad.wasm.types import FuncType, Ref, ValType

_VALUE_TYPES: dict[str, ValType] = {
    "i32": "i32",
    "i64": "i64",
    "f32": "f32",
    "f64": "f64",
    "v128": "v128",
    "eqref": Ref("eq", True),
    "arrayref": Ref("array", True),
    "i31ref": Ref("i31", True),
    "i31": Ref("i31"),
}

Row = tuple[int, str, str | None, *tuple[Imm | int, ...]]
"""The first opcode, mnemonics with consecutive opcodes, their signature, and their immediates.

In the mnemonics, a word that ends in a dot prefixes those that follow, and `-` skips an opcode.
In a signature, `_` is a value whose type the immediates or the stack decide.
A number in place of an immediate is the MEMARG of an access to that many bytes.
"""


@cache
def _effect(text: str | None, has_address: bool) -> tuple[FuncType | None, Arity | None]:
    if text is None:
        return None, None
    params, results = (side.split() for side in text.split("->"))
    arity = len(params) + has_address, len(results)
    if "_" in text:
        return None, arity
    return FuncType(*[tuple([_VALUE_TYPES[t] for t in side]) for side in (params, results)]), arity


def operators(feature: str, prefix: int | None, *rows: Row) -> list[Op]:
    ops = []
    for code, mnemonics, text, *rest in rows:
        immediates = tuple([Imm.MEMARG if isinstance(imm, int) else imm for imm in rest])
        width = rest[0] if rest and isinstance(rest[0], int) else 0
        effect = _effect(text, width > 0)
        stem = ""
        for word in mnemonics.split():
            if word[-1] == ".":
                stem = word
                continue
            if word != "-":
                ops.append(Op(stem + word, prefix, code, immediates, *effect, feature, width))
            code += 1
    return ops
