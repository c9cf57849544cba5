"""The module that holds the counters, which all of a program's counting copies import from.

Each context has a counter for each segment of its function. So the copy does one addition for a
segment, and all else is worked out from those when the host asks for a report.
"""

import struct
from collections.abc import Sequence
from copy import copy
from functools import cache
from itertools import accumulate

from waxpad.running.profile.counts import MAX_CONTEXTS, Context, Counts, Uncountable
from waxpad.steps import Steps
from waxpad.wasm.binary.encode import encode
from waxpad.wasm.instructions import Expr, Instr
from waxpad.wasm.module import Data, Module
from waxpad.wasm.ops import OPS
from waxpad.wasm.text.parse import parse_wat
from waxpad.wasm.types import Limits, MemoryType

MAX_CONTEXT_BYTES = 256 << 20

ENTER, TICK = 0, 1
"""In the table. `enter` takes a function's number, and fills in that function's record."""

CALLER = 0
"""The address of the calling context. The callee puts `NO_CALLER` back, for a call by the host."""
NO_CALLER = 1
RESUMER = 24
"""Holds the context that last set a handler for `switch`: the caller of what it starts."""

_HOST_CALLER = 4  # the context that is waiting for the host, or the root
_WEIGHTS, _SEGMENTS, _FIRST_CONTEXT, _FREE = 8, 12, 16, 20  # what `counters_module` fills in
_ROOT = 32
_EDGES = 1024  # a cache of 4,096 times a caller, a function and the context that they lead to
_BUCKETS = _EDGES + 4096 * 16  # a hash table of the contexts
RECORDS = _BUCKETS + 65536 * 4
"""A function's record has its last caller, the context for that, and its range of segments."""
RECORD_BYTES, RECORD_CONTEXT = 16, 4

COUNTERS = 24
"""The offset in a context, after its parent, function, set, next in the bucket and number."""

_HEADER = struct.Struct("<QII")  # instructions, contexts, and whether they ran out
_CONTEXT = struct.Struct("<iIQQ")

_TEXT = f"""
(module $waxpad-helper
  (import "host" "tick" (func $tick))
  (memory (export "memory") 0)
  (table (export "table") funcref (elem $enter $tick))
  (global $contexts (mut i32) (i32.const 0))
  (global $is_cut (mut i32) (i32.const 0))

  (func $record (param $func i32) (result i32)
    (i32.add (i32.const {RECORDS}) (i32.mul (local.get $func) (i32.const {RECORD_BYTES}))))

  (func $size (param $func i32) (result i32)
    (i32.add (i32.const {COUNTERS})
      (i32.shl (i32.load offset=12 (call $record (local.get $func))) (i32.const 3))))

  ;; A set of functions is known by the sum of their hashes.
  (func $hash (param $func i32) (result i64) (local $x i64)
    (local.set $x (i64.extend_i32_u (i32.add (local.get $func) (i32.const 1))))
    (local.set $x (i64.mul (local.get $x) (i64.const 0x9e3779b97f4a7c15)))
    (local.set $x (i64.xor (local.get $x) (i64.shr_u (local.get $x) (i64.const 30))))
    (local.set $x (i64.mul (local.get $x) (i64.const 0xbf58476d1ce4e5b9)))
    (local.set $x (i64.xor (local.get $x) (i64.shr_u (local.get $x) (i64.const 27))))
    (local.set $x (i64.mul (local.get $x) (i64.const 0x94d049bb133111eb)))
    (i64.xor (local.get $x) (i64.shr_u (local.get $x) (i64.const 31))))

  (func $reserve (param $end i32) (local $lacking i32)
    (local.set $lacking (i32.sub (i32.shr_u (local.get $end) (i32.const 16)) (memory.size)))
    (if (i32.ge_s (local.get $lacking) (i32.const 0))
      (then (drop (memory.grow (i32.add (local.get $lacking) (i32.const 16)))))))

  ;; The set -1 is for the calls that came after the contexts ran out.
  (func $set_after (param $caller i32) (param $func i32) (result i64) (local $set i64)
    (local.set $set (i64.load offset=8 (local.get $caller)))
    (if (i64.eq (local.get $set) (i64.const -1)) (then (return (local.get $set))))
    (loop $up
      (if (i32.ne (local.get $caller) (i32.const {_ROOT})) (then
        (if (i32.eq (i32.load offset=4 (local.get $caller)) (local.get $func))
          (then (return (local.get $set))))
        (local.set $caller (i32.load (local.get $caller)))
        (br $up))))
    (i64.add (local.get $set) (call $hash (local.get $func))))

  (func $context (param $caller i32) (param $func i32) (param $set i64) (result i32)
    (local $bucket i32) (local $at i32) (local $end i32)
    (local.set $bucket
      (i32.and (i32.const 0x3fffc)
        (i32.add (i32.wrap_i64 (local.get $set)) (i32.shl (local.get $func) (i32.const 2)))))
    (local.set $at (i32.load offset={_BUCKETS} (local.get $bucket)))
    (loop $next
      (if (local.get $at) (then
        (if (i32.and (i32.eq (i32.load offset=4 (local.get $at)) (local.get $func))
                     (i64.eq (i64.load offset=8 (local.get $at)) (local.get $set)))
          (then (return (local.get $at))))
        (local.set $at (i32.load offset=16 (local.get $at)))
        (br $next))))
    (local.set $at (i32.load (i32.const {_FREE})))
    (local.set $end (i32.add (local.get $at) (call $size (local.get $func))))
    (if (i64.eq (local.get $set) (i64.const -1))
      (then (local.set $caller (i32.const {_ROOT})))
      (else
        (if (i32.or (i32.ge_u (global.get $contexts) (i32.const {MAX_CONTEXTS}))
                    (i32.gt_u (local.get $end) (i32.const {MAX_CONTEXT_BYTES})))
          (then
            (global.set $is_cut (i32.const 1))
            (return (call $context (local.get $caller) (local.get $func) (i64.const -1)))))))
    ;; The stack may run out at a call, so nothing is changed until after the last.
    (call $reserve (local.get $end))
    (memory.fill (local.get $at) (i32.const 0) (i32.sub (local.get $end) (local.get $at)))
    (i32.store (local.get $at) (local.get $caller))
    (i32.store offset=4 (local.get $at) (local.get $func))
    (i64.store offset=8 (local.get $at) (local.get $set))
    (i32.store offset=16 (local.get $at) (i32.load offset={_BUCKETS} (local.get $bucket)))
    (i32.store offset=20 (local.get $at) (global.get $contexts))
    (i32.store offset={_BUCKETS} (local.get $bucket) (local.get $at))
    (i32.store (i32.const {_FREE}) (local.get $end))
    (global.set $contexts (i32.add (global.get $contexts) (i32.const 1)))
    (local.get $at))

  (func $enter (param $func i32)
    (local $caller i32) (local $key i32) (local $edge i32) (local $at i32) (local $record i32)
    (local.set $key (local.tee $caller (i32.load (i32.const {CALLER}))))
    (if (i32.eq (local.get $caller) (i32.const {NO_CALLER})) (then
      (local.set $caller (i32.load (i32.const {_HOST_CALLER})))
      (local.set $key (i32.const 0))))
    (local.set $edge
      (i32.and (i32.const 0xfff0)
        (i32.shr_u
          (i32.mul (i32.const 0x9e3779b1)
            (i32.add (local.get $caller) (i32.mul (local.get $func) (i32.const 40503))))
          (i32.const 16))))
    (local.set $at (i32.load offset={_EDGES + 8} (local.get $edge)))
    (if (i32.or (i32.ne (i32.load offset={_EDGES} (local.get $edge)) (local.get $caller))
                (i32.ne (i32.load offset={_EDGES + 4} (local.get $edge)) (local.get $func)))
      (then
        (local.set $at
          (call $context (local.get $caller) (local.get $func)
            (call $set_after (local.get $caller) (local.get $func))))
        (i32.store offset={_EDGES} (local.get $edge) (local.get $caller))
        (i32.store offset={_EDGES + 4} (local.get $edge) (local.get $func))
        (i32.store offset={_EDGES + 8} (local.get $edge) (local.get $at))))
    (local.set $record (call $record (local.get $func)))
    (i32.store (local.get $record) (local.get $key))
    (i32.store offset={RECORD_CONTEXT} (local.get $record) (local.get $at))
    (if (i32.lt_u (i32.popcnt (i32.load16_u offset={COUNTERS} (local.get $at))) (i32.const 2))
      (then (call $tick))))

  ;; A host function that may call back begins with this, and gives its result to `resume`.
  (func (export "suspend") (result i32)
    (i32.load (i32.const {_HOST_CALLER}))
    (if (i32.ne (i32.load (i32.const {CALLER})) (i32.const {NO_CALLER}))
      (then (i32.store (i32.const {_HOST_CALLER}) (i32.load (i32.const {CALLER})))))
    (i32.store (i32.const {CALLER}) (i32.const {NO_CALLER})))

  (func (export "resume") (param $host_caller i32)
    (i32.store (i32.const {_HOST_CALLER}) (local.get $host_caller))
    (call $reset))

  ;; The host is about to call in, and the last caller may have called an import.
  (func $reset (export "reset") (i32.store (i32.const {CALLER}) (i32.const {NO_CALLER})))

  ;; The contexts stay, since a paused continuation may hold some.
  (func (export "clear") (local $at i32) (local $size i32)
    (local.set $at (i32.load (i32.const {_FIRST_CONTEXT})))
    (loop $contexts
      (if (i32.lt_u (local.get $at) (i32.load (i32.const {_FREE}))) (then
        (local.set $size (call $size (i32.load offset=4 (local.get $at))))
        (memory.fill (i32.add (local.get $at) (i32.const {COUNTERS})) (i32.const 0)
          (i32.sub (local.get $size) (i32.const {COUNTERS})))
        (local.set $at (i32.add (local.get $at) (local.get $size)))
        (br $contexts))))
    (call $reset))

  ;; Gives where the report begins and ends: a header, each segment's sum, and the contexts.
  (func (export "report") (result i32 i32)
    (local $report i32) (local $out i32) (local $at i32) (local $end i32) (local $func i32)
    (local $counter i32) (local $segment i32) (local $sum i32) (local $count i64) (local $own i64)
    (local.set $report (i32.load (i32.const {_FREE})))
    (local.set $out
      (i32.add (i32.add (local.get $report) (i32.const {_HEADER.size}))
        (i32.shl (i32.load (i32.const {_SEGMENTS})) (i32.const 3))))
    (call $reserve
      (i32.add (local.get $out) (i32.mul (global.get $contexts) (i32.const {_CONTEXT.size}))))
    (memory.fill (local.get $report) (i32.const 0) (i32.sub (local.get $out) (local.get $report)))
    (i32.store offset=8 (local.get $report) (global.get $contexts))
    (i32.store offset=12 (local.get $report) (global.get $is_cut))
    (local.set $at (i32.load (i32.const {_FIRST_CONTEXT})))
    (loop $contexts
      (if (i32.lt_u (local.get $at) (local.get $report)) (then
        (local.set $func (i32.load offset=4 (local.get $at)))
        (local.set $end (i32.add (local.get $at) (call $size (local.get $func))))
        (local.set $segment (i32.load offset=8 (call $record (local.get $func))))
        (local.set $counter (i32.add (local.get $at) (i32.const {COUNTERS})))
        (local.set $own (i64.const 0))
        (loop $segments
          (local.set $count (i64.load (local.get $counter)))
          (local.set $sum
            (i32.add (local.get $report) (i32.shl (local.get $segment) (i32.const 3))))
          (i64.store offset={_HEADER.size} (local.get $sum)
            (i64.add (i64.load offset={_HEADER.size} (local.get $sum)) (local.get $count)))
          (local.set $own
            (i64.add (local.get $own)
              (i64.mul (local.get $count)
                (i64.load32_u
                  (i32.add (i32.load (i32.const {_WEIGHTS}))
                    (i32.shl (local.get $segment) (i32.const 2)))))))
          (local.set $segment (i32.add (local.get $segment) (i32.const 1)))
          (local.set $counter (i32.add (local.get $counter) (i32.const 8)))
          (br_if $segments (i32.lt_u (local.get $counter) (local.get $end))))
        (i64.store (local.get $report) (i64.add (i64.load (local.get $report)) (local.get $own)))
        (i32.store (local.get $out) (i32.load offset=20 (i32.load (local.get $at))))
        (i32.store offset=4 (local.get $out) (local.get $func))
        (i64.store offset=8 (local.get $out) (i64.load offset={COUNTERS} (local.get $at)))
        (i64.store offset=16 (local.get $out) (local.get $own))
        (local.set $out (i32.add (local.get $out) (i32.const {_CONTEXT.size})))
        (local.set $at (local.get $end))
        (br $contexts))))
    (local.get $report) (local.get $out)))
"""

Lengths = Sequence[Sequence[int]]
"""For each function, how many instructions each of its segments has."""


@cache
def _template() -> Module:
    return parse_wat(_TEXT)


def counters_module(lengths: Lengths) -> bytes:
    *firsts, segments = _first_segments(lengths)
    tables = bytearray()
    for first, own in zip(firsts, lengths, strict=True):
        tables += struct.pack("<4I", 0, 0, first, len(own))
    weights = RECORDS + len(tables)
    for own in lengths:
        tables += struct.pack(f"<{len(own)}I", *own)
    free = (RECORDS + len(tables) + 7) // 8 * 8
    head = struct.pack("<7I24xi", NO_CALLER, _ROOT, weights, segments, free, free, _ROOT, -1)
    module = copy(_template())
    module.memories = [MemoryType(Limits((free >> 16) + 1))]
    module.datas = [Data(head, 0, _constant(0)), Data(bytes(tables), 0, _constant(RECORDS))]
    return encode(module)


def read_reports(data: bytes, lengths: Lengths) -> Steps[Counts]:
    """There is one after the other, for each thread. Raises Uncountable for a forged one."""
    *firsts, segments = _first_segments(lengths)
    instructions: dict[int, list[int]] = {}
    contexts: list[Context] = []
    at, is_cut = 0, False
    while at < len(data):
        sums = at + _HEADER.size
        _, count, ran_out = _HEADER.unpack(data[at:sums].ljust(_HEADER.size))
        listed = sums + 8 * segments
        at, is_cut = listed + count * _CONTEXT.size, is_cut or bool(ran_out)
        rows = list(_CONTEXT.iter_unpack(data[listed:at])) if at <= len(data) else None
        if rows is None or any(row[0] >= n or row[1] >= len(lengths) for n, row in enumerate(rows)):
            raise Uncountable("The script has damaged its counts.")
        base = len(contexts)
        contexts += [Context(None if parent < 0 else base + parent, *row) for parent, *row in rows]
        for function in dict.fromkeys([row[1] for row in rows]):
            own = lengths[function]
            taken = struct.unpack_from(f"<{len(own)}Q", data, sums + 8 * firsts[function])
            counts = [n for n, length in zip(taken, own, strict=True) for _ in range(length)]
            if earlier := instructions.get(function):
                counts = list(map(sum, zip(earlier, counts, strict=True)))
            instructions[function] = counts
            yield len(instructions) / len(lengths)
    return Counts(instructions, contexts, is_cut)


def _first_segments(lengths: Lengths) -> list[int]:
    return list(accumulate(map(len, lengths), initial=0))


def _constant(value: int) -> Expr:
    return [Instr(OPS["i32.const"], (value,)), Instr(OPS["end"])]
