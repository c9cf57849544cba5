"""Ties each name to its binder, and refuses whatever cannot be translated."""

from collections.abc import Callable, Sequence
from typing import Any

from waxpad.base.diagnostics import CompileError, Diagnostic
from waxpad.ocaml import library, primitives
from waxpad.ocaml import terms as t
from waxpad.ocaml.errors import DAMAGED, ambiguous, problem, shown

_MAX_PROBLEMS = 20


class Scopes:
    """One walk over a program. It leaves `functions` and `variables` in source order."""

    def __init__(self) -> None:
        self.functions: list[t.Function] = []
        self.variables: list[t.Variable] = []
        self.published: dict[tuple[str, int | None], t.Variable] = {}
        self._problems: dict[str, Diagnostic] = {}
        self._visible: dict[str, list[t.Variable]] = {}
        self._exits: dict[int, int] = {}
        self._function: t.Function | None = None
        self._runs_once = True

    def resolve(self, program: t.Term) -> None:
        self._visit(program)
        if self._problems:
            problems = sorted(self._problems.values(), key=lambda found: found.start)
            raise CompileError(problems[:_MAX_PROBLEMS])

    def release(self) -> None:
        """Cut the links from each binder to the last: Pyodide dies freeing a long chain."""
        for variable in self.variables:
            variable.value = variable.function = variable.owner = None

    def _report(self, found: Diagnostic) -> None:
        self._problems.setdefault(found.message, found)

    def _damaged(self, message: str, term: t.Term) -> None:
        self._report(problem("lambda-syntax", message, term.start, term.end, DAMAGED))

    def _visit(self, term: t.Term) -> None:
        _VISITORS.get(type(term), Scopes._children)(self, term)

    def _children(self, term: t.Term) -> None:
        for child in term.children():
            self._visit(child)

    def _bind(self, variable: t.Variable, value: t.Term | None = None) -> None:
        variable.owner, variable.runs_once = self._function, self._runs_once
        variable.value = value
        if isinstance(value, t.Function) and not variable.mutable:
            variable.function, value.variable = value, variable
        self.variables.append(variable)
        self._visible.setdefault(variable.as_used, []).append(variable)

    def _within(self, variables: Sequence[t.Variable], body: t.Term) -> None:
        for variable in variables:
            self._bind(variable)
        self._visit(body)
        for variable in variables:
            self._visible[variable.as_used].pop()

    def _use(self, use: t.Use) -> None:
        candidates = self._visible.get(use.spelling)
        if not candidates:
            self._damaged(f"Nothing binds the variable {shown(use.spelling)} here.", use)
            return
        variable = candidates[-1]
        # OCaml moves and merges bindings, so a name without its id may mean a hidden one.
        if len(candidates) > 1 and not variable.has_id:
            message = f"More than one variable called {shown(use.spelling)} may be meant here."
            self._report(ambiguous(message, use.start, use.end))
            return
        use.variable = variable
        variable.uses += 1
        if variable.mutable and variable.owner is not self._function:
            self._damaged("A function cannot capture a mutable variable.", use)
        self._note_free(variable)

    def _note_free(self, variable: t.Variable) -> None:
        function = self._function
        while function is not variable.owner and function and variable not in function.free:
            function.free[variable] = None
            function = function.parent

    def _block(self, block: t.Block) -> None:
        bound: list[t.Variable] = []
        for step in block.steps:
            if isinstance(step, t.Let):
                self._visit(step.value)
                self._bind(step.variable, step.value)
                bound.append(step.variable)
            elif isinstance(step, t.LetRec):
                for variable, function in step.bindings:
                    self._bind(variable, function)
                    bound.append(variable)
                self._children(step)
            else:
                self._visit(step)
        self._visit(block.result)
        for variable in bound:
            self._visible[variable.as_used].pop()

    def _visit_function(self, function: t.Function) -> None:
        self.functions.append(function)
        function.parent = self._function
        saved = self._exits, self._runs_once
        self._function, self._exits, self._runs_once = function, {}, False
        self._within(function.parameters, function.body)
        self._function = function.parent
        self._exits, self._runs_once = saved

    def _apply(self, apply: t.Apply) -> None:
        self._children(apply)
        variable = getattr(apply.callee, "variable", None)
        function = variable.function if variable else None
        if variable and function and len(apply.arguments) >= len(function.parameters):
            variable.calls += 1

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
            self._damaged(f"The handler for {term.label} takes {_arguments(expected)}.", term)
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

    def _primitive(self, term: t.Primitive) -> None:
        arity = primitives.arity(term.name)
        if arity is None:
            self._report(library.missing_primitive(term))
        elif arity != len(term.arguments):
            self._damaged(f"{shown(term.name)} takes {_arguments(arity)}.", term)
        self._children(term)

    def _global(self, term: t.Global) -> None:
        term.variable = self.published.get((term.name, term.index))
        if term.variable:
            self._note_free(term.variable)
        elif library.lookup(term) is None:
            self._report(library.missing_global(term))

    def _publish(self, term: t.Publish) -> None:
        place = term.place
        if not self._runs_once:
            self._damaged("A module's values are set only by its top-level code.", term)
        self._visit(term.value)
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
        place.variable = self.published[place.name, place.index] = variable


def _arguments(count: int) -> str:
    return "1 argument" if count == 1 else f"{count} arguments"


_VISITORS: dict[type, Callable[[Scopes, Any], object]] = {
    t.Use: Scopes._use,
    t.Block: Scopes._block,
    t.Function: Scopes._visit_function,
    t.Apply: Scopes._apply,
    t.Catch: Scopes._catch,
    t.Exit: Scopes._exit,
    t.Try: Scopes._try,
    t.While: Scopes._loop,
    t.For: Scopes._loop,
    t.Assign: Scopes._assign,
    t.MakeBlock: Scopes._make_block,
    t.Primitive: Scopes._primitive,
    t.Global: Scopes._global,
    t.Publish: Scopes._publish,
}
