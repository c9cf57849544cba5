"""Makes the domains of a program take turns. One that spawns none is left as it is."""

from collections import deque

from waxpad.ocaml import terms as t

SPAWN = "caml_domain_spawn"
_AMONG_DOMAINS = {
    "caml_ml_domain_id": "rt_domain_id",
    "caml_ml_domain_index": "rt_domain_index",
    "caml_ml_domain_cpu_relax": "rt_relax",
    "caml_ml_mutex_lock": "rt_lock",
    "caml_ml_mutex_try_lock": "rt_try_lock",
    "caml_ml_mutex_unlock": "rt_unlock",
    "caml_ml_condition_wait": "rt_wait",
    "caml_ml_condition_signal": "rt_signal",
    "caml_ml_condition_broadcast": "rt_wake_all",
}
"""The functions of scheduler.wax that replace those of domains.wax."""
IN_RUNTIME = {
    "count step": "rt_count_step",
    **{f"{name} among domains": function for name, function in _AMONG_DOMAINS.items()},
}


def share_the_core(library: t.Block, own: t.Block) -> None:
    """A turn can end at each call and each round of a loop in the user's code.

    It does not end inside the library unless the domain must wait, so printed lines stay whole.
    """
    own_terms = list(t.within(own))
    primitives = [p for p in (*t.within(library), *own_terms) if isinstance(p, t.Primitive)]
    if all(primitive.name != SPAWN for primitive in primitives):
        return
    for primitive in primitives:
        if primitive.name in _AMONG_DOMAINS:
            primitive.name += " among domains"
    for term in own_terms:
        if isinstance(term, t.Function | t.While | t.For):
            step = t.Primitive("count step", 0, []).at(term)
            term.body = t.Block(deque([step]), term.body).at(term.body)
