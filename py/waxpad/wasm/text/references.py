"""Wax's leniency towards WAT: a function that only code refers to need not be declared."""

from waxpad.wasm.instructions import Instr
from waxpad.wasm.module import Elem, Module
from waxpad.wasm.ops import OPS
from waxpad.wasm.types import Ref

_REF_FUNC = OPS["ref.func"]


def undeclared_references(module: Module) -> list[Instr]:
    """The first `ref.func` of each function that nothing outside the bodies mentions."""
    constants = [variable.init for variable in module.globals]
    constants += [table.init for table in module.tables if table.init]
    constants += [item for elem in module.elems for item in elem.init]
    declared = {instr.args[0] for expr in constants for instr in expr if instr.op is _REF_FUNC}
    declared |= {export.target for export in module.exports if export.kind == "func"}
    found: dict[int, Instr] = {}
    for function in module.functions:
        for instr in function.body:
            if instr.op is _REF_FUNC and instr.args[0] not in declared:
                found.setdefault(instr.args[0], instr)
    return list(found.values())


def declare_references(module: Module) -> None:
    """Adds the declarative segment that strict validation would miss, if it would."""
    if references := undeclared_references(module):
        items = [[instr, Instr(OPS["end"], (), instr.start, instr.end)] for instr in references]
        module.elems.append(Elem(Ref("func"), items, "declare", by_index=True))
