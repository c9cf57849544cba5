"""The copy of a binary that the browser runs, in which the page can reach memories and tags.

It has more exports and the same code. Its start function becomes an export too, since the host
could not reach the memory while that ran.
"""

from typing import NamedTuple

from waxpad.wasm.binary import codes
from waxpad.wasm.binary.framing import sections
from waxpad.wasm.binary.writer import unsigned_bytes, write_name, write_sized
from waxpad.wasm.module import Module

_EXPORT_SECTION, _START_SECTION = 7, 8
_KINDS = {"start": 0, "memory": 2, "tag": 4}


class Revealed(NamedTuple):
    wasm: bytes
    prefix: str  # of the new exports, such as "#memory0", "#tag0" and "#start0"


def reveal(module: Module, wasm: bytes) -> Revealed:
    added = {
        "memory": range(len(module.imports_of("memory")) + len(module.memories)),
        "tag": range(len(module.imports_of("tag")) + len(module.tags)),
        "start": [] if module.start is None else [module.start],
    }
    taken = [len(export.name) - len(export.name.lstrip("#")) for export in module.exports]
    prefix = "#" * (max(taken, default=0) + 1)
    entries = bytearray()
    for kind, indices in added.items():
        for number, index in enumerate(indices):
            write_name(entries, f"{prefix}{kind}{number}")
            entries += bytes([_KINDS[kind]]) + unsigned_bytes(index)
    count = len(module.exports) + sum(map(len, added.values()))

    order = list(codes.SECTIONS)
    later = order[order.index(_START_SECTION) + 1 :]
    before, after, own = bytearray(wasm[:8]), b"", b""
    for section in sections(wasm):
        if section.id in later:
            after = wasm[section.start :]
            break
        if section.id == _EXPORT_SECTION:
            count_end = next(at for at in range(section.content, section.end) if wasm[at] < 0x80)
            own = wasm[count_end + 1 : section.end]
        elif section.id != _START_SECTION:
            before += wasm[section.start : section.end]
    before.append(_EXPORT_SECTION)
    write_sized(before, unsigned_bytes(count) + own + entries)
    return Revealed(bytes(before) + after, prefix)
