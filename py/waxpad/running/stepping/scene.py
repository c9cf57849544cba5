"""A moment of a run as the Step view shows it: with its output, its canvas and some memory."""

from collections.abc import Sequence
from typing import TypedDict

from waxpad.machine.hosts.canvas import Canvas
from waxpad.machine.travel import Moment, Timeline
from waxpad.machine.travel.changes import mark_changes
from waxpad.machine.travel.timeline import Breakpoints
from waxpad.running.program import Program
from waxpad.running.stepping.drawing import CanvasView, Drawing
from waxpad.running.stepping.provenance import Provenance
from waxpad.running.stepping.source_level import SourceLevel, SourceScene

ROW_BYTES = 16
WINDOW_BYTES = 8 * ROW_BYTES
MAX_OUTPUT = 20_000  # characters; it is sent and drawn at every step


class Viewport(TypedDict, total=False):
    first_frame: int  # how many of the innermost calls to skip
    memory: tuple[int, int]  # an index and an address; without it, the window follows writes
    activation: int  # of a call whose source variables are wanted too


class MemoryWindow(TypedDict):
    memory: int
    start: int
    bytes: list[int]
    changed: list[int]  # indices into `bytes`


class Scene(Moment):
    firstFrame: int
    window: MemoryWindow | None
    canvas: CanvasView | None
    output: str
    isOutputCut: bool
    atBreakpoint: bool
    furthest: int  # the latest step reached so far
    end: int | None  # the last step, once it is known
    endsInTrap: bool
    hasStatements: bool
    hasImports: bool
    hasHeap: bool
    hasFibers: bool
    original: SourceScene | None  # if a binary has debug information
    provenance: Provenance | None  # the answer, if the move was to a write


class Presenter:
    """Remembers what was last shown, to mark what a longer move has changed."""

    def __init__(
        self,
        timeline: Timeline,
        programs: list[Program],
        canvas: Canvas | None,
        source_level: SourceLevel,
    ) -> None:
        """`programs` are its instances'. `canvas` is the host's, if the program draws on that."""
        self.timeline = timeline
        self._dialect = programs[-1].dialect
        sources = [each.module for each in programs if not each.is_binary]
        self._has_statements = any(f.statements for each in sources for f in each.functions)
        self.source_level = source_level
        self._shown: Moment | None = None
        self._window = _first_data(timeline)
        self._bytes = b""
        self._drawing = Drawing(timeline, canvas) if canvas else None

    def scene(
        self, breakpoints: Breakpoints, viewport: Viewport, provenance: Provenance | None
    ) -> Scene:
        timeline, before = self.timeline, self._shown
        first_frame, memory = viewport.get("first_frame", 0), viewport.get("memory")
        moment = self._shown = timeline.inspect(first_frame=first_frame, dialect=self._dialect)
        leapt = before is not None and moment["step"] > before["step"] + 1
        if before and leapt:
            mark_changes(before, moment)
        output = timeline.output()
        return {
            **moment,
            "firstFrame": first_frame,
            "window": self._memory(moment, memory, leapt) if moment["memories"] else None,
            "canvas": self._drawing.picture() if self._drawing else None,
            "output": output[-MAX_OUTPUT:],
            "isOutputCut": len(output) > MAX_OUTPUT,
            "atBreakpoint": timeline.is_at(breakpoints),
            "furthest": timeline.furthest,
            "end": timeline.end,
            "endsInTrap": timeline.ends_in_trap,
            "hasStatements": self._has_statements,
            "hasImports": any(f.host for each in timeline.inspector.instances for f in each.funcs),
            "hasHeap": timeline.allocates,
            "hasFibers": timeline.makes_fibers,
            "original": self.source_level.scene(moment, viewport.get("activation"), leapt),
            "provenance": provenance,
        }

    def _memory(self, moment: Moment, asked: Sequence[int] | None, leapt: bool) -> MemoryWindow:
        views = moment["memories"]
        index, start = asked or self._window
        for number, view in enumerate(views):
            if view["changed"] and not asked:
                address = view["changed"][0]
                if number != index or not start <= address < start + WINDOW_BYTES:
                    index, start = number, address - address % WINDOW_BYTES
        start = max(min(start, views[index]["size"] - WINDOW_BYTES + ROW_BYTES - 1), 0)
        start -= start % ROW_BYTES
        data = self.timeline.read_memory(index, start, WINDOW_BYTES)
        old = self._bytes if leapt and (index, start) == self._window else b""
        self._window, self._bytes = (index, start), data
        first, count = views[index]["changed"] or (0, 0)
        changed = [
            at
            for at, byte in enumerate(data)
            if first <= start + at < first + count or (at < len(old) and old[at] != byte)
        ]
        return {"memory": index, "start": start, "bytes": list(data), "changed": changed}


def _first_data(timeline: Timeline) -> tuple[int, int]:
    """The memory and address of the first data segment that has a constant one."""
    memories = list(timeline.inspector.memories)
    for instance in timeline.inspector.instances:
        for data in instance.module.datas:
            if data.offset and data.offset[0].op.name.endswith(".const"):
                return memories.index(instance.memories[data.memory]), data.offset[0].args[0]
    return 0, 0
