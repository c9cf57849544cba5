"""How Wax spells Wasm's operators. What can be is derived from the operator table."""

from functools import cache

from waxpad.checker.cells import FLOAT, INT, NUMBER
from waxpad.wasm.ops import OPS, Imm, Op

_ORDERINGS = {"<": "lt", ">": "gt", "<=": "le", ">=": "ge"}
_SIGNED = {"/": "div", "%": "rem", ">>": "shr", **_ORDERINGS}

OPERATORS: dict[str, tuple[str, str]] = {
    **{op: (name, NUMBER) for op, name in (("+", "add"), ("-", "sub"), ("*", "mul"))},
    **{op: (name, NUMBER) for op, name in (("==", "eq"), ("!=", "ne"))},
    **{op: (name, INT) for op, name in (("&", "and"), ("|", "or"), ("^", "xor"), ("<<", "shl"))},
    **{op + sign: (f"{name}_{sign}", INT) for op, name in _SIGNED.items() for sign in "su"},
    **{op: (name, FLOAT) for op, name in (("/", "div"), *_ORDERINGS.items())},
}
"""Each binary operator's mnemonic, less the type, and the family of numbers that it takes."""

DIVISIONS = ("/s", "/u", "%s", "%u")
COMPARISONS = frozenset(op for op in OPERATORS if op.rstrip("su") in (*_ORDERINGS, "==", "!="))

RESIZES: dict[tuple[object, object], str] = {
    ("i64", "i32"): "i32.wrap_i64",
    ("f64", "f32"): "f32.demote_f64",
    ("f32", "f64"): "f64.promote_f32",
}
"""The casts that need no sign, by the types that they go from and to."""

UNARY_METHODS: dict[str, str] = {
    **dict.fromkeys(("clz", "ctz", "popcnt", "extend8_s", "extend16_s"), INT),
    **dict.fromkeys(("abs", "ceil", "floor", "trunc", "nearest", "sqrt"), FLOAT),
}
BINARY_METHODS: dict[str, str] = {
    **dict.fromkeys(("rotl", "rotr"), INT),
    **dict.fromkeys(("min", "max", "copysign"), FLOAT),
}
REINTERPRETATIONS = {"to_bits": FLOAT, "from_bits": INT}
ARRAY_METHODS = ("length", "fill", "copy", "init")
CONTINUATION_METHODS = ("resume", "resume_throw", "resume_throw_ref", "switch")
STORAGE_METHODS = ("size", "grow", "fill", "copy", "init")

LANE_SHAPES = {"i8x16": 16, "i16x8": 8, "i32x4": 4, "i64x2": 2, "f32x4": 4, "f64x2": 2}

FREE_FUNCTIONS: dict[tuple[str, str], Op] = {
    ("v128", "bitselect"): OPS["v128.bitselect"],
    ("atomic", "fence"): OPS["atomic.fence"],
    **{("i64", n): OPS[f"i64.{n}"] for n in ("add128", "sub128", "mul_wide_s", "mul_wide_u")},
}


@cache
def vector_methods() -> dict[str, Op]:
    """`i32x4.add` is `add_i32x4`."""
    methods = {}
    for op in OPS.values():
        shape, _, name = op.name.partition(".")
        is_method = Imm.MEMARG not in op.immediates and name not in ("const", "bitselect")
        if is_method and (shape in LANE_SHAPES or shape == "v128"):
            if name.startswith("trunc_sat"):
                name = name.removesuffix("_zero")
            methods[f"{name}_{shape}"] = op
    return methods


@cache
def memory_methods() -> dict[str, tuple[Op, ...]]:
    """The accesses that each method stands for: one, or an `i32` and an `i64` form.

    Loads that extend are left out, except for the one that a load with no cast means.
    """
    methods: dict[str, tuple[Op, ...]] = {}
    for op in OPS.values():
        if Imm.MEMARG not in op.immediates:
            continue
        type, *parts = op.name.split(".")
        bits = op.width * 8
        if type == "memory":
            name = "_".join(parts)
        elif type == "v128" and parts[0] not in ("load", "store"):
            name = parts[0]
        elif type in ("f32", "f64", "v128"):
            name = parts[0] + type
        elif "load" in op.name and (op.name.endswith("_s") or (type == "i64" and bits < 64)):
            continue
        else:
            name = "_".join([part.removesuffix("_u").rstrip("0123456789") for part in parts])
            name += str(bits)
        methods[name] = tuple(sorted((*methods.get(name, ()), op), key=lambda form: form.name))
    return methods
