"""Makes the counting copies of a program's modules, for an engine to run.

A copy imports a memory and a table from the counters' module, after its own imports. So only its
own memories and tables are renumbered, which nothing outside it can tell.
"""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple
from weakref import WeakKeyDictionary

from waxpad.running.instrument import OffsetMap, added_exports, library_name, script_exports
from waxpad.running.profile.code import Body, CodeWriter
from waxpad.running.profile.counters import counters_module
from waxpad.running.profile.counts import Uncountable, first_numbers
from waxpad.running.program import Program
from waxpad.steps import Steps, measured
from waxpad.wasm.binary import codes
from waxpad.wasm.binary.decode import limit_locals
from waxpad.wasm.binary.encode import encode
from waxpad.wasm.binary.framing import sections
from waxpad.wasm.binary.write_custom import custom_section
from waxpad.wasm.binary.writer import unsigned_bytes, vector_bytes
from waxpad.wasm.module import Function, Import, Module, Names
from waxpad.wasm.types import Limits, MemoryType, Ref, SubType, TableType

MAX_CODE_BYTES = 32 << 20

_UNLIKELY = b"\1\0"  # a hint of one byte

COUNTERS_MODULE = "waxpad counters"
_IMPORTS = [
    Import(COUNTERS_MODULE, "memory", MemoryType(Limits(1))),
    Import(COUNTERS_MODULE, "table", TableType(Ref("func", True), Limits(2))),
]


class _Role(NamedTuple):
    first: int  # the number of its first function
    library: int | None  # the number that it has in a trace
    is_for_script: bool


class CountingCopy(NamedTuple):
    wasm: bytes
    lengths: list[list[int]]  # of each function's segments
    role: _Role
    offsets: OffsetMap


class CountingCopies(NamedTuple):
    modules: list[CountingCopy]
    counters: bytes

    @property
    def lengths(self) -> list[list[int]]:
        return [own for module in self.modules for own in module.lengths]


_made: WeakKeyDictionary[Program, CountingCopy] = WeakKeyDictionary()


def counting_copies(programs: Sequence[Program], is_for_script: bool) -> Steps[CountingCopies]:
    """Without a script, the last is the one that is called. Raises Uncountable or CompileError."""
    sizes = [_code_size(program.wasm) for program in programs]
    if (whole := sum(sizes)) > MAX_CODE_BYTES:
        raise Uncountable(
            f"The program has {whole / 2**20:.1f} MB of code, and a profile takes at most "
            f"{MAX_CODE_BYTES >> 20} MB."
        )
    modules, firsts = [], first_numbers(programs)
    for number, program in enumerate(programs):
        is_called = not is_for_script and program is programs[-1]
        role = _Role(firsts[number], None if is_called else number, is_for_script)
        if program not in _made or _made[program].role != role:
            before, own = sum(sizes[:number]), sizes[number]
            _made[program] = yield from measured(
                _counting_copy(program, role),
                lambda done: (before + own * done) / whole,  # noqa: B023 - it is used at once
            )
        modules.append(_made[program])
    lengths = [own for module in modules for own in module.lengths]
    return CountingCopies(modules, counters_module(lengths))


def _counting_copy(program: Program, role: _Role) -> Steps[CountingCopy]:
    module = program.module
    limit_locals(module)
    writer = CodeWriter(module, role.first)
    written = []
    for position, function in enumerate(module.functions):
        if function.fault:
            raise Uncountable(f"{program.name} cannot be read. {function.fault.message}")
        written.append(code := writer.write(position))
        (code.moved or code.body).offsets.clear()  # They would take more room than the code.
        yield position / len(module.functions)
    bodies = [code.body for code in written] + [code.moved for code in written if code.moved]
    counted = _around_code(module, writer, role)
    counted.functions = list(map(_function, bodies))
    wasm = encode(counted)
    at = next((s.start for s in sections(wasm) if s.id == codes.CODE_SECTION), len(wasm))
    hinted = wasm[:at] + _branch_hints(bodies, writer.imported) + wasm[at:]
    offsets = OffsetMap(writer.imported, hinted, writer.offsets_in)
    return CountingCopy(hinted, [code.lengths for code in written], role, offsets)


def _function(body: Body) -> Function:
    function = Function(body.type, [], [])
    function.encoded = body.encoded
    return function


def _branch_hints(bodies: list[Body], imported: int) -> bytes:
    """They let an engine keep the added calls, and their saving of registers, out of the way."""
    entries = [
        unsigned_bytes(index) + vector_bytes([unsigned_bytes(at) + _UNLIKELY for at in body.rare])
        for index, body in enumerate(bodies, imported)
    ]
    return custom_section(codes.BRANCH_HINTS, vector_bytes(entries))


def _around_code(module: Module, writer: CodeWriter, role: _Role) -> Module:
    """All but the functions, with the exports that a plain run's copy has."""
    added = script_exports(module) if role.is_for_script else added_exports(module)
    renumber, counted = writer.renumber, copy(module)
    counted.types = [*module.types, *[(SubType(type),) for type in writer.added_types]]
    counted.imports = [*module.imports, *_IMPORTS]
    counted.exports = [
        e._replace(target=renumber(e.kind, e.target)) for e in module.exports + added
    ]
    counted.elems = [
        elem._replace(table=renumber("table", elem.table)) if elem.mode == "active" else elem
        for elem in module.elems
    ]
    counted.datas = [data._replace(memory=renumber("memory", data.memory)) for data in module.datas]
    if added and not role.is_for_script:
        counted.start = None
    counted.names, counted.custom_sections = Names(), []
    counted.names.module = None if role.library is None else library_name(role.library)
    return counted


def _code_size(wasm: bytes) -> int:
    return sum(section.size for section in sections(wasm) if section.id == codes.CODE_SECTION)
