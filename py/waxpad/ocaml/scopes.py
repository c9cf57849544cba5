"""Finds, in a linked program, where each variable is bound and which functions use it."""

from collections.abc import Callable, Sequence
from typing import Any

from waxpad.ocaml import terms as t


class Scopes:
    """One walk over a program. It leaves `functions` and `variables` in the order of the walk."""

    def __init__(self) -> None:
        self.functions: list[t.Function] = []
        self.variables: list[t.Variable] = []
        self._published: dict[tuple[str, int | None], t.Variable] = {}
        self._function: t.Function | None = None
        self._runs_once = True

    def visit(self, term: t.Term) -> None:
        _VISITORS.get(type(term), Scopes._children)(self, term)

    def release(self) -> None:
        """Cut the links from each binder to the last: Pyodide dies freeing a long chain."""
        for variable in self.variables:
            variable.value = variable.function = variable.owner = None

    def _children(self, term: t.Term) -> None:
        for child in term.children():
            self.visit(child)

    def _bind(self, variable: t.Variable, value: t.Term | None = None) -> None:
        variable.owner, variable.runs_once = self._function, self._runs_once
        variable.value = value
        if isinstance(value, t.Function) and not variable.mutable:
            variable.function, value.variable = value, variable
        self.variables.append(variable)

    def _within(self, variables: Sequence[t.Variable], body: t.Term) -> None:
        for variable in variables:
            self._bind(variable)
        self.visit(body)

    def _use(self, use: t.Use) -> None:
        use.variable.uses += 1
        self._note_free(use.variable)

    def _note_free(self, variable: t.Variable) -> None:
        function = self._function
        while function is not variable.owner and function and variable not in function.free:
            function.free[variable] = None
            function = function.parent

    def _let(self, step: t.Let) -> None:
        self.visit(step.value)
        self._bind(step.variable, step.value)

    def _letrec(self, step: t.LetRec) -> None:
        for variable, function in step.bindings:
            self._bind(variable, function)
        self._children(step)

    def _visit_function(self, function: t.Function) -> None:
        self.functions.append(function)
        function.parent = self._function
        saved, self._runs_once, self._function = self._runs_once, False, function
        self._within(function.parameters, function.body)
        self._runs_once, self._function = saved, function.parent

    def _apply(self, apply: t.Apply) -> None:
        self._children(apply)
        variable = getattr(apply.callee, "variable", None)
        function = variable.function if variable else None
        if variable and function and len(apply.arguments) >= len(function.parameters):
            variable.calls += 1

    def _catch(self, catch: t.Catch) -> None:
        self.visit(catch.body)
        self._within(catch.parameters, catch.handler)

    def _try(self, term: t.Try) -> None:
        self.visit(term.body)
        self._within([term.variable], term.handler)

    def _loop(self, loop: t.While | t.For) -> None:
        saved, self._runs_once = self._runs_once, False
        if isinstance(loop, t.For):
            self.visit(loop.first)
            self.visit(loop.last)
            self._within([loop.variable], loop.body)
        else:
            self._children(loop)
        self._runs_once = saved

    def _assign(self, assign: t.Assign) -> None:
        self._use(assign.target)
        self.visit(assign.value)

    def _global(self, term: t.Global) -> None:
        term.variable = self._published.get((term.name, term.index))
        if term.variable:
            self._note_free(term.variable)

    def _publish(self, term: t.Publish) -> None:
        place = term.place
        self.visit(term.value)
        name = getattr(term.value, "spelling", f"field_{place.index}")
        variable = t.Variable(name, t.VALUE, term.start, term.end)
        source = getattr(term.value, "variable", None)
        if source and source.runs_once and not source.mutable:
            variable = source
        else:
            variable.runs_once = True
            self.variables.append(variable)
        variable.is_global = variable.function is None
        variable.uses += 1
        place.variable = self._published[place.name, place.index] = variable


_VISITORS: dict[type, Callable[[Scopes, Any], object]] = {
    t.Use: Scopes._use,
    t.Let: Scopes._let,
    t.LetRec: Scopes._letrec,
    t.Function: Scopes._visit_function,
    t.Apply: Scopes._apply,
    t.Catch: Scopes._catch,
    t.Try: Scopes._try,
    t.While: Scopes._loop,
    t.For: Scopes._loop,
    t.Assign: Scopes._assign,
    t.Global: Scopes._global,
    t.Publish: Scopes._publish,
}
