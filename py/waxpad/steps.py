"""Long work as a generator, so that its caller can show progress or give up."""

from collections.abc import Callable, Generator, Iterator
from time import monotonic
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Progress = TypeVar("Progress")

Steps: TypeAlias = Generator[float, None, T]
"""Yields the fraction that is done, and returns the outcome."""


def finish(steps: Generator[object, None, T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as finished:
        outcome: T = finished.value
        return outcome


def run_for(steps: Iterator[Progress], seconds: float) -> Progress:
    """The progress once the time is up. If the work ends first, raises its StopIteration."""
    deadline = monotonic() + seconds
    while True:
        progress = next(steps)
        if monotonic() >= deadline:
            return progress


def measured(
    steps: Generator[Progress, None, T], fraction: Callable[[Progress], float]
) -> Steps[T]:
    """The same work, with its progress turned into fractions."""
    try:
        while True:
            yield fraction(next(steps))
    except StopIteration as finished:
        outcome: T = finished.value
        return outcome
