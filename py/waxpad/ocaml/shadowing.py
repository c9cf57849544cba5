"""Which binder a name means in a dump made with -dno-unique-ids.

OCaml calls all its temporaries by a few names, moves a pattern's read `(field_imm 0 x)` to its only
use, and replaces a variable that merely renames another. So a use may mean a binder that another of
the same name hides. Each use starts with the binders that it could mean, and loses those that
OCaml's way of compiling rules out. If more than one is left, there is no answer.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from waxpad.ocaml import sorts
from waxpad.ocaml import terms as t
from waxpad.ocaml.sites import Binder, Site, Survey

_TEMPORARIES = ("*match*", "param", "exn", "include", "open", "let")
_MADE_UP = (*_TEMPORARIES, "prim", "*opt*", "*sth*", "switcher", "tag", "val", "arg", "eta")
_TESTS = ("if", "isint", "switch", "compare")
_SETTLED = (("immediate", "if"), ("immediate", "switch"), ("immediate", "compare"))
_MAX_ROUNDS = 8


class Readings(NamedTuple):
    """For the uses of shadowed names: the binder, or None if more than one may be meant."""

    binders: dict[t.Use, t.Variable | None]
    assumed: list[str]  # the program's own names, where nothing spoke against the innermost


def read_names(program: t.Term) -> Readings:
    if _has_ids(program):
        return Readings({}, [])
    survey = Survey(program)
    try:
        return _Solver(survey).solve()
    finally:
        survey.release()


def _has_ids(program: t.Term) -> bool:
    pending = [program]
    while pending:
        term = pending.pop()
        if isinstance(term, t.Use) and term.spelling != t.TUPLE:
            return term.spelling.rpartition("/")[2].isdigit()
        pending += term.children()
    return True


class _Solver:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._shadowed = [
            site for site in survey.sites if site.innermost.hidden and site.use.spelling != t.TUPLE
        ]

    def solve(self) -> Readings:
        if self._is_simplified():
            self._settle()
        else:
            for site in self._shadowed:
                site.readings = _where(site.visible(), partial(_has_the_sort, site=site))
        sites = [site for site in self._shadowed if site.role != "export"]
        names = [site.innermost.variable.name for site in sites if site.means(site.innermost)]
        return Readings(
            {s.use: s.readings[0].variable if len(s.readings) == 1 else None for s in sites},
            [name for name in dict.fromkeys(names) if name not in _MADE_UP],
        )

    def _is_simplified(self) -> bool:
        """With -g or -drawlambda, OCaml keeps the bindings whose absence the rules rely on."""
        weights: dict[Binder, int] = {}
        for site in self._survey.sites:
            for binder in site.visible():
                weights[binder] = weights.get(binder, 0) + _weight_of(site, binder)
        for binder, value in self._survey.values.items():
            is_needless = weights.get(binder, 0) < 2 or isinstance(value, t.Use)
            if is_needless and binder.variable.binds == "=a":
                return False
        return True

    def _settle(self) -> None:
        for site in self._survey.sites:
            site.readings = self._candidates(site)
            for binder in site.readings:
                binder.sites.append(site)
        self._admit_renamed()
        for _ in range(_MAX_ROUNDS):
            if not self._narrow():
                break

    # What a use could mean.

    def _candidates(self, site: Site) -> list[Binder]:
        innermost = site.innermost
        name = innermost.variable.name
        if innermost.hidden is None:
            return [innermost]
        visible = site.visible()
        near = [binder for binder in visible if binder.place.region is innermost.place.region]
        if stub := self._survey.stubs.get(innermost):
            parameters = [binder for binder in visible if binder.variable in stub.parameters]
            return _next_passed_on(site, parameters) or visible
        if name == "*opt*":  # Defaults are filled in from the first parameter to the last.
            waiting = [b for b in near if not any([s.role == "field" for s in b.sites])]
            return waiting[-1:] or near
        if name in _TEMPORARIES:
            # What a top-level pattern binds is exported, which keeps its reads where they are.
            return _where(visible, lambda b: not b.is_top_level or _has_moved_read(b, site))
        if not sorts.agree(innermost.sort, site.wanted):
            return visible
        is_moved = site.role == "field" and getattr(site.parent, "name", "") != "field_mut"
        if not is_moved or innermost.place.region is not site.place.region:
            return [innermost]
        matched = [fact.site.readings for fact in site.facts() if fact.what != "immediate"]
        return [b for b in near if b is innermost or any([b in found for found in matched])]

    def _admit_renamed(self) -> None:
        """Add a hidden binder wherever there is a sign that it lives on under another name."""
        repeated = self._repeated()
        suspects: dict[Binder, bool] = {}
        for site in self._shadowed:
            innermost = site.innermost
            if innermost.variable.name in _MADE_UP:
                continue
            for binder in site.visible()[1:]:
                if binder not in suspects:
                    suspects[binder] = self._lacks_uses(binder)
                is_suspect = suspects[binder] or (
                    binder is innermost.hidden
                    and (innermost in repeated or _is_constant(site) or self._is_simultaneous(site))
                )
                if is_suspect and binder not in site.readings:
                    site.readings.append(binder)
                    binder.sites.append(site)

    def _repeated(self) -> set[Binder]:
        """Binders that one block or call has twice, like `b` after `let a, b = b, a + b`."""
        seen: set[tuple[Binder, t.Term]] = set()
        repeated = set()
        for site in self._shadowed:
            if isinstance(site.parent, t.MakeBlock | t.Apply):
                if (site.innermost, site.parent) in seen:
                    repeated.add(site.innermost)
                seen.add((site.innermost, site.parent))
        return repeated

    def _lacks_uses(self, binder: Binder) -> bool:
        variable = binder.variable
        if variable.binds == "=a":
            return _weight(binder) < 2
        may_be_idle = binder.is_top_level or binder in self._survey.counters
        return not (binder.sites or may_be_idle or variable.name.startswith("_"))

    def _is_simultaneous(self, site: Site) -> bool:
        """Whether `let x, y = …, …` bound the name, and the use may be of the one before."""
        binder = site.innermost
        if not self._is_from_tuple(binder):
            return False
        later = binder.next
        while later and self._is_from_tuple(later):
            if site.use.start < self._survey.values[later].end:
                return True
            later = later.next
        if later is not binder.next or any([s.role in _TESTS for s in binder.sites[:1]]):
            return False
        # On its own, the other components were variables, which OCaml has replaced.
        return not (binder.previous and self._is_from_tuple(binder.previous))

    def _is_from_tuple(self, binder: Binder) -> bool:
        """An ordinary `let` of a number is marked `[int]` or `[float]`."""
        variable = binder.variable
        is_unmarked = variable.binds == "=" and variable.type == t.VALUE
        return is_unmarked and binder.sort in (t.INT, t.FLOAT) and variable.name not in _MADE_UP

    # What it cannot mean.

    def _narrow(self) -> bool:
        has_changed = False
        for site in self._shadowed:
            for rule in _RULES:
                if len(site.readings) > 1 and site.role != "export":
                    kept = [binder for binder in site.readings if rule(binder, site)]
                    has_changed |= _restrict(site, kept)
        for binder in self._survey.binders:
            # An `=a` binding with fewer than two uses would have been removed.
            if binder.variable.binds == "=a" and _weight(binder) == 2:
                for site in list(binder.sites):
                    has_changed |= _restrict(site, [binder])
        return has_changed


def _where(binders: list[Binder], test: Callable[[Binder], bool]) -> list[Binder]:
    return [binder for binder in binders if test(binder)] or binders


def _restrict(site: Site, kept: list[Binder]) -> bool:
    if not 0 < len(kept) < len(site.readings):
        return False
    for binder in site.readings:
        if binder not in kept:
            binder.sites.remove(site)
    site.readings = kept
    return True


def _weight(binder: Binder) -> int:
    return sum([_weight_of(site, binder) for site in binder.sites[:3]])


def _weight_of(site: Site, binder: Binder) -> int:
    """OCaml counts a use in a function or loop double."""
    return 1 + (site.place.region is not binder.place.region)


def _is_constant(site: Site) -> bool:
    """Whether a pattern found it to be a constant, as it has the first `n` in `0 -> n | n -> …`.

    A later case gives its name to the value in all the cases, where it may hide another.
    """
    found = [fact.site.innermost for fact in site.facts() if fact.what == "immediate"]
    return site.role == "plain" and site.innermost in found


def _has_moved_read(binder: Binder, site: Site) -> bool:
    reads = [s for s in binder.sites if s.role == "field" and s.means(binder)]
    return site.role == "field" and any([not s.place.is_deciding for s in reads])


def _next_passed_on(site: Site, parameters: list[Binder]) -> list[Binder]:
    """A stub passes its parameters on, each once and in order. `|>` calls its last one instead."""
    if isinstance(site.parent, t.Apply) and getattr(site.parent.callee, "spelling", "") == "prim":
        return parameters
    return [binder for binder in parameters if not binder.sites][-1:]


def _is_paired(binder: Binder) -> bool:
    """Whether it may be a subject of `match f x, g y with`, or a part of a tupled parameter."""
    if binder.variable.name == "param":
        return binder.is_tupled
    return _is_first_of_pair(binder) or bool(binder.previous and _is_first_of_pair(binder.previous))


def _is_first_of_pair(binder: Binder) -> bool:
    """The second subject cannot use the first."""
    after = binder.next
    if after is None or binder.is_top_level:
        return False
    for part in (binder, after):
        if (part.variable.name, part.variable.binds) != ("*match*", "=") or part.sort == sorts.UNIT:
            return False
    end = after.place.arm.end if after.place.arm else 0
    return not any([site.use.start < end and site.means(binder) for site in binder.sites])


def _may_be_named(binder: Binder) -> bool:
    """A temporary takes the name of any variable that stands for it, except in a tuple's match."""
    variable = binder.variable
    if variable.name == "*match*":
        return variable.binds == "="
    return variable.name != "param"


def _has_the_sort(binder: Binder, site: Site) -> bool:
    if binder.sort == sorts.UNIT and binder.variable.name in _TEMPORARIES:
        return False
    return sorts.agree(binder.sort, site.wanted)


def _is_in_reach(binder: Binder, site: Site) -> bool:
    """Patterns test a temporary and bind its fields before any arm. Reads stay in the region."""
    if binder.variable.name not in ("*match*", "param", "exn") or _is_paired(binder):
        return True
    if site.role == "plain":
        return _may_be_named(binder) and (
            binder.variable.name != "exn" or binder.place.arm is site.place.arm
        )
    if site.role == "field" and (site.bound_to is None or _may_be_named(binder)):
        return binder.place.region is site.place.region
    return binder.place.arm is site.place.arm


def _is_still_unknown(binder: Binder, site: Site) -> bool:
    """A match repeats no test, reads no field of an immediate, and binds each field once."""
    for fact in site.facts():
        if not fact.site.means(binder):
            continue
        if site.role == "field":
            if fact.what == "immediate":
                return False
            if fact.what == "bound" and _rules_out(fact.site, binder, site):
                return False
        elif site.role in _TESTS and binder.variable.name in _TEMPORARIES:
            is_repeat = site.role in (fact.site.role, "isint")
            if is_repeat or fact.what == "bound" or (fact.what, fact.site.role) in _SETTLED:
                return False
    return True


def _rules_out(read: Site, binder: Binder, site: Site) -> bool:
    """Whether a field that a pattern has bound shows that the later read is not of this binder."""
    if binder is site.innermost and _may_be_named(binder):
        return False
    # Past a fork may be a later case, which takes a variant apart anew.
    is_one_case = read.place.arm not in site.place.forks[len(read.place.forks) :]
    if read.field == site.field:
        is_variant = read.bound_to and any([s.role == "isint" for s in read.bound_to.sites[:1]])
        is_tested = any([other.role in _TESTS for other in binder.sites])
        return is_one_case or not is_tested or bool(is_variant and site.is_number)
    # A case looks at its fields from left to right.
    names = [part.bound_to.variable.name for part in (read, site) if part.bound_to]
    return is_one_case and names == ["*match*", "*match*"] and site.field < read.field


def _is_next_to_test(binder: Binder, site: Site) -> bool:
    """A match binds a temporary when it comes to it, so the next test is not of an older one."""
    innermost = site.innermost
    if site.role not in _TESTS or binder is innermost or _is_paired(binder):
        return True
    is_fresh = innermost.place.branches == site.place.branches and innermost in site.readings
    return not (is_fresh and innermost.variable.name == "*match*")


def _is_unread(binder: Binder, site: Site) -> bool:
    """A pattern's read is moved into an arm only if the arm has no other use for it."""
    if site.role != "field" or binder.variable.name not in _TEMPORARIES or _is_paired(binder):
        return True
    return site.place.is_deciding or not any(
        [
            other.role == "field"
            and other.field == site.field
            and other.means(binder)
            and not other.place.is_deciding
            and all(
                [a is b for a, b in zip(other.place.branches, site.place.branches, strict=False)]
            )
            for other in binder.sites
        ]
    )


def _was_tested(binder: Binder, site: Site) -> bool:
    """A variant is tested before it is read. It is one if a function that tests it is given it."""
    if site.role != "field" or any([other.role in _TESTS for other in binder.sites]):
        return True
    return not any(
        [
            argument.means(binder) and test.role in ("if", "isint") and test.means(parameter)
            for argument, parameter in binder.passed_as
            for test in parameter.sites
        ]
    )


_RULES = (_has_the_sort, _is_still_unknown, _is_in_reach, _is_next_to_test, _is_unread, _was_tested)
