"""The tables that `waxpad run --profile` prints."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from waxpad.base.render import visible
from waxpad.base.spans import Lines
from waxpad.machine import Run
from waxpad.running.linkage import Member
from waxpad.running.profile.counts import MAX_CONTEXTS
from waxpad.running.profile.originals import original_lines
from waxpad.running.profile.stepped import StepCounter
from waxpad.running.profile.summary import Summary, summarise
from waxpad.running.program import Program
from waxpad.steps import finish

_FUNCTIONS, _LINES, _TYPES = 20, 10, 10  # how many of each are listed
_QUOTED = 60  # characters of a line

_Row = tuple[Sequence[int | str], str]


@contextmanager
def profiled(run: Run, members: Sequence[Member], has_lines: bool) -> Iterator[Run]:
    """The same run, but counted. The tables are printed however it ends."""
    programs, counter = [member.program for member in members], StepCounter()
    try:
        yield counter.counting(run, programs)
    finally:
        summary = finish(summarise(programs, counter.counts()))
        if not has_lines:
            summary = summary._replace(sources=[s._replace(lines=[]) for s in summary.sources])
        print(*map(visible, _report(summary)), sep="\n", file=sys.stderr)


def _report(summary: Summary) -> Iterator[str]:
    def named(name: str, program: Program) -> str:
        return f"{name} ({program.name})" if len(summary.sources) > 1 else name

    def share(count: int) -> str:
        return f"{count / summary.total:.1%}"

    yield f"profile: {summary.total:,} instruction{'s' * (summary.total != 1)}"
    functions = [
        ((cost.own, share(cost.own), cost.total, cost.calls), named(cost.name, cost.program))
        for cost in summary.functions
        if cost.own
    ]
    yield from _table(("own", "share", "total", "calls"), "function", functions, _FUNCTIONS)
    if summary.is_tree_cut:
        yield f"The run had over {MAX_CONTEXTS:,} different stacks, so the totals are lower bounds."
    lines = [((count, share(count)), where) for count, where in _costliest_lines(summary)]
    yield from _table(("own", "share"), "line", lines, _LINES)
    types = [((cost.objects,), named(cost.name, cost.program)) for cost in summary.allocations]
    yield from _table(("allocations",), "type", types, _TYPES)


def _costliest_lines(summary: Summary) -> list[tuple[int, str]]:
    found = []
    for program, by_line, _ in summary.sources:
        lines = Lines(program.text)
        found += [
            (count, f"{program.name}:{line}  {lines.content_of(line).strip()[:_QUOTED]}")
            for line, count in by_line
            if count
        ]
        for path, taken in finish(original_lines(program, summary.functions)).items():
            found += [(count, f"{path}:{line}") for line, count in sorted(taken.items())]
    return sorted(found, key=lambda each: -each[0])


def _table(headings: Sequence[str], subject: str, rows: Sequence[_Row], most: int) -> Iterator[str]:
    """Figures to the right, and then what they are of."""
    if not rows:
        return
    shown = [
        ([cell if isinstance(cell, str) else f"{cell:,}" for cell in cells], name)
        for cells, name in [(headings, subject), *rows[:most]]
    ]
    widths = [max(len(cells[at]) for cells, _ in shown) for at in range(len(headings))]
    yield ""
    for cells, name in shown:
        yield "  ".join(["", *map(str.rjust, cells, widths), name])
    if len(rows) > most:
        yield f"  and {len(rows) - most:,} more"
