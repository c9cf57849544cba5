"""The module that is being written: its definitions, and which of them it keeps."""

from collections.abc import Iterable
from typing import NamedTuple

from waxpad.ocaml import currying, layout, library
from waxpad.ocaml import terms as t
from waxpad.ocaml.errors import OCAML_VERSION
from waxpad.ocaml.layout import Lines
from waxpad.ocaml.names import Names, spelled

_HEADER = f"""\
// Translated from the Lambda of OCaml {OCAML_VERSION}. Every OCaml value fits in an &eq.
// An int is 63 bits wide, and field n of a block is at index n + 1, after the tag."""


class Definition(NamedTuple):
    text: str
    position: int
    shadowed: frozenset[str]  # module-level names that are locals here


class Module:
    def __init__(self, variables: list[t.Variable]) -> None:
        self.names = Names()
        self.globals: dict[t.Variable, str] = {}
        self.definitions: dict[str, Definition] = {}
        self.derived: dict[tuple[object, str], str] = {}
        self.top_level_functions: list[str] = []
        self.preamble: Lines = []  # runs before the top-level code
        self.fields: dict[tuple[t.Function, t.Variable], str] = {}
        # Outer definitions choose first, so they keep their own names.
        for variable in sorted(variables, key=lambda variable: not variable.runs_once):
            if variable.function or variable.is_global:
                self.globals[variable] = self.names.for_module(spelled(variable.name))
        self.variables = {name: variable for variable, name in self.globals.items()}

    def name_for(self, owner: object, wanted: str) -> str:
        if (owner, wanted) not in self.derived:
            self.derived[owner, wanted] = self.names.for_module(wanted)
        return self.derived[owner, wanted]

    def define(self, name: str, lines: Lines, position: int, shadowed: Iterable[str] = ()) -> None:
        text = layout.silence_unread(layout.render(lines))
        self.definitions[name] = Definition(text, position, frozenset(shadowed))

    def _reach(self, root: str, kept: dict[str, str]) -> None:
        runtime, pending = library.runtime(), [root]
        while pending:
            name = pending.pop()
            if name in kept:
                continue
            if name in runtime:
                kept[name] = runtime[name].text
                pending += runtime[name].needs
                continue
            shadowed: frozenset[str] = frozenset()
            if name in self.definitions:
                kept[name], _, shadowed = self.definitions[name]
            elif lines := currying.definition(name):
                kept[name] = layout.render(lines)
            else:
                continue
            pending += layout.names_read(kept[name]) - shadowed
            if '"' in kept[name]:
                pending.append("bytes")

    def assemble(self, body: Lines) -> str:
        """The whole text, with only what the program uses. `body` is the top-level code."""
        body = self.preamble + body
        self.define("main", ["#[export]", "fn main() {", body, "}"], 1 << 62)
        kept: dict[str, str] = {}
        self._reach("main", kept)
        if "ocaml_exception" in kept or "rt_exit_actions" in kept:
            self.define("toplevel", ["fn toplevel() {", body, "}"], 1 << 61)
            self.define("main", _guarded_main(kept), 1 << 62)
            del kept["main"]
            self._reach("main", kept)
        # Exporting the functions that nothing calls keeps them on show, without a warning.
        for name in reversed(self.top_level_functions):
            if name not in kept:
                self._reach(name, kept)
                kept[name] = "#[export]\n" + kept[name]
        if "proc_exit" in kept:
            self._reach("rt_wasi_memory", kept)
        return self._arrange(kept)

    def _arrange(self, kept: dict[str, str]) -> str:
        own = sorted(
            [name for name in self.definitions if name in kept],
            key=lambda name: self.definitions[name].position,
        )
        runtime = [name for name in library.runtime() if name in kept]
        currying_names = sorted(kept.keys() - {*own, *runtime}, key=_currying_order)
        support = [kept[name] for name in runtime + currying_names]
        # Types and constants cannot refer forward, so the runtime's come before the program.
        declarations = [text for text in support if not _is_function(text)]
        functions = [text for text in support if _is_function(text)]
        parts = [_HEADER, _packed(declarations), _packed([kept[name] for name in own])]
        if functions:
            parts += ["// ---- The parts of the runtime that this program uses ----", *functions]
        return "\n\n".join([part for part in parts if part]) + "\n"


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


def _guarded_main(kept: dict[str, str]) -> Lines:
    finish: Lines = ["rt_run_exit_actions();"] if "rt_exit_actions" in kept else []
    caught = f"{layout.FIELD}uncaught"
    handlers: Lines = ["program_exit => { return; }"] if "program_exit" in kept else []
    handlers += [
        "ocaml_exception => {",
        [
            f"let {caught} = _;",
            *finish,
            f"rt_report_uncaught({caught} as &block);",
            f"throw ocaml_exception({caught});",
        ],
        "}",
    ]
    body: Lines = ["try {", ["toplevel();", *finish], "} catch {", handlers, "}"]
    return ["#[export]", "fn main() {", body, "}"]
