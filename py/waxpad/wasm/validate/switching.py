"""The rules for stack switching."""

from waxpad.wasm.instructions import Handler
from waxpad.wasm.types import FuncType, Ref, ValType
from waxpad.wasm.validate.control import Rule, exception_values
from waxpad.wasm.validate.stack import Stack


def _signature(s: Stack, continuation: int) -> FuncType:
    return s.facts.function_type(s.facts.continuation(continuation).function)


def _show(s: Stack, signature: FuncType) -> str:
    return f"{s.facts.show_all(signature.params)} -> {s.facts.show_all(signature.results)}"


def _require_continuation(s: Stack, made: FuncType, wanted: FuncType, taker: str) -> None:
    all_match = s.facts.all_match
    if not (all_match(wanted.params, made.params) and all_match(made.results, wanted.results)):
        rest = f"makes a continuation of {_show(s, made)}, but {taker} needs {_show(s, wanted)}"
        s.invalid(rest, "type-mismatch")


def _last_continuation(s: Stack, values: tuple[ValType, ...], taker: str) -> FuncType:
    last = values[-1] if values else None
    if not (isinstance(last, Ref) and isinstance(last.heap, int)):
        rest = f"needs {taker} to take a continuation last, but it takes {s.facts.show_all(values)}"
        s.invalid(rest, "type-mismatch")
    return _signature(s, last.heap)


def _new(s: Stack, type: int) -> None:
    s.pop(Ref(s.facts.continuation(type).function, True))
    s.push(Ref(type, False, True))


def _bind(s: Stack, source: int, target: int) -> None:
    before, after = _signature(s, source), _signature(s, target)
    bound = max(len(before.params) - len(after.params), 0)
    made = FuncType(before.params[bound:], before.results)
    _require_continuation(s, made, after, s.facts.name("type", target))
    s.pop(*before.params[:bound], Ref(source, True))
    s.push(Ref(target, False, True))


def _suspend(s: Stack, tag: int) -> None:
    params, results = s.facts.tag(tag)
    s.pop_all(params)
    s.push(*results)


def _require_switch_tag(
    s: Stack, tag: int, lower: tuple[ValType, ...], upper: tuple[ValType, ...]
) -> None:
    signature, all_match = s.facts.tag(tag), s.facts.all_match
    for fits, results in (
        (all_match(lower, signature.results), lower),
        (all_match(signature.results, upper), upper),
    ):
        if signature.params or not fits:
            wanted, name = _show(s, FuncType((), results)), s.facts.name("tag", tag)
            rest = f"needs a tag of type {wanted}, but {name} has {_show(s, signature)}"
            s.invalid(rest, "type-mismatch")


def _continue(
    s: Stack, type: int, operands: tuple[ValType, ...], handlers: tuple[Handler, ...]
) -> None:
    results = _signature(s, type).results
    for tag, label in handlers:
        if label is None:
            _require_switch_tag(s, tag, results, results)
            continue
        sent, answer = s.facts.tag(tag)
        taken, taker = s.label(label), f"label {label}"
        wanted = _last_continuation(s, taken, taker)
        s.require_sent((*sent, taken[-1]), label)
        _require_continuation(s, FuncType(answer, results), wanted, taker)
    s.pop(*operands, Ref(type, True))
    s.push(*results)


def _switch(s: Stack, type: int, tag: int) -> None:
    target = _signature(s, type)
    back = _last_continuation(s, target.params, s.facts.name("type", type))
    _require_switch_tag(s, tag, target.results, back.results)
    s.pop(*target.params[:-1], Ref(type, True))
    s.push(*back.params)


SWITCHING_RULES: dict[str, Rule] = {
    "cont.new": _new,
    "cont.bind": _bind,
    "suspend": _suspend,
    "resume": lambda s, t, on: _continue(s, t, _signature(s, t).params, on),
    "resume_throw": lambda s, t, tag, on: _continue(s, t, exception_values(s, tag), on),
    "resume_throw_ref": lambda s, t, on: _continue(s, t, (Ref("exn", True),), on),
    "switch": _switch,
}
