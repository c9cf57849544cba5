"""Calls, exceptions and stack switching: all that adds frames or takes them away."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from waxpad.machine import limits
from waxpad.machine.code import Frame, Maker, Site, Step, Transfer, take
from waxpad.machine.errors import Trap
from waxpad.machine.objects import Continuation, Func, Tag, Thrown, Values
from waxpad.machine.steps.operands import applying
from waxpad.wasm.ops import Trait

if TYPE_CHECKING:
    from waxpad.machine.engine import Machine


def present(reference: Any, what: str) -> Any:
    if reference is None:
        raise Trap(f"null {what} reference")
    return reference


def _calling(site: Site, callee: Callable[[Values], Func]) -> Step:
    def call(machine: "Machine", frame: Frame) -> None:
        func = callee(frame.stack)
        machine.enter(func, take(frame.stack, func.param_count))

    def tail_call(machine: "Machine", frame: Frame) -> None:
        func = callee(frame.stack)
        machine.frames.pop()
        try:
            machine.enter(func, take(frame.stack, func.param_count))
        except Trap:
            machine.frames.append(frame)  # so that the trap has a position
            raise

    return site.transfer(tail_call if Trait.TAIL in site.op.traits else call)


def _call(site: Site) -> Step:
    func = site.instance.funcs[site.args[0]]
    return _calling(site, lambda stack: func)


def _call_ref(site: Site) -> Step:
    return _calling(site, lambda stack: present(stack.pop(), "function"))


def _call_indirect(site: Site) -> Step:
    expected = site.instance.type_ids[site.args[0]]
    entries, types = site.instance.tables[site.args[1]].values, site.instance.store.types

    def callee(stack: Values) -> Func:
        index = stack.pop()
        if index >= len(entries):
            raise Trap(f"undefined element {index}")
        func: Func | None = entries[index]
        if func is None:
            raise Trap(f"uninitialized element {index}")
        if not types.heap_matches(func.type.id, expected):
            raise Trap("indirect call type mismatch")
        return func

    return _calling(site, callee)


def _new_exception(machine: "Machine", tag: Tag, stack: Values) -> Thrown:
    count = len(tag.type.composite.params)
    id = machine.store.allocate(count)
    return Thrown(tag, take(stack, count), id)


def _throw(site: Site) -> Step:
    tag = site.instance.tags[site.args[0]]
    return site.transfer(
        lambda machine, frame: machine.throw(_new_exception(machine, tag, frame.stack))
    )


def _throw_ref(site: Site) -> Step:
    return site.transfer(
        lambda machine, frame: machine.throw(present(frame.stack.pop(), "exception"))
    )


def _rethrow(site: Site) -> Step:
    slot = site.code.caught_slot(len(site.blocks) - 1 - site.args[0])
    return site.transfer(lambda machine, frame: machine.throw(frame.locals[slot]))


def _consume(continuation: Continuation | None) -> tuple[Any, tuple[Any, ...], int]:
    held: Continuation = present(continuation, "continuation")
    body, bound = values = held.values
    if body is None:
        raise Trap("continuation already consumed")
    values[:] = None, ()
    return body, bound, held.fiber


def _continue(machine: "Machine", body: Any, args: Values) -> None:
    if isinstance(body, Func):
        machine.enter(body, args)
    else:
        machine.reinstate(body)
        machine.deliver(args)


def _switching(site: Site, transfer: Transfer) -> Step:
    def noted(machine: "Machine", frame: Frame) -> None:
        machine.switched_at = machine.steps
        transfer(machine, frame)

    return site.transfer(noted)


def _cont_new(site: Site) -> Step:
    store = site.instance.store

    def new(func: Func | None) -> Continuation:
        values, id = [present(func, "function"), ()], store.allocate(0)
        store.fiber_count += 1
        return Continuation(values, id, store.fiber_count)

    return applying(site, new)


def _cont_bind(site: Site) -> Step:
    allocate, after = site.instance.store.allocate, site.after
    count = site.pops - 1

    def step(stack: Values, local: Values) -> int:
        id = allocate(count)
        body, bound, fiber = _consume(stack.pop())
        stack.append(Continuation([body, (*bound, *take(stack, count))], id, fiber))
        return after

    return step


def _install_handlers(site: Site) -> int:
    """Gives the slot for the number of the fiber that runs under them."""
    for index, depth in site.args[-1]:
        key = site.here, site.instance.tags[index]
        if depth is None:
            site.code.switch_handlers.add(key)
        else:
            site.code.suspend_handlers.setdefault(key, site.label(depth))
    slot = site.code.fiber_slots[site.here] = site.code.hidden_slot()
    return slot


def _resume(site: Site) -> Step:
    slot = _install_handlers(site)
    count = site.pops - 1

    def resume(machine: "Machine", frame: Frame) -> None:
        body, bound, frame.locals[slot] = _consume(frame.stack.pop())
        _continue(machine, body, [*bound, *take(frame.stack, count)])

    return _switching(site, resume)


def _resume_throw(site: Site) -> Step:
    slot = _install_handlers(site)
    tag = site.instance.tags[site.args[1]] if site.name == "resume_throw" else None

    def resume(machine: "Machine", frame: Frame) -> None:
        stack = frame.stack
        body, _, frame.locals[slot] = _consume(stack.pop())
        exception = (
            _new_exception(machine, tag, stack) if tag else present(stack.pop(), "exception")
        )
        if not isinstance(body, Func):
            machine.reinstate(body)
        machine.throw(exception)

    return _switching(site, resume)


def _capture(machine: "Machine", tag: Tag, count: int, switching: bool) -> Values:
    """Moves the frames above the handler into a continuation; gives `count` operands and it."""
    frames = machine.frames
    cells = 0
    for depth in range(len(frames) - 1, 0, -1):
        cells += len(frames[depth].locals) + limits.OBJECT_CELLS
        below = frames[depth - 1]
        handlers = below.code.switch_handlers if switching else below.code.suspend_handlers
        if (below.pc, tag) in handlers:
            id = machine.store.allocate(cells)
            operands = take(frames[-1].stack, count)
            body = tuple([frame.frozen() for frame in frames[depth:]])
            del frames[depth:]
            fiber = below.locals[below.code.fiber_slots[below.pc]]
            return [*operands, Continuation([body, ()], id, fiber)]
    raise Trap(f"unhandled tag {tag.name}")


def _suspend(site: Site) -> Step:
    tag = site.instance.tags[site.args[0]]
    count = len(tag.type.composite.params)

    def suspend(machine: "Machine", frame: Frame) -> None:
        values = _capture(machine, tag, count, switching=False)
        handler = machine.frames[-1]
        machine.land(handler.code.suspend_handlers[handler.pc, tag], values)

    return _switching(site, suspend)


def _switch(site: Site) -> Step:
    tag = site.instance.tags[site.args[1]]
    count = site.pops - 1

    def switch(machine: "Machine", frame: Frame) -> None:
        body, bound, fiber = _consume(frame.stack.pop())
        values = _capture(machine, tag, count, switching=True)
        handler = machine.frames[-1]
        handler.locals[handler.code.fiber_slots[handler.pc]] = fiber
        _continue(machine, body, [*bound, *values])

    return _switching(site, switch)


MAKERS: dict[str, Maker] = {
    "call": _call,
    "return_call": _call,
    "call_ref": _call_ref,
    "return_call_ref": _call_ref,
    "call_indirect": _call_indirect,
    "return_call_indirect": _call_indirect,
    "throw": _throw,
    "throw_ref": _throw_ref,
    "rethrow": _rethrow,
    "cont.new": _cont_new,
    "cont.bind": _cont_bind,
    "resume": _resume,
    "resume_throw": _resume_throw,
    "resume_throw_ref": _resume_throw,
    "suspend": _suspend,
    "switch": _switch,
}
