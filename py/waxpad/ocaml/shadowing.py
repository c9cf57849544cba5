"""Which binder a name means in a dump made with -dno-unique-ids.

Usually the innermost. But OCaml calls all its own temporaries by a few names, and moves a pattern's
variable, as `(field_imm 0 x)`, to its only use, which may be under another `x`. Where two readings
are both likely, there is no answer.
"""

from collections.abc import Iterable
from typing import Literal

from waxpad.ocaml import terms as t

Role = Literal["field", "exception", "test", "plain"]
"""How a name is used: to read a field, to read an exception's constructor, to branch, or else."""

_TEMPORARIES = ("*match*", "param", "include", "open", "let")
_UNIT_PRIMITIVES = ("ignore", "+:=", "setfield_imm", "setfield_ptr", "array.set", "bytes.set")


def _is_unit(term: t.Term | None) -> bool:
    while isinstance(term, t.Block):
        term = term.result
    if isinstance(term, t.Apply) and isinstance(term.callee, t.Global):
        return term.callee.name == "Stdlib" and 40 <= (term.callee.index or 0) <= 53  # the prints
    if isinstance(term, t.Primitive):
        return term.name in _UNIT_PRIMITIVES
    return isinstance(term, t.For | t.While | t.Assign)


class Evidence:
    """What the code so far shows about each variable."""

    def __init__(self) -> None:
        self.tested: set[t.Variable] = set()
        self.opened: set[t.Variable] = set()  # a pattern has read one of its fields
        self.blocks: set[t.Variable] = set()  # on the current path
        self.immediates: set[t.Variable] = set()  # on the current path
        # A top-level pattern's variables are exported, so they have more than one use.
        self.out_of_reach: set[t.Variable] = set()
        # Temporaries bound just before another, as in `match f x, g y with`.
        self.rivals: set[t.Variable] = set()
        # An `=a` binding survives only with two uses, so if there are just two, both are its own.
        self.sole_owners: set[t.Variable] = set()
        # Fields that a binding in scope already holds, so that no pattern reads them again.
        self.bound_fields: list[tuple[t.Variable, int]] = []

    def _may_have_fields(self, variable: t.Variable) -> bool:
        return not (
            variable.type != t.VALUE or variable in self.immediates or _is_unit(variable.value)
        )

    def choose(
        self, candidates: list[t.Variable], role: Role, field: int, function: t.Function | None
    ) -> t.Variable | None:
        """`candidates` have one name, and the innermost is last. `field` is the one being read."""
        innermost = candidates[-1]
        if innermost in self.sole_owners:
            return innermost
        near = [v for v in candidates if v.owner is innermost.owner]
        if function and function.is_stub and innermost in function.parameters:
            return _in_order(near, function)
        if innermost.name == "*opt*":
            return next((v for v in near if v not in self.opened), None)
        outer = [v for v in near[:-1] if v not in self.out_of_reach]
        if role == "field":
            outer = [v for v in outer if (v, field) not in self.bound_fields]
        if innermost.name in _TEMPORARIES and role == "field":
            likely = [v for v in (*outer, innermost) if self._may_have_fields(v)]
            return likely[0] if len(likely) == 1 else None
        if innermost.name == "param" and role == "plain":
            return None if [v for v in outer if self._may_have_fields(v)] else innermost
        if innermost.name == "*match*":
            waiting = [v for v in outer if v in self.rivals and v not in self.tested]
            return None if [v for v in waiting if not _is_unit(v.value)] else innermost
        if role == "field":
            matched = [v for v in outer if v in self.blocks or v in self.opened]
            if not self._may_have_fields(innermost) and len(matched) == 1:
                return matched[0]
            return None if matched else innermost
        return innermost


def has_two_uses(name: str, scope: Iterable[t.Term]) -> bool:
    count = 0
    for part in scope:
        pending = [part]
        while pending and count <= 2:
            term = pending.pop()
            count += isinstance(term, t.Use) and term.spelling == name
            pending += term.children()
        if count > 2:
            break
    return count == 2


def _in_order(parameters: list[t.Variable], stub: t.Function) -> t.Variable | None:
    """A stub passes its parameters on, each once and in order."""
    if len(parameters) == 1:
        return parameters[0]
    body = stub.body
    parts = body.arguments if isinstance(body, t.Apply) else body.children()
    name = parameters[0].spelling
    if sum([isinstance(part, t.Use) and part.spelling == name for part in parts]) < len(parameters):
        return None
    return next((parameter for parameter in parameters if not parameter.uses), None)
