"""How many operands an instruction takes, and how many it leaves if it falls through."""

from collections.abc import Callable

from waxpad.machine.code import Site
from waxpad.machine.store import ModuleInstance
from waxpad.wasm.ops.op import Arity, Op
from waxpad.wasm.types import FuncType

_CONTROL: dict[str, Arity] = {
    name: arity
    for arity, names in {
        (0, 0): "unreachable block loop try try_table else catch catch_all end br return",
        (1, 0): "if br_if br_table br_on_non_null",
        (1, 1): "br_on_null br_on_cast br_on_cast_fail",
        (2, 1): "br_on_cast_desc_eq br_on_cast_desc_eq_fail",
    }.items()
    for name in names.split()
}


def continuation_signature(instance: ModuleInstance, type: int) -> FuncType:
    signature: FuncType = instance.types[instance.types[type].composite.function].composite
    return signature


def _calling(signature: FuncType, extra: int = 0) -> Arity:
    return len(signature.params) + extra, len(signature.results)


def _tag(site: Site, position: int) -> Arity:
    return _calling(site.instance.tags[site.args[position]].type.composite)


def _continuation(site: Site, position: int = 0) -> Arity:
    return _calling(continuation_signature(site.instance, site.args[position]), 1)


def _switch(site: Site) -> Arity:
    params = continuation_signature(site.instance, site.args[0]).params
    way_back = params[-1][0]
    back = continuation_signature(site.instance, way_back) if isinstance(way_back, int) else None
    return len(params), len(back.params) if back else 0


def _direct(site: Site) -> Arity:
    # An import's function may have a subtype of the declared type, which has the same counts.
    return _calling(site.instance.funcs[site.args[0]].signature)


def _indirect(site: Site) -> Arity:
    return _calling(site.instance.types[site.args[0]].composite, 1)


def _fields(site: Site) -> int:
    return len(site.instance.types[site.args[0]].composite.fields)


_COMPUTED: dict[str, Callable[[Site], Arity]] = {
    "call": _direct,
    "return_call": _direct,
    "call_indirect": _indirect,
    "return_call_indirect": _indirect,
    "call_ref": _indirect,
    "return_call_ref": _indirect,
    "throw": lambda site: _tag(site, 0),
    "suspend": lambda site: _tag(site, 0),
    "struct.new": lambda site: (_fields(site), 1),
    "struct.new_desc": lambda site: (_fields(site) + 1, 1),
    "array.new_fixed": lambda site: (site.args[1], 1),
    "cont.bind": lambda site: (_continuation(site)[0] - _continuation(site, 1)[0] + 1, 1),
    "resume": _continuation,
    "resume_throw": lambda site: (_tag(site, 1)[0] + 1, _continuation(site)[1]),
    "resume_throw_ref": lambda site: (2, _continuation(site)[1]),
    "switch": _switch,
}


def arity(op: Op, site: Site) -> Arity:
    """What a block or a branch merely carries along is not counted."""
    return op.arity or _CONTROL.get(op.name) or _COMPUTED[op.name](site)
