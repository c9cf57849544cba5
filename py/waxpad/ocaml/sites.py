"""Lists the binders and uses of a dump without unique ids, and what surrounds each."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from waxpad.ocaml import primitives, sorts
from waxpad.ocaml import terms as t

Role = Literal["plain", "export", "field", "if", "isint", "switch", "compare"]
"""What a use does with its variable. The last four are the tests that patterns become."""

Finding = Literal["block", "immediate", "bound"]

_FINDINGS: dict[str, Finding] = {"int": "immediate", "tag": "block"}
_MAX_VISIBLE = 64
_PATTERN_READS = ("field_imm", "field_int", "field_mut", "floatfield", "array.unsafe_get")
_ARITHMETIC = ("+", "-", "*", "/", "mod", "+.", "-.", "*.", "/.")
_COMPARES = (*primitives.COMPARISONS, "isout", "offset", "array.length", "==.", "!=.")


class Fact(NamedTuple):
    """Holds on the way to a use: `site` found a block or an immediate, or its field was bound."""

    site: "Site"
    what: Finding
    earlier: "Fact | None"


class Place(NamedTuple):
    facts: Fact | None = None
    region: t.Term | None = None  # the function or loop that no pattern's read is moved into
    arm: t.Term | None = None  # changes where the tests of a match must have ended
    branches: tuple[t.Term, ...] = ()  # those taken to get here
    forks: tuple[t.Term | None, ...] = ()  # the arm at each whose other side does not just exit
    is_deciding: bool = False  # in a condition or a pattern, so a later case may yet be tried


class Binder:
    __slots__ = (
        *("hidden", "is_top_level", "is_tupled", "next", "passed_as"),
        *("place", "previous", "sites", "sort", "variable"),
    )

    def __init__(self, variable: t.Variable, hidden: "Binder | None", place: Place) -> None:
        self.variable = variable
        self.hidden = hidden  # the binder of the same name that this one shadows
        self.place = place
        self.sort = variable.type
        self.is_top_level = False
        self.is_tupled = False
        self.previous: Binder | None = None  # bound straight before it
        self.next: Binder | None = None
        self.sites: list[Site] = []  # the uses that may be its own
        self.passed_as: list[tuple[Site, Binder]] = []  # its uses as arguments, and the parameters


class Site:
    """A use. `readings` are the binders that it may yet mean."""

    __slots__ = (
        *("bound_to", "field", "innermost", "is_number", "parent"),
        *("place", "readings", "role", "use", "wanted"),
    )

    def __init__(self, use: t.Use, innermost: Binder, place: Place, role: Role) -> None:
        self.use = use
        self.innermost = innermost
        self.place = place
        self.role = role
        self.field = 0
        self.bound_to: Binder | None = None  # what a pattern calls the field
        self.is_number = False  # the field is an operand of arithmetic
        self.wanted = t.VALUE
        self.parent: t.Term | None = None
        self.readings = [innermost]

    def visible(self) -> list[Binder]:
        """The binders of its name, from the innermost out."""
        binders = [self.innermost]
        while (hidden := binders[-1].hidden) and len(binders) < _MAX_VISIBLE:
            binders.append(hidden)
        return binders

    def facts(self) -> Iterator[Fact]:
        fact = self.place.facts
        while fact:
            yield fact
            fact = fact.earlier

    def means(self, binder: Binder) -> bool:
        return len(self.readings) == 1 and self.readings[0] is binder


class Survey:
    """One walk over a program, which leaves `binders` and `sites` in source order."""

    def __init__(self, program: t.Term) -> None:
        self.binders: list[Binder] = []
        self.sites: list[Site] = []
        self.values: dict[Binder, t.Term] = {}
        self.stubs: dict[Binder, t.Function] = {}
        self.counters: set[Binder] = set()
        self._visible: dict[str, Binder | None] = {}
        self._callees: dict[t.Term, t.Function] = {}
        self._parameters: dict[t.Term, list[Binder]] = {}
        if isinstance(program, t.Block):
            self._block(program, Place(), is_module=True)
        else:
            self._visit(program, Place())

    def release(self) -> None:
        """Cut the chains, oldest link last: Pyodide dies freeing a long one."""
        for site in reversed(self.sites):
            site.place, site.bound_to = Place(), None
        for binder in reversed(self.binders):
            binder.hidden = binder.previous = binder.next = None
            binder.place, binder.sites, binder.passed_as = Place(), [], []

    def _visit(self, term: t.Term, place: Place) -> None:
        _VISITORS.get(type(term), Survey._operands)(self, term, place)

    def _use(self, use: t.Term, place: Place, role: Role = "plain") -> Site | None:
        if not isinstance(use, t.Use):
            self._visit(use, place)
        elif binder := self._visible.get(use.spelling):
            self.sites.append(Site(use, binder, place, role))
            return self.sites[-1]
        return None

    def _operands(self, term: t.Term, place: Place, role: Role = "plain") -> list[Site | None]:
        inside = place._replace(arm=term)
        sites = [self._use(child, inside, role) for child in term.children()]
        for site in filter(None, sites):
            site.parent = term
        return sites

    def _bind(self, variable: t.Variable, place: Place, value: t.Term | None = None) -> Binder:
        binder = Binder(variable, self._visible.get(variable.as_used), place)
        self._visible[variable.as_used] = binder
        self.binders.append(binder)
        if value:
            self.values[binder] = value
        return binder

    def _unbind(self, binders: list[Binder]) -> None:
        for binder in reversed(binders):
            self._visible[binder.variable.as_used] = binder.hidden

    def _within(self, variables: Sequence[t.Variable], body: t.Term, place: Place) -> list[Binder]:
        binders = [self._bind(variable, place) for variable in variables]
        self._visit(body, place)
        self._unbind(binders)
        return binders

    def _block(self, block: t.Block, place: Place, is_module: bool = False) -> None:
        bound: list[Binder] = []
        previous: Binder | None = None
        for step in block.steps:
            if isinstance(step, t.Let):
                place = self._let(step, place)
                bound.append(self.binders[-1])
                if previous:
                    previous.next, bound[-1].previous = bound[-1], previous
                previous = bound[-1]
                continue
            previous, place = None, place._replace(arm=step)
            if isinstance(step, t.LetRec):
                bound += [self._bind(variable, place, value) for variable, value in step.bindings]
                for _, function in step.bindings:
                    self._function(function, place, is_recursive=True)
            else:
                self._visit(step, place)
        for binder in bound:
            binder.is_top_level = is_module
        if is_module and isinstance(block.result, t.MakeBlock):
            first = len(self.sites)
            self._visit(block.result, place)
            for site in self.sites[first:]:
                if site.place.region is None:
                    site.role = "export"
        else:
            self._visit(block.result, place)
        self._unbind(bound)

    def _let(self, step: t.Let, place: Place) -> Place:
        first = len(self.sites)
        if step.variable.binds in ("=a", "=o"):
            self._visit(step.value, place._replace(is_deciding=True))
            reads = [site for site in self.sites[first:] if site.role == "field"]
        else:
            self._visit(step.value, place._replace(arm=step.value))
            place, reads = place._replace(arm=step), []
        for site in reads:
            place = place._replace(facts=Fact(site, "bound", place.facts))
        binder = self._bind(step.variable, place, step.value)
        binder.is_tupled = not step.variable.binds
        for site in reads:
            site.bound_to = binder if site.parent is step.value else None
        if binder.sort == t.VALUE or binder.variable.name == "*match*":
            evident = sorts.of_term(step.value, self._callees)
            binder.sort = binder.sort if evident == t.VALUE else evident
        return place

    def _function(self, function: t.Function, place: Place, is_recursive: bool = False) -> None:
        # OCaml 5.3 moves a pattern's read into a recursive function, though into no other.
        place = place._replace(region=place.region if is_recursive else function, arm=function)
        binders = [self._bind(variable, place) for variable in function.parameters]
        self._parameters[function] = binders
        if function.is_stub:
            self.stubs.update(dict.fromkeys(binders, function))
        self._visit(function.body, place)
        self._unbind(binders)

    def _apply(self, apply: t.Apply, place: Place) -> None:
        callee, *arguments = self._operands(apply, place)
        if callee is None:
            return
        callee.wanted = sorts.FUNCTION
        function = self.values.get(callee.innermost)
        if isinstance(function, t.Function):
            if len(arguments) == len(function.parameters):
                self._callees[apply] = function
            for site, parameter in zip(arguments, self._parameters.get(function, ()), strict=False):
                if site:
                    site.innermost.passed_as.append((site, parameter))

    def _primitive(self, term: t.Primitive, place: Place) -> Site | None:
        is_read = term.name in _PATTERN_READS
        role: Role = "field" if is_read else "plain"
        if term.name in _COMPARES:
            role = "compare"
        elif term.name == "isint":
            role = "isint"
        last = None
        for position, argument in enumerate(term.arguments):
            if site := self._use(argument, place, "plain" if position and is_read else role):
                last = site
                site.parent = term
                index = getattr(term.arguments[-1], "value", None)
                site.field = index if isinstance(index, int) else term.index
                site.wanted = sorts.of_operand(term, position)
            elif self.sites and self.sites[-1].parent is argument and term.name in _ARITHMETIC:
                self.sites[-1].is_number = True
        return last

    def _if(self, term: t.If, place: Place) -> None:
        condition, deciding = term.condition, place._replace(is_deciding=True)
        then: Finding | None = "block"
        otherwise: Finding | None = "immediate"
        if not isinstance(condition, t.Primitive):
            site = self._use(condition, deciding, "if")
        else:
            site = self._primitive(condition, deciding)
            if condition.name == "isint":
                then, otherwise = otherwise, then
            elif condition.name == "!=" and any(
                [isinstance(x, t.Constant) for x in condition.arguments]
            ):
                then = None
            else:
                site = None
        self._branches([(term.then, then), (term.otherwise, otherwise)], site, place)

    def _switch(self, switch: t.Switch, place: Place) -> None:
        site = self._use(switch.subject, place._replace(is_deciding=True), "switch")
        self._branches([(c.body, _FINDINGS.get(c.sort)) for c in switch.cases], site, place)

    def _branches(
        self, branches: list[tuple[t.Term, Finding | None]], site: Site | None, place: Place
    ) -> None:
        if sum([bool(t.results(term)) for term, _ in branches]) > 1:
            place = place._replace(forks=(*place.forks, place.arm))
        for term, found in branches:
            facts = Fact(site, found, place.facts) if site and found else place.facts
            self._visit(term, place._replace(facts=facts, branches=(*place.branches, term)))

    def _catch(self, catch: t.Catch, place: Place) -> None:
        self._visit(catch.body, place)
        in_handler = place._replace(branches=(*place.branches, catch.handler))
        self._within(catch.parameters, catch.handler, in_handler)

    def _try(self, term: t.Try, place: Place) -> None:
        self._visit(term.body, place)
        self._within([term.variable], term.handler, place._replace(arm=term))

    def _while(self, loop: t.While, place: Place) -> None:
        self._operands(loop, place._replace(region=loop))

    def _for(self, loop: t.For, place: Place) -> None:
        self._visit(loop.first, place)
        self._visit(loop.last, place)
        inside = place._replace(region=loop, arm=loop)
        self.counters.update(self._within([loop.variable], loop.body, inside))

    def _assign(self, assign: t.Assign, place: Place) -> None:
        self._use(assign.target, place)
        self._visit(assign.value, place)


_VISITORS: dict[type, Callable[[Survey, Any, Place], object]] = {
    t.Use: Survey._use,
    t.Block: Survey._block,
    t.Function: Survey._function,
    t.Apply: Survey._apply,
    t.Primitive: Survey._primitive,
    t.If: Survey._if,
    t.Switch: Survey._switch,
    t.StringSwitch: Survey._switch,
    t.Catch: Survey._catch,
    t.Try: Survey._try,
    t.While: Survey._while,
    t.For: Survey._for,
    t.Assign: Survey._assign,
}
