"""The sort of value that a term evidently has, or that a primitive needs."""

from waxpad.ocaml import primitives
from waxpad.ocaml import terms as t

UNIT, FUNCTION = "unit", "function"
"""With the types in terms.py, the sorts. `VALUE` stands for an unknown one."""

_PRINTS = range(40, 54)


def of_term(term: t.Term | None, callees: dict[t.Term, t.Function]) -> str:
    """All the branches have one type, so the first that shows its sort speaks for them."""
    pending, seen = [term] if term else [], set()
    while pending:
        term = pending.pop()
        function = callees.get(term)
        if function is None:
            for result in t.results(term):
                if result in callees:
                    pending.append(result)
                elif (sort := _of_result(result)) != t.VALUE:
                    return sort
        elif function not in seen:
            seen.add(function)
            pending.append(function.body)
    return t.VALUE


def _of_result(term: t.Term) -> str:
    if isinstance(term, t.Primitive):
        rule = primitives.rule(term.name)
        if rule is None:
            return UNIT if term.name == "ignore" else t.VALUE
        return _known(rule.result) if rule.result else UNIT
    if isinstance(term, t.Apply) and isinstance(term.callee, t.Global):
        return UNIT if term.callee.name == "Stdlib" and term.callee.index in _PRINTS else t.VALUE
    if isinstance(term, t.Constant):  # An integer may also be a constructor.
        return {float: t.FLOAT, bytes: t.BYTES}.get(type(term.value), t.VALUE)
    if isinstance(term, t.Function):
        return FUNCTION
    return UNIT if isinstance(term, t.For | t.While | t.Assign) else t.VALUE


def of_operand(term: t.Primitive, position: int) -> str:
    rule = primitives.rule(term.name)
    if rule is None or position >= len(rule.parameters):
        return t.VALUE
    wanted = rule.parameters[position]
    return t.INT if wanted == primitives.WIDE else _known(wanted)


def _known(type_: str) -> str:
    return type_ if type_ in (t.INT, t.FLOAT, t.BYTES, t.BLOCK) else t.VALUE


def agree(held: str, wanted: str) -> bool:
    return t.VALUE in (held, wanted) or held == wanted
