"""Run's fallback for a module that the browser's engine refuses.

The page asks for one short slice at a time, so edits are compiled in between and Stop is simply
not asking again. Each of its instances has a number that the page chose.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict

from waxpad.bridge.invocation import PageInvocation, invocation_from
from waxpad.bridge.protocol import WithBytes, request
from waxpad.bridge.run import Frame, page_frames
from waxpad.bridge.session import Document
from waxpad.machine.errors import CallError, Exit, LinkError, Trap
from waxpad.machine.hosts.canvas import Controls
from waxpad.running.inspector import Members, Value
from waxpad.running.instances import trace_of
from waxpad.running.interpreted import (
    EarlierResult,
    Interpreted,
    MemoryBytes,
    MemoryWrite,
    Returned,
)

if TYPE_CHECKING:
    from waxpad.running.probes import Feature

_MAX_FRAMES = 200
_MAX_CHARACTERS = 2_000_001  # one more than the console keeps, so that it knows of the cut


class Exited(TypedDict):
    kind: Literal["exited"]
    status: int


class Trapped(TypedDict):
    kind: Literal["trapped"]
    reason: str
    frames: list[Frame]
    payload: NotRequired[list[Value]]  # of an uncaught exception


class Failed(TypedDict):
    kind: Literal["failed"]
    reason: str


class Timed(TypedDict):
    times: list[float]
    isFull: bool


class RunSlice(TypedDict):
    ending: Returned | Exited | Trapped | None
    printed: str
    counted: NotRequired[int]  # the instructions so far, for a profile
    size: NotRequired[tuple[int, int]]  # of the canvas, whose pixels come along if they changed
    timed: NotRequired[Timed]  # with the ending, if the program read a clock
    written: NotRequired[list[tuple[str, bytes]]]  # with the ending, if the program has a folder


class _Instances(dict[int, Interpreted]):
    def __missing__(self, number: int) -> Interpreted:
        raise LookupError("the compiler was restarted, and the instance went with it")


@request
def features(document: Document) -> "list[Feature] | None":
    """The features in use that a browser may lack."""
    from waxpad.running.probes import probes_for

    return probes_for(document.module) if document.module else None


@request
def call(
    document: Document,
    number: int,
    name: str | None,
    args: Sequence[str | EarlierResult],
    given: Mapping[str, str] | None = None,
    invocation: PageInvocation | None = None,
    writes: Sequence[MemoryWrite] = (),
    is_counted: bool = False,
) -> Trapped | Failed | None:
    """Begins a call. Gives its ending if it cannot begin."""
    instances = document.kept(_Instances)
    if (members := document.members) is None:
        return {"kind": "failed", "reason": "The program has errors."}
    counter = None
    if is_counted:
        from waxpad.running.profile.stepped import StepCounter

        counter = document.kept(StepCounter)
    try:
        if number not in instances:
            instances[number] = Interpreted(members, given or {}, invocation_from(invocation))
        instances[number].begin_call(name, args, writes, counter)
    except Trap as trap:
        return {"kind": "trapped", "reason": trap.reason, "frames": []}
    except (CallError, LinkError) as error:
        return {"kind": "failed", "reason": f"{str(error)[0].upper()}{str(error)[1:]}."}
    return None


@request
def frame(document: Document, number: int, controls: Controls) -> None:
    """Begins a frame of the animation."""
    document.kept(_Instances)[number].begin_frame(controls)


@request
def advance(document: Document, number: int) -> RunSlice | WithBytes[RunSlice]:
    """One slice: what it printed and drew, and the ending if it came to one."""
    held = document.kept(_Instances)[number]
    ending = held.advance()
    reply: RunSlice = {
        "ending": _halted(document, held, ending) if isinstance(ending, Trap) else ending,
        "printed": "".join(held.printed)[-_MAX_CHARACTERS:],
    }
    held.printed.clear()
    if held.counted:
        reply["counted"] = held.counted.steps
    if ending and ((times := held.times.take()) or held.times.is_full):
        reply["timed"] = {"times": times, "isFull": held.times.is_full}
    if ending and (written := held.written()) is not None:
        reply["written"] = written
    canvas = held.host.canvas
    if not canvas.is_changed:
        return reply
    canvas.is_changed, reply["size"] = False, (canvas.width, canvas.height)
    return WithBytes(reply, bytes(canvas.pixels))


@request
def expand(document: Document, number: int, handle: int, start: int) -> Members:
    return document.kept(_Instances)[number].inspector.expand(handle, start)


@request
def read(
    document: Document, number: int, memory: int, start: int | None, size: int
) -> MemoryBytes | None:
    held = document.kept(_Instances)[number]
    return held.read(memory, start, size) if memory < len(held.instance.state.memories) else None


@request
def close(document: Document, number: int) -> None:
    document.kept(_Instances).pop(number, None)


def _halted(document: Document, held: Interpreted, trap: Trap) -> Exited | Trapped:
    if isinstance(trap, Exit):
        return {"kind": "exited", "status": trap.status}
    frames = [
        located
        for program, frame in trace_of(trap, held.members, _MAX_FRAMES)
        for located in page_frames(document.owner_of(program), [frame])
    ]
    ending = Trapped(kind="trapped", reason=trap.reason, frames=frames)
    if payload := held.payload(trap):
        ending["payload"] = payload
        shown = ", ".join([value["text"] for value in payload])
        ending["reason"] = f"uncaught exception {trap.tag}({shown})"
    return ending
