"""Branches, loops, static exits and exceptions."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from waxpad.ocaml import code as c
from waxpad.ocaml import terms as t
from waxpad.ocaml.code import Snippet
from waxpad.ocaml.layout import WRITTEN, Lines, listed, unmarked
from waxpad.ocaml.rules import COMPARISONS
from waxpad.ocaml.writer import (
    DROP,
    RETURN,
    DivergesError,
    Goal,
    Handler,
    binding,
    marked,
    placeholder,
)

if TYPE_CHECKING:
    from waxpad.ocaml.lower import Lowering

_HARMLESS = {"+", "-", "*", "offset", "not", *COMPARISONS, *[f"{op}." for op in COMPARISONS[2:]]}


def is_plain(term: t.Term) -> bool:
    """Whether an `&&` or `||` may just compute both sides, since they are arithmetic on locals."""
    if not (isinstance(term, t.If) and term.operator):
        return False
    pending: list[t.Term] = [term]
    while pending:
        part = pending.pop()
        if isinstance(part, t.Use):
            harmless = part.variable.type != t.VALUE
        elif isinstance(part, t.Primitive):
            harmless = part.name in _HARMLESS
        else:
            harmless = isinstance(part, t.Constant) or (
                isinstance(part, t.If) and bool(part.operator)
            )
        if not harmless:
            return False
        pending += part.children()
    return True


def plain_logic(out: Lowering, term: t.If) -> Snippet:
    second = term.then if term.operator == "&&" else term.otherwise
    left, right = [c.truth(out.value(side)) for side in (term.condition, second)]
    return c.infix(left, term.operator[0], right, c.BITS, t.SMALL)


def _condition(out: Lowering, term: t.Term) -> Snippet:
    code = out.value(term)
    if code.type not in (*t.INTEGERS, t.VALUE):
        out.send(code, DROP)
    return c.truth(code)


def _typed(keyword: str, goal: Goal) -> str:
    return f"{keyword} {goal.type} {{" if goal.type else f"{keyword} {{"


def _inside(goal: Goal) -> Goal:
    """The goal of a block that leaves its value on the stack."""
    return Goal(goal.type, goal.is_tail)


def _send_compound(out: Lowering, lines: Lines, term: t.Term, goal: Goal) -> None:
    before = out.jump_prefix(goal) if goal.type else ""
    out.write_compound(lines, term, before, ";" if before else "")
    if goal.type is None:
        out.send(c.UNIT, goal)
    elif goal.jump:
        raise DivergesError


def _jumping(goal: Goal) -> Goal | None:
    """The same goal, if it can be reached from the middle of a block."""
    if goal.jump:
        return goal
    return goal._replace(jump=RETURN) if goal.is_tail else None


def _with_exit(
    out: Lowering, term: t.Term, goal: Goal, write: Callable[[Goal, Goal], None]
) -> None:
    """Call `write` with a goal for its early arms, which must jump, and one for its last."""
    if early := _jumping(goal):
        write(early, goal)
        return
    done = out.label("done")
    with out.indented() as block:
        write(Goal(goal.type, jump=done), _inside(goal))
    _send_compound(out, [done.prefix + _typed("do", goal), block.lines, "}"], term, goal)


def if_(out: Lowering, term: t.If, goal: Goal) -> None:
    condition = _condition(out, term.condition)
    if condition.number is not None:
        out.deliver(term.then if condition.number else term.otherwise, goal)
    elif early := _jumping(goal):
        out.write_compound([f"if {condition.text} {{", out.body(term.then, early), "}"], term)
        out.deliver(term.otherwise, goal)
    else:
        then, otherwise = (
            out.body(term.then, _inside(goal)),
            out.body(term.otherwise, _inside(goal)),
        )
        lines: Lines = [f"if {condition.text} {{", then, "}"]
        if otherwise and not then:
            lines = [f"if !{condition.within(c.ATOM)} {{", otherwise, "}"]
        elif otherwise:
            lines[2:] = ["} else {", otherwise, "}"]
        _send_compound(out, lines, term, goal)


def _selector(out: Lowering, term: t.Switch) -> tuple[Snippet, int]:
    """The index to dispatch on, and how many of its values stand for integers, before the tags."""
    subject = out.value(term.subject)
    sorts = {case.sort for case in term.cases}
    keys = [case.key for case in term.cases if case.sort == "int" and isinstance(case.key, int)]
    integers = max(keys, default=-1) + 1
    if sorts == {"int"} and subject.type == t.VALUE:
        return c.cast(subject, "i32_s", t.SMALL), integers
    if sorts == {"int"} and subject.type == t.INT and subject.number is None:
        return c.cast(subject, t.SMALL, t.SMALL), integers  # It is one of the cases.
    if subject.type in t.INTEGERS and "tag" not in sorts:
        return c.convert(subject, t.SMALL), integers
    if sorts == {"tag"}:
        return c.call("rt_tag", [c.convert(subject, t.BLOCK)], t.SMALL), 0
    return c.call("rt_case", [c.convert(subject, t.VALUE), c.integer(integers)], t.SMALL), integers


def switch(out: Lowering, term: t.Switch, goal: Goal) -> None:
    selector, integers = _selector(out, term)

    def write(early: Goal, _: Goal) -> None:
        table: dict[int, str] = {}
        arms: Lines = []
        shared: dict[int, str] = {}
        for case in term.cases:
            # Cases that only leave for the same handler share an arm.
            body = case.body
            exit_ = body.label if isinstance(body, t.Exit) and not body.arguments else None
            label = shared.get(exit_) if exit_ is not None else None
            if label is None:
                label = out.label(
                    case.sort if case.sort == "default" else f"{case.sort}_{case.key!r}"
                ).name
                arms += [f"{label}: {{", out.body(body, early), "}"]
            if exit_ is not None:
                shared[exit_] = label
            if case.sort != "default" and isinstance(case.key, int):
                table[case.key + (integers if case.sort == "tag" else 0)] = label
        labels = [table.get(index, label or "") for index in range(max(table) + 1)]
        if term.cases[-1].sort != "default" and labels[-1] == label and len(labels) > 1:
            labels.pop()
        header = listed(f"dispatch {selector.text} [", [*labels, f"else {label}"], "] {")
        out.write_compound([header, arms, "}"], term)
        raise DivergesError

    _with_exit(out, term, goal, write)


def string_switch(out: Lowering, term: t.StringSwitch, goal: Goal) -> None:
    subject = out.keep(c.convert(out.value(term.subject), t.BYTES), "text")

    def write(early: Goal, last: Goal) -> None:
        for case in term.cases:
            if not isinstance(case.key, bytes):
                out.deliver(case.body, last)
                return
            test = c.call("caml_string_equal", [subject, c.string(case.key)], t.SMALL)
            out.write_compound([f"if {test.text} {{", out.body(case.body, early), "}"], case)
        raise out.write_last("unreachable;")

    _with_exit(out, term, goal, write)


def catch(out: Lowering, term: t.Catch, goal: Goal) -> None:
    def write(early: Goal, last: Goal) -> None:
        label, parameters = out.label(f"exit_{abs(term.label)}"), term.parameters
        names = [out.declare(parameter) for parameter in parameters]
        outer = out.handlers
        out.handlers = {**outer, term.label: Handler(label, parameters)}
        body = out.body(term.body, early)
        out.handlers = outer
        if not label.is_used:
            out.lines += body
            raise DivergesError
        if len(parameters) == 1:
            lines: Lines = [f"{label.prefix}do {parameters[0].type} {{", body, "}"]
            out.write_compound(lines, term, f"let {names[0]} = ", ";")
        else:
            for name, parameter in zip(names, parameters, strict=True):
                out.write(f"let {name}: {parameter.type} = {placeholder(parameter.type)};")
            out.write_compound([f"{label.prefix}do {{", body, "}"], term)
        for parameter in parameters:
            if parameter.is_global:
                _copy_to_global(out, parameter)
        out.deliver(term.handler, last)

    _with_exit(out, term, goal, write)


def _copy_to_global(out: Lowering, variable: t.Variable) -> None:
    name, type_ = out.module.globals[variable], variable.type
    out.module.define(name, [f"let {name}: {type_} = {placeholder(type_)};"], variable.start)
    out.write(f"{name} = {out.places[variable].text};")


def exit_(out: Lowering, term: t.Exit, _: Goal) -> None:
    label, parameters = out.handlers[term.label]
    operands = zip(out.operands(term.arguments), parameters, strict=True)
    values = [c.convert(code, parameter.type).text for code, parameter in operands]
    if len(values) == 1:
        raise out.write_last(f"br {label.target()} {values[0]};", term)
    for parameter, value in zip(parameters, values, strict=True):
        out.write(f"{WRITTEN}{out.places[parameter].text} = {value};", term)
    raise out.write_last(f"br {label.target()};", term)


def try_(out: Lowering, term: t.Try, goal: Goal) -> None:
    body = out.body(term.body, Goal(goal.type))
    with out.indented() as handler:
        out.write(f"let {out.declare(term.variable)} = _;")
        if term.variable.is_global:
            _copy_to_global(out, term.variable)
        out.deliver(term.handler, _inside(goal))
    arms: Lines = ["ocaml_exception => {", handler.lines, "}"]
    _send_compound(out, [_typed("try", goal), body, "} catch {", arms, "}"], term, goal)


def while_(out: Lowering, term: t.While, goal: Goal) -> None:
    with out.indented() as test:
        condition = _condition(out, term.condition)
    if test.diverged or condition.number == 0:
        out.lines += test.lines
        if test.diverged:
            raise DivergesError
    elif not test.lines:
        out.write_compound([f"while {condition.text} {{", out.body(term.body, DROP), "}"], term)
    else:
        again = out.label("again")
        body = out.body(term.body, Goal(None, jump=again))
        guarded: Lines = body if condition.number else [f"if {condition.text} {{", body, "}"]
        out.write_compound([f"{again.prefix}loop {{", test.lines + guarded, "}"], term)
    out.send(c.UNIT, goal)


def for_(out: Lowering, term: t.For, goal: Goal) -> None:
    first = c.convert(out.value(term.first), t.INT)
    out.write(binding(out.declare(term.variable), first, t.INT))
    last = c.convert(out.value(term.last), t.INT)
    if last.number is None and (last.effect or not unmarked(last.text).isidentifier()):
        last = out.keep(last, "last")
    lower, upper = (first, last) if term.upward else (last, first)
    bounds = lower.bounds[0], max(lower.bounds[0], upper.bounds[1])
    counter = out.places[term.variable] = out.places[term.variable]._replace(bounds=bounds)
    test = c.infix(counter, "<=s" if term.upward else ">=s", last, c.COMPARISON, t.SMALL)
    step = marked(f"{counter.text} {'+' if term.upward else '-'}= 1", term.variable)
    with out.indented() as body:
        out.deliver(term.body, DROP)
    # After a body that always leaves, the step would be dead code.
    header = f"if {test.text} {{" if body.diverged else f"while {test.text} : ({step}) {{"
    out.write_compound([header, body.lines, "}"], term)
    out.send(c.UNIT, goal)
