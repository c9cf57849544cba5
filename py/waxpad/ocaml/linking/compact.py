"""Prints the library's units again, with only what a program reaches and in little space.

A value keeps its position in its module, since the user's unit names it by that.
"""

import re
from bisect import bisect_left
from collections import Counter
from itertools import groupby

from waxpad.ocaml import terms as t
from waxpad.ocaml.binding import Binder
from waxpad.ocaml.linking.reach import Reach
from waxpad.ocaml.linking.units import Unit
from waxpad.ocaml.linking.values import Evaluator, Value

_LAYOUT = re.compile(
    r"""("(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)')|(with\s+\(|\(exit\s+)(-?[0-9]+)|\s+"""
)
_BINDS = re.compile(r"\s*(=\w*(?:\[\w+\])?)")
_KEYWORD_LIKE = re.compile(r".*(stub|tailcall|inline|specialise|local|poll|cons|functor).*|.*\W.*")


class _Namer(Binder):
    """Numbers a name or a label only by how many of its kind enclose it, which compresses well."""

    def __init__(self, unit: Unit) -> None:
        super().__init__()
        self.spellings: dict[t.Variable, str] = {}
        self.labels: dict[int, int] = {}
        self._around: Counter[str] = Counter()
        self.resolve(unit.term)
        self.edits = self._edits(unit)

    def bind(self, variable: t.Variable) -> None:
        super().bind(variable)
        name = variable.name
        self._around[name] += 1
        is_alone = self._around[name] == 1 and name != "_" and not _KEYWORD_LIKE.fullmatch(name)
        self.spellings[variable] = name if is_alone else f"{name}/{self._around[name]}"

    def unbind(self, variable: t.Variable) -> None:
        super().unbind(variable)
        self._around[variable.name] -= 1

    def _edits(self, unit: Unit) -> list[tuple[int, int, str]]:
        uses: list[t.Use] = []
        pending = [(unit.term, 1)]
        while pending:
            term, depth = pending.pop()
            if isinstance(term, t.Use | t.Assign):
                uses.append(term.target if isinstance(term, t.Assign) else term)
            elif isinstance(term, t.Function) and term.attributes:
                # An attribute can be told from a parameter only beside one with an id.
                first = term.parameters[0]
                self.spellings[first] += "" if self.spellings[first] != first.name else "/1"
            elif isinstance(term, t.Catch):
                is_clear = self.labels.setdefault(term.label, depth) == depth
                self.labels[term.label] = depth if is_clear else 1000 + abs(term.label)
            pending += [(child, depth + isinstance(term, t.Catch)) for child in term.children()]
        places = [(v.start, v.end, v) for v in self.spellings]
        places += [(use.end - len(use.variable.spelling), use.end, use.variable) for use in uses]
        # The parser makes up some variables, which are not in the text.
        return list(
            {(a, b, self.spellings[v]) for a, b, v in places if unit.text[a:b] == v.spelling}
        )


class Printer:
    def __init__(self, evaluator: Evaluator, reach: Reach) -> None:
        self._whole = {value.term for value in reach.kept if value.parts is None}
        self._outlined: set[t.Term] = set()
        self._named: set[t.Term] = set()  # by a term that stays, though nothing needs the value
        # The user's unit stays as it is, so the functors that it applies must still be known.
        pending = [*reach.kept, *[v for v in evaluator.values if v.is_own and v.parts]]
        for value in reach.kept:
            pending += reach.definitions[value].needs + reach.definitions[value].mentions
        self._dead = {case.body for v in reach.kept for case in reach.definitions[v].postponed}
        seen: set[Value] = set()
        while pending:
            value = pending.pop()
            if value not in seen:
                seen.add(value)
                pending += value.via
                self._mark(value)
        self.units = {value.site.code for value in seen}

    def _mark(self, value: Value) -> None:
        term, is_alias = value.term, value.target is not value
        if value.parts is not None or value.functor or (is_alias and isinstance(term, t.Block)):
            self._outlined.add(term)
        elif is_alias or isinstance(term, t.Global) or getattr(term, "tag", 0) == t.EXCEPTION_TAG:
            self._whole.add(term)
        else:
            self._named.add(term)

    def unit(self, unit: Unit) -> str:
        self._text, self._names = unit.text, _Namer(unit)
        cuts = [(body.start, body.end, "_") for body in self._dead]
        self._edits = sorted(
            self._names.edits + cuts, key=lambda edit: (edit[0], -edit[1], edit[2] != "_")
        )
        return f"(setglobal {unit.name}!\n{self._term(unit.term)})\n"

    def _is_kept(self, term: t.Term) -> bool:
        return term in self._whole or term in self._outlined or term in self._named

    def _term(self, term: t.Term) -> str:
        if term in self._whole:
            return self._as_printed(term)
        if term not in self._outlined:
            return "_"
        if isinstance(term, t.Block):
            return self._block(term)
        words = ["apply" if isinstance(term, t.Apply) else "makeblock 0"]
        if isinstance(term, t.Function):
            names = [self._names.spellings[parameter] for parameter in term.parameters]
            words = ["function", *names, *term.attributes]
        return f"({' '.join(words + [self._term(child) for child in term.children()])})"

    def _block(self, block: t.Block) -> str:
        steps: list[tuple[str, int, str]] = []
        for index, step in enumerate(block.steps):
            if isinstance(step, t.LetRec):
                kept = [(v, function) for v, function in step.bindings if self._is_kept(function)]
                steps += [("letrec", index, self._binding(v, "", f)) for v, f in kept]
            elif isinstance(step, t.Let) and self._is_kept(step.value):
                binds = _BINDS.match(self._text, step.variable.end)
                text = self._binding(step.variable, f" {binds[1] if binds else '='}", step.value)
                steps.append(("let", 0, text))
            elif self._is_kept(step):
                steps.append(("seq", 0, self._term(step)))
        openings = []
        for (form, _), group in groupby(steps, key=lambda step: step[:2]):
            lines = "\n".join([text for _, _, text in group])
            openings.append(f"(seq {lines}\n" if form == "seq" else f"({form} ({lines})\n")
        return "".join(openings) + self._term(block.result) + ")" * len(openings)

    def _binding(self, variable: t.Variable, binds: str, value: t.Term) -> str:
        return f"{self._names.spellings[variable]}{binds} {self._term(value)}"

    def _as_printed(self, term: t.Term) -> str:
        first, last = (bisect_left(self._edits, (place,)) for place in (term.start, term.end))
        pieces, done = [], term.start
        for start, end, spelling in self._edits[first:last]:
            if start >= done:
                pieces += [self._text[done:start], spelling]
                done = end
        return _LAYOUT.sub(self._laid_out, "".join([*pieces, self._text[done : term.end]]))

    def _laid_out(self, match: re.Match[str]) -> str:
        if match[2]:
            return re.sub(r"\s+", " ", match[2]) + str(self._names.labels[int(match[3])])
        return match[1] or " "
