"""Works out the module language ahead of time.

Units, nested modules and applied functors become one flat list of values for each unit, and a field
of a known module becomes the value that is in it.
"""

from __future__ import annotations

import re
from collections import ChainMap
from typing import NamedTuple

from waxpad.ocaml import library
from waxpad.ocaml import terms as t
from waxpad.ocaml.linking.units import Unit

_MAX_INSTANTIATED_TERMS = 200_000
MAX_INSTANCE_DEPTH = 12
"""Past these a functor is called like any function, so that a small dump cannot swell."""

_MODULE_TEMPORARIES = ("include", "open", "let", "funarg")


class Site(NamedTuple):
    """Where a term is evaluated. A functor's code is of one unit, and may run in another."""

    code: Unit
    runs_in: Unit
    scope: ChainMap[t.Variable, Value]  # the variables at module level
    prefix: str  # such as `List.`
    around: Value | None = None


class Value:
    """What one term at module level comes to. It is either defined here or an alias of `target`."""

    def __init__(self, term: t.Term, site: Site, name: str) -> None:
        self.term, self.site, self.name = term, site, name
        self.target = self
        self.via: list[Value] = [site.around] if site.around else []  # what finding it took
        self.binder: t.Variable | None = None
        self.group: t.LetRec | None = None
        self.parts: list[Value] | None = None  # the children of its term, if they are values too
        self.fields: list[Value] | None = None  # of a structure
        self.functor: Value | None = None
        self.given: list[Value] = []  # the arguments that a functor has had so far

    @property
    def is_statement(self) -> bool:
        """Whether it is there for its effect alone."""
        return not self.name

    @property
    def is_own(self) -> bool:
        return not self.site.code.is_library


def _is_module(variable: t.Variable) -> bool:
    return variable.name[0].isupper() or variable.name in _MODULE_TEMPORARIES


def _is_statement(step: t.Term) -> bool:
    if isinstance(step, t.Let):
        return step.variable.name == "*match*" and not step.variable.uses
    return not isinstance(step, t.LetRec)


def _field_names(structure: t.MakeBlock, site: Site, name: str) -> list[str]:
    """An external has no name in a dump. Failing a table, it takes that of its primitive."""
    is_unit = name == site.code.name.removeprefix("Stdlib__")
    names = library.module_fields().get(site.code.name, []) if is_unit else []
    if len(names) != len(structure.fields):
        bodies = [getattr(field, "body", field) for field in structure.fields]
        names = [body.name if isinstance(body, t.Primitive) else "field" for body in bodies]
    return [site.prefix + re.sub("^caml_(ml_)?", "", name) for name in names]


class Evaluator:
    def __init__(self, units: dict[str, Unit]) -> None:
        self.units = units
        self.defined: dict[Unit, list[Value]] = {}  # in the order in which they are computed
        self.applied: set[t.Term] = set()  # the functors that have been
        self._modules: dict[Unit, Value] = {}
        self.values: list[Value] = []
        self._budget = _MAX_INSTANTIATED_TERMS
        self._depth = 0

    def release(self) -> None:
        """Cut the links from each value to the last: Pyodide dies freeing a long chain."""
        for value in self.values:
            vars(value).clear()

    def module(self, unit: Unit, is_qualified: bool = True) -> Value:
        if unit not in self._modules:
            self.defined[unit] = []
            name = unit.name.removeprefix("Stdlib__")
            prefix = f"{name}." if is_qualified and name != "Stdlib" else ""
            site = Site(unit, unit, ChainMap(), prefix)
            self._modules[unit] = self._evaluate(unit.term, site, name or "module", None, True)
        return self._modules[unit]

    def unit_of(self, term: t.Global) -> Unit | None:
        return None if term.is_predefined else self.units.get(term.name)

    def known(self, term: t.Term, site: Site) -> Value | None:
        """The term as an alias, if it just names a value or a field of a known module."""
        found: Value | None = None
        via: list[Value] = []
        if isinstance(term, t.Use):
            found = site.scope.get(term.variable)
        elif isinstance(term, t.Global):
            if unit := self.unit_of(term):
                found = whole = self.module(unit)
                if term.index is not None:
                    found, via = _field(whole, term.index), [whole]
        elif t.reads_field(term) and (module := self.known(term.arguments[0], site)):
            found, via = _field(module, term.index), [module]
        if found is None:
            return None
        alias = self._new(term, site._replace(around=None), found.name)
        alias.target, alias.via = found.target, [*via, found]
        return alias

    def _new(self, term: t.Term, site: Site, name: str) -> Value:
        self.values.append(Value(term, site, name))
        return self.values[-1]

    def _define(self, value: Value, binder: t.Variable | None) -> Value:
        value.binder = binder
        if isinstance(value.term, t.Function) and "is_a_functor" in value.term.attributes:
            value.functor = value
        self.defined[value.site.runs_in].append(value)
        return value

    def _evaluate(
        self, term: t.Term, site: Site, name: str, binder: t.Variable | None, is_module: bool
    ) -> Value:
        """`is_module` only decides what is worth taking apart: a tuple looks like a structure."""
        value = self._new(term, site, name)
        if binder and binder.mutable:
            return self._define(value, binder)
        inside = site._replace(around=value)
        result = self.known(term, site)
        if result and result.target.binder and result.target.binder.mutable:
            result = None
        elif result and not binder:
            value.name = result.name
        if isinstance(term, t.Block):
            # What a library value does to build itself is wanted only if the value is.
            if is_module or value.is_own or not any(map(_is_statement, term.steps)):
                self._steps(term, inside)
                result = self._evaluate(term.result, inside, name, binder, is_module)
        elif is_module and isinstance(term, t.Apply):
            result = self._apply(value, term, inside, binder)
        elif is_module and isinstance(term, t.MakeBlock) and term.may_be_module:
            value.fields = self._parts(value, inside, _field_names(term, site, name))
        if result is None:
            return self._define(value, binder)
        value.target = result.target
        value.via.append(result)
        return value

    def _parts(self, value: Value, site: Site, names: list[str]) -> list[Value]:
        """OCaml evaluates from right to left."""
        pairs = reversed(list(zip(value.term.children(), names, strict=True)))
        value.parts = [self._evaluate(term, site, name, None, True) for term, name in pairs][::-1]
        return value.parts

    def _steps(self, block: t.Block, site: Site) -> None:
        for step in block.steps:
            if isinstance(step, t.LetRec):
                for variable, function in step.bindings:
                    value = self._new(function, site, site.prefix + variable.name)
                    value.group = step
                    site.scope[variable] = self._define(value, variable)
            elif _is_statement(step):
                term = step.value if isinstance(step, t.Let) else step
                self._evaluate(term, site, "", None, False)
            elif isinstance(step, t.Let):
                variable, name = step.variable, site.prefix + step.variable.name
                inner = site._replace(prefix=f"{name}.") if variable.name[0].isupper() else site
                is_module = _is_module(variable)
                site.scope[variable] = self._evaluate(step.value, inner, name, variable, is_module)

    def _apply(
        self, value: Value, term: t.Apply, site: Site, binder: t.Variable | None
    ) -> Value | None:
        """The result of applying a known functor, whose body is then evaluated here."""
        named = self.known(term.callee, site)
        if not (named.target.functor if named else isinstance(term.callee, t.Block | t.Apply)):
            return None
        names = [site.prefix + "functor"] + [site.prefix + "argument"] * len(term.arguments)
        callee, *arguments = self._parts(value, site, names)
        functor, given = callee.target.functor, callee.target.given + arguments
        if functor is None or not isinstance(function := functor.term, t.Function):
            return None
        if len(given) < len(function.parameters):
            value.functor, value.given = functor, given
            value.via.append(callee)
            return None
        size = functor.site.code.binder.sizes[function]
        if len(given) > len(function.parameters):
            return None
        if size > self._budget or self._depth == MAX_INSTANCE_DEPTH:
            return None
        self._budget -= size
        self.applied.add(function)
        value.via.append(callee)
        scope = functor.site.scope.new_child(dict(zip(function.parameters, given, strict=True)))
        self._depth += 1
        inside = site._replace(code=functor.site.code, scope=scope)
        result = self._evaluate(function.body, inside, value.name, binder, True)
        self._depth -= 1
        return result


def _field(module: Value, index: int) -> Value | None:
    fields = module.target.fields
    return fields[index] if fields and index < len(fields) else None
