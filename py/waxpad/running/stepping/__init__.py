"""Steps through one call in both directions, a slice of time at once."""

from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from time import monotonic
from typing import Literal, NotRequired, TypedDict

from waxpad.machine.code import PreparedFunction
from waxpad.machine.hosts.console import Sink
from waxpad.machine.objects import Func
from waxpad.machine.store import ModuleInstance
from waxpad.machine.travel.host_log import HostLog
from waxpad.machine.travel.timeline import Direction, Mode, Timeline, Unit
from waxpad.running.program import Program
from waxpad.running.stepping.breakpoints import Breakpoint, LineTable
from waxpad.running.stepping.provenance import Cell, Provenance, trace
from waxpad.running.stepping.scene import Presenter, Scene, Viewport
from waxpad.running.stepping.source_level import SourceLevel
from waxpad.running.stepping.subject import FUEL, Leading
from waxpad.wasm.origins import Place

SLICE_SECONDS = 0.05
LOOK_AHEAD = 100_000  # steps taken at the start, to learn how long the timeline is


class StepAction(TypedDict):
    kind: Literal["step", "back"]
    unit: Unit
    mode: Mode


class SeekAction(TypedDict):
    kind: Literal["seek"]
    step: int
    pastLibrary: NotRequired[bool]  # whether to go on from there to the user's own code


class RunAction(TypedDict):
    kind: Literal["run", "run-back", "switch", "switch-back"]


class TraceAction(TypedDict):
    kind: Literal["trace"]
    cell: Cell
    to: Direction


Action = StepAction | SeekAction | RunAction | TraceAction
Breakpoints = Mapping[Program, Sequence[Breakpoint]]


class Stepper:
    def __init__(self, lead_up: Callable[[Sink], Leading]) -> None:
        """`lead_up` is told where the host is to print."""
        self._log = HostLog()
        self._leading = lead_up(self._log.print)
        self.calls_done = 0  # of those before the one that is stepped
        self.programs: dict[ModuleInstance, Program] = {}
        self.presenter: Presenter | None = None  # once the earlier calls are done
        self._lines: dict[Program, LineTable] = {}
        self._breakpoints: list[tuple[Func, int]] = []
        self._move: Iterator[None] = iter(())
        self._provenance: Provenance | None = None  # if the move was to find that

    def begin(self, at: int, action: Action, breakpoints: Breakpoints) -> None:
        """Begins a move from step `at`."""
        self._move, self._provenance = self._slices(at, action, breakpoints), None

    def proceed(self) -> bool:
        """Goes on with the move for one slice, and says whether it has arrived.

        Raises what the lead-up does.
        """
        deadline = monotonic() + SLICE_SECONDS
        return all(monotonic() < deadline for _ in self._move)

    def scene(self, viewport: Viewport) -> Scene | None:
        """Ends any move where it is. None if that is before the call."""
        self._move = iter(())
        if self.presenter is None:
            return None
        return self.presenter.scene(self._breakpoints, viewport, self._provenance)

    def _reach_the_call(self) -> Generator[None, None, Presenter]:
        # This keeps its place in `_leading`, so that a move that was stopped can be taken up.
        while self.presenter is None:
            try:
                self.calls_done = next(self._leading)
                yield
            except StopIteration as reached:
                run, self.programs, canvas = reached.value
                self._lines = {program: LineTable(program) for program in self.programs.values()}
                stems = {at: each.stem for at, each in self.programs.items()}
                timeline = Timeline(run, self._log, stems, FUEL)
                timeline.statements_of = self._statements_of
                originals = {
                    instance: original
                    for instance, program in self.programs.items()
                    if (original := self._lines[program].original)
                }
                programs = [*self.programs.values()]
                self.presenter = Presenter(
                    timeline, programs, canvas, SourceLevel(timeline, originals)
                )
        return self.presenter

    def _statements_of(self, code: PreparedFunction) -> Collection[int] | None:
        """A step passes through a translation's runtime, and the library of a whole program."""
        program, statements = self.programs.get(code.func.instance), code.definition.statements
        if program and program.is_translated:
            origins = program.origins
            places = {at: Place("func", code.func.index, at) for at in statements}
            return {
                at
                for at, place in places.items()
                if origins.span_of(place) and not origins.is_library(place)
            }
        return statements or None

    def _is_in_library(self, timeline: Timeline) -> bool:
        if timeline.machine.finished:
            return False
        frame = timeline.machine.frames[-1]
        program = self.programs.get(frame.code.func.instance)
        place = Place("func", frame.code.func.index, frame.pc)
        return bool(program and program.origins.has(place) and program.origins.is_library(place))

    def _slices(self, at: int, action: Action, breakpoints: Breakpoints) -> Iterator[None]:
        presenter = yield from self._reach_the_call()
        timeline = presenter.timeline
        self._breakpoints = [
            (instance.funcs[function], ordinal)
            for instance, program in self.programs.items()
            for breakpoint in breakpoints.get(program, ())
            for _, function, ordinal in self._lines[program].places(breakpoint)
            if ordinal is not None
        ]

        if timeline.end is None and timeline.furthest < LOOK_AHEAD:
            yield from timeline.finishing(timeline.seek(LOOK_AHEAD))
        start = action["step"] if action["kind"] == "seek" else at
        if timeline.steps != start:
            yield from timeline.finishing(timeline.seek(start))
        if action["kind"] == "step" or action["kind"] == "back":
            yield from self._step(presenter, action)
        elif action["kind"] == "trace":
            self._provenance = yield from trace(timeline, action["cell"], action["to"])
        elif action["kind"] in ("switch", "switch-back"):
            backwards = action["kind"] == "switch-back"
            yield from timeline.finishing(timeline.to_switch(backwards, self._breakpoints))
        elif action["kind"] == "seek":
            if action.get("pastLibrary") and self._is_in_library(timeline):
                yield from timeline.finishing(timeline.step("statement", "into", self._breakpoints))
        else:
            run = timeline.run if action["kind"] == "run" else timeline.run_back
            yield from timeline.finishing(run(self._breakpoints))

    def _step(self, presenter: Presenter, action: StepAction) -> Iterator[None]:
        timeline, present_line = presenter.timeline, presenter.source_level.present_line
        step = timeline.step if action["kind"] == "step" else timeline.back
        # A compiler may lay a line out in pieces, and a step forwards goes past them all.
        line = (action["kind"], action["unit"]) == ("step", "statement") and present_line()
        while True:
            yield from timeline.finishing(step(action["unit"], action["mode"], self._breakpoints))
            if not line or line != present_line() or timeline.is_at(self._breakpoints):
                return
            yield
