"""Ties each name in a unit to its binder, and refuses a unit whose names or exits are damaged."""

from collections.abc import Callable, Sequence
from typing import Any

from waxpad.base.diagnostics import Diagnostic
from waxpad.ocaml import terms as t
from waxpad.ocaml.errors import ambiguous, arguments, damaged, refuse, shown


class Binder:
    """One walk over a unit."""

    def __init__(self) -> None:
        self.sizes: dict[t.Function, int] = {}  # in terms
        self._published: set[tuple[str, int | None]] = set()
        self._count = 0
        self._problems: list[Diagnostic] = []
        self._visible: dict[str, list[t.Variable]] = {}
        self._owners: dict[t.Variable, t.Function | None] = {}
        self._exits: dict[int, int] = {}
        self._function: t.Function | None = None
        self._runs_once = True

    def resolve(self, unit: t.Term) -> None:
        self._visit(unit)
        refuse(self._problems)

    def bind(self, variable: t.Variable) -> None:
        self._owners[variable] = self._function
        self._visible.setdefault(variable.as_used, []).append(variable)

    def unbind(self, variable: t.Variable) -> None:
        self._visible[variable.as_used].pop()

    def _damaged(self, message: str, term: t.Term) -> None:
        self._problems.append(damaged(message, term.start, term.end))

    def _visit(self, term: t.Term) -> None:
        self._count += 1
        _VISITORS.get(type(term), Binder._children)(self, term)

    def _children(self, term: t.Term) -> None:
        for child in term.children():
            self._visit(child)

    def _within(self, variables: Sequence[t.Variable], body: t.Term) -> None:
        for variable in variables:
            self.bind(variable)
        self._visit(body)
        for variable in variables:
            self.unbind(variable)

    def _use(self, use: t.Use) -> None:
        candidates = self._visible.get(use.spelling)
        if not candidates:
            self._damaged(f"Nothing binds the variable {shown(use.spelling)} here.", use)
            return
        use.variable = variable = candidates[-1]
        variable.uses += 1
        # OCaml moves and merges bindings, so a name without its id may mean a hidden one.
        if len(candidates) > 1 and not variable.has_id:
            message = f"More than one variable called {shown(use.spelling)} may be meant here."
            self._problems.append(ambiguous(message, use.start, use.end))
        elif variable.mutable and self._owners[variable] is not self._function:
            self._damaged("A function cannot capture a mutable variable.", use)

    def _block(self, block: t.Block) -> None:
        bound: list[t.Variable] = []
        for step in block.steps:
            if isinstance(step, t.Let):
                self._visit(step.value)
                self.bind(step.variable)
                bound.append(step.variable)
            elif isinstance(step, t.LetRec):
                for variable, _ in step.bindings:
                    self.bind(variable)
                    bound.append(variable)
                self._children(step)
            else:
                self._visit(step)
        self._visit(block.result)
        for variable in bound:
            self.unbind(variable)

    def _visit_function(self, function: t.Function) -> None:
        saved, before = (self._function, self._exits, self._runs_once), self._count
        self._function, self._exits, self._runs_once = function, {}, False
        self._within(function.parameters, function.body)
        self._function, self._exits, self._runs_once = saved
        self.sizes[function] = self._count - before

    def _catch(self, catch: t.Catch) -> None:
        outer = self._exits
        self._exits = {**outer, catch.label: len(catch.parameters)}
        self._visit(catch.body)
        self._exits = outer
        self._within(catch.parameters, catch.handler)

    def _exit(self, term: t.Exit) -> None:
        expected = self._exits.get(term.label)
        if expected is None:
            self._damaged(f"No `catch` around this has the label {term.label}.", term)
        elif expected != len(term.arguments):
            self._damaged(f"The handler for {term.label} takes {arguments(expected)}.", term)
        self._children(term)

    def _try(self, term: t.Try) -> None:
        self._visit(term.body)
        self._within([term.variable], term.handler)

    def _loop(self, loop: t.While | t.For) -> None:
        saved, self._runs_once = self._runs_once, False
        if isinstance(loop, t.For):
            self._visit(loop.first)
            self._visit(loop.last)
            self._within([loop.variable], loop.body)
        else:
            self._children(loop)
        self._runs_once = saved

    def _assign(self, assign: t.Assign) -> None:
        if self._visible.get(assign.target.spelling):
            self._use(assign.target)
        else:
            name = shown(assign.target.spelling[1:])
            self._damaged(f"No mutable variable {name} is bound here.", assign.target)
        self._visit(assign.value)

    def _make_block(self, block: t.MakeBlock) -> None:
        if block.tag > 255:
            self._damaged("A block's tag is at most 255.", block)
        self._children(block)

    def _publish(self, term: t.Publish) -> None:
        if not self._runs_once:
            self._damaged("A module's values are set only by its top-level code.", term)
        self._visit(term.value)
        self._published.add((term.place.name, term.place.index))

    def _global(self, term: t.Global) -> None:
        term.is_published = (term.name, term.index) in self._published


_VISITORS: dict[type, Callable[[Binder, Any], object]] = {
    t.Use: Binder._use,
    t.Block: Binder._block,
    t.Function: Binder._visit_function,
    t.Catch: Binder._catch,
    t.Exit: Binder._exit,
    t.Try: Binder._try,
    t.While: Binder._loop,
    t.For: Binder._loop,
    t.Assign: Binder._assign,
    t.MakeBlock: Binder._make_block,
    t.Publish: Binder._publish,
    t.Global: Binder._global,
}
