"""How a dump's effects, lazy values and atomics reach effects.wax, lazy.wax and domains.wax."""

from waxpad.ocaml import code as c
from waxpad.ocaml import domains
from waxpad.ocaml import terms as t
from waxpad.ocaml.code import Snippet

UNIT = "Stdlib__Effect"
_SWITCHES = {"runstack": "rt_run_fiber", "resume": "rt_resume_with", "reperform": "rt_reperform"}
_GIVE_FIBERS = (
    "caml_alloc_stack",
    "caml_continuation_use_noexc",
    "caml_continuation_use_and_update_handler_noexc",
)
_ROLES = {
    "caml_alloc_stack": ("on_return", "on_exception", "on_effect"),
    "runstack": ("fun", "fiber"),
}
IN_RUNTIME = {
    **{name: (function, c.ACTS) for name, function in _SWITCHES.items()},
    "atomic_load_imm": ("rt_atomic_get", c.READS),
    "atomic_load_ptr": ("rt_atomic_get", c.READS),
    "atomic_exchange": ("rt_atomic_exchange", c.ACTS),
    "atomic_cas": ("rt_atomic_compare_and_set", c.ACTS),
    "atomic_fetch_add": ("rt_atomic_fetch_and_add", c.ACTS),
    "dls_get": ("rt_get_domain_storage", c.READS),
}
_STAND_INS = {
    UNIT: {0: "Unhandled", 1: "Continuation_already_resumed"},
    f"{UNIT}.2": {
        0: "effect_continue",
        1: "effect_discontinue",
        3: "effect_match_with",
        4: "effect_match_with",
    },
    f"{UNIT}.3": {
        0: "effect_fiber",
        1: "effect_continue_with",
        2: "effect_discontinue_with",
    },
    "CamlinternalLazy": {0: "Undefined", 1: "lazy_force"},
    "Stdlib__Lazy": {
        0: "Undefined",
        2: "lazy_is_val",
        3: "caml_lazy_make_forward",
        5: "lazy_from_fun",
    },
}
"""For a dump without these units. The positions are the same in every OCaml that has them."""


def stand_in(term: t.Global) -> str | None:
    name = None if term.index is None else _STAND_INS.get(term.name, {}).get(term.index)
    return "lazy_is_val_before_5" if name == "lazy_is_val" and term.is_before_5 else name


def member(term: t.Term) -> t.Global | None:
    """A value of `Effect.Deep` or `Effect.Shallow` that has a stand-in, as one global."""
    if t.reads_field(term) and isinstance(module := term.arguments[0], t.Global):
        found = t.Global(f"{module.name}.{module.index}", term.index).at(term)
        return found if stand_in(found) else None
    return None


def perform(_: int, codes: list[Snippet]) -> Snippet:
    effect = c.call("rt_handled", codes, t.VALUE)
    return c.call("suspend ocaml_effect", [effect], t.VALUE)._replace(binding=c.COMPARISON)


def suspends(term: t.Term) -> bool:
    return isinstance(term, t.Primitive) and term.name == "perform"


def switches_stacks(term: t.Term) -> bool:
    """In tail position this must be a tail call, or a loop of effects would fill the stack."""
    return isinstance(term, t.Primitive) and term.name in _SWITCHES


def needs_switching(term: t.Term) -> bool:
    names = ("perform", domains.SPAWN, *_SWITCHES, *_GIVE_FIBERS)
    return isinstance(term, t.Primitive) and term.name in names


def gives_fiber(term: t.Term) -> bool:
    """A dump calls a fiber an `int`, to hide it from OCaml's collector. Here it is a reference."""
    return isinstance(term, t.Primitive) and term.name in _GIVE_FIBERS


def prepared(name: str, arguments: list[t.Term]) -> list[t.Term]:
    """A primitive's arguments, where a function without a name is called after its part."""
    for argument, role in zip(arguments, _ROLES.get(name, ()), strict=False):
        if isinstance(argument, t.Function):
            argument.role = role
    # Since 5.2 `resume` is also told the last fiber, which only OCaml's own runtime needs.
    return arguments[:3] if name == "resume" and len(arguments) == 4 else arguments
