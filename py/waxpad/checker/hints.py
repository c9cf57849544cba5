"""Branch and compilation hints."""

import math

from waxpad.checker.context import Checker, Result
from waxpad.checker.interface import FuncInfo
from waxpad.checker.typed import Advice
from waxpad.syntax import ast
from waxpad.syntax.literals import number_value
from waxpad.wasm.instructions import Hints, Instr
from waxpad.wasm.types import ValType

_RESERVED_FREQUENCIES = {"never_opt": 0, "always_opt": 127}
_INDIRECT_CALLS = ("call_ref", "call_indirect", "return_call_ref", "return_call_indirect")


def hinted(c: Checker, node: ast.Hinted, wanted: ValType | None) -> Result:
    advice = []
    inner: ast.Stmt = node
    while isinstance(inner, ast.Hinted):
        advice.append(inner.hint)
        inner = inner.value
    errors = c.errors
    result = c.values(inner, wanted)
    if c.errors > errors or not c.out:
        return result
    step = c.principal if isinstance(inner, ast.BlockExpr) else c.out[-1]
    hints = Hints()
    for hint in reversed(advice):  # The first of two that disagree wins.
        name = hint.name.text
        if hint.targets is not None:
            hints = hints._replace(targets=_targets(c, hint, step))
        elif hint.value is not None:
            hints = hints._replace(frequency=_frequency(number_value(hint.value.text)))
        elif name in _RESERVED_FREQUENCIES:
            hints = hints._replace(frequency=_RESERVED_FREQUENCIES[name])
        else:
            hints = hints._replace(likely=name == "likely")
    c.out.append(Advice(step, hints))
    return result


def _frequency(runs_per_call: float) -> int:
    exponent = math.frexp(runs_per_call)[1] - 1 if runs_per_call else -32
    return max(1, min(64, exponent + 32))


def _targets(c: Checker, hint: ast.Hint, step: object) -> tuple[tuple[int, int], ...]:
    if not isinstance(step, Instr) or step.op.name not in _INDIRECT_CALLS:
        c.error("targets-on-direct-call", hint)
    targets = []
    for name, share in hint.targets or []:
        function = c.ask("value", name.text)  # Naming a target is not a use of it.
        if isinstance(function, FuncInfo):
            c.refer(name, function)
            targets.append((function.symbol, int(number_value(share.text) * 100 + 0.5)))
        else:
            c.unknown("value", name)
    total = sum(share for _, share in targets)
    if total > 100:
        c.error("targets-total", hint, total=total)
    return tuple(targets)
