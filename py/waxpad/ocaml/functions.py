"""Closure conversion, and calls."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from waxpad.ocaml import analysis, currying, library
from waxpad.ocaml import code as c
from waxpad.ocaml import terms as t
from waxpad.ocaml.code import Snippet
from waxpad.ocaml.layout import END_ORIGIN, FIELD, WRITTEN, Lines, begin_origin, listed
from waxpad.ocaml.module import Module
from waxpad.ocaml.names import spelled
from waxpad.ocaml.writer import Goal, marked

if TYPE_CHECKING:
    from waxpad.ocaml.lower import Lowering

_SELF = "self: &eq"


def place_of(out: Lowering, variable: t.Variable) -> Snippet:
    if variable in out.places:
        return out.places[variable]
    name = out.module.globals[variable]
    if variable.function:
        return Snippet(out.module.name_for(variable.function, f"{name}_closure"), "&closure")
    return Snippet(name, variable.type)


def _environment_type(module: Module, function: t.Function, name: str) -> str:
    return module.name_for(function, f"{name}_env")


def _entry(
    name: str,
    callee: str,
    parameters: Sequence[tuple[str, str]],
    extra: list[Snippet],
    result: str | None,
) -> Lines:
    """A function with the signature that closures share, which calls one with its own."""
    arguments = [c.convert(Snippet(FIELD + x, t.VALUE), type_) for x, type_ in parameters]
    call = c.call(callee, arguments + extra, result)
    body: Lines = [f"become {call.text};"]
    if result is None:
        body = [f"{call.text};", "0 as &i31;"]
    elif result in t.NUMBERS:
        body = [f"{c.convert(call, t.VALUE).text};"]
    declared = [f"{FIELD}{x}: &eq" for x, _ in parameters]
    return [listed(f"fn {name}(", [*declared, _SELF], ") -> &eq {"), body, "}"]


def _static_closure(module: Module, name: str, arity: int, entry: str, position: int) -> None:
    closure = currying.new_closure(currying.closure_type(arity), arity, entry)
    module.define(name, [f"const {name}: &closure = {closure};"], position)


def library_closure(out: Lowering, item: library.Item) -> Snippet:
    module, stem = out.module, item.name.removeprefix("stdlib_")
    name = module.name_for(item.name, f"{stem}_closure")
    entry = module.name_for(item.name, f"{stem}_entry")
    if name not in module.definitions:
        parameters = [(f"x{i + 1}", type_) for i, type_ in enumerate(item.parameters or ())]
        module.define(entry, _entry(entry, item.name, parameters, [], item.type), 1 << 60)
        _static_closure(module, name, len(parameters), entry, 1 << 60)
    return Snippet(name, "&closure")


def _write_function(
    out: Lowering, function: t.Function, name: str, pending: Sequence[t.Variable] = ()
) -> Snippet:
    """Define the function, and return its closure. `pending` variables are filled in later."""
    module, inner, arity = out.module, out.inner(name, function), len(function.parameters)
    is_direct = analysis.is_called_directly(function)
    environment = _environment_type(module, function, name)
    declared, unboxing = [], []
    for parameter in function.parameters:
        type_ = parameter.type if is_direct else t.VALUE
        written = inner.declare(parameter, type_).replace(WRITTEN, FIELD)
        declared.append(f"{written}: {type_}")
        if type_ != parameter.type and parameter.uses > 1:
            unboxing.append(parameter)
    fields, values = _capture(out, inner, function, pending)
    if not is_direct:
        declared.append(_SELF)
        if function.has_environment:
            inner.write(f"let {WRITTEN}captured = self as &{environment};")
    elif function.has_environment:
        declared.append(f"captured: &{environment}")
    for parameter in unboxing:
        unboxed = c.convert(inner.places[parameter], parameter.type)
        inner.write(f"let {inner.declare(parameter)} = {unboxed.text};")
    if function.has_environment:
        if function.variable:
            inner.places[function.variable] = Snippet("captured", f"&{environment}")
        header = f"type {environment}: {currying.closure_type(arity)} = {{ "
        module.define(environment, [listed(header, ["..", *fields], " };")], function.start)
    body = inner.lines + inner.body(function.body, Goal(function.result, is_tail=True))
    header = listed(f"fn {name}(", declared, f") -> {function.result} {{")
    lines: Lines = [begin_origin(function.start, function.end) + header, body, "}" + END_ORIGIN]
    module.define(name, lines, function.start, inner.shadowed)

    entry = name
    if is_direct:
        entry = module.name_for(function, f"{name}_entry")
        parameters = [(inner.places[p].text, p.type) for p in function.parameters]
        extra = [Snippet(f"self as &{environment}", None)] if function.has_environment else []
        module.define(
            entry, _entry(entry, name, parameters, extra, function.result), function.start
        )
    if function.has_environment:
        return Snippet(currying.new_closure(environment, arity, entry, values), f"&{environment}")
    closure = module.name_for(function, f"{name}_closure")
    _static_closure(module, closure, arity, entry, function.start)
    return Snippet(closure, "&closure")


def _capture(
    out: Lowering, inner: Lowering, function: t.Function, pending: Sequence[t.Variable]
) -> tuple[list[str], list[str]]:
    """The fields of a closure: their declarations, and their first values."""
    fields, values = [], []
    for variable in function.captured:
        name = out.module.globals.get(variable) or inner.local(spelled(variable.name))
        is_pending = variable in pending
        held = Snippet("0 as &i31", "&i31") if is_pending else out.places[variable]
        type_ = c.storable(held.type)
        fields.append(f"{FIELD}{name}: {'mut ' if is_pending else ''}{type_}")
        values.append(f"{FIELD}{name}: {held.text}")
        inner.places[variable] = Snippet(f"captured.{name}", type_)
        out.module.fields[function, variable] = name
    return fields, values


def anonymous(out: Lowering, function: t.Function) -> Snippet:
    stem = f"{out.name}_{function.role}" if out.function else function.role
    name = out.module.names.for_module(stem if len(stem) < 30 else function.role)
    return _write_function(out, function, name)


def define(out: Lowering, bindings: list[tuple[t.Variable, t.Function]]) -> None:
    """A `let` or `letrec` of functions. Closures that hold later ones are patched at the end."""
    module = out.module
    pending = [variable for variable, _ in bindings]
    patches = []
    for variable, function in bindings:
        name = module.globals[variable]
        if variable.runs_once:
            module.top_level_functions.append(name)
        closure = _write_function(out, function, name, pending)
        pending.remove(variable)
        if function.has_environment:
            local = out.local(f"{name}_closure")
            out.write(f"let {WRITTEN}{local} = {closure.text};", function)
            out.places[variable] = Snippet(local, closure.type)
            patches += [(local, function, later) for later in pending if later in function.captured]
    for local, function, later in patches:
        out.write(f"{local}.{module.fields[function, later]} = {out.places[later].text};")


def _apply(callee: Snippet, arguments: list[Snippet]) -> Snippet:
    boxed = [c.convert(code, t.VALUE) for code in (callee, *arguments)]
    return c.call(f"apply_{len(arguments)}", boxed, t.VALUE)


def call(out: Lowering, term: t.Apply) -> Snippet:
    function, item = analysis.known_function(term.callee), analysis.library_item(term.callee)
    types = [p.type for p in function.parameters] if function else item and item.parameters
    if not types or len(types) > len(term.arguments):
        callee, *arguments = out.operands(term.children())
        return _apply(callee, arguments)
    arguments = out.operands(term.arguments)
    first, rest = arguments[: len(types)], arguments[len(types) :]
    rest = [out.keep(code) if code.effect else code for code in rest]
    first = [c.convert(code, type_) for code, type_ in zip(first, types, strict=True)]
    if function and function.variable:
        name, result = out.module.globals[function.variable], function.result
        if function.has_environment:
            environment = f"&{_environment_type(out.module, function, name)}"
            first.append(c.convert(out.places[function.variable], environment))
        code = c.call(marked(name, term.callee), first, result)
    else:
        assert item is not None
        code = c.call(marked(item.name, term.callee), first, item.type)
        if item.never_returns:
            out.write(f"{code.text};", term)
            raise out.write_last("unreachable;")
    return _apply(out.valued(code), rest) if rest else code


def deliver_call(out: Lowering, term: t.Term, goal: Goal) -> None:
    code = out.expression(term)
    is_reference = goal.type == t.VALUE and code.type not in (None, *t.NUMBERS)
    if goal.is_tail and (code.type == goal.type or is_reference):
        raise out.write_last(f"become {code.text};")
    out.send(code, goal)
