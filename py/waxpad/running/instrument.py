"""Makes the copy of a binary that a browser's engine runs, and maps its offsets back.

The copy exports its memories and tags, so that the page can reach them. Its start function
becomes an export too, since the host could not reach the memory during instantiation.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from waxpad.running.blanks import reads_memory
from waxpad.wasm.binary import codes
from waxpad.wasm.binary.framing import code_entries, offsets_in, sections
from waxpad.wasm.binary.reader import Reader
from waxpad.wasm.binary.writer import unsigned_bytes, write_name, write_sized
from waxpad.wasm.module import Export, ExternKind, Module
from waxpad.wasm.origins import Place
from waxpad.wasm.provided import HOST

_REACHED: tuple[ExternKind, ...] = ("memory", "tag")
_ORDER = list(codes.SECTIONS)
_EXPORT, _START = 7, 8  # section ids


class OffsetMap(NamedTuple):
    """From a copy's code to the module's instructions."""

    imported: int  # how many functions the module imports
    copy: bytes
    rewritten: Callable[[int], tuple[int, list[int]]] | None = None
    """Unless the bodies are the module's own. For one of the copy's, it gives the position of the
    module's function, and where in the body each of that function's instructions starts."""

    def places(self, stack: Iterable[tuple[int, int | None]]) -> list[Place]:
        """For function indices with offsets in the copy. Imported functions are left out."""
        entries = code_entries(self.copy)

        def unchanged(at: int) -> tuple[int, list[int]]:
            return at, [start - entries[at].content for start in offsets_in(self.copy, entries[at])]

        code_of, places = cache(self.rewritten or unchanged), []
        for func, offset in stack:
            if 0 <= (at := func - self.imported) < len(entries):
                (position, starts), entry = code_of(at), entries[at]
                after = (
                    offset and offset < entry.end and bisect_right(starts, offset - entry.content)
                )
                places.append(Place("func", self.imported + position, after - 1 if after else None))
        return places


class Instrumented(NamedTuple):
    wasm: bytes
    prefix: str  # of the added exports: "#memory0", "#tag0" and "#start0"


def instrument(module: Module, wasm: bytes, own_name: str | None = None) -> Instrumented:
    """The copy is the binary itself if nothing needs adding. Engines show `own_name` in traces."""
    added = added_exports(module)
    copy = _with_exports(wasm, added, keeps_start=False) if added else wasm
    return Instrumented(copy if own_name is None else _named(copy, own_name), _free_prefix(module))


def added_exports(module: Module) -> list[Export]:
    """If there are any, the copy has no start function."""
    prefix, sizes = _free_prefix(module), module.space_sizes()
    added = [Export(f"{prefix}{kind}{n}", kind, n) for kind in _REACHED for n in range(sizes[kind])]
    if added and module.start is not None:
        added.append(Export(f"{prefix}start0", "func", module.start))
    return added


def library_name(number: int) -> str:
    return f"waxpad-library-{number}"


def for_script(module: Module, wasm: bytes) -> tuple[bytes, str | None]:
    """The binary that a script gets, and the name under which it exports its first memory."""
    added = script_exports(module)
    copy = _with_exports(wasm, added, keeps_start=True) if added else wasm
    return copy, _first_memory([*module.exports, *added])


def script_exports(module: Module) -> list[Export]:
    """A script sees all exports, so one is added only if the host could not read the memory."""
    is_own = module.memories and not module.imports_of("memory")
    is_read = any(entry.module == HOST and reads_memory(entry) for entry in module.imports)
    if is_own and is_read and _first_memory(module.exports) is None:
        return [Export(f"{_free_prefix(module)}memory0", "memory", 0)]
    return []


def _first_memory(exports: list[Export]) -> str | None:
    return next((e.name for e in exports if (e.kind, e.target) == ("memory", 0)), None)


def _free_prefix(module: Module) -> str:
    taken = [len(export.name) - len(export.name.lstrip("#")) for export in module.exports]
    return "#" * (max(taken, default=0) + 1)


def _entry(export: Export) -> bytes:
    write_name(entry := bytearray(), export.name)
    return bytes([*entry, codes.KINDS.index(export.kind)]) + unsigned_bytes(export.target)


def _named(wasm: bytes, own_name: str) -> bytes:
    """With a name section that has only the module's name."""
    write_name(name := bytearray(), own_name)
    write_name(content := bytearray(), "name")
    content.append(0)  # the subsection's id
    write_sized(content, name)
    write_sized(section := bytearray([0]), content)
    others = [wasm[s.start : s.end] for s in sections(wasm) if s.id or s.name != "name"]
    return b"".join([wasm[:8], *others, section])


def _with_exports(wasm: bytes, added: list[Export], *, keeps_start: bool) -> bytes:
    """With these entries at the end of the export section."""
    whole = memoryview(wasm)  # A large binary is then copied only once.
    before: list[memoryview] = [whole[:8]]
    after: list[memoryview] = []
    count, own = 0, b""
    for section in sections(wasm):
        if section.id == _EXPORT:
            r = Reader(wasm, section.content, section.end, section.place)
            count, own = r.unsigned("a count"), wasm[r.at : r.end]
        elif keeps_start or section.id != _START:
            is_later = section.id and _ORDER.index(section.id) > _ORDER.index(_EXPORT)
            (after if after or is_later else before).append(whole[section.start : section.end])
    entries = own + b"".join(map(_entry, added))
    write_sized(exports := bytearray([_EXPORT]), unsigned_bytes(count + len(added)) + entries)
    return b"".join([*before, exports, *after])
