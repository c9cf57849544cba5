"""The index of references, which is built in the background, and who uses a part."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, islice
from typing import Generic, TypedDict, TypeVar

from waxpad.bridge.protocol import request
from waxpad.bridge.session import Document
from waxpad.steps import Steps, finish, run_for
from waxpad.views.part_names import PartNames
from waxpad.wasm.module import Module
from waxpad.wasm.origins import Place
from waxpad.wasm.references import Reference, References, Use

T = TypeVar("T")

SLICE_SECONDS = 0.04  # the longest that another request waits
MAX_USERS = 200


class Background(Generic[T]):
    """Work that goes on only while it is asked to. Unlike a task, it is never replaced."""

    def __init__(self, steps: Steps[T]) -> None:
        self._steps = steps
        self._outcome: list[T] = []
        self._failure: Exception | None = None

    def steps(self) -> Steps[T]:
        """The rest of the work, which several callers may share."""
        while not self._outcome:
            if self._failure:  # a generator that has raised would seem to have ended
                raise self._failure
            try:
                yield min(next(self._steps), 0.99)
            except StopIteration as finished:
                self._outcome.append(finished.value)
            except Exception as error:
                self._failure = error
        return self._outcome[0]

    @property
    def is_done(self) -> bool:
        return bool(self._outcome)

    def advance(self) -> float:
        """Does one slice, and gives the fraction that is done, which is 1 only at the end."""
        with suppress(StopIteration):
            return run_for(self.steps(), SLICE_SECONDS)
        return 1

    def finish(self) -> T:
        return finish(self.steps())


class Index:
    """What is known of the references in one snapshot."""

    def __init__(self, module: Module, wasm: bytes) -> None:
        self.module, self.wasm = module, wasm
        self.names = PartNames(module)
        self.references = References(module, wasm)
        self.building = Background(self.references.build())


class _Kept:
    index: Index | None = None


def index_of(document: Document) -> Index | None:
    """It outlasts an update that leaves the module as it is, as that of a binary does."""
    snapshot, kept = document.snapshot, document.kept(_Kept)
    if snapshot is None or (module := snapshot.listed) is None:
        return None
    if kept.index is None or kept.index.module is not module:
        kept.index = Index(module, snapshot.wasm or snapshot.data)
    return kept.index


class User(TypedDict):
    place: Place  # an instruction, or a part whose constant expression has the reference
    name: str  # of the function or the part
    use: Use


class Users(TypedDict):
    users: list[User]  # in the file's order, from `first` on
    total: int
    functions: int  # how many functions they are in
    exports: list[str]  # the names that it is exported under
    is_start: bool
    tables: list[Place]  # those that it is put in when the module starts


@request
def build(document: Document) -> float | None:
    """Does one slice of the index, and gives the fraction that is done."""
    index = index_of(document)
    return index.building.advance() if index else None


@request
def users(document: Document, place: Place, first: int = 0, count: int = MAX_USERS) -> Users | None:
    """What refers to a function, global, table or segment. It finishes the index if need be."""
    part, number, *_ = place
    index = index_of(document)
    if index is None or (node := index.references.node(part, number)) is None:
        return None
    index.building.finish()
    module, references = index.module, index.references
    made = references.made_to(node)
    sources = [references.place(source) for source in dict.fromkeys([r.source for r in made])]
    return {
        "users": list(islice(_users(index, made, first), min(count, MAX_USERS))),
        "total": sum([_listed_times(references, each) for each in made]),
        "functions": sum([source.part == "func" for source in sources]),
        "exports": [name for name, kind, at in module.exports if (kind, at) == (part, number)],
        "is_start": part == "func" and module.start == number,
        "tables": _tables(module, sources) if part == "func" else [],
    }


def _listed_times(references: References, reference: Reference) -> int:
    """A constant expression has no ordinals, so it is listed once."""
    return reference.times if references.place(reference.source).part == "func" else 1


def _users(index: Index, made: list[Reference], first: int) -> Iterator[User]:
    references = index.references
    for source, group in groupby(made, key=lambda reference: reference.source):
        own = list(group)
        times = sum([_listed_times(references, each) for each in own])
        if first < times:
            place = references.place(source)
            name = index.names.label(place)
            if place.part == "func":
                for ordinal, use in islice(references.sites(source, own[0].target), first, times):
                    yield {"place": place._replace(ordinal=ordinal), "name": name, "use": use}
            else:
                yield {"place": place, "name": name, "use": own[0].use}
        first = max(first - times, 0)


def _tables(module: Module, sources: list[Place]) -> list[Place]:
    elems = [module.elems[source.number] for source in sources if source.part == "elem"]
    numbers = {elem.table for elem in elems if elem.mode == "active"}
    numbers |= {source.number for source in sources if source.part == "table"}
    return [Place("table", number) for number in sorted(numbers)]
