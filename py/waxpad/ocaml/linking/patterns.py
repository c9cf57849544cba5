"""Brings back to the top level what follows a definition such as `let [x; y] = …`.

OCaml puts the rest of the unit in the one branch of that match which does not fail, where the
linker would have to keep all of it. Here the match gives a tuple of its variables instead.
"""

from collections import deque
from typing import NamedTuple

from waxpad.ocaml import primitives
from waxpad.ocaml import terms as t


class _Rest(NamedTuple):
    holder: t.Term
    term: t.Block
    variables: list[t.Variable]  # those of the match that it uses


def _goes_on(term: t.Term) -> bool:
    return any(getattr(result, "name", "") not in primitives.RAISES for result in t.results(term))


def _free(term: t.Term) -> tuple[set[str], set[int]]:
    """The names that it uses, and the labels of the handlers outside it that it leaves for."""
    names: set[str] = set()
    exits: set[int] = set()
    labels: set[int] = set()
    pending = [term]
    while pending:
        term = pending.pop()
        pending += term.children()
        if isinstance(term, t.Use | t.Assign):
            names.add((term.target if isinstance(term, t.Assign) else term).spelling)
        elif isinstance(term, t.Exit | t.Catch):
            (exits if isinstance(term, t.Exit) else labels).add(term.label)
    return names, exits - labels


def _rest(match: t.Term) -> _Rest | None:
    term, bound = match, []
    while isinstance(term, t.Block | t.If | t.Switch | t.Case | t.Catch):
        branches = term.children()[isinstance(term, t.If | t.Switch) :]
        if isinstance(term, t.Block):
            if any(isinstance(step, t.LetRec) for step in term.steps):
                return None
            bound += [step.variable for step in term.steps if isinstance(step, t.Let)]
            branches = [term.result]
        branches = [branch for branch in branches if _goes_on(branch)]
        if len(branches) != 1:
            return None
        holder, [term] = term, branches
        if isinstance(holder, t.Catch) and term is holder.handler:
            bound += holder.parameters
        if isinstance(term, t.Block):
            names, exits = _free(term)
            if not exits:
                used = [variable for variable in bound if variable.as_used in names]
                is_plain = all(variable.has_id and not variable.mutable for variable in used)
                return _Rest(holder, term, used) if is_plain else None
    return None


def lifted(unit: t.Term) -> t.Term:
    """The same unit, whose names have not been resolved yet."""
    steps: deque[t.Term] = deque()
    term = unit
    while True:
        if isinstance(term, t.Block):
            steps += term.steps
            term = term.result
        elif rest := _rest(term):
            uses: list[t.Term] = [t.Use(v.spelling).at(term) for v in rest.variables]
            place = next(name for name, part in vars(rest.holder).items() if part is rest.term)
            setattr(rest.holder, place, t.MakeBlock(0, uses, False).at(term))
            matched = t.Variable(f"*match*/0{term.start}", t.VALUE, term.start, term.start + 1)
            steps.append(t.Let(matched, term).at(term))
            for index, old in enumerate(rest.variables):
                field = t.Primitive("field_imm", index, [t.Use(matched.spelling).at(term)])
                new = t.Variable(old.spelling, old.type, old.start, old.end, "=")
                steps.append(t.Let(new, field.at(term)).at(term))
            term = rest.term
        else:
            return t.Block(steps, term).at(unit) if steps else term
