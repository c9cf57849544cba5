"""The form of a primitive's translation, and the forms that many primitives share."""

from collections.abc import Callable
from typing import NamedTuple

from waxpad.ocaml import code as c
from waxpad.ocaml import library
from waxpad.ocaml.code import Snippet
from waxpad.ocaml.terms import INT

WIDE = "wide"
"""An i64 operand whose top bit does not matter."""
ANY = "any"
"""An operand in whichever type it comes."""

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class Rule(NamedTuple):
    """`build` gets the primitive's index and its operands, converted to `parameters`."""

    parameters: tuple[str, ...]
    result: str | None
    build: Callable[[int, list[Snippet]], Snippet]

    def apply(self, index: int, operands: list[Snippet]) -> Snippet:
        converted = [
            operand
            if wanted == ANY
            else c.convert(operand, INT if wanted == WIDE else wanted, wanted == WIDE)
            for operand, wanted in zip(operands, self.parameters, strict=True)
        ]
        return self.build(index, converted)


def in_runtime(name: str, effect: int = c.ACTS) -> Rule:
    item = library.runtime()[name]
    return Rule(
        item.parameters or (), item.type, lambda _, codes: c.call(name, codes, item.type, effect)
    )


def signed(comparison: str) -> str:
    """Wax's spelling of one of `COMPARISONS` on signed integers."""
    return comparison if comparison in COMPARISONS[:2] else f"{comparison}s"
