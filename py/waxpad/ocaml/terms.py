"""The AST of Lambda.

Chains of `let`, `letrec` and `seq` are one flat `Block`, and long lists one flat `Cells`, so the
tree is only as deep as the program is really nested.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self, TypeGuard, dataclass_transform

INT, FLOAT, VALUE, BLOCK, BYTES = "i64", "f64", "&eq", "&block", "&bytes"
"""The Wax types in which an OCaml value is held."""
SMALL = "i32"
"""Holds an int that surely fits in an &i31, such as a bool or a char."""
INTEGERS = (INT, SMALL)
NUMBERS = (*INTEGERS, FLOAT)
INT32, INT64, NATIVEINT = "&int32", "&int64", "&nativeint"

EXCEPTION_TAG = 248
FIELD_READS = ("field_imm", "field_int", "field_mut")

TUPLE = "tuple/0"
"""The parameter that a tupled function is given, to take apart."""


@dataclass_transform(eq_default=False, field_specifiers=(field,))
class Record:
    """Each subclass is a dataclass that compares by identity."""

    def __init_subclass__(cls) -> None:
        dataclass(eq=False)(cls)


class Term(Record):
    start: int = field(init=False)
    end: int = field(init=False)
    depth: int = field(init=False)
    is_shared = False  # a literal that must be the same value at each evaluation

    def at(self, other: "Term") -> Self:
        """Take the place of another term in the dump."""
        self.start, self.end, self.depth = other.start, other.end, other.depth
        return self

    def children(self) -> "Sequence[Term]":
        """The terms in the fields that it is made with, in order."""
        found = []
        for name in self.__match_args__:  # type: ignore[var-annotated]
            value = getattr(self, name)
            if isinstance(value, Term):
                found.append(value)
            elif type(value) in (list, deque) and value and isinstance(value[0], Term):
                found += value
        return found


class Variable(Record):
    """A binder. `spelling` is as printed (`x/274`), `name` without the id."""

    spelling: str
    type: str
    start: int
    end: int
    binds: str = ""  # "=", "=a", "=o" or "=mut" for a let
    value: Term | None = None
    function: "Function | None" = None
    owner: "Function | None" = None
    runs_once: bool = False  # bound outside every function and loop
    is_global: bool = False
    is_boxed: bool = False  # even if it holds a float
    uses: int = 0
    calls: int = 0  # uses that call its function with enough arguments

    @property
    def name(self) -> str:
        name, _, stamp = self.spelling.rpartition("/")
        return name if name and stamp.isdigit() else self.spelling

    @property
    def has_id(self) -> bool:
        return self.name != self.spelling

    @property
    def mutable(self) -> bool:
        return self.binds == "=mut"

    @property
    def as_used(self) -> str:
        """How a use of it is printed."""
        return "*" + self.spelling if self.mutable else self.spelling


class Use(Term):
    spelling: str
    variable: Variable = field(init=False)  # set when names are resolved


class Constant(Term):
    value: int | float | bytes


class Character(Constant):
    pass


class BoxedInteger(Constant):
    type: str


class Global(Term):
    """A predefined exception, another module, or with `index` one of that module's values."""

    name: str
    index: int | None = None
    is_predefined: bool = False
    is_before_5: bool = False  # whether OCaml 4 wrote it
    is_published: bool = False  # a value of the dumped module itself, which `variable` then holds
    variable: Variable | None = None


class Pruned(Term):
    """`_`, which stands for a part of the library that the program does not reach."""


class MakeBlock(Term):
    tag: int
    fields: list[Term]
    is_constant: bool
    may_be_module: bool = False  # immutable, and with the tag 0


class Cells(Term):
    """`a :: b :: … :: tail`, or any such chain of pairs."""

    heads: deque[Term]
    tail: Term
    is_constant: bool


class Primitive(Term):
    """`index` is the number that is part of the operation, as in `field_imm 2` and `-95+`."""

    name: str
    index: int
    arguments: list[Term]
    is_int: bool = False  # an access to an array of ints


class Apply(Term):
    callee: Term
    arguments: list[Term]


class Function(Term):
    """`free` has every outer variable that it uses; `captured`, those that its closure holds."""

    parameters: list[Variable]
    body: Term
    attributes: tuple[str, ...] = ()
    variable: Variable | None = None
    parent: "Function | None" = field(default=None, init=False)
    free: dict[Variable, None] = field(default_factory=dict)  # an ordered set
    captured: list[Variable] = field(default_factory=list)
    result: str = VALUE
    role: str = "fun"  # ends its name, if no variable gives it one
    is_fresh: bool = False  # each evaluation must make a closure, even of nothing

    @property
    def has_environment(self) -> bool:
        return self.is_fresh or bool(self.captured)


class Let(Term):
    """A step of a `Block`."""

    variable: Variable
    value: Term


class LetRec(Term):
    """A step of a `Block`."""

    bindings: list[tuple[Variable, Function]]

    def children(self) -> Sequence[Term]:
        return [function for _, function in self.bindings]


class Block(Term):
    """Steps, each a `Let`, a `LetRec` or a term run for its effect, and then the result."""

    steps: deque[Term]
    result: Term


class If(Term):
    """Also `&&` and `||`, which `operator` then names."""

    condition: Term
    then: Term
    otherwise: Term
    operator: str = ""


class Case(Term):
    """`sort` is "int", "tag", "string" or "default"."""

    sort: str
    key: int | bytes
    body: Term


class Switch(Term):
    subject: Term
    cases: list[Case]


class StringSwitch(Switch):
    pass


class Catch(Term):
    body: Term
    label: int
    parameters: list[Variable]
    handler: Term


class Exit(Term):
    label: int
    arguments: list[Term]


class Try(Term):
    body: Term
    variable: Variable
    handler: Term


class While(Term):
    condition: Term
    body: Term


class For(Term):
    variable: Variable
    first: Term
    upward: bool
    last: Term
    body: Term


class Assign(Term):
    target: Use
    value: Term

    def children(self) -> Sequence[Term]:
        return (self.value,)


class Publish(Term):
    """ocamlopt's way to define a value of the module: a store in the module's own block."""

    place: Global
    value: Term

    def children(self) -> Sequence[Term]:
        return (self.value,)


def within(root: Term) -> Iterator[Term]:
    pending = [root]
    while pending:
        yield (term := pending.pop())
        pending += term.children()


def reads_field(term: Term) -> TypeGuard[Primitive]:
    return isinstance(term, Primitive) and term.name in FIELD_READS and len(term.arguments) == 1


def results(body: Term) -> list[Term]:
    """The terms whose value can be the body's."""
    found, pending = [], [body]
    while pending:
        term = pending.pop()
        if isinstance(term, Block):
            pending.append(term.result)
        elif isinstance(term, If | Switch):
            pending += term.children()[1:]
        elif isinstance(term, Catch | Try | Case):
            pending += term.children()
        elif not isinstance(term, Exit):
            found.append(term)
    return found
