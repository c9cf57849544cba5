"""What a script is made of. Numbers are unsigned bits, and modules are unparsed until `load`."""

from codecs import BOM_UTF8
from collections.abc import Collection
from typing import Literal, NamedTuple

from waxpad.base.diagnostics import CompileError, Diagnostic
from waxpad.base.spans import Span
from waxpad.wasm.binary.decode import decode
from waxpad.wasm.module import Module
from waxpad.wasm.text.errors import error
from waxpad.wasm.text.parse import parse_wat
from waxpad.wasm.validate import validate

NAN_PATTERNS = ("nan:canonical", "nan:arithmetic")


class Number(NamedTuple):
    type: str  # from i8 to f64
    bits: int | str  # in a float result, also one of NAN_PATTERNS


class Vector(NamedTuple):
    lanes: tuple[Number, ...]


class Null(NamedTuple):
    heap: str | None  # an abstract type, or in a result None for any null


class Reference(NamedTuple):
    kind: str  # what follows `ref.`
    host: int | None = None  # the number of a `ref.extern` or a `ref.host`


class Either(NamedTuple):
    choices: "tuple[Value, ...]"


Value = Number | Vector | Null | Reference | Either
"""An argument, or the pattern of a result."""


class ScriptModule(NamedTuple):
    form: Literal["text", "quote", "binary"]
    source: str | bytes  # a str for "text" alone, since a quote need not be UTF-8
    name: str | None
    span: Span  # An offset in a "text" counts from the start of this.

    def load(self) -> Module:
        """Raises CompileError if it is malformed."""
        if isinstance(self.source, str):
            return parse_wat(self.source)
        if self.form == "binary":
            return decode(self.source)
        if self.source.startswith(BOM_UTF8):  # A file may have one, but the text format has none.
            raise error("The text begins with a byte order mark.", 0, 1)
        try:
            return parse_wat(self.source.decode())
        except UnicodeDecodeError as fault:
            raise error("The text is not UTF-8.", fault.start, fault.end) from None

    def check(self, features: Collection[str]) -> "Checked":
        try:
            module = self.load()
        except CompileError as failure:
            return Checked(None, failure.diagnostics)
        return Checked(module, validate(module, features=features))

    def in_script(self, found: Diagnostic) -> Diagnostic:
        """One of its diagnostics, at its place in the script."""
        if self.form == "text":
            return found.shifted(self.span[0])._replace(line=0, column=0)
        return Diagnostic(found.severity, found.code, found.message, *self.span, found.hint)


class Checked(NamedTuple):
    module: Module | None  # None if it is malformed
    errors: list[Diagnostic]


class Action(NamedTuple):
    kind: str  # "invoke" or "get"
    instance: str | None
    export: str
    args: tuple[Value, ...] = ()


class Directive(NamedTuple):
    """One top-level form. Names come without their `$`.

    One with a `fault` has at most a name. Where an assertion instantiates, a target can stand
    for its module.

    kind                                                   fields
    module (define and instantiate), definition            module
    instance                                               name, target (the definition)
    register                                               name, target (the instance)
    invoke, get                                            action
    assert_return                                          action, results, message (their text)
    assert_trap, assert_uninstantiable, assert_exception   action or module, message
    assert_exhaustion, assert_suspension                   action or module, message
    assert_malformed, assert_invalid, assert_unlinkable    module, message
    """

    kind: str
    line: int
    span: Span
    module: ScriptModule | None = None
    action: Action | None = None
    results: tuple[Value, ...] = ()
    message: str = ""
    name: str | None = None
    target: str | None = None
    fault: Diagnostic | None = None  # why it could not be read

    @property
    def is_assertion(self) -> bool:
        return self.kind.startswith("assert_")

    @property
    def rejects_module(self) -> bool:
        return self.kind in ("assert_malformed", "assert_invalid")
