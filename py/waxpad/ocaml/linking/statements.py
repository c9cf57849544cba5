"""When a statement at the top level of a library unit is worth running.

Each of them fills in or registers some state, and cannot be observed unless that state is reached.
One that is not known here is run whenever anything of its unit is kept.
"""

from waxpad.ocaml import terms as t
from waxpad.ocaml.linking.values import Evaluator, Value

_OBSERVERS = {
    "Pervasives.array_bound_error": (),
    "Pervasives.do_at_exit": ("at_exit",),
    "Printexc.handle_uncaught_exception": (
        "Printexc.printers",
        "Printexc.uncaught_exception_handler",
    ),
    "Printexc.register_printer": ("Printexc.printers",),
    "Domain.before_first_spawn": ("Domain.spawn",),
    # The runtime has these exceptions itself.
    "Effect.Unhandled": (),
    "Effect.Continuation_already_resumed": (),
    "Stdlib if": (),  # 4.14's check for naked pointers, which Wasm cannot have
    "Stdlib__Bigarray constant": (),  # It only names some primitives, for C's linker.
    "Stdlib__Format at_exit": ("Format.std_formatter", "Format.err_formatter"),
    "Stdlib__Domain setfield_ptr": ("Domain.at_exit",),
}
"""By the name that a statement registers or calls: the library's values that could tell."""


def observers(statement: Value, evaluator: Evaluator) -> tuple[str, ...] | None:
    term, site = statement.term, statement.site
    term = term.result if isinstance(term, t.Block) else term
    if isinstance(term, t.Apply) and (callee := evaluator.known(term.callee, site)):
        name = callee.target.name
    elif isinstance(term, t.Primitive) and term.arguments:
        name = term.name
    else:
        return _OBSERVERS.get(f"{site.code.name} {type(term).__name__.lower()}")
    first = term.arguments[0]
    if isinstance(first, t.Constant) and isinstance(first.value, bytes):
        name = first.value.decode("latin-1")
    elif name == "Domain.DLS.set" and (key := evaluator.known(first, site)):
        return (key.target.name,)
    return _OBSERVERS.get(name, _OBSERVERS.get(f"{site.code.name} {name}"))
