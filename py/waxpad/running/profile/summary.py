"""From counts to a profile: by line, by function, by stack and by type."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

from waxpad.base.spans import Lines, Span
from waxpad.running.profile.counts import Context, Counts, first_numbers
from waxpad.running.program import Program
from waxpad.steps import Steps
from waxpad.wasm.ops import BLOCK_ARMS, BLOCK_ENDS, OPS
from waxpad.wasm.origins import Place

MAX_FRAMES = 2000

_ALLOCATING = frozenset(
    [op for op in OPS.values() if op.owner in ("struct", "array") and op.verb.startswith("new")]
)
_CLOSING = BLOCK_ARMS | BLOCK_ENDS


class FunctionCost(NamedTuple):
    program: Program
    name: str
    place: Place
    calls: int
    own: int
    total: int  # what was taken while it was on the stack, however often it was there
    counts: list[int]  # by ordinal


class CallFrame(TypedDict):
    """A box of the flame graph."""

    function: int  # its position in the profile's functions
    parent: int | None  # that of an earlier frame
    calls: int
    own: int
    total: int


class TypeCost(NamedTuple):
    program: Program
    name: str
    place: Place
    objects: int


class SourceCost(NamedTuple):
    """Both lists are in the order of the text, and empty for a binary."""

    program: Program
    lines: list[tuple[int, int]]  # each line that has code, with the instructions taken there
    unrun: list[Span]


class Summary(NamedTuple):
    total: int
    sources: list[SourceCost]
    functions: list[FunctionCost]  # those that were called, the costliest first
    uncalled: int
    tree: list[CallFrame]  # in preorder
    omitted_frames: int
    is_tree_cut: bool  # if so, the functions' totals are lower bounds
    allocations: list[TypeCost]


def summarise(programs: Sequence[Program], counts: Counts) -> Steps[Summary]:
    firsts, contexts = first_numbers(programs), counts.contexts
    within = [context.own for context in contexts]
    for number in reversed(range(len(contexts))):
        if (parent := contexts[number].parent) is not None:
            within[parent] += within[number]
    order = _preorder(contexts, within)
    calls, totals = _by_function(contexts, within, order)
    imported = [len(program.module.imports_of("func")) for program in programs]
    costs: dict[int, FunctionCost] = {}
    for number in sorted(calls):
        member = bisect_right(firsts, number) - 1
        program, index = programs[member], number - firsts[member] + imported[member]
        name = program.module.names.of["func"].get(index, f"function {index}")
        taken = counts.instructions[number]
        figures = calls[number], sum(taken), totals[number]
        costs[number] = FunctionCost(program, name, Place("func", index), *figures, taken)
    ranked = sorted(costs, key=lambda number: -costs[number].own)
    functions = [costs[number] for number in ranked]
    sources = []
    for program in programs:
        sources.append((yield from _source_cost(program, functions)))
    allocations = yield from _allocations(functions)
    tree = _largest_frames(contexts, within, order, ranked)
    total, uncalled = sum(cost.own for cost in functions), firsts[-1] - len(functions)
    omitted = len(order) - len(tree)
    return Summary(total, sources, functions, uncalled, tree, omitted, counts.is_cut, allocations)


def _preorder(contexts: list[Context], within: list[int]) -> list[int]:
    """The larger children first. Contexts that only earlier runs used are left out."""
    children: dict[int | None, list[int]] = {}
    for number in sorted(range(len(contexts)), key=lambda number: (within[number], -number)):
        if within[number]:
            children.setdefault(contexts[number].parent, []).append(number)
    order, pending = [], children.get(None, [])
    while pending:
        order.append(pending.pop())
        pending += children.get(order[-1], ())
    return order


def _by_function(
    contexts: list[Context], within: list[int], order: list[int]
) -> tuple[Counter[int], Counter[int]]:
    """Calls, and the sum of each function's outermost frames."""
    calls: Counter[int] = Counter()
    totals: Counter[int] = Counter()
    on_stack: Counter[int] = Counter()
    stack: list[int] = []
    for number in order:
        parent, function, called, _ = contexts[number]
        while stack and stack[-1] != parent:
            on_stack[contexts[stack.pop()].function] -= 1
        calls[function] += called
        if not on_stack[function]:
            totals[function] += within[number]
        on_stack[function] += 1
        stack.append(number)
    return calls, totals


def _largest_frames(
    contexts: list[Context], within: list[int], order: list[int], functions: list[int]
) -> list[CallFrame]:
    # A parent is no smaller than its child and comes before it, so it is kept if the child is.
    kept = set(sorted(order, key=lambda number: -within[number])[:MAX_FRAMES])
    positions = {number: at for at, number in enumerate([n for n in order if n in kept])}
    ranks = {function: rank for rank, function in enumerate(functions)}
    return [
        {
            "function": ranks[function],
            "parent": None if parent is None else positions[parent],
            "calls": calls,
            "own": own,
            "total": within[number],
        }
        for number in positions
        for parent, function, calls, own in [contexts[number]]
    ]


def _source_cost(program: Program, functions: list[FunctionCost]) -> Steps[SourceCost]:
    if program.is_binary:
        return SourceCost(program, [], [])
    module, lines = program.module, Lines(program.text)
    taken = {cost.place.number: cost.counts for cost in functions if cost.program is program}
    by_line: Counter[int] = Counter()
    run: set[Span] = set()
    unrun: set[Span] = set()
    imported = len(module.imports_of("func"))
    for done, function in enumerate(module.functions):
        index = imported + done
        counts = taken.get(index)
        for ordinal, instr in enumerate(function.body):
            count = counts[ordinal] if counts else 0
            # Most ways out of a block skip its `end`, which is no reason to call a line unrun.
            is_shown = count or instr.op not in _CLOSING
            if is_shown and (span := program.origins.span_of(Place("func", index, ordinal))):
                by_line[lines.position(span[0])[0]] += count
                (run if count else unrun).add(span)
        if not counts and (whole := program.origins.span_of(Place("func", index))):
            unrun.add(whole)
        yield done / len(module.functions)
    return SourceCost(program, sorted(by_line.items()), _merged(_without(unrun, run)))


def _without(spans: set[Span], others: set[Span]) -> Iterable[Span]:
    """Less those in which one of the others begins: spans nest, and the inner code did run."""
    starts = sorted([start for start, _ in others])
    return [span for span in spans if bisect_left(starts, span[0]) == bisect_left(starts, span[1])]


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], end)
        else:
            merged.append((start, end))
    return merged


def _allocations(functions: list[FunctionCost]) -> Steps[list[TypeCost]]:
    made: Counter[tuple[Program, int]] = Counter()
    for done, (program, _, place, *_, counts) in enumerate(functions):
        function = program.origins.function(place.number)
        assert function
        for ordinal, instr in enumerate(function.body):
            if instr.op in _ALLOCATING:  # If it trapped, the next instruction was not taken.
                made[program, instr.args[0]] += min(counts[ordinal : ordinal + 2])
        yield done / len(functions)
    return [
        TypeCost(program, _type_name(program, type), Place("type", type), count)
        for (program, type), count in made.most_common()
        if count
    ]


def _type_name(program: Program, type: int) -> str:
    return program.module.names.of["type"].get(type, f"type {type}")
