"""Decides which values a program keeps, and blames what is unsupported on the user's own call."""

from collections.abc import Iterable

from waxpad.base.diagnostics import Diagnostic
from waxpad.ocaml import terms as t
from waxpad.ocaml.errors import refuse
from waxpad.ocaml.linking import statements
from waxpad.ocaml.linking.definitions import Definition
from waxpad.ocaml.linking.missing import Missing, stack_switching
from waxpad.ocaml.linking.units import Unit
from waxpad.ocaml.linking.values import Evaluator, Value

_INERT = (t.Use, t.Constant, t.Global, t.Pruned, t.MakeBlock, t.Cells, t.Block, t.Let)


def _is_pure(value: Value) -> bool:
    if value.functor or value.fields is not None:
        return True
    pending = [value.term]
    while pending:
        term = pending.pop()
        if isinstance(term, _INERT) or t.reads_field(term):
            pending += term.children()
        elif not isinstance(term, t.Function):
            return False
    return True


class Reach:
    """`kept` has what the program's effects need, and the user's other values if they work."""

    def __init__(self, evaluator: Evaluator, own: list[Unit]) -> None:
        self.definitions: dict[Value, Definition] = {}
        self._evaluator = evaluator
        self._variables: dict[Value, t.Variable] = {}
        self._tags: set[int | bytes] = {0}  # of the blocks that are built, as the runtime's are
        self._cases: dict[int | bytes, list[tuple[Definition, t.Case]]] = {}
        self._seen: set[Unit] = set()
        self._waiting: dict[Unit | str, list[Value]] = {}  # statements, by what observes them
        values = [value for unit in own for value in evaluator.defined[unit]]
        effects = [v for v in values if (v.is_own or v.is_statement) and not _is_pure(v)]
        effects += [v for v in values if not (v.is_own or v.binder or _is_pure(v))]
        shown = [value for value in values if value.is_own and _is_worth_showing(value, evaluator)]
        self._define(effects + shown)
        faults = self._faults()
        self.kept = self._from(effects)
        refuse(self._problems(self.kept, faults))
        refuse([m.found for v in shown for m in self.definitions[v].missing if _is_damage(m)])
        if effects:
            faults = self._spare_switching() | faults
        broken = self._spread({v: f for v, f in faults.items() if v not in self.kept}, True)
        self.left_out = [(value, broken[value]) for value in shown if value in broken]
        self.kept |= self._from([value for value in shown if value not in broken])

    def _define(self, pending: list[Value]) -> None:
        while pending:
            value = pending.pop()
            if value not in self.definitions:
                self.definitions[value] = Definition(value, self._evaluator, self._variables)
                pending += self._follow(self.definitions[value])
            if not pending:
                pending = self._newly_observed()

    def _follow(self, definition: Definition) -> list[Value]:
        """What a new definition needs, and what the cases need that its blocks bring to life."""
        found, changed = [], [definition]
        while changed:
            definition = changed.pop()
            needs, tags, cases = definition.news()
            found += [alias.target for alias in needs]
            self._tags |= tags
            for case in cases:
                self._cases.setdefault(case.key, []).append((definition, case))
            for tag in self._tags & self._cases.keys():
                for owner, case in self._cases.pop(tag):
                    owner.resume(case)
                    changed.append(owner)
        return found

    def _newly_observed(self) -> list[Value]:
        """Looking at one unit's statements can bring in more units."""
        while units := [unit for unit in self._evaluator.defined if unit not in self._seen]:
            self._seen.update(units)
            for unit in units:
                for value in self._evaluator.defined[unit] if unit.is_library else ():
                    if value.is_statement and not _is_pure(value):
                        names = statements.observers(value, self._evaluator)
                        for key in [unit] if names is None else names:
                            self._waiting.setdefault(key, []).append(value)
        found = [statement for value in self.definitions for statement in self._observed_by(value)]
        return [statement for statement in found if statement not in self.definitions]

    def _observed_by(self, value: Value) -> list[Value]:
        unit = value.site.runs_in
        if not unit.is_library or value.is_statement:
            return []
        return self._waiting.get(unit, []) + self._waiting.get(value.name, [])

    def _needs(self, value: Value) -> list[Value]:
        return [alias.target for alias in self.definitions[value].needs] + self._observed_by(value)

    def _from(self, roots: Iterable[Value]) -> dict[Value, None]:
        reached: dict[Value, None] = {}
        pending = list(roots)
        while pending:
            value = pending.pop()
            if value not in reached:
                reached[value] = None
                pending += self._needs(value)
        return reached

    def _faults(self) -> dict[Value, Missing]:
        """The values that lack something, and those of the library that need one of them."""
        lacking = {v: found.missing[0] for v, found in self.definitions.items() if found.missing}
        own = {value: fault for value, fault in lacking.items() if value.is_own}
        return self._spread({v: fault for v, fault in lacking.items() if v not in own}, False) | own

    def _spare_switching(self) -> dict[Value, Missing]:
        """Few engines switch stacks, so code that never runs must not make a module need that."""
        terms = {v: found.switching for v, found in self.definitions.items() if found.switching}
        if terms.keys() & self.kept.keys():
            return {}
        return {value: stack_switching(term) for value, term in terms.items()}

    def _spread(self, faults: dict[Value, Missing], to_own: bool) -> dict[Value, Missing]:
        users: dict[Value, list[Value]] = {}
        for value in self.definitions if faults else ():
            if to_own or not value.is_own:
                for needed in self._needs(value):
                    users.setdefault(needed, []).append(value)
        queue = list(faults)
        for value in queue:
            for user in users.get(value, ()):
                if user not in faults:
                    faults[user] = faults[value]
                    queue.append(user)
        return faults

    def _problems(self, kept: Iterable[Value], faults: dict[Value, Missing]) -> list[Diagnostic]:
        problems = []
        for value in kept:
            if value.is_own:
                definition = self.definitions[value]
                problems += [missing.found for missing in definition.missing]
                for alias in definition.needs:
                    if alias.target in faults and not alias.target.is_own:
                        problems.append(faults[alias.target].through(alias.name, alias.term))
        return problems or [faults[value].found for value in kept if value in faults]


def _is_worth_showing(value: Value, evaluator: Evaluator) -> bool:
    """Modules and the functors that were applied have dissolved into their values."""
    is_module = value.fields is not None or value.given or value.term in evaluator.applied
    return value.binder is not None and not is_module and not isinstance(value.term, t.Global)


def _is_damage(missing: Missing) -> bool:
    return missing.found.code == "lambda-syntax"
