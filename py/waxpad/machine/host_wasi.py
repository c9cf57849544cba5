"""As much of WASI as a program with no files needs. A method is the function of its name."""

from collections.abc import Callable
from struct import iter_unpack, pack
from time import monotonic_ns, time_ns

from waxpad.machine.errors import Trap
from waxpad.machine.objects import Memory, check_range

_PROGRAM_NAME = b"main.wasm\0"
_OK, _BAD_DESCRIPTOR, _INVALID = 0, 8, 28
_CLOCK_EVENT, _ABSOLUTE_TIME = 0, 1
_SUBSCRIPTION, _EVENT = "<QB7xI4xQ8xH6x", "<QHB21x"
_CHARACTER_DEVICE = 2
_RIGHT_TO_WRITE = 1 << 6
_CLOCKS = {0: time_ns, 1: monotonic_ns}
_RESOLUTIONS_NS = {0: 1_000_000, 1: 5_000}


class Exit(Trap):
    """The program called `proc_exit`."""

    def __init__(self, status: int) -> None:
        super().__init__(f"the program exited with status {status}")
        self.status = status


class Wasi:
    NOT_SUPPORTED = 52

    def __init__(
        self,
        memory: Callable[[], Memory],
        write: Callable[[bytes], None],
        random_byte: Callable[[], int],
    ) -> None:
        self._memory = memory
        self._write = write
        self._random_byte = random_byte
        self._slept = 0

    def args_sizes_get(self, count_at: int, size_at: int) -> int:
        self._store(count_at, "<I", 1)
        return self._store(size_at, "<I", len(_PROGRAM_NAME))

    def args_get(self, pointers_at: int, text_at: int) -> int:
        self._memory().write(text_at, _PROGRAM_NAME)
        return self._store(pointers_at, "<I", text_at)

    def environ_sizes_get(self, count_at: int, size_at: int) -> int:
        self._store(count_at, "<I", 0)
        return self._store(size_at, "<I", 0)

    def environ_get(self, pointers_at: int, text_at: int) -> int:
        return _OK

    def clock_res_get(self, clock: int, at: int) -> int:
        if clock not in _RESOLUTIONS_NS:
            return self.NOT_SUPPORTED
        return self._store(at, "<Q", _RESOLUTIONS_NS[clock])

    def clock_time_get(self, clock: int, precision: int, at: int) -> int:
        return self._store(at, "<Q", self._now(clock))

    def fd_close(self, descriptor: int) -> int:
        return _BAD_DESCRIPTOR if descriptor > 2 else _OK

    def fd_fdstat_get(self, descriptor: int, at: int) -> int:
        if descriptor > 2:
            return _BAD_DESCRIPTOR
        return self._store(at, "<BxHxxxxQQ", _CHARACTER_DEVICE, 0, _RIGHT_TO_WRITE, 0)

    def fd_prestat_get(self, descriptor: int, at: int) -> int:
        return _BAD_DESCRIPTOR

    def fd_read(self, descriptor: int, pieces_at: int, count: int, read_at: int) -> int:
        return self._store(read_at, "<I", 0) if descriptor == 0 else _BAD_DESCRIPTOR

    def fd_write(self, descriptor: int, pieces_at: int, count: int, written_at: int) -> int:
        if descriptor not in (1, 2):
            return _BAD_DESCRIPTOR
        memory, written = self._memory(), 0
        for address, size in iter_unpack("<II", memory.read(pieces_at, 8 * count)):
            self._write(memory.read(address, size))
            written += size
        return self._store(written_at, "<I", written & 0xFFFF_FFFF)

    def poll_oneoff(self, wishes_at: int, events_at: int, count: int, count_at: int) -> int:
        """A stream is always ready. A sleep moves the clocks on, so that it holds nothing up."""
        waits = []
        wishes = iter_unpack(_SUBSCRIPTION, self._memory().read(wishes_at, 48 * count))
        for token, kind, clock, time, flags in wishes:
            wait = time - self._now(clock) if flags & _ABSOLUTE_TIME else time
            waits.append((max(wait, 0) if kind == _CLOCK_EVENT else 0, token, kind))
        if not waits:
            return _INVALID
        least = min(waits)[0]
        self._slept += least
        events = [pack(_EVENT, token, _OK, kind) for wait, token, kind in waits if wait == least]
        self._memory().write(events_at, b"".join(events))
        return self._store(count_at, "<I", len(events))

    def proc_exit(self, status: int) -> None:
        raise Exit(status)

    def random_get(self, at: int, size: int) -> int:
        memory = self._memory()
        check_range(memory.values, at, size, "memory")
        memory.write(at, bytes([self._random_byte() for _ in range(size)]))
        return _OK

    def sched_yield(self) -> int:
        return _OK

    def _now(self, clock: int) -> int:
        return (_CLOCKS[clock]() + self._slept) % 2**64 if clock in _CLOCKS else 0

    def _store(self, at: int, layout: str, *numbers: int) -> int:
        self._memory().write(at, pack(layout, *numbers))
        return _OK
