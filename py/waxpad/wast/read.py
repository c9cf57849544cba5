"""From a script's text to its directives."""

from contextlib import suppress

from waxpad.base.diagnostics import CompileError
from waxpad.base.spans import Lines
from waxpad.wasm.text.cursor import LANE_TYPES, Cursor
from waxpad.wasm.text.errors import closest
from waxpad.wasm.text.lexer import tokenize
from waxpad.wasm.text.parse import locating_errors
from waxpad.wasm.text.read_fields import FIELD_READERS
from waxpad.wasm.types import TOP
from waxpad.wast.directives import (
    NAN_PATTERNS,
    Action,
    Directive,
    Either,
    Null,
    Number,
    Reference,
    ScriptModule,
    Value,
    Vector,
)

_MAX_DEPTH = 100  # patterns are read and matched by recursion
_ACTIONS = ("invoke", "get")
_OF_MODULES = ("assert_malformed", "assert_invalid", "assert_unlinkable", "assert_uninstantiable")
_OF_EITHER = ("assert_trap", "assert_exception", "assert_exhaustion", "assert_suspension")
_DIRECTIVES = ("module", "register", *_ACTIONS, "assert_return", *_OF_MODULES, *_OF_EITHER)
_UNSUPPORTED = ("thread", "wait", "script", "input", "output", "component")
_ARGUMENTS = (
    *(f"{type}.const" for type in ("i32", "i64", "f32", "f64", "v128")),
    *("ref.null", "ref.extern", "ref.host"),
)
_RESULTS = (
    *_ARGUMENTS,
    *("either", "ref"),
    *(f"ref.{kind}" for kind in ("func", "struct", "array", "i31", "eq", "any", "exn", "cont")),
)


def read_script(text: str) -> list[Directive]:
    """A directive that cannot be read has a `fault`.

    Raises CompileError if the text does not even divide into directives.
    """
    with locating_errors(text):
        reader = _Reader(text)
        if reader.head() in FIELD_READERS:  # A script may be the bare fields of one module.
            whole = (0, len(text))
            return [Directive("module", 1, whole, ScriptModule("text", text, None, whole))]
        directives = []
        while reader.word:
            directives.append(reader.directive())
        return directives


class _Reader(Cursor):
    def __init__(self, source: str) -> None:
        super().__init__(tokenize(source))
        self.source = source
        self.lines = Lines(source)

    def directive(self) -> Directive:
        if self.word != "(":
            raise self.expected("a directive, such as `(module …)` or `(assert_return …)`")
        kind, opener, closer = self.head(), self.at, self.closer(self.at)
        span = self.span(self.at, closer)
        if kind == "module" and self.words[self.at + 2] in ("instance", "definition"):
            kind = self.words[self.at + 2]
        bare = Directive(kind, self.lines.position(span[0])[0], span)
        try:
            return self.filled(bare)
        except CompileError as failure:
            self.at = opener + 2 + (kind in ("instance", "definition"))
            return self.faulty(bare._replace(fault=failure.diagnostics[0]))
        finally:
            self.at = closer + 1

    def faulty(self, bare: Directive) -> Directive:
        """With the name that it would have bound, so that nothing finds an earlier one instead."""
        if bare.kind not in _DIRECTIVES and closest(bare.kind, ["module"]):
            bare = bare._replace(kind="module")
        with suppress(CompileError):
            return bare._replace(name=self.text() if bare.kind == "register" else self.identifier())
        return bare

    def filled(self, bare: Directive) -> Directive:
        head = self.head()
        if head in _UNSUPPORTED:
            raise self.fail(f"Waxpad does not run `{head}` directives.", self.at + 1)
        if head in _ACTIONS:
            return bare._replace(action=self.action())
        if head == "module":
            return self.with_module(bare)
        self.enter_one_of("a directive", _DIRECTIVES)
        if head == "register":
            read = bare._replace(name=self.text(), target=self.identifier())
        elif head == "assert_return":
            action, first = self.action(), self.at
            results = self.values(_RESULTS)
            written = " ".join(self.words[first : self.at]).replace("( ", "(").replace(" )", ")")
            read = bare._replace(action=action, results=results, message=written)
        else:
            is_module = head in _OF_MODULES or self.head() == "module"
            read = self.with_module(bare) if is_module else bare._replace(action=self.action())
            if head != "assert_exception":
                read = read._replace(message=self.text("the expected message"))
        self.leave()
        return read

    def with_module(self, bare: Directive) -> Directive:
        """With the `(module …)` that comes next, of any form that suits it."""
        opener = self.at
        self.enter_one_of("a module", ("module",))
        if bare.is_assertion and self.word == ("instance" if bare.rejects_module else "definition"):
            raise self.fail(f"`{bare.kind}` cannot be about a `module {self.word}`.")
        if self.accept("instance"):
            name, target = self.identifier(), self.identifier()
            self.leave()
            # A lone name is the definition's.
            return bare._replace(name=target and name, target=target or name)
        module = self.module(opener)
        if bare.kind == "assert_malformed" and module.form == "text":
            # Otherwise any slip in the assertion would make it hold.
            hint = 'Write `(module quote "…")` or `(module binary "…")`.'
            raise self.fail("A malformed module must be given in strings.", opener + 1, hint)
        return bare._replace(module=module)

    def module(self, opener: int) -> ScriptModule:
        closer = self.closer(opener)
        start, end = span = self.span(opener, closer)
        text = self.source[start:end]
        if self.accept("definition"):  # Blanks take its place, so that offsets stay the same.
            first, last = self.span(self.at - 1)
            text = self.source[start:first] + " " * (last - first) + self.source[last:end]
        name = self.identifier()
        if self.word not in ("binary", "quote"):
            self.at = closer + 1
            return ScriptModule("text", text, name, span)
        is_binary = self.word == "binary"
        self.at += 1
        data = self.strings()
        self.leave()
        return ScriptModule("binary" if is_binary else "quote", data, name, span)

    def action(self) -> Action:
        kind = self.enter_one_of("`(invoke …)` or `(get …)`", _ACTIONS)
        instance, export = self.identifier(), self.text("the name of an export")
        args = self.values(_ARGUMENTS) if kind == "invoke" else ()
        self.leave()
        return Action(kind, instance, export, args)

    def values(self, keywords: tuple[str, ...]) -> tuple[Value, ...]:
        values = []
        while self.word != ")":
            keyword = self.enter_one_of("a constant, such as `(i32.const 1)`", keywords)
            values.append(self.value(keyword, is_result=keywords is not _ARGUMENTS))
            self.leave()
        return tuple(values)

    def value(self, keyword: str, is_result: bool) -> Value:
        if keyword == "either":
            if self.word == ")":
                raise self.expected("a result to choose from")
            if self.depths[self.at] > _MAX_DEPTH:
                raise self.fail(f"A result can nest at most {_MAX_DEPTH} levels deep.")
            return Either(self.values(_RESULTS))
        if keyword == "v128.const":
            if (lane := LANE_TYPES.get(self.word)) is None:
                raise self.expected("a shape, such as `i32x4` or `f64x2`", LANE_TYPES)
            self.at += 1
            count = 128 // int(lane[1:])
            return Vector(tuple([self.number(lane, is_result) for _ in range(count)]))
        if keyword.endswith(".const"):
            return self.number(keyword[:3], is_result)
        if keyword == "ref.null":
            return Null(None if is_result and self.word == ")" else self.heap_type())
        kind = keyword.partition(".")[2] or "any"
        if kind == "host" or (kind == "extern" and not (is_result and self.word == ")")):
            return Reference(kind, self.unsigned("the number of a host reference"))
        return Reference(kind)

    def heap_type(self) -> str:
        if self.word not in TOP:
            hint = "A module's own types are unknown here. `none` or `nofunc` fits any of them."
            raise self.expected("a heap type", TOP, hint if self.at_index() else None)
        self.at += 1
        return self.words[self.at - 1]

    def number(self, type: str, is_result: bool) -> Number:
        if is_result and type[0] == "f" and self.word in NAN_PATTERNS:
            self.at += 1
            return Number(type, self.words[self.at - 1])
        return Number(type, int.from_bytes(self.packed(type), "little"))
