"""The copy of a binary that the browser runs, in which the page can reach memories and tags.

It has more exports and the same code. Its start function becomes an export too, since the host
could not reach the memory while that ran.
"""

from typing import NamedTuple

from waxpad.wasm.binary.extend import extended
from waxpad.wasm.binary.writer import unsigned_bytes, write_name
from waxpad.wasm.module import Module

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
    exports = []
    for kind, indices in added.items():
        for number, index in enumerate(indices):
            write_name(name := bytearray(), f"{prefix}{kind}{number}")
            exports.append(bytes([*name, _KINDS[kind]]) + unsigned_bytes(index))
    return Revealed(extended(wasm, {"export": exports}, without="start"), prefix)
