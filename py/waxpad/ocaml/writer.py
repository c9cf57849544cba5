"""The state of one Wax function while its statements are written."""

from typing import NamedTuple

from waxpad.ocaml import code as c
from waxpad.ocaml import terms as t
from waxpad.ocaml.code import Snippet
from waxpad.ocaml.layout import END_ORIGIN, WRITTEN, Lines, begin_origin
from waxpad.ocaml.module import Module
from waxpad.ocaml.names import spelled


class DivergesError(Exception):
    """The last statement written never finishes, so the rest of its block is left out."""


class Label(t.Record):
    name: str
    is_used: bool = False

    def target(self) -> str:
        self.is_used = True
        return self.name

    @property
    def prefix(self) -> str:
        return f"{self.name}: " if self.is_used else ""


RETURN = Label("return")


class Goal(NamedTuple):
    """What to do with a term's value.

    With no `type` it is dropped. Otherwise it goes to `jump` (a label or `RETURN`), or follows
    `prefix` (as in `let x = `), or stays on the stack. `is_tail` allows `become`.
    """

    type: str | None
    is_tail: bool = False
    jump: Label | None = None
    prefix: str = ""


DROP = Goal(None)


class Handler(NamedTuple):
    """Where an `exit` goes. One argument travels with the branch; more are put in locals first."""

    label: Label
    parameters: list[t.Variable]


def marked(text: str, term: t.Term | t.Variable) -> str:
    return f"{begin_origin(term.start, term.end)}{text}{END_ORIGIN}"


class Writer:
    def __init__(self, module: Module, name: str, function: t.Function | None) -> None:
        self.module = module
        self.name = name
        self.function = function
        self.lines: Lines = []
        self.places: dict[t.Variable, Snippet] = {}
        self.handlers: dict[int, Handler] = {}
        self.shadowed: set[str] = set()
        self._taken: set[str] = set()
        self._counts: dict[str, int] = {}
        self._labels: dict[str, int] = {}

    def _may_shadow(self, name: str) -> bool:
        """Whether the name is that of a function or global which this function never uses."""
        variable, function = self.module.variables.get(name), self.function
        if variable is None or function is None or name in self.shadowed:
            return False
        is_its_own = variable.owner is function or variable is function.variable
        return not is_its_own and variable not in function.free

    def local(self, wanted: str) -> str:
        if self._may_shadow(wanted):
            self.shadowed.add(wanted)
            return wanted
        return self.module.names.for_local(wanted, self._taken, self._counts)

    def declare(
        self, variable: t.Variable, type_: str | None = None, bounds: c.Bounds = c.INT_BOUNDS
    ) -> str:
        """Give the variable a local, and return the name as it is written in a `let`."""
        name = self.local(spelled(variable.name))
        effect = c.READS if variable.mutable else c.PURE
        self.places[variable] = Snippet(name, type_ or variable.type, effect=effect, bounds=bounds)
        return marked(WRITTEN + name, variable)

    def label(self, wanted: str) -> Label:
        count = self._labels[wanted] = self._labels.get(wanted, 0) + 1
        return Label(f"'{wanted}" if count == 1 else f"'{wanted}_{count}")

    def write(self, text: str, term: t.Term | None = None) -> None:
        self.lines.append(marked(text, term) if term else text)

    def write_compound(self, lines: Lines, term: t.Term, before: str = "", after: str = "") -> None:
        """Write a construct whose first and last lines are not indented."""
        lines[0] = f"{before}{begin_origin(term.start, term.end)}{lines[0]}"
        lines[-1] = f"{lines[-1]}{END_ORIGIN}{after}"
        self.lines += lines

    def write_last(self, text: str, term: t.Term | None = None) -> DivergesError:
        self.write(text, term)
        return DivergesError()

    def keep(self, code: Snippet, wanted: str = "t") -> Snippet:
        """Evaluate now, into a local."""
        name, type_ = self.local(wanted), c.storable(code.type)
        code = c.convert(code, type_)
        self.write(binding(WRITTEN + name, code, type_))
        return Snippet(name, type_, bounds=code.bounds)

    def indented(self) -> "Indented":
        return Indented(self)


class Indented:
    """Gathers the statements of an inner block, up to the first that diverges."""

    __slots__ = ("_outer", "_writer", "diverged", "lines")

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._outer = writer.lines
        self.lines: Lines = []
        self.diverged = False

    def __enter__(self) -> "Indented":
        self._writer.lines = self.lines
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        self._writer.lines = self._outer
        self.diverged = kind is DivergesError
        return self.diverged


def binding(name: str, code: Snippet, type_: str) -> str:
    annotation = (
        ""
        if code.type == type_ and not (type_ == t.INT and code.number is not None)
        else f": {type_}"
    )
    return f"let {name}{annotation} = {code.text};"


def placeholder(type_: str) -> str:
    return {t.INT: "0", t.SMALL: "0", t.FLOAT: "0.0"}.get(type_, "0 as &i31")
