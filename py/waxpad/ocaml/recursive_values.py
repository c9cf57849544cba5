"""Before 5.2, `letrec` also binds values. They are made empty first and filled in afterwards."""

from collections.abc import Callable

from waxpad.ocaml import terms as t


def _final(value: t.Term) -> t.Term:
    """The term that builds the value, past any `let`."""
    named: dict[str, t.Term] = {}
    while True:
        if isinstance(value, t.Block):
            for step in value.steps:
                if isinstance(step, t.Let):
                    named[step.variable.spelling] = step.value
                elif isinstance(step, t.LetRec):
                    named |= {variable.spelling: function for variable, function in step.bindings}
            value = value.result
        elif isinstance(value, t.Use) and value.spelling in named:
            value = named.pop(value.spelling)
        else:
            return value


def _size(final: t.Term) -> int | None:
    if isinstance(final, t.MakeBlock | t.Cells) and not final.is_constant:
        return len(final.fields) if isinstance(final, t.MakeBlock) else 2
    return final.index if isinstance(final, t.Primitive) and final.name == "duprecord" else None


def steps_for(
    bindings: list[tuple[t.Variable, t.Term]], placed: Callable[[t.Term], t.Term]
) -> list[t.Term]:
    """The steps that later versions print for the same `let rec`."""
    empty: list[t.Term] = []
    functions: list[tuple[t.Variable, t.Function]] = []
    fills: list[t.Term] = []

    def use(variable: t.Variable) -> t.Term:
        return placed(t.Use(variable.spelling))

    for variable, value in bindings:
        final = _final(value)
        if isinstance(value, t.Function):
            functions.append((variable, value))
        elif isinstance(final, t.Function):
            # A closure cannot be overwritten, so this one calls whatever a cell comes to hold.
            cell, x = (
                t.Variable(f"{name}/0{variable.start}", t.VALUE, variable.start, variable.end)
                for name in ("cell", "x")
            )
            empty.append(t.Let(cell, placed(t.MakeBlock(0, [placed(t.Constant(0))], False))))
            call = t.Apply(placed(t.Primitive("field_mut", 0, [use(cell)])), [use(x)])
            functions.append((variable, t.Function([x], placed(call))))
            placed(functions[-1][1])
            fills.append(t.Primitive("setfield_ptr", 0, [use(cell), value]))
        elif (size := _size(final)) is not None:
            dummy = t.Primitive("caml_alloc_dummy", 0, [placed(t.Constant(size))])
            empty.append(t.Let(variable, placed(dummy)))
            fills.append(t.Primitive("caml_update_dummy", 0, [use(variable), value]))
        else:
            empty.append(t.Let(variable, value))  # OCaml lets such a value use none of the others.
    return [placed(step) for step in empty + [t.LetRec(functions)] * bool(functions) + fills]
