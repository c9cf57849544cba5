"""Copies the term of a value that is reached, making each field of a module a direct use."""

from bisect import insort
from collections import deque
from typing import Any

from waxpad.ocaml import domains, effects, library
from waxpad.ocaml import terms as t
from waxpad.ocaml.errors import shown
from waxpad.ocaml.linking import missing
from waxpad.ocaml.linking.values import Evaluator, Value

_BUILD_ANY_TAG = ("caml_obj_block", "caml_obj_with_tag", "caml_obj_set_tag")


def _built_in(term: t.Term) -> t.Global | None:
    """What the runtime defines, such as an exception that it raises, gets no second definition."""
    if isinstance(term, t.MakeBlock) and term.tag == t.EXCEPTION_TAG and term.fields:
        path = getattr(term.fields[0], "value", None)
        name = path.decode("latin-1") if isinstance(path, bytes) else ""
        item = library.runtime().get(name.rpartition(".")[2])
        if item and name.startswith("Stdlib.") and f'"{name}"' in item.text:
            return t.Global(item.name, is_predefined=True)
    elif isinstance(term, t.Global) and not term.is_published and library.lookup(term):
        return t.Global(term.name, term.index, term.is_predefined, term.is_before_5)
    return None


class Definition:
    """`needs` has each value that the term names, with the alias through which it does.

    A case of the library's for a tag is `postponed` until some code is found that builds a block
    with that tag. This is what spares `printf "%d"` the code for every other conversion.
    """

    def __init__(self, value: Value, evaluator: Evaluator, variables: dict[Value, t.Variable]):
        self.needs: list[Value] = []
        self.mentions: list[Value] = []  # named in the dump, but not needed to run
        self.missing: list[missing.Missing] = []
        self.switching: t.Term | None = None  # a part of it that needs stack switching
        self.postponed: dict[t.Case, t.Switch] = {}  # with the copy that it would join
        self._told = 0
        self._tags: set[int] = set()
        self._cases: list[t.Case] = []
        self._value, self._evaluator, self._variables = value, evaluator, variables
        self._locals: dict[t.Variable, t.Variable] = {}
        self._site = value.site._replace(scope=value.site.scope.new_child())
        self._parts = {part.term: part for part in value.parts or ()}
        self.variable = self._variable_for(value)
        self.term = self._copy(value.term)

    def news(self) -> tuple[list[Value], set[int], list[t.Case]]:
        """The needs, the tags that are built and the postponed cases since the last call."""
        news = self.needs[self._told :], self._tags, self._cases
        self._told, self._tags, self._cases = len(self.needs), set(), []
        return news

    def resume(self, case: t.Case) -> None:
        cases = self.postponed.pop(case).cases
        insort(cases, self._copied(case), key=lambda copy: copy.start)

    def _variable_for(self, value: Value) -> t.Variable:
        if value not in self._variables:
            binder, place = value.binder, value.binder or value.term
            *path, last = value.name.split(".", value.site.prefix.count("."))
            variable = t.Variable("_".join([*path, last]) + "/0", t.VALUE, place.start, place.end)
            if binder:
                variable.type, variable.binds = binder.type, binder.binds
            self._variables[value] = variable
        return self._variables[value]

    def _use(self, alias: Value, term: t.Term) -> t.Term:
        target = alias.target
        if isinstance(target.term, t.Pruned):
            names = [] if alias.name.endswith(".field") else [shown(alias.name)]
            self.missing.append(missing.left_out(term, *names))
            return term
        is_linked = isinstance(target.term, t.Global) and self._evaluator.unit_of(target.term)
        if not (is_linked or (target.binder and target.binder.mutable)) and (
            built_in := _built_in(target.term)
        ):
            self.mentions.append(alias)
            return built_in.at(term)
        self.needs.append(alias)
        variable = self._variable_for(target)
        use = t.Use(variable.as_used).at(term)
        use.variable = variable
        return use

    def _copy(self, term: t.Term) -> t.Term:
        if alias := self._parts.get(term) or self._evaluator.known(term, self._site):
            return self._use(alias, term)
        if effects.UNIT not in self._evaluator.units and (member := effects.member(term)):
            self.switching = member
            return member
        if effects.needs_switching(term):
            self.switching = term
        if isinstance(term, t.Global) and not term.is_published:
            if self._evaluator.unit_of(term):
                return self._field_at_run_time(term)
            if not library.lookup(term):
                self.missing.append(missing.global_(term))
        elif isinstance(term, t.Primitive) and (found := missing.primitive(term)):
            self.missing.append(found)
        elif isinstance(term, t.Pruned):
            self.missing.append(missing.left_out(term))
        if isinstance(term, t.MakeBlock):
            self._tags.add(term.tag)
        elif isinstance(term, t.Primitive) and term.name in _BUILD_ANY_TAG:
            self._tags.update(range(256))
        elif isinstance(term, t.Primitive) and term.name == domains.SPAWN:
            self._tags.add(1)  # The runtime makes an `Error` of what a domain raises.
        if isinstance(term, t.Switch) and not self._value.is_own:
            return self._switch(term)
        if isinstance(term, t.Block):
            steps = [self._copy(step) for step in term.steps if not self._is_alias(step)]
            return t.Block(deque(steps), self._copy(term.result)).at(term)
        if isinstance(term, t.Publish):
            place = t.Global(term.place.name, term.place.index).at(term.place)
            return t.Publish(place, self._copy(term.value)).at(term)
        copy = object.__new__(type(term))
        for name, part in vars(term).items():
            setattr(copy, name, self._copied(part))
        return copy

    def _copied(self, part: Any) -> Any:
        if isinstance(part, t.Term):
            return self._copy(part)
        if isinstance(part, t.Variable):
            if part not in self._locals:
                fresh = t.Variable(part.spelling, part.type, part.start, part.end, part.binds)
                self._locals[part] = fresh
            return self._locals[part]
        if isinstance(part, list | deque | tuple):
            return type(part)([self._copied(item) for item in part])
        return dict(part) if isinstance(part, dict) else part

    def _switch(self, term: t.Switch) -> t.Term:
        copy = type(term)(self._copy(term.subject), []).at(term)
        for case in term.cases:
            if case.sort == "tag" and copy.cases:
                self.postponed[case] = copy
                self._cases.append(case)
            else:
                copy.cases.append(self._copied(case))
        return copy

    def _is_alias(self, step: t.Term) -> bool:
        """A coercion names the module that it takes apart, which would keep all of it."""
        if not isinstance(step, t.Let) or step.variable.mutable:
            return False
        alias = self._evaluator.known(step.value, self._site)
        if alias is None or not (alias.target.fields is not None or not step.variable.uses):
            return False
        self._site.scope[step.variable] = alias
        self.mentions.append(alias)
        return True

    def _field_at_run_time(self, term: t.Global) -> t.Term:
        whole = t.Global(term.name).at(term)
        module = self._evaluator.known(whole, self._site)
        assert module is not None and term.index is not None
        if module.target.fields is not None:
            self.missing.append(missing.no_such_field(term))
            return term
        return t.Primitive("field_imm", term.index, [self._use(module, term)]).at(term)
