"""Variables, constants, blocks and primitives."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from waxpad.ocaml import analysis, functions, integers, primitives
from waxpad.ocaml import code as c
from waxpad.ocaml import terms as t
from waxpad.ocaml.code import Snippet
from waxpad.ocaml.layout import WRITTEN
from waxpad.ocaml.parse import MAX_ITEMS
from waxpad.ocaml.writer import DROP, Goal, binding, marked, placeholder

if TYPE_CHECKING:
    from waxpad.ocaml.lower import Lowering

_CELLS_PER_CONSTANT = 4
_BRANCHING = (t.If, t.Switch, t.Catch, t.Try)


def use(out: Lowering, term: t.Use | t.Global) -> Snippet:
    if term.variable:
        return functions.place_of(out, term.variable)
    item = analysis.library_item(term)
    assert item is not None
    if item.parameters is not None:
        return functions.library_closure(out, item)
    return Snippet(item.name, item.type)


def constant(out: Lowering, term: t.Constant) -> Snippet:
    value = term.value
    if isinstance(value, int):
        if isinstance(term, t.BoxedInteger):
            return c.box(c.integer(value), term.type)
        return c.character(value) if isinstance(term, t.Character) else c.integer(value)
    if isinstance(value, float):
        return c.floating(value)
    if len(value) <= MAX_ITEMS:
        return c.string(value)
    return _in_pieces(out, term, t.BYTES, value, c.string)


def shared(out: Lowering, term: t.Term, rule: Callable[[Lowering, Any], Snippet]) -> Snippet:
    """One global for all evaluations of a literal, in all of a functor's copies of it."""
    item = analysis.library_item(term)
    name = out.module.name_for(item.name if item else term.start, "literal")
    if name not in out.module.definitions:
        text = c.convert(rule(out, term), t.VALUE).text
        out.module.define(name, [marked(f"const {name}: &eq = {text};", term)], -1)
    return Snippet(name, t.VALUE)


def _in_pieces(
    out: Lowering, term: t.Term, type_: str, items: Any, literal: Callable[[Any], Snippet]
) -> Snippet:
    """A constant that is too long for one literal, and so is filled in as the program starts."""
    name = out.module.names.for_module("constant")
    blank = f"[{type_[1:]}| {placeholder(t.SMALL if type_ == t.BYTES else t.VALUE)}; {len(items)}]"
    out.module.define(name, [marked(f"const {name}: {type_} = {blank};", term)], -1)
    for start in range(0, len(items), MAX_ITEMS):
        piece = items[start : start + MAX_ITEMS]
        source = literal(piece).text
        out.module.preamble.append(f"{name}.copy({start}, {source}, 0, {len(piece)});")
    return Snippet(name, type_)


def _hoisted(out: Lowering, code: Snippet, term: t.Term) -> Snippet:
    name = out.module.names.for_module("constant")
    text = marked(f"const {name}: &block = {code.text};", term)
    out.module.define(name, [text], -1)
    return Snippet(name, t.BLOCK)


def _literal(out: Lowering, term: t.Term) -> Snippet:
    """A constant expression. A long list is cut into several globals, so that it does not nest."""
    if isinstance(term, t.MakeBlock):
        fields = [_literal(out, field) for field in term.fields]
        if len(fields) > MAX_ITEMS:
            return _in_pieces(out, term, t.BLOCK, [c.integer(term.tag), *fields], c.block_of)
        code = c.new_block(term.tag, fields)
    elif isinstance(term, t.Cells):
        code = _literal(out, term.tail)
        for count, head in enumerate(reversed(term.heads)):
            if count and count % _CELLS_PER_CONSTANT == 0:
                code = _hoisted(out, code, term)
            code = c.new_block(0, [_literal(out, head), code])
    else:
        return out.value(term)
    code = code._replace(text=marked(code.text, term))
    return _hoisted(out, code, term) if term.depth % 8 == 0 else code


def make_block(out: Lowering, term: t.MakeBlock) -> Snippet:
    if not (term.fields or term.tag):
        return Snippet("empty_block", t.BLOCK)
    if term.is_constant:
        return _hoisted(out, _literal(out, term), term)
    return c.new_block(term.tag, out.operands(term.fields))


def cells(out: Lowering, term: t.Cells) -> Snippet:
    if term.is_constant:
        return _hoisted(out, _literal(out, term), term)
    tail = c.convert(out.value(term.tail), t.VALUE)
    rest = Snippet(out.local("list"), t.VALUE)
    out.write(binding(WRITTEN + rest.text, tail, t.VALUE))
    for head in reversed(term.heads):
        out.write(f"{WRITTEN}{rest.text} = {c.new_block(0, [out.value(head), rest]).text};", head)
    return rest


def _is_no_int(term: t.Term) -> bool:
    """Whether the term names a block, such as an exception's constructor."""
    variable = analysis.variable_of(term)
    return variable is not None and not variable.mutable and isinstance(variable.value, t.MakeBlock)


def primitive(out: Lowering, term: t.Primitive) -> Snippet:
    name = term.name
    if name in primitives.IDENTITIES:
        return out.value(term.arguments[0])
    if name == "ignore":
        out.deliver(term.arguments[0], DROP)
        return c.UNIT
    operands = out.operands(term.arguments)
    if name in primitives.RAISES:
        raise out.write_last(
            f"throw ocaml_exception({c.convert(operands[0], t.VALUE).text});", term
        )
    if name.startswith(("isint", "isout", "sys.constant_")) and c.strongest(operands) >= c.CHECKS:
        operands = [out.keep(operand) for operand in operands]  # The answer may be a constant.
    if len(operands) == 2 and re.search("[<=>]|isout", name) and operands[0].same_as(operands[1]):
        operands[1] = out.keep(operands[1])  # Wax warns of `x == x`.
    if name in ("==", "!=") and any(map(_is_no_int, term.arguments)):
        return integers.same_reference(name, *operands)
    rule = primitives.rule(name)
    assert rule is not None
    return rule.apply(term.index, operands)


def let(out: Lowering, step: t.Let) -> None:
    variable, value = step.variable, step.value
    if variable.function:
        functions.define(out, [(variable, variable.function)])
    elif variable.is_global:
        _define_global(out, variable, value)
    elif not variable.uses:
        out.deliver(value, DROP)
    elif isinstance(value.result if isinstance(value, t.Block) else value, _BRANCHING):
        type_ = _local_type(variable, analysis.unboxed_type(value))
        out.deliver(value, Goal(type_, prefix=f"let {out.declare(variable, type_)}: {type_} = "))
    else:
        code = out.value(value)
        type_ = _local_type(variable, code.type if code.number is None else t.INT)
        code = c.convert(code, type_)
        bounds = c.INT_BOUNDS if variable.mutable else code.bounds
        out.write(binding(out.declare(variable, type_, bounds), code, type_))


def _local_type(variable: t.Variable, found: str | None) -> str:
    """The type that the dump gives, or the value's own if that says more."""
    says_more = variable.type == t.VALUE or (variable.type, found) == (t.INT, t.SMALL)
    must_stay = variable.mutable or (variable.is_boxed and found == t.FLOAT)
    return c.storable(found) if says_more and not must_stay else variable.type


def _define_global(out: Lowering, variable: t.Variable, value: t.Term) -> None:
    module, name, type_ = out.module, out.module.globals[variable], variable.type
    declared = marked(name, variable)
    is_literal = isinstance(value, t.Constant) or getattr(value, "is_constant", False)
    is_literal = is_literal and not value.is_shared
    if is_literal and type_ in (t.VALUE, analysis.common({type_, analysis.unboxed_type(value)})):
        code = c.convert(_literal(out, value), type_)
        module.define(name, [f"const {declared}: {type_} = {code.text};"], variable.start)
    else:
        module.define(name, [f"let {declared}: {type_} = {placeholder(type_)};"], variable.start)
        out.deliver(value, Goal(type_, prefix=f"{declared} = "))


def assign(out: Lowering, term: t.Assign, goal: Goal) -> None:
    variable = term.target.variable
    name = marked(WRITTEN + out.places[variable].text, term.target)
    out.deliver(term.value, Goal(variable.type, prefix=f"{name} = "))
    out.send(c.UNIT, goal)


def publish(out: Lowering, term: t.Publish, goal: Goal) -> None:
    variable = term.place.variable
    if variable and variable is not analysis.variable_of(term.value):
        _define_global(out, variable, term.value)
    out.send(c.UNIT, goal)
