"""Writes a function's body with the code that counts it."""

from itertools import pairwise
from typing import Any, NamedTuple

from waxpad.running.profile import counters
from waxpad.running.profile.segments import LOOP, segments_of
from waxpad.wasm.binary.write_code import write_instruction, write_locals
from waxpad.wasm.indices import remap
from waxpad.wasm.instructions import Instr, MemArg
from waxpad.wasm.module import Function, Module, Space
from waxpad.wasm.ops import OPS, Imm, Trait
from waxpad.wasm.types import FuncType, ValType

_SWITCHES = ("resume", "resume_throw", "resume_throw_ref", "switch")
_CALLS = frozenset([op for op in OPS.values() if Trait.CALL in op.traits or op.name in _SWITCHES])
_TAIL_CALLS = frozenset([op for op in _CALLS if Trait.TAIL in op.traits])
_STORAGE = frozenset([Imm.MEMARG, Imm.MEMORY, Imm.TABLE])
_RENUMBERED = frozenset([op for op in OPS.values() if not _STORAGE.isdisjoint(op.immediates)])


def _code(name: str, *args: Any) -> bytes:
    write_instruction(out := bytearray(), Instr(OPS[name], args))
    return bytes(out)


_ZERO, _IF, _END = _code("i32.const", 0), _code("if", None), _code("end")
_ADD_ONE = _code("i64.const", 1) + _code("i64.add")
_IS_DUE = _code("i32.popcnt") + _code("i32.const", 2) + _code("i32.lt_u")
"""For a counter's low 16 bits. Ticks come early too, for a loop whose every round is slow."""


class CountedCode(NamedTuple):
    """Its offsets count from the start of `encoded`."""

    encoded: bytes
    lengths: list[int]  # of its segments
    offsets: list[int]  # of each of the function's own instructions
    rare: list[int]  # of the added `if`s, which are seldom taken


class CodeWriter:
    """For one module. The counters' memory and table are its last imports."""

    def __init__(self, module: Module, first: int) -> None:
        """`first` is the number of its first function."""
        self._module, self._first = module, first
        self._types = module.defined_types()
        self.added_types: list[FuncType] = []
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
        signature, body = self._signature(function), function.body
        starts, is_end_a_target = segments_of(body)
        context = len(signature.params) + len(function.locals)
        has_tail_calls = any(instr.op in _TAIL_CALLS for instr in body)
        get_context = _code("local.get", context)
        before_call = _ZERO + get_context + self._set_caller
        before_tail_call = _ZERO + _code("local.get", context + 1) + self._set_caller
        out = bytearray()
        added: list[ValType] = ["i32", "i32"] if has_tail_calls else ["i32"]  # and its caller
        write_locals(out, function.locals + added)
        rare = [self._write_entry(out, self._first + position, context, has_tail_calls)]
        offsets: list[int] = []
        bounds = list(pairwise([*starts, len(body)]))
        if is_end_a_target:  # This block takes the place of the function's label.
            out += _code("block", self._type_of(FuncType((), signature.results)))
        for segment, (start, stop) in enumerate(bounds):
            instrs = body[start:stop]
            if instrs and instrs[0].op is LOOP:
                offsets.append(len(out))
                write_instruction(out, instrs.pop(0))
                out += get_context + self._access("i32.load16_u", _counter(segment)) + _IS_DUE
                rare.append(len(out))
                out += _IF + self._tick + _END
            elif is_end_a_target and stop == len(body):
                out += _END
            out += get_context * 2 + self._increment(segment)
            for instr in instrs:
                offsets.append(len(out))
                if instr.op in _CALLS:
                    out += before_tail_call if instr.op in _TAIL_CALLS else before_call
                is_renumbered = instr.op in _RENUMBERED
                write_instruction(out, remap(instr, self.renumber) if is_renumbered else instr)
        return CountedCode(bytes(out), [stop - start for start, stop in bounds], offsets, rare)

    def _write_entry(self, out: bytearray, number: int, context: int, keeps_caller: bool) -> int:
        """Finds the context, at once if the caller is the last one. Gives where its `if` is."""
        record = counters.RECORDS + number * counters.RECORD_BYTES
        get_context = _ZERO + self._access("i32.load", record + counters.RECORD_CONTEXT)
        set_context = get_context + _code("local.set", context)
        out += set_context + _ZERO + self._access("i32.load", counters.CALLER)
        if keeps_caller:
            out += _code("local.tee", context + 1)
        out += _ZERO + self._access("i32.load", record) + _code("i32.ne")
        out += _code("local.get", context) + self._access("i32.load16_u", _counter(0)) + _IS_DUE
        out += _code("i32.or")
        branch = len(out)
        out += _IF + _code("i32.const", number) + self._enter + set_context + _END
        out += _ZERO + _code("i32.const", counters.NO_CALLER) + self._set_caller
        return branch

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
        if type not in self.added_types:
            self.added_types.append(type)
        return len(self._types) + self.added_types.index(type)

    def _signature(self, function: Function) -> FuncType:
        signature = self._types[function.type].composite
        assert isinstance(signature, FuncType)
        return signature


def _counter(segment: int) -> int:
    return counters.COUNTERS + 8 * segment
