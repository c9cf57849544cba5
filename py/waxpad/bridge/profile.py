"""Profiles a run. Each has a job, which keeps the modules as they were when it began.

A job is a document with an id that the page chose, so the interpreter's requests and the tasks'
serve it like any other.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TypedDict

from waxpad.base.diagnostics import CompileError
from waxpad.base.spans import Lines
from waxpad.bridge import tasks
from waxpad.bridge.optimise import optimised_snapshot
from waxpad.bridge.protocol import PageSpan, Refusal, request
from waxpad.bridge.run import EngineFrame, Frame, page_frames
from waxpad.bridge.session import Document, Session
from waxpad.bridge.text import EditorText
from waxpad.running.linkage import Member
from waxpad.running.plan import Plan, plan_call
from waxpad.running.profile.copies import CountingCopies, counting_copies
from waxpad.running.profile.counters import read_reports
from waxpad.running.profile.counts import Uncountable
from waxpad.running.profile.originals import original_lines
from waxpad.running.profile.summary import CallFrame, Summary, summarise
from waxpad.running.program import Program
from waxpad.steps import Steps, measured
from waxpad.wasm.origins import Place


class Copies(TypedDict):
    modules: list[bytes]
    counters: bytes


class CountedPlan(Copies):
    """The modules are its libraries' and then its own."""

    plan: Plan


class ProfiledFile(TypedDict):
    """Its lists are empty for a binary."""

    document: str
    name: str
    lines: list[tuple[int, int]]  # each line that has code, with the instructions taken there
    unrun: list[PageSpan]


class OriginalFile(TypedDict):
    """A file of the project that a binary was compiled from."""

    name: str
    lines: list[tuple[int, int]]


class ProfiledPart(TypedDict):
    document: str
    name: str
    place: Place
    span: PageSpan | None
    line: int | None


class ProfiledFunction(ProfiledPart):
    calls: int
    own: int
    total: int  # what was taken while it was on the stack, however often it was there
    counts: list[int]  # by ordinal


class Allocation(ProfiledPart):
    count: int


class Profile(TypedDict):
    total: int
    files: list[ProfiledFile]
    originals: list[OriginalFile]
    functions: list[ProfiledFunction]  # those that were called, the costliest first
    uncalled: int
    tree: list[CallFrame]  # in preorder
    omittedFrames: int  # too small to list, but part of their parents' totals
    isTreeCut: bool  # if so, the functions' totals are lower bounds
    allocations: list[Allocation]


class _Job(Document):
    def __init__(self, id: str, session: Session) -> None:
        super().__init__(id, session)
        self.linked: list[Member] = []
        self.owners: dict[Program, Document] = {}
        self.copies: CountingCopies | None = None

    @property
    def members(self) -> list[Member]:
        return self.linked

    def owner_of(self, program: Program) -> Document:
        return self.owners[program]

    def hold(self, document: Document) -> None:
        """Keeps a module of the program as it is now, whatever is typed meanwhile."""
        assert document.program
        self.owners[document.program] = _unchanging(document)


def _job(id: str, document: Document) -> _Job:
    """Later calls on an instance have the job of the first."""
    job = document.session.apart.setdefault(id, _Job(id, document.session))
    assert isinstance(job, _Job)
    return job


def _unchanging(document: Document) -> Document:
    held = Document(document.id, document.session)
    held.name, held.language, held.is_linked = document.name, document.language, document.is_linked
    held.source = EditorText(document.source.text)
    held.set_snapshot(document.snapshot)
    return held


@request
def call(
    document: Document,
    job: str,
    call: str | None,
    given: Mapping[str, str],
    data: bytes | None = None,
) -> tasks.Slice[CountedPlan | Refusal]:
    """Begins a job, and its task. `data` is an optimised form to run in place of the module."""
    made = _job(job, document)
    return tasks.begin(made, _refusing(_plan(made, document, call, given, data)))


@request
def script(document: Document, job: str, ids: Sequence[str]) -> tasks.Slice[Copies | Refusal]:
    """The same for the modules that a script may instantiate."""
    made = _job(job, document)
    return tasks.begin(made, _refusing(_serve(made, [*map(document.session.document, ids)])))


@request
def summary(document: Document, data: bytes | None = None) -> tasks.Slice[Profile | Refusal]:
    """Of a job: from the engine's reports, or without them from the interpreter's counts."""
    if not isinstance(document, _Job):
        return None
    return tasks.begin(document, _refusing(_profile(document, data)))


@request
def frames(document: Document, frames: Sequence[EngineFrame]) -> list[Frame] | None:
    """The source of a stack in a job's copies."""
    if not isinstance(document, _Job) or not document.copies:
        return None
    held = list(zip(document.owners, document.copies.modules, strict=True))
    found: list[Frame] = []
    for library, run in groupby(frames, lambda frame: frame[2]):
        if library is None or library < len(held):
            program, copy = held[-1 if library is None else library]
            trace = program.engine_trace([frame[:2] for frame in run], copy.offsets)
            found += page_frames(document.owners[program], trace)
    return found


@request
def close(document: Document) -> None:
    if isinstance(document, _Job):
        del document.session.apart[document.id]


def _refusing(steps: Steps[tasks.T]) -> Steps[tasks.T | Refusal]:
    try:
        return (yield from steps)
    except CompileError as error:
        return {"error": error.diagnostics[0].message}
    except Uncountable as error:
        return {"error": str(error)}


def _plan(
    job: _Job, document: Document, call: str | None, given: Mapping[str, str], data: bytes | None
) -> Steps[CountedPlan]:
    if not job.linked:
        if data is not None:
            document = _unchanging(document)
            document.set_snapshot((yield from measured(optimised_snapshot(data), lambda _: 0)))
            if document.program:
                document.program.files = {}  # A map of the module would give wrong lines.
        if (members := document.members) is None:
            raise Uncountable("The program has errors.")
        job.linked = members
        job.set_snapshot(document.snapshot)
        for member in members:
            job.hold(document.owner_of(member.program) or document)
    copies = yield from _copies(job, is_for_script=False)
    plan = plan_call(job.linked, call, given)
    for library in plan["libraries"]:
        library["wasm"] = b""
    return {**copies, "plan": plan}


def _serve(job: _Job, documents: list[Document]) -> Steps[Copies]:
    for document in documents:
        if document.program is None:
            raise Uncountable(f"{document.name or 'A module'} has errors.")
        job.hold(document)
    return (yield from _copies(job, is_for_script=True))


def _copies(job: _Job, is_for_script: bool) -> Steps[Copies]:
    job.copies = copies = yield from counting_copies(list(job.owners), is_for_script)
    return {"modules": [module.wasm for module in copies.modules], "counters": copies.counters}


def _profile(job: _Job, reports: bytes | None) -> Steps[Profile]:
    if reports is None:
        from waxpad.running.profile.stepped import StepCounter

        counts = job.kept(StepCounter).counts()
    else:
        assert job.copies
        counts = yield from read_reports(reports, job.copies.lengths)
    summary = yield from summarise(list(job.owners), counts)
    return _for_page(summary, (yield from _originals(summary)), job.owners)


def _originals(summary: Summary) -> Steps[list[OriginalFile]]:
    by_name: dict[str, Counter[int]] = {}
    for program, _, _ in summary.sources:
        if not program.files or not (debug := program.debug):
            continue
        paths = {name: path for name in program.files if (path := debug.path_of(name))}
        numbers = {number for path in paths.values() for number in debug.functions_of(path)}
        costs = [cost for cost in summary.functions if cost.place.number in numbers]
        taken = yield from original_lines(program, costs)
        for name, path in paths.items():
            lines = by_name.setdefault(name, Counter())
            lines.update(dict.fromkeys(debug.lines_with_code(path), 0))
            lines.update(taken.get(path))
    return [{"name": name, "lines": sorted(lines.items())} for name, lines in by_name.items()]


def _for_page(
    summary: Summary, originals: list[OriginalFile], owners: Mapping[Program, Document]
) -> Profile:
    lines = {program: Lines(program.text) for program in owners}

    def part(program: Program, name: str, place: Place) -> ProfiledPart:
        owner, span = owners[program], program.origins.span_of(place)
        return {
            "document": owner.id,
            "name": name,
            "place": place,
            "span": span and owner.page_span(span),
            "line": span and lines[program].position(span[0])[0],
        }

    return {
        "total": summary.total,
        "files": [
            {
                "document": owners[program].id,
                "name": program.name,
                "lines": by_line,
                "unrun": list(map(owners[program].page_span, unrun)),
            }
            for program, by_line, unrun in summary.sources
        ],
        "originals": originals,
        "functions": [
            {**part(program, name, place), "calls": calls, "own": own, "total": total, "counts": n}
            for program, name, place, calls, own, total, n in summary.functions
        ],
        "uncalled": summary.uncalled,
        "tree": summary.tree,
        "omittedFrames": summary.omitted_frames,
        "isTreeCut": summary.is_tree_cut,
        "allocations": [
            {**part(program, name, place), "count": count}
            for program, name, place, count in summary.allocations
        ],
    }
