"""The module that is being written: its definitions, and which of them it keeps."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from waxpad.ocaml import currying, ending, layout, library
from waxpad.ocaml import terms as t
from waxpad.ocaml.layout import Lines
from waxpad.ocaml.linking import Program
from waxpad.ocaml.names import Names, spelled

_HEADER = """\
// Translated from OCaml's Lambda. Every OCaml value fits in an &eq.
// An int is 63 bits wide, and field n of a block is at index n + 1, after the tag."""
DIVIDERS = (
    "// ---- The parts of OCaml's library that this program uses ----",
    "// ---- The parts of the runtime that this program uses ----",
)
_START = "start_library"
_FIRST_ORIGIN = re.compile(r"\x01(\d+)")


class Definition(NamedTuple):
    text: str
    position: int
    shadowed: frozenset[str]  # module-level names that are locals here


class Module:
    def __init__(self, program: Program, variables: list[t.Variable]) -> None:
        self._program = program
        self._runtime = ending.runtime_for(program)
        self.names = Names()
        self.globals: dict[t.Variable, str] = {}
        self.definitions: dict[str, Definition] = {}
        self.derived: dict[tuple[object, str], str] = {}
        self.top_level_functions: list[str] = []
        self.preamble: Lines = []  # runs before the top-level code
        self.fields: dict[tuple[t.Function, t.Variable], str] = {}
        named = [variable for variable in variables if variable.function or variable.is_global]
        # The user's definitions and the outer ones choose first, so they keep their own names.
        for variable in sorted(named, key=lambda v: (program.is_library(v.start), not v.runs_once)):
            self.globals[variable] = self.names.for_module(spelled(variable.name))
        self.variables = {name: variable for variable, name in self.globals.items()}

    def name_for(self, owner: object, wanted: str) -> str:
        if (owner, wanted) not in self.derived:
            self.derived[owner, wanted] = self.names.for_module(wanted)
        return self.derived[owner, wanted]

    def define(self, name: str, lines: Lines, position: int, shadowed: Iterable[str] = ()) -> None:
        text = layout.silence_unread(layout.render(lines))
        self.definitions[name] = Definition(text, position, frozenset(shadowed))

    def _needs(self, name: str, text: str) -> Iterable[str]:
        if item := self._runtime.get(name):
            return item.needs
        shadowed = self.definitions[name].shadowed if name in self.definitions else ()
        return layout.names_read(text).difference(shadowed) | ({"bytes"} if '"' in text else set())

    def _reach(self, root: str, kept: dict[str, str]) -> None:
        pending = [root]
        while pending:
            name = pending.pop()
            if name in kept:
                continue
            if found := self._runtime.get(name) or self.definitions.get(name):
                kept[name] = found.text
            elif lines := currying.definition(name):
                kept[name] = layout.render(lines)
            else:
                continue
            pending += self._needs(name, kept[name])

    def assemble(self, start: Lines, body: Lines) -> str:
        """The whole text, with only what is used. The arguments are the two top levels' code."""
        if start:
            self.define(_START, [f"fn {_START}() {{", start, "}"], 1 << 62)
            body = [f"{_START}();", *body]
        body = self.preamble + body
        self.define("main", ["#[export]", "fn main() {", body, "}"], 1 << 62)
        kept: dict[str, str] = {}
        self._reach("main", kept)
        if guarded := ending.main(kept.keys(), self._program):
            self.define("toplevel", ["fn toplevel() {", body, "}"], 1 << 61)
            self.define("main", guarded, 1 << 62)
            del kept["main"]
            self._reach("main", kept)
        # Exporting the functions that nothing calls keeps them on show, without a warning.
        for name in reversed(self.top_level_functions):
            if name not in kept and self._is_own(name):
                self._reach(name, kept)
                kept[name] = "#[export]\n" + kept[name]
        return self._arrange(kept)

    def _is_own(self, name: str) -> bool:
        text, position, _ = self.definitions[name]
        if position >= 1 << 61:
            return name != _START
        if position < 0 and (origin := _FIRST_ORIGIN.search(text)):
            position = int(origin[1])
        return not self._program.is_library(position)

    def _arrange(self, kept: dict[str, str]) -> str:
        defined = sorted(
            [name for name in self.definitions if name in kept],
            key=lambda name: self.definitions[name].position,
        )
        own = [name for name in defined if self._is_own(name)]
        linked = [kept[name] for name in defined if not self._is_own(name)]
        support = [name for name in library.runtime() if name in kept]
        support += sorted(kept.keys() - {*defined, *support}, key=_currying_order)
        declared = [name for name in support if not _is_function(kept[name])]
        # Types and constants cannot refer forward, so those that the user's need come first.
        early = self._declarations_for(own, kept) if self._program.is_whole else set(declared)
        left_out = [f"// {line}" for line in self._program.left_out]
        parts = [
            "\n".join([_HEADER, *left_out]),
            _packed([kept[name] for name in declared if name in early]),
            _packed([kept[name] for name in own]),
        ]
        if late := _packed([kept[name] for name in declared if name not in early] + linked):
            parts += [DIVIDERS[0], late]
        if functions := [kept[name] for name in support if _is_function(kept[name])]:
            parts += [DIVIDERS[1], *functions]
        return "\n\n".join([part for part in parts if part]) + "\n"

    def _declarations_for(self, names: list[str], kept: dict[str, str]) -> set[str]:
        found, pending = set(), list(names)
        while pending:
            name = pending.pop()
            if name in kept and name not in found and not _is_function(kept[name]):
                found.add(name)
                pending += self._needs(name, kept[name])
        return found


def _currying_order(name: str) -> tuple[int, list[int]]:
    kind, *numbers = name.split("_")
    rank = ("code", "closure", "partial", "apply", "curry").index(kind)
    return rank, [int(number) for number in numbers]


def _is_function(text: str) -> bool:
    return text.startswith("fn ") or "\nfn " in text


def _packed(texts: list[str]) -> str:
    """Definitions of one line stay together; the others have a blank line around them."""
    pieces: list[str] = []
    for index, text in enumerate(texts):
        if index:
            pieces.append("\n\n" if "\n" in text or "\n" in texts[index - 1] else "\n")
        pieces.append(text)
    return "".join(pieces)
