"""Decides what each closure holds, which variables are globals, and what each function returns."""

from waxpad.ocaml import library, primitives
from waxpad.ocaml import terms as t
from waxpad.ocaml.scopes import Scopes


def variable_of(term: t.Term) -> t.Variable | None:
    return term.variable if isinstance(term, t.Use | t.Global) else None


def known_function(term: t.Term) -> t.Function | None:
    variable = variable_of(term)
    return variable.function if variable else None


def library_item(term: t.Term) -> library.Item | None:
    return library.lookup(term) if isinstance(term, t.Global) and not term.variable else None


def library_type(term: t.Term) -> str | None:
    """The type of the runtime's constant that the term names."""
    item = library_item(term)
    return item.type if item and item.parameters is None else None


def is_called_directly(function: t.Function) -> bool:
    """Such a function takes unboxed numbers. The others have the signature that closures share."""
    variable = function.variable
    return variable is not None and (variable.calls > 0 or variable.runs_once)


def analyse(scopes: Scopes) -> None:
    _settle_captures(scopes.functions)
    _settle_results(scopes.functions)


def _settle_captures(functions: list[t.Function]) -> None:
    """Globals need no capturing, and neither do functions that capture nothing themselves."""
    holders: dict[t.Variable, list[t.Function]] = {}
    needs_environment = [function for function in functions if function.is_fresh]
    for function in functions:
        for variable in function.free:
            if variable.function:
                holders.setdefault(variable, []).append(function)
            elif variable.runs_once:
                variable.is_global = True
            else:
                needs_environment.append(function)
    open_: set[t.Function] = set()
    while needs_environment:
        function = needs_environment.pop()
        if function not in open_:
            open_.add(function)
            if function.variable:
                needs_environment += holders.get(function.variable, [])
    for function in functions:
        function.captured = [
            variable
            for variable in function.free
            if variable is not function.variable
            and (variable.function in open_ if variable.function else not variable.is_global)
        ]


def _constant_type(term: t.Constant) -> str:
    if isinstance(term, t.BoxedInteger) or isinstance(term.value, bytes) or term.is_shared:
        return t.VALUE
    if isinstance(term.value, float):
        return t.FLOAT
    return t.SMALL if isinstance(term, t.Character) or term.value in (0, 1) else t.INT


def _type_of(term: t.Term) -> str | t.Function | None:
    """A type, the function that is tail-called, or None for a term that does not return."""
    if isinstance(term, t.Constant):
        return _constant_type(term)
    if isinstance(term, t.Use):
        return term.variable.type
    if isinstance(term, t.Primitive):
        if term.name in primitives.RAISES:
            return None
        rule = primitives.rule(term.name)
        return (rule.result or t.SMALL) if rule else t.SMALL if term.name == "ignore" else t.VALUE
    if isinstance(term, t.Apply):
        function, item = known_function(term.callee), library_item(term.callee)
        if function and len(function.parameters) == len(term.arguments):
            return function
        if item and item.parameters and len(item.parameters) == len(term.arguments):
            return None if item.never_returns else item.type or t.SMALL
    return t.SMALL if isinstance(term, t.While | t.For | t.Assign) else t.VALUE


def unboxed_type(term: t.Term) -> str:
    """One of `NUMBERS` if the term surely has such a value."""
    types = [_type_of(result) for result in t.results(term)]
    return common({kind.result if isinstance(kind, t.Function) else kind for kind in types})


def common(types: set[str | None]) -> str:
    """The narrowest type that holds values of all these types."""
    known = types - {None}
    if known == set(t.INTEGERS):
        return t.INT
    return next((kind for kind in t.NUMBERS if known == {kind}), t.VALUE)


def _settle_results(functions: list[t.Function]) -> None:
    """`become` cannot box a result, so functions joined by tail calls share one result type.

    The dump's own `: int` is not used: with GADTs it can describe just the first case.
    """
    neighbours: dict[t.Function, list[t.Function]] = {function: [] for function in functions}
    types: dict[t.Function, set[str | None]] = {}
    for function in functions:
        types[function] = set() if is_called_directly(function) else {t.VALUE}
        for result in t.results(function.body):
            kind = _type_of(result)
            if isinstance(kind, t.Function):
                neighbours[function].append(kind)
                neighbours[kind].append(function)
            else:
                types[function].add(kind)
    for function in functions:
        group, pending = [], [function]
        while pending:
            member = pending.pop()
            if member in neighbours:
                group.append(member)
                pending += neighbours.pop(member)
        result_type = common({kind for member in group for kind in types[member]})
        for member in group:
            member.result = result_type
