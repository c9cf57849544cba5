"""Writes a function's body with the code that counts it."""

from itertools import pairwise
from typing import Any, NamedTuple

from waxpad.running.profile import counters
from waxpad.running.profile.segments import LOOP, Segments, segments_of
from waxpad.wasm.binary.write_code import write_instruction, write_locals
from waxpad.wasm.indices import remap
from waxpad.wasm.instructions import Instr, MemArg
from waxpad.wasm.limits import MAX_ARITY
from waxpad.wasm.module import Function, Module, Space
from waxpad.wasm.ops import OPS, Imm, Trait
from waxpad.wasm.types import FuncType, ValType

_SWITCHES = ("resume", "resume_throw", "resume_throw_ref", "switch")
_CALLS = frozenset([op for op in OPS.values() if Trait.CALL in op.traits or op.name in _SWITCHES])
_TAIL_CALLS = frozenset([op for op in _CALLS if Trait.TAIL in op.traits])
_STORAGE = frozenset([Imm.MEMARG, Imm.MEMORY, Imm.TABLE])
_ON_LOCALS = frozenset([op for op in OPS.values() if Imm.LOCAL in op.immediates])
_STORING = frozenset([op for op in OPS.values() if not _STORAGE.isdisjoint(op.immediates)])


def _code(name: str, *args: Any) -> bytes:
    write_instruction(out := bytearray(), Instr(OPS[name], args))
    return bytes(out)


_ZERO, _IF, _END = _code("i32.const", 0), _code("if", None), _code("end")
_ADD_ONE = _code("i64.const", 1) + _code("i64.add")
_IS_DUE = _code("i32.popcnt") + _code("i32.const", 2) + _code("i32.lt_u")
"""For a counter's low 16 bits. Ticks come early too, for a loop whose every round is slow."""


class Body(NamedTuple):
    """Its offsets count from the start of `encoded`."""

    type: int
    encoded: bytes
    rare: list[int]  # the offsets of the added `if`s, which are seldom taken
    offsets: list[int]  # those of the function's own instructions


class CountedCode(NamedTuple):
    """A function that calls itself keeps its context, and so need not look for it.

    Its code moves to an added function, which takes the context after its parameters.
    """

    body: Body
    moved: Body | None
    lengths: list[int]  # of its segments


class CodeWriter:
    """For one module. The counters' memory and table are its last imports."""

    def __init__(self, module: Module, first: int) -> None:
        """`first` is the number of its first function."""
        self._module, self._first = module, first
        self._types = module.defined_types()
        self.imported = len(module.imports_of("func"))
        self.added_types: dict[FuncType, int] = {}
        self.moved: dict[int, int] = {}  # from a function's position to the added one's
        self._memory, self._table = (len(module.imports_of(kind)) for kind in ("memory", "table"))
        self._enter = self._calling(counters.ENTER, FuncType(("i32",)))
        self._tick = self._calling(counters.TICK, FuncType())
        self._set_caller = self._access("i32.store", counters.CALLER)
        self._increments: list[bytes] = []

    def renumber(self, space: Space, index: int) -> int:
        if space == "memory":
            return index + (index >= self._memory)
        return index + (space == "table" and index >= self._table)

    def write(self, position: int) -> CountedCode:
        """`position` counts the functions that the module defines."""
        function = self._module.functions[position]
        (params, results), segments = self._signature(function), segments_of(function.body)
        lengths = [stop - start for start, stop in pairwise([*segments.starts, len(function.body)])]
        calls = [instr for instr in function.body if instr.op in _CALLS]
        # A local holds the context. A tail call needs the caller's too.
        added: list[ValType] = ["i32"]
        if any(instr.op in _TAIL_CALLS for instr in calls):
            added.append("i32")
        is_recursive = any(self._calls_itself(position, instr) for instr in calls)
        out = bytearray()
        if not is_recursive or len(params) + len(added) > MAX_ARITY:
            write_locals(out, function.locals + added)
            context = len(params) + len(function.locals)
            rare = [self._write_entry(out, position, context, len(added))]
            offsets = self._write_code(out, rare, position, segments, context, None)
            return CountedCode(Body(function.type, bytes(out), rare, offsets), None, lengths)
        own = self.moved.setdefault(position, len(self._module.functions) + len(self.moved))
        write_locals(out, added)
        rare = [self._write_entry(out, position, len(params), len(added))]
        out += b"".join([_code("local.get", index) for index in range(len(params) + len(added))])
        out += _code("return_call", self.imported + own) + _END
        entry = Body(function.type, bytes(out), rare, [])
        write_locals(out := bytearray(), function.locals)
        rare = [self._write_tick(out, len(params), 0)]
        offsets = self._write_code(out, rare, position, segments, len(params), len(added))
        type = self._type_of(FuncType((*params, *added), results))
        return CountedCode(entry, Body(type, bytes(out), rare, offsets), lengths)

    def offsets_in(self, at: int) -> tuple[int, list[int]]:
        """For `OffsetMap.rewritten`, once all are written. It writes that function again."""
        position = next((old for old, added in self.moved.items() if added == at), at)
        code = self.write(position)
        return position, (code.moved if code.moved and at != position else code.body).offsets

    def _write_code(
        self,
        out: bytearray,
        rare: list[int],
        position: int,
        segments: Segments,
        context: int,
        added_params: int | None,
    ) -> list[int]:
        """Gives the offsets of the function's own instructions. `context` is a local's index."""
        function = self._module.functions[position]
        body, offsets = function.body, []
        get_context, get_caller = _code("local.get", context), _code("local.get", context + 1)
        if segments.is_end_a_target:  # This block takes the place of the function's label.
            out += _code("block", self._type_of(FuncType((), self._signature(function).results)))
        for segment, (start, stop) in enumerate(pairwise([*segments.starts, len(body)])):
            instrs = body[start:stop]
            if instrs and instrs[0].op is LOOP:
                offsets.append(len(out))
                write_instruction(out, instrs.pop(0))
                rare.append(self._write_tick(out, context, segment))
            elif segments.is_end_a_target and stop == len(body):
                out += _END
            out += get_context * 2 + self._increment(segment)
            for instr in instrs:
                offsets.append(len(out))
                op = instr.op
                if op in _CALLS:
                    caller = get_caller if op in _TAIL_CALLS else get_context
                    if op.name == "switch":
                        caller = _ZERO + self._access("i32.load", counters.RESUMER)
                    elif _handles_switch(instr):
                        out += _ZERO + get_context + self._access("i32.store", counters.RESUMER)
                    if added_params and self._calls_itself(position, instr):
                        out += get_context + caller * (added_params - 1)
                        out += _code(op.name, self.imported + self.moved[position])
                        continue
                    out += _ZERO + caller + self._set_caller
                if added_params and op in _ON_LOCALS and instr.args[0] >= context:
                    out += _code(op.name, instr.args[0] + added_params)
                else:
                    write_instruction(out, remap(instr, self.renumber) if op in _STORING else instr)
        return offsets

    def _write_entry(self, out: bytearray, position: int, context: int, added: int) -> int:
        """Finds the context, at once if the caller is the last one. Gives where its `if` is."""
        number = self._first + position
        record = counters.RECORDS + number * counters.RECORD_BYTES
        get_context = _ZERO + self._access("i32.load", record + counters.RECORD_CONTEXT)
        set_context = get_context + _code("local.set", context)
        out += set_context + _ZERO + self._access("i32.load", counters.CALLER)
        if added > 1:
            out += _code("local.tee", context + 1)
        out += _ZERO + self._access("i32.load", record) + _code("i32.ne")
        out += self._is_due(context, 0) + _code("i32.or")
        branch = len(out)
        out += _IF + _code("i32.const", number) + self._enter + set_context + _END
        out += _ZERO + _code("i32.const", counters.NO_CALLER) + self._set_caller
        return branch

    def _write_tick(self, out: bytearray, context: int, segment: int) -> int:
        """Gives where its `if` is."""
        out += self._is_due(context, segment)
        branch = len(out)
        out += _IF + self._tick + _END
        return branch

    def _is_due(self, context: int, segment: int) -> bytes:
        low_bits = self._access("i32.load16_u", _counter(segment))
        return _code("local.get", context) + low_bits + _IS_DUE

    def _calls_itself(self, position: int, call: Instr) -> bool:
        return call.op.immediates == (Imm.FUNC,) and call.args[0] == self.imported + position

    def _increment(self, segment: int) -> bytes:
        """It takes the context twice."""
        if segment == len(self._increments):
            load, store = (self._access(op, _counter(segment)) for op in ("i64.load", "i64.store"))
            self._increments.append(load + _ADD_ONE + store)
        return self._increments[segment]

    def _access(self, name: str, offset: int) -> bytes:
        return _code(name, MemArg(self._memory, OPS[name].width.bit_length() - 1, offset))

    def _calling(self, entry: int, type: FuncType) -> bytes:
        return _code("i32.const", entry) + _code("call_indirect", self._type_of(type), self._table)

    def _type_of(self, type: FuncType) -> int:
        return self.added_types.setdefault(type, len(self._types) + len(self.added_types))

    def _signature(self, function: Function) -> FuncType:
        signature = self._types[function.type].composite
        assert isinstance(signature, FuncType)
        return signature


def _handles_switch(call: Instr) -> bool:
    return Imm.HANDLERS in call.op.immediates and any(on.label is None for on in call.args[-1])


def _counter(segment: int) -> int:
    return counters.COUNTERS + 8 * segment
