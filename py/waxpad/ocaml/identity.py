"""Keeps apart and together what `==` does under ocamlrun, in a program that could tell.

There a literal is one value however often it is evaluated, a float stays in its box until it goes
into an array or a record of floats, and each evaluation of a `fun` makes a closure. The Wax is
plainer and faster without all that, so other programs are left as they are.
"""

import re
from collections import Counter
from collections.abc import Iterator

from waxpad.ocaml import analysis, primitives
from waxpad.ocaml import terms as t
from waxpad.ocaml.linking import Program
from waxpad.ocaml.scopes import Scopes

_TELLING = re.compile(r"memq|assq|compare_and_set|atomic_cas")
"""The library's functions whose result is that of `==`. The others use it to save work."""
_READ = (t.FLOAT, t.INT32, t.INT64, t.NATIVEINT)
_FLAT_READS = ("floatfield", "array.get", "array.unsafe_get", "caml_floatarray_get")


def preserve(program: Program, scopes: Scopes) -> None:
    """For a program that has been analysed, which is done again if anything changes."""
    terms = [*t.within(program.library), *t.within(program.own)]
    if any(_may_tell(term, program) for term in terms):
        _mark([*_escaping(program.library), *_escaping(program.own)])
    elif any(isinstance(term, t.Primitive) and term.name == "caml_compare" for term in terms):
        # `compare` gives 0 for one closure, and raises for two.
        closures = [each for each in _escaping(program.own) if isinstance(each[0], t.Function)]
        _mark([each for each in closures if not program.is_library(each[0].start)])
    else:
        return
    analysis.analyse(scopes)


def _may_tell(term: t.Term, program: Program) -> bool:
    """A dump has `==` for the `=` of ints too, so one counts unless an operand rules it out."""
    if isinstance(term, t.Primitive) and term.name in ("==", "!="):
        tells = not any(map(_is_exact, term.arguments))
    else:
        named = term if isinstance(term, t.Primitive) else analysis.variable_of(term)
        tells = named is not None and bool(_TELLING.search(named.name))
    return tells and not program.is_library(term.start)


def _is_exact(term: t.Term) -> bool:
    """Whether `==` is right for this operand as it is: an int, a new value or a constructor."""
    variable = analysis.variable_of(term)
    if analysis.unboxed_type(term) in t.INTEGERS or isinstance(term, t.Constant | t.MakeBlock):
        return True
    if isinstance(term, t.Primitive):
        return term.is_int or term.name == "field_int"
    if isinstance(term, t.Global) and not variable:
        return analysis.library_type(term) == t.BLOCK
    value = variable.value if variable and not variable.mutable else None
    return isinstance(value, t.MakeBlock) and value.tag == t.EXCEPTION_TAG


def _mark(found: list[tuple[t.Term, bool]]) -> None:
    copies = Counter(term.start for term, _ in found if _is_literal(term))  # as functors make
    for term, repeats in found:
        if variable := analysis.variable_of(term):
            variable.is_boxed = True
            variable.type = t.VALUE if variable.type == t.FLOAT else variable.type
        elif isinstance(term, t.Global):
            term.is_shared = analysis.library_type(term) == t.FLOAT
        elif _is_literal(term):
            term.is_shared = repeats or copies[term.start] > 1
        elif isinstance(term, t.Function):
            named = term.variable
            term.is_fresh = repeats and (named is None or named.uses > named.calls)
        elif isinstance(term, t.Primitive) and term.name in _FLAT_READS and not term.is_int:
            term.name = "floatfield anew" if term.name == "floatfield" else "array.get anew"


def _is_literal(term: t.Term) -> bool:
    if isinstance(term, t.Constant):
        return isinstance(term, t.BoxedInteger) or not isinstance(term.value, int)
    return isinstance(term, t.MakeBlock | t.Cells) and term.is_constant


def _escaping(root: t.Term) -> Iterator[tuple[t.Term, bool]]:
    """The terms that are not just operands of arithmetic, and whether each may run again."""
    pending = [(root, False, True)]
    while pending:
        term, repeats, escapes = pending.pop()
        if escapes:
            yield term, repeats
        if not _is_literal(term):
            repeats |= isinstance(term, t.Function | t.While | t.For)
            rule = primitives.rule(term.name) if isinstance(term, t.Primitive) else None
            for index, child in enumerate(term.children()):
                is_read = rule is not None and rule.parameters[index] in _READ
                pending.append((child, repeats, not is_read))
