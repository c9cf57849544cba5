"""The Step view's requests. Each works for one slice of time, so edits are compiled in between."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypedDict

from waxpad.bridge.invocation import PageInvocation, invocation_from
from waxpad.bridge.protocol import PageSpan, request
from waxpad.bridge.session import Document
from waxpad.machine.errors import CallError, LinkError, Trap
from waxpad.machine.travel.moment import positions_in
from waxpad.running.program import Program
from waxpad.running.stepping import Action, Stepper
from waxpad.running.stepping.breakpoints import Anchor, Breakpoint, LineTable
from waxpad.running.stepping.original import SourceBreakpoint
from waxpad.running.stepping.scene import Scene, Viewport
from waxpad.running.stepping.subject import LoggedCall, LoggedFrame, last_of_calls
from waxpad.wasm.origins import Place

if TYPE_CHECKING:
    from waxpad.running.replay.events import ScriptEvent


class PageAnchor(PageSpan):
    nth: int


PageBreakpoint = int | PageAnchor | Place | SourceBreakpoint


class PageScene(Scene):
    documents: list[str]  # the id of each module's
    scriptModules: list[int]  # in a test script, the index of each module's directive
    spans: dict[str, PageSpan]  # of the instructions that it names, by "module:function:ordinal"
    inLibrary: list[str]  # the keys of those that are in a library that was linked in


class EmbeddedSource(TypedDict):
    path: str
    text: str
    paths: list[str]  # of all that are only in the map


class StepReply(TypedDict, total=False):
    """It has one of these."""

    scene: PageScene
    fault: str
    reached: int  # how far a move has got that must `proceed`
    callsDone: int  # the same, while the calls before the stepped one are replayed


class _Current:
    """The call that is being stepped. An edit of any of its modules ends it."""

    number: int | None = None
    versions: Sequence[object] = ()
    stepper: Stepper | None = None


@request
def open_calls(
    document: Document,
    number: int,
    calls: Sequence[LoggedCall | LoggedFrame],
    given: Mapping[str, str] | None = None,
    invocation: PageInvocation | None = None,
) -> None:
    """Has moves under this `number` step the last of these calls on one instance."""
    if members := document.members:
        lead = partial(last_of_calls, members, calls, given or {}, invocation_from(invocation))
        open_stepper(document, number, Stepper(lead))


@request
def open_recording(document: Document, number: int, events: "Sequence[ScriptEvent]") -> None:
    """The same for the last call that a script made in these events."""
    from waxpad.running.replay import last_recorded_call

    every = [each.program for each in document.session.documents.values() if not each.script]
    programs = {f"{each.stem}.wasm": each for each in every if each}
    open_stepper(document, number, Stepper(partial(last_recorded_call, programs, events)))


@request
def move(
    document: Document,
    number: int,
    at: int,
    action: Action,
    breakpoints: Mapping[str, Sequence[PageBreakpoint]],
    view: Viewport,
) -> StepReply | None:
    """Begins a move from step `at`. None if the call must be opened first.

    `breakpoints` are by the ids of their documents.
    """
    current = document.kept(_Current)
    if current.stepper is None or (current.number, current.versions) != (
        number,
        _versions(document),
    ):
        return None
    by_program: dict[Program, list[Breakpoint]] = {}
    for owner in map(document.session.document, breakpoints):
        for each in map(partial(_breakpoint, owner), breakpoints[owner.id]):
            if program := _program_with(owner, each):
                by_program.setdefault(program, []).append(each)
    current.stepper.begin(at, action, by_program)
    return proceed(document, view)


@request
def proceed(document: Document, view: Viewport, stop: bool = False) -> StepReply | None:
    """Goes on with the move, or with `stop` ends it where it is."""
    current = document.kept(_Current)
    stepper = current.stepper
    if stepper is None or current.versions != _versions(document):
        return None
    try:
        if not stop and not stepper.proceed():
            if stepper.presenter is None:
                return {"callsDone": stepper.calls_done}
            return {"reached": stepper.presenter.timeline.steps}
    except (CallError, LinkError, Trap) as error:
        current.stepper = None
        is_trap = isinstance(error, Trap)
        return {"fault": "the module trapped while it was being set up: " * is_trap + str(error)}
    if (scene := stepper.scene(view)) is None:
        return {"fault": "you stopped it while the calls before it were being replayed"}
    programs = [*stepper.programs.values()]
    owners = [document.owner_of(each) or document for each in programs]
    spans, in_library = {}, []
    for module, function, ordinal in positions_in(scene):
        key, place = f"{module}:{function}:{ordinal}", Place("func", function, ordinal)
        if span := programs[module].origins.span_of(place):
            spans[key] = owners[module].page_span(span)
        if programs[module].origins.is_library(place):
            in_library.append(key)
    ids = [each.id for each in owners]
    indices = [*map(document.script.index_of, programs)] if document.script else []
    return {
        "scene": {
            **scene,
            "documents": ids,
            "scriptModules": indices,
            "spans": spans,
            "inLibrary": in_library,
        }
    }


@request
def stops(document: Document, breakpoints: Sequence[PageBreakpoint]) -> list[list[Place]]:
    """For each breakpoint, the instructions that it stops before."""
    if not breakpoints or document.program is None:
        return []
    table = LineTable(document.program)

    def places(breakpoint: Breakpoint) -> list[Place]:
        program = _program_with(document, breakpoint)
        return table.places(breakpoint) if program and program.module is document.module else []

    return [places(_breakpoint(document, each)) for each in breakpoints]


@request
def anchor(document: Document, place: Place) -> PageAnchor | None:
    """A breakpoint for one instruction of a source."""
    found = document.program and LineTable(document.program).anchor(Place(*place))
    return {**document.page_span(found.span), "nth": found.nth} if found else None


@request
def embedded(document: Document, path: str) -> EmbeddedSource | None:
    """A source that a binary's map holds."""
    debug = document.program.debug if document.program else None
    if not debug or not (source := debug.source(path)):
        return None
    paths = [each for each in debug.embedded_paths() if not debug.file_of(each)]
    return {"path": path, "text": source.text, "paths": sorted(paths)}


def _breakpoint(document: Document, given: PageBreakpoint) -> Breakpoint:
    if isinstance(given, dict):
        offset = document.source.from_units
        return Anchor((offset(given["from"]), offset(given["to"])), given["nth"])
    if isinstance(given, int):
        return given
    return Place(*given) if len(given) == len(Place._fields) else SourceBreakpoint(*given)


def open_stepper(document: Document, number: int, stepper: Stepper) -> None:
    current = document.kept(_Current)
    current.number, current.versions, current.stepper = number, _versions(document), stepper


def _program_with(document: Document, breakpoint: Breakpoint) -> Program | None:
    """A test script has several, and a breakpoint belongs to the one around it."""
    if document.script is None:
        return document.program
    if isinstance(breakpoint, Anchor):
        return document.script.program_at(breakpoint.span[0])
    return document.script.program_on(breakpoint) if isinstance(breakpoint, int) else None


def _versions(document: Document) -> list[object]:
    """They stay the same objects until a text is edited."""
    return [each.script or each.program for each in document.session.documents.values()]
