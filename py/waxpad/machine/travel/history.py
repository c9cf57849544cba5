"""Checkpoints, from which any moment of a run can be reached by replay.

A checkpoint holds the frames, and only those chunks of memories, tables and objects that changed
since the one before, so its cost does not grow with the heap. Swapping such a delta with the
machine's state crosses it in either direction.

A replay allocates its own copies of objects, under the same ids. They never mix with the first
ones: a delta has only objects older than its start, and a replay that reaches a checkpoint is
undone and takes that checkpoint's state.
"""

from bisect import bisect_right
from typing import Any

from waxpad.machine.engine import Machine
from waxpad.machine.objects import Continuation, Memory, Mutable
from waxpad.machine.store import cells_of, contents, reachable

INTERVAL = 2000  # steps between checkpoints, near the present
MAX_CHECKPOINTS = 48
MAX_BYTES = 64 * 1024 * 1024  # of their deltas and frames, unless three alone need more
MAX_KEPT_CELLS = 8_000_000  # of the objects that only checkpoints can reach; likewise
_ENTRY_BYTES = 200

Delta = dict[tuple[Mutable, int], Any]
"""By object and first index, a chunk's contents at the other end of the interval."""


def _chunk_size(place: Mutable) -> int:
    return 4096 if type(place) is Memory else 128


def _blank(place: Mutable, size: int) -> Any:
    return bytearray(size) if type(place) is Memory else [None] * size


def _weight(chunk: Any) -> int:
    return _ENTRY_BYTES + len(chunk) * (8 if type(chunk) is list else 1)


class Checkpoint:
    def __init__(self, machine: Machine, sizes: list[int], delta: Delta) -> None:
        self.registers = machine.save()
        self.step = machine.steps
        self.sizes = sizes  # of the memories and tables
        self.delta = delta  # between the checkpoint before and this one
        self.delta_bytes = sum(map(_weight, delta.values()))
        self.frame_bytes = sum(_weight(frame.locals) for frame in machine.frames)


class History:
    def __init__(self, machine: Machine, growable: list[Mutable]) -> None:
        self._machine = machine
        self._growable = growable
        self.checkpoints = [Checkpoint(machine, self._sizes(), {})]
        self._at = 0  # the latest checkpoint that is not ahead of the machine
        self._since: Delta = {}
        self._objects_before = machine.store.object_count
        self._heap_scans = 0

    def before_write(self, place: Mutable, start: int, count: int) -> None:
        if place.id <= self._objects_before:
            size = _chunk_size(place)
            for first in range(start - start % size, start + count, size):
                if (place, first) not in self._since:
                    self._since[place, first] = place.values[first : first + size]

    def next_stop(self) -> int:
        """The step at which `arrived` has work to do, and which the machine must not run past."""
        latest = self.checkpoints[self._at]
        due = latest.step + INTERVAL + latest.frame_bytes // 32  # deep stacks are slow to save
        ahead = self.checkpoints[self._at + 1 : self._at + 2]
        return min(due, ahead[0].step) if ahead else due

    def arrived(self) -> None:
        machine, following = self._machine, self._at + 1
        if machine.finished or machine.steps < self.next_stop():
            return
        if following < len(self.checkpoints) and self.checkpoints[following].step == machine.steps:
            self._restore(following)
            return
        self.checkpoints.insert(following, Checkpoint(machine, self._sizes(), self._since))
        self._at, self._since, self._objects_before = following, {}, machine.store.object_count
        self._thin_out()

    def _thin_out(self) -> None:
        points, store = self.checkpoints, self._machine.store
        while len(points) > MAX_CHECKPOINTS or (
            len(points) > 3 and self.size_in_bytes() > MAX_BYTES
        ):
            self._forget(self._least_useful())
        # This walks the heap, so do it only as often as the store scans the heap itself.
        if self._heap_scans != store.heap_scans:
            self._heap_scans = store.heap_scans
            while len(points) > 3 and self.kept_cells() > MAX_KEPT_CELLS:
                for _ in range(len(points) // 2 - 1):
                    self._forget(self._least_useful())

    def kept_cells(self) -> int:
        """The size of the objects that only checkpoints keep alive."""
        roots: list[Any] = []
        for point in self.checkpoints:
            roots += [frame.locals + frame.stack for frame in point.registers.frames]
            for (place, _), chunk in point.delta.items():
                if type(place) is Continuation:
                    chunk = contents(Continuation(chunk, place.id, place.fiber))
                roots += [[place], chunk] if type(chunk) is list else []
        live = set(reachable([*self._machine.store.roots(), *self._machine.roots()]))
        return sum([cells_of(held) for held in reachable(roots) if held not in live])

    def size_in_bytes(self) -> int:
        return sum([point.delta_bytes + point.frame_bytes for point in self.checkpoints])

    def checkpoint_before(self, step: int) -> int:
        """The step of the latest checkpoint that is not after `step`."""
        return self.checkpoints[self._index(step)].step

    def may_write_after(self, step: int, place: Mutable, start: int, count: int) -> bool:
        """False if no step writes the range between the checkpoint at `step` and the next."""
        following, size = self._index(step) + 1, _chunk_size(place)
        return following == len(self.checkpoints) or any(
            (place, first) in self.checkpoints[following].delta
            for first in range(start - start % size, start + count, size)
        )

    def approach(self, step: int) -> None:
        """Puts the machine as near before `step` as it can be without running."""
        index = self._index(step)
        if index != self._at or step < self._machine.steps:
            self._restore(index)

    def _index(self, step: int) -> int:
        return bisect_right(self.checkpoints, step, key=lambda point: point.step) - 1

    def _sizes(self) -> list[int]:
        return [len(place.values) for place in self._growable]

    def _restore(self, index: int) -> None:
        points = self.checkpoints
        self._swap(self._since, points[self._at].sizes)
        for later in range(self._at, index, -1):
            self._swap(points[later].delta, points[later - 1].sizes)
        for later in range(self._at + 1, index + 1):
            self._swap(points[later].delta, points[later].sizes)
        self._machine.restore(points[index].registers)
        self._at, self._since, self._objects_before = index, {}, self._machine.store.object_count

    def _swap(self, delta: Delta, sizes: list[int]) -> None:
        for place, size in zip(self._growable, sizes, strict=True):
            place.values.extend(_blank(place, max(size - len(place.values), 0)))
        for key, chunk in delta.items():
            delta[key] = _replace(*key, chunk)
        for place, size in zip(self._growable, sizes, strict=True):
            del place.values[size:]

    def _least_useful(self) -> int:
        """Keeps the gaps in proportion to their distance from the present."""
        steps, now = [point.step for point in self.checkpoints], self._machine.steps
        return min(
            [
                ((steps[i + 1] - steps[i - 1]) / abs(steps[i] - now), i)
                for i in range(1, len(steps) - 1)
                if i != self._at
            ]
        )[1]

    def _forget(self, index: int) -> None:
        dropped = self.checkpoints.pop(index)
        earlier, later = self.checkpoints[index - 1 : index + 1]
        ahead = index > self._at
        merged, weight = dropped.delta, dropped.delta_bytes
        for key, chunk in later.delta.items():
            if key[0].id > earlier.registers.object_count:
                # It was allocated after the checkpoint, so there is no earlier state to save.
                if ahead:
                    _replace(*key, chunk)
            elif key not in merged:
                merged[key] = chunk
                weight += _weight(chunk)
            elif ahead:
                merged[key] = chunk
        later.delta, later.delta_bytes = merged, weight
        self._at -= not ahead


def _replace(place: Mutable, first: int, chunk: Any) -> Any:
    """Gives what was there. A chunk that was saved before its place grew is short."""
    old = place.values[first : first + _chunk_size(place)]
    if len(chunk) != len(old):
        chunk = (chunk + _blank(place, len(old)))[: len(old)]
    place.values[first : first + len(old)] = chunk
    return old
