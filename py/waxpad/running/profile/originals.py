"""A binary's counts by the lines of its original sources, from its debug information."""

from collections import Counter
from collections.abc import Sequence

from waxpad.running.profile.summary import FunctionCost
from waxpad.running.program import Program
from waxpad.steps import Steps


def original_lines(
    program: Program, functions: Sequence[FunctionCost]
) -> Steps[dict[str, Counter[int]]]:
    """By path and then by line, the instructions that were taken."""
    found: dict[str, Counter[int]] = {}
    for done, cost in enumerate(functions):
        if cost.program is program and program.debug:
            for ordinal, count in enumerate(cost.counts):
                if count and (at := program.debug.line_at(cost.place._replace(ordinal=ordinal))):
                    found.setdefault(at.path, Counter())[at.line] += count
            yield done / len(functions)
    return found
