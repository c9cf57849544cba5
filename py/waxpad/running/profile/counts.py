"""What a run has counted, whichever way it ran."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from waxpad.running.program import Program

MAX_CONTEXTS = 100_000


class Uncountable(ValueError):
    """With a sentence for the user."""


class Context(NamedTuple):
    """The calls of one function that had the same set of functions on the stack.

    So recursion makes few contexts, and yet each knows which functions its work is part of.
    A tail call takes its caller's place on the stack.
    """

    parent: int | None  # the number of the context that first called it, which is an earlier one
    function: int
    calls: int
    own: int  # instructions


class Counts(NamedTuple):
    """The defined functions of all the program's modules are numbered in one sequence."""

    instructions: dict[int, list[int]]  # by ordinal, for each function that was called
    contexts: list[Context]
    is_cut: bool  # whether contexts ran out, so that later ones lack their callers


def first_numbers(programs: Iterable[Program]) -> list[int]:
    """The number of each one's first function, and then how many functions there are."""
    return list(accumulate([len(program.module.functions) for program in programs], initial=0))
