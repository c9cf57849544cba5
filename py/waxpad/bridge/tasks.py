"""Long work, done a slice at a time so that the page can show progress and give up."""

from itertools import count
from typing import Any, Generic, TypeAlias, TypedDict, TypeVar

from waxpad.bridge.protocol import request
from waxpad.bridge.session import Document
from waxpad.steps import Steps, run_for

T = TypeVar("T")
SLICE_SECONDS = 0.15
_numbers = count(1)  # across documents, so that a late request never meets another task


class Progress(TypedDict):
    number: int  # the task's, to resume or drop it by
    fraction: float


class Finished(TypedDict, Generic[T]):
    outcome: T


Slice: TypeAlias = Progress | Finished[T] | None
"""None if the task is gone."""


class _Task:
    def __init__(self) -> None:
        self.number = 0
        self.steps: Steps[Any] | None = None


def begin(document: Document, steps: Steps[T]) -> Slice[T]:
    """Does the first slice. Any earlier task is dropped."""
    task = document.kept(_Task)
    task.number = next(_numbers)
    task.steps = steps
    return advance(document, task.number)


@request
def resume(document: Document, number: int) -> Slice[object]:
    return advance(document, number)


def advance(document: Document, number: int) -> Slice[Any]:
    task = document.kept(_Task)
    if number != task.number or task.steps is None:
        return None
    steps, task.steps = task.steps, None
    try:
        fraction = run_for(steps, SLICE_SECONDS)
    except StopIteration as finished:
        return {"outcome": finished.value}
    task.steps = steps
    return {"number": number, "fraction": fraction}


@request
def drop(document: Document, number: int) -> None:
    task = document.kept(_Task)
    if number == task.number:
        task.steps = None
