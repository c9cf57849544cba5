"""Adds to a binary without decoding it."""

from collections.abc import Mapping, Sequence

from waxpad.wasm.binary import codes
from waxpad.wasm.binary.framing import sections
from waxpad.wasm.binary.reader import Reader
from waxpad.wasm.binary.writer import unsigned_bytes, write_sized

_ORDER = list(codes.SECTIONS)


def extended(wasm: bytes, entries: Mapping[str, Sequence[bytes]], without: str = "") -> bytes:
    """With these entries at the ends of their sections, which are made if need be."""
    pending = [id for id, name in codes.SECTIONS.items() if name in entries]
    out = bytearray(wasm[:8])

    def write(id: int, count: int = 0, own: bytes = b"") -> None:
        new = entries[codes.SECTIONS[id]]
        out.append(id)
        write_sized(out, unsigned_bytes(count + len(new)) + own + b"".join(new))

    for section in sections(wasm):
        while section.id and pending and _ORDER.index(pending[0]) < _ORDER.index(section.id):
            write(pending.pop(0))
        if pending and pending[0] == section.id:
            r = Reader(wasm, section.content, section.end, section.place)
            write(pending.pop(0), r.unsigned("a count"), wasm[r.at : r.end])
        elif codes.SECTIONS.get(section.id) != without:
            out += wasm[section.start : section.end]
    for id in pending:
        write(id)
    return bytes(out)
