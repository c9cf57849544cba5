"""Reads the specification's .wast scripts into plain commands.

Numbers are unsigned bits, whatever their type. Modules are left unparsed until `load`.
"""

from pathlib import Path
from typing import NamedTuple

from waxpad.base.spans import Lines
from waxpad.wasm.binary.decode import decode
from waxpad.wasm.text.cursor import LANE_TYPES, Cursor
from waxpad.wasm.text.errors import error
from waxpad.wasm.text.lexer import tokenize
from waxpad.wasm.text.parse import parse_wat
from waxpad.wasm.text.read_fields import FIELD_READERS

NAN_PATTERNS = ("nan:canonical", "nan:arithmetic")


class Value(NamedTuple):
    """An argument, or the pattern of a result.

    type                      value
    i32, i64                  the bits
    f32, f64                  the bits, or one of NAN_PATTERNS
    v128                      a tuple of such lanes, whose type is `lane` (i8 to f64)
    ref.null                  the heap type as written, or None for any null
    ref.extern, ref.host      the host's number, or None for any
    ref.func, ref.struct ...  None
    either                    a tuple of Value
    """

    type: str
    value: object = None
    lane: str | None = None

    def vector_bytes(self):
        size = 16 // len(self.value)
        return b"".join(lane.to_bytes(size, "little") for lane in self.value)


class ScriptModule(NamedTuple):
    form: str  # "text", "quote" or "binary"
    source: str | bytes  # a str for "text" alone, since a quote need not be UTF-8
    name: str | None


class Action(NamedTuple):
    kind: str  # "invoke" or "get"
    instance: str | None
    export: str
    args: tuple[Value, ...] = ()


class Command(NamedTuple):
    """One command. Names come without their `$`.

    kind                                                   fields
    module (define and instantiate), definition            module
    instance                                               name, target (the definition)
    register                                               name, target (the instance)
    action                                                 action
    assert_return                                          action, results
    assert_trap, assert_exception                          action or module, message
    assert_exhaustion, assert_suspension                   action, message
    assert_malformed, assert_invalid, assert_unlinkable    module, message
    """

    kind: str
    line: int
    module: ScriptModule | None = None
    action: Action | None = None
    results: tuple[Value, ...] = ()
    message: str | None = None
    name: str | None = None
    target: str | None = None


def load(module):
    """Parses or decodes a script's module. Raises CompileError if it is malformed."""
    if module.form == "binary":
        return decode(module.source)
    try:
        text = module.source if module.form == "text" else module.source.decode()
    except UnicodeDecodeError as fault:
        raise error("The text is not UTF-8.", fault.start, fault.end) from None
    return parse_wat(text)


def read_script(path):
    return parse_script(Path(path).read_bytes().decode())


def parse_script(text):
    script = _Script(text)
    if script.head() in FIELD_READERS:
        return [Command("module", 1, ScriptModule("text", text, None))]
    commands = []
    while script.word:
        commands.append(script.command())
    return commands


class _Script(Cursor):
    def __init__(self, source):
        super().__init__(tokenize(source))
        self.source = source
        self.lines = Lines(source)

    def command(self):
        kind = self.head()
        line = self.lines.position(self.starts[self.at])[0]
        if kind in ("invoke", "get"):
            return Command("action", line, action=self.action())
        if kind == "module" and self.words[self.at + 2] != "instance":
            kind = "definition" if self.words[self.at + 2] == "definition" else kind
            return Command(kind, line, self.module())
        self.at += 2
        if kind == "module":
            self.at += 1
            command = Command("instance", line, name=self.identifier(), target=self.identifier())
        elif kind == "register":
            command = Command(kind, line, name=self.text(), target=self.identifier())
        elif kind.startswith("assert_"):
            module = self.module() if self.head() == "module" else None
            action = None if module else self.action()
            message = self.text() if self.at_string() else None
            command = Command(kind, line, module, action, self.values(), message)
        else:
            raise self.fail(f"Unknown command on line {line}.", self.at - 1)
        self.leave()
        return command

    def module(self):
        opener, closer = self.at, self.closer(self.at)
        self.at += 2
        self.accept("definition")
        rest = self.starts[self.at]
        name = self.identifier()
        if self.word in ("binary", "quote"):
            form = self.word
            self.at += 1
            module = ScriptModule(form, self.strings(), name)
        else:
            start, end = self.span(opener, closer)
            is_definition = self.words[opener + 2] == "definition"
            text = "(module " + self.source[rest:end] if is_definition else self.source[start:end]
            module = ScriptModule("text", text, name)
        self.at = closer + 1
        return module

    def action(self):
        kind = self.enter_one_of("an action", ("invoke", "get"))
        action = Action(kind, self.identifier(), self.text(), self.values())
        self.leave()
        return action

    def values(self):
        values = []
        while self.word == "(":
            keyword = self.head()
            self.at += 2
            values.append(self.value(keyword))
            self.leave()
        return tuple(values)

    def value(self, keyword):
        if keyword == "either":
            return Value(keyword, self.values())
        if keyword == "v128.const":
            lane = LANE_TYPES[self.word]
            self.at += 1
            lanes = tuple(self.number(lane) for _ in range(128 // int(lane[1:])))
            return Value("v128", lanes, lane)
        if keyword.endswith(".const"):
            return Value(keyword[:3], self.number(keyword[:3]))
        if self.word == ")":
            return Value(keyword)
        if keyword in ("ref.extern", "ref.host"):
            return Value(keyword, self.unsigned("a host reference"))
        self.at += 1
        return Value(keyword, self.words[self.at - 1] if keyword == "ref.null" else None)

    def number(self, number_type):
        if self.word in NAN_PATTERNS:
            self.at += 1
            return self.words[self.at - 1]
        return int.from_bytes(self.packed(number_type), "little")
