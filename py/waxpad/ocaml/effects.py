"""The primitives of effect handlers and atomics, which runtime/effects.wax and domains.wax do."""

from waxpad.ocaml import code as c
from waxpad.ocaml import terms as t
from waxpad.ocaml.code import Snippet

_SWITCHES = {"runstack": "rt_run_fiber", "resume": "rt_resume_with", "reperform": "rt_reperform"}
_GIVE_FIBERS = (
    "caml_alloc_stack",
    "caml_continuation_use_noexc",
    "caml_continuation_use_and_update_handler_noexc",
)
IN_RUNTIME = {
    **{name: (function, c.ACTS) for name, function in _SWITCHES.items()},
    "atomic_load_imm": ("rt_atomic_get", c.READS),
    "atomic_load_ptr": ("rt_atomic_get", c.READS),
    "atomic_exchange": ("rt_atomic_exchange", c.ACTS),
    "atomic_cas": ("rt_atomic_compare_and_set", c.ACTS),
    "atomic_fetch_add": ("rt_atomic_fetch_and_add", c.ACTS),
    "dls_get": ("rt_get_domain_storage", c.READS),
}


def perform(_: int, codes: list[Snippet]) -> Snippet:
    effect = c.call("rt_handled", codes, t.VALUE)
    return c.call("suspend ocaml_effect", [effect], t.VALUE)._replace(binding=c.COMPARISON)


def switches_stacks(term: t.Term) -> bool:
    """In tail position this must be a tail call, or a loop of effects would fill the stack."""
    return isinstance(term, t.Primitive) and term.name in _SWITCHES


def gives_fiber(term: t.Term) -> bool:
    """A dump calls a fiber an `int`, to hide it from OCaml's collector. Here it is a reference."""
    return isinstance(term, t.Primitive) and term.name in _GIVE_FIBERS


def needed_arguments(name: str, arguments: list[t.Term]) -> list[t.Term]:
    """Since 5.2 `resume` is also told the last fiber, which only OCaml's own runtime needs."""
    return arguments[:3] if name == "resume" and len(arguments) == 4 else arguments
