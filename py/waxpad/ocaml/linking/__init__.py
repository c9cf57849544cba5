"""Joins the units in a text into one program, with only what is reached."""

import sys
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from waxpad.base.diagnostics import CompileError, located_error
from waxpad.base.limits import MAX_SOURCE_BYTES
from waxpad.ocaml import terms as t
from waxpad.ocaml.errors import over_limit
from waxpad.ocaml.linking.reach import Reach
from waxpad.ocaml.linking.units import NEXT_ID, Unit, in_order, units_in
from waxpad.ocaml.linking.values import MAX_INSTANCE_DEPTH, Evaluator
from waxpad.ocaml.parse import MAX_DEPTH

__all__ = ["Program", "linked", "pruned"]

_FRAMES_PER_LEVEL = 8
_PRINTEXC = "Stdlib__Printexc"
_TELLING = ("Stdlib", _PRINTEXC)
"""Kept even if empty, since they decide how an uncaught exception is reported."""
_TAKING_IDS = ("caml_fresh_oo_id", "caml_set_oo_id")


class Program(NamedTuple):
    """`library` runs first. Its variables are all globals."""

    library: t.Block
    own: t.Block
    units: list[Unit]  # in the order of the text
    left_out: list[str]  # the user's functions that nothing calls and that would not work

    @property
    def is_whole(self) -> bool:
        """Whether it has OCaml's own Stdlib, not the built-in one."""
        return any(unit.is_library for unit in self.units)

    @property
    def has_printexc(self) -> bool:
        """Merely being linked, that unit changes the words for an uncaught exception."""
        return any(unit.name == _PRINTEXC for unit in self.units)

    @property
    def next_id(self) -> int | None:
        """The number that the program's first exception or object gets, if the dump says."""
        unit = next((unit for unit in self.units if unit.name == NEXT_ID), None)
        number = unit and getattr(unit.term, "value", None)
        return number if isinstance(number, int) and 0 <= number < 1 << 20 else None

    def is_library(self, position: int) -> bool:
        at = bisect_right(self.units, position, key=lambda unit: unit.start)
        return self.units[max(at - 1, 0)].is_library


@contextmanager
def _reached(text: str) -> Iterator[tuple[Evaluator, list[Unit], Reach]]:
    """Errors that are raised inside get their lines and columns."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + MAX_DEPTH * _FRAMES_PER_LEVEL * MAX_INSTANCE_DEPTH)
    evaluator = Evaluator({})
    try:
        if len(text.encode(errors="replace")) > MAX_SOURCE_BYTES:
            raise over_limit(f"The dump is over the limit of {MAX_SOURCE_BYTES >> 20} MB.", 0, 1)
        evaluator.units = units = units_in(text)
        order = in_order([unit for unit in units.values() if not unit.is_library], units)
        own = [unit for unit in order if not unit.is_library]
        named = {name for unit in own for name in unit.mentions}
        for unit in own:
            evaluator.module(unit, is_qualified=unit.name in named)
        # `perform` names no module, but Effect says how to print the exception that it raises.
        if effect := units.get("Stdlib__Effect"):
            order = in_order([*order, effect], units)
            evaluator.module(effect)
        yield evaluator, order, Reach(evaluator, own)
    except CompileError as error:
        raise located_error(error.diagnostics, text) from None
    finally:
        evaluator.release()
        sys.setrecursionlimit(limit)


def _block(units: list[Unit], evaluator: Evaluator, reach: Reach) -> t.Block:
    steps: deque[t.Term] = deque()
    group = None
    for value in [v for unit in units for v in evaluator.defined.get(unit, ()) if v in reach.kept]:
        variable, term = reach.definitions[value].variable, reach.definitions[value].term
        is_variable = not (variable.mutable or isinstance(term, t.Function) or value.is_statement)
        variable.is_global = is_variable and value.site.runs_in.is_library
        variable.uses = int(value.is_own and bool(value.binder and value.binder.uses))
        if value.group and isinstance(term, t.Function):
            if group != (value.group, value.site.around):
                group, bindings = (value.group, value.site.around), t.LetRec([]).at(value.group)
                steps.append(bindings)
            bindings.bindings.append((variable, term))
        else:
            steps.append(term if value.is_statement else t.Let(variable, term).at(term))
    result = t.Constant(0)
    result.start, result.end, result.depth = 0, 1, 1
    return t.Block(steps, result).at(result)


@contextmanager
def linked(text: str) -> Iterator[Program]:
    """Inside, the stack has room for the passes that walk the program."""
    with _reached(text) as (evaluator, order, reach):
        library, own = (
            _block([unit for unit in order if unit.is_library is wanted], evaluator, reach)
            for wanted in (True, False)
        )
        left_out = [
            f"`{value.name}` is left out, since nothing calls it. {fault.found.message}"
            for value, fault in reach.left_out
            if isinstance(value.term, t.Function)
        ]
        yield Program(library, own, list(evaluator.units.values()), left_out)


def pruned(text: str) -> str:
    """The same program in less text: the user's units unchanged, and what they reach."""
    from waxpad.ocaml.linking.compact import Printer  # The page never needs it.

    with _reached(text) as (evaluator, _, reach):
        printer, units = Printer(evaluator, reach), evaluator.units.values()
        own = [text[unit.start : unit.end].rstrip() + "\n" for unit in units if not unit.is_library]
        needed = [u for u in units if u.is_library and (u in printer.units or u.name in _TELLING)]
        library = [printer.unit(unit) for unit in needed]
        counter = evaluator.units.get(NEXT_ID)
        if counter and any(name in unit for unit in own + library for name in _TAKING_IDS):
            library.append(text[counter.start : counter.end])
        return "".join(own + library)
