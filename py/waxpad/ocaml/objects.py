"""A method call is a look-up in objects.wax and an ordinary call, with the object first."""

from collections import deque
from collections.abc import Callable

from waxpad.ocaml import terms as t

SENDS = ("send", "sendself", "sendcache")
_RECEIVER = "receiver/0"


def method_call(name: str, operands: list[t.Term], placed: Callable[[t.Term], t.Term]) -> t.Term:
    """`placed` gives a new term its position."""
    receiver, method, *arguments = operands
    if name == "sendcache":  # ocamlopt's `send`, with a cache and a position in it
        arguments = arguments[2:]
    lookup = "method_at" if name == "sendself" else "caml_get_public_method"

    def call(use: t.Use, rest: list[t.Term]) -> t.Term:
        found = placed(t.Primitive(lookup, 0, [use, method]))
        return placed(t.Apply(found, [t.Use(use.spelling).at(use), *rest]))

    if isinstance(receiver, t.Use):
        return call(receiver, arguments)
    variable = t.Variable(_RECEIVER, t.VALUE, receiver.start, receiver.end)
    steps = deque([placed(t.Let(variable, receiver))])
    bound = placed(t.Block(steps, call(t.Use(_RECEIVER).at(receiver), [])))
    # OCaml computes the arguments before the object.
    return placed(t.Apply(bound, arguments)) if arguments else bound
