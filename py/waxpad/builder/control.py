"""Sequences, blocks, loops, branches and handlers."""

from collections.abc import Mapping, Sequence
from typing import cast

from waxpad.builder.checking import apply
from waxpad.builder.code import END, Code, Flow, Step, Target
from waxpad.builder.draft import BuildError, Draft, checked_name, common, expect, facts_of, show
from waxpad.builder.entities import Tag
from waxpad.builder.expressions import Expr, Types, Value, code_of, operands_of, value_types
from waxpad.wasm.instructions import Catch
from waxpad.wasm.ops import OPS
from waxpad.wasm.types import Ref, ValType
from waxpad.wasm.validate.stack import inexact


class Label(Target):
    """Names a `block` or a `loop`. A branch to it takes along values of these types."""

    __slots__ = ()

    def __init__(self, name: str, types: Types = ()) -> None:
        super().__init__(checked_name(name), *value_types(types))


def seq(*steps: Value) -> Expr:
    """The steps in order, with the value of the last. It adds no instruction."""
    return Expr(code_of(list(steps)))


def block(label: Label, *steps: Value) -> Expr:
    """A branch to the label goes to the end."""
    types = _label(label)._types
    body = code_of(list(steps), types, label._draft, f"The block of {label}")
    is_always_left = body.flow != "continues" and label not in body.free and not types
    return _bound(Step(OPS["block"], (types,), (), label), body, is_always_left)


def loop(label: Label, *steps: Value) -> Expr:
    """A branch to the label goes back to the start. Without one the steps run once."""
    if _label(label)._types:
        raise BuildError(f"A loop wants a label with no types, but {label} has some. Use locals.")
    body = code_of(list(steps))
    return _bound(Step(OPS["loop"], (_declared(body),), (), label), body, body.flow != "continues")


def if_(condition: Value, then: Value, else_: Value = (), *, result: Types | None = None) -> Expr:
    """The arms give `result`, or by default the type that they have in common."""
    test = code_of(condition, ("i32",), None, "The condition of `if_`")
    types, draft = _common_types(then, else_) if result is None else value_types(result)
    first = code_of(then, types, draft, "The first arm of `if_`")
    second = code_of(else_, types, draft, "The `else_` arm of `if_`")
    rest: list[Code | Step] = [Step(OPS["else"]), second] if second.parts else []
    is_always_left = "continues" not in (first.flow, second.flow) and not types
    parts = [test, Step(OPS["if"], (types,)), first, *rest, END]
    return Expr(Code(parts, types, _flow(is_always_left), draft))


def br(label: Label, *values: Value) -> Expr:
    step = Step(OPS["br"], (0,), (_label(label),))
    return Expr(apply(step, operands_of(values), subject=f"A branch to {label}"))


def br_if(label: Label, condition: Value, *values: Value) -> Expr:
    """The values are evaluated first, and are its own if the branch is not taken."""
    step = Step(OPS["br_if"], (0,), (_label(label),))
    test = code_of(condition, ("i32",), None, "The condition of `br_if`")
    sent = code_of(values, label._types, label._draft, f"A branch to {label}")
    return Expr(Code([sent, test, step], label._types, "continues", label._draft))


def drop(value: Value) -> Expr:
    """Discards all the values that it gives."""
    code = code_of(value)
    if not code.types and code.flow == "continues":
        raise BuildError("`drop` wants a value, but got no value.")
    return Expr(Code([code, *[Step(OPS["drop"])] * len(code.types)], (), code.flow))


def unreachable() -> Expr:
    return Expr(apply(Step(OPS["unreachable"]), ()))


def try_(
    *steps: Value,
    catch: Mapping[Tag | None, Label] | None = None,
    catch_ref: Mapping[Tag | None, Label] | None = None,
    legacy: bool = False,
) -> Expr:
    """An exception takes its values to the label of its tag, or else to that of None."""
    body = code_of(list(steps))
    clauses = [
        (tag if tag is None else expect(tag, Tag, "a tag or None"), with_ref, _label(label))
        for with_ref, labels in ((False, catch), (True, catch_ref))
        for tag, label in (labels or {}).items()
    ]
    clauses.sort(key=lambda clause: clause[0] is None)
    targets = tuple([label for _, _, label in clauses])
    catches = tuple(
        Catch(tag._index if tag else None, with_ref, place)
        for place, (tag, with_ref, _) in enumerate(clauses)
    )
    draft = common([tag._draft for tag, _, _ in clauses if tag])
    draft = apply(Step(OPS["try_table"], (None, catches), targets), (), draft).draft
    types = _declared(body)
    parts: list[Code | Step] = [Step(OPS["try_table"], (types, catches), targets), body]
    if legacy:
        if catch_ref:
            raise BuildError("The legacy `try` has no `catch_ref`.")
        parts = [Step(OPS["try"], (types,)), body]
        for tag, _, label in clauses:
            arm = Step(OPS["catch"], (tag._index,)) if tag else Step(OPS["catch_all"])
            parts += [arm, Step(OPS["br"], (0,), (label,))]
    return Expr(Code([*parts, END], types, _flow(body.flow != "continues"), draft))


def _label(label: object) -> Label:
    return expect(label, Label, "a label")


def _flow(is_always_left: bool) -> Flow:
    return "leaves unnoticed" if is_always_left else "continues"


def _bound(opener: Step, body: Code, is_always_left: bool) -> Expr:
    assert opener.opens is not None
    code = Code([opener, body, END], opener.args[0], _flow(is_always_left), opener.opens._draft)
    code.free -= {opener.opens}
    return Expr(code)


def _declared(code: Code) -> tuple[ValType, ...]:
    """Its types, as a block can declare them without custom descriptors."""
    return tuple([cast(ValType, inexact(t)) for t in code.types])


def _common_types(*arms: Value) -> tuple[tuple[ValType, ...], Draft | None]:
    """An arm that ends in a bare number takes the type of the other."""
    ends = [_last(arm) for arm in arms]
    numbers = list(filter(_is_number, ends))
    codes = [code_of(arm) for arm, end in zip(arms, ends, strict=True) if not _is_number(end)]
    codes = [code for code in codes if code.flow == "continues"]
    if not codes:
        is_float = any(isinstance(number, float) for number in numbers)
        return (("f64",) if is_float else ("i32",) if numbers else ()), None
    draft = common([code.draft for code in codes])
    candidates = [_declared(code) for code in codes]
    candidates += [
        tuple([t._replace(nullable=True) if isinstance(t, Ref) else t for t in types])
        for types in candidates
    ]
    for types in candidates:
        if all(facts_of(draft).all_match(code.types, types) for code in codes):
            return types, draft
    first, second = (show(draft, types) for types in candidates[:2])
    raise BuildError(f"`if_` wants arms of one type, but got {first} and {second}.")


def _is_number(value: object) -> bool:
    return isinstance(value, int | float)


def _last(value: Value) -> Value:
    while isinstance(value, list) and value:
        value = cast(Sequence[Value], value)[-1]
    return value
