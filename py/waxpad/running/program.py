"""A compiled module with its source: what every way of running starts from."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple, NotRequired, TypedDict

from waxpad.base.diagnostics import Diagnostic
from waxpad.base.spans import Lines, Span
from waxpad.running.blanks import blanks
from waxpad.running.instrument import Instrumented, OffsetMap, instrument, library_name
from waxpad.views.spelling import Speller
from waxpad.wasm.describe import show_wax_type
from waxpad.wasm.module import Export, Import, Part
from waxpad.wasm.origins import Place
from waxpad.wasm.subtyping import KINDS
from waxpad.wasm.types import (
    TOP,
    ExternType,
    GlobalType,
    MemoryType,
    Ref,
    StorageType,
    SubType,
    TableType,
    TagType,
)
from waxpad.workspace import Snapshot

if TYPE_CHECKING:
    from waxpad.wasm.debug.info import DebugInfo
    from waxpad.wasm.debug.rows import SourceLine


class Slot(TypedDict):
    """A parameter, a result, a field or an element."""

    kind: str  # a number type, "v128" or "ref"; in an object also "i8" or "i16"
    type: str  # spelled for the user
    name: NotRequired[str]
    nullable: NotRequired[bool]
    heap: NotRequired[int | str]  # a type's index, or an abstract heap type
    top: NotRequired[str]  # the top of the heap type's hierarchy


class Signature(TypedDict):
    """Of a function or a tag."""

    name: str
    params: list[Slot]
    results: list[Slot]


class TraceFrame(NamedTuple):
    name: str
    place: Place
    span: Span | None
    line: int | None
    repeats: int  # how many times in a row it is on the stack
    original: "SourceLine | None" = None  # in a binary, by its debug information


class Program:
    def __init__(
        self,
        snapshot: Snapshot,
        dialect: Literal["wax", "wat"],
        name: str,
        files: Mapping[str, bytes] | None = None,
    ) -> None:
        """The snapshot must have a module. `dialect` spells types, and `name` is its file's.

        `files` are those beside it, by name, among which a binary finds its map and its sources.
        """
        assert snapshot.module is not None and snapshot.wasm is not None
        self.module, self.wasm = snapshot.module, snapshot.wasm
        self.text, self.origins = snapshot.text, snapshot.origins
        self.name = name
        self.files = files or {}
        self.dialect = dialect
        self.is_binary = snapshot.language.is_binary
        self.is_translated = snapshot.translation is not None
        self.speller = Speller(self.module)
        self.types = self.speller.types
        self._library_copies: dict[int, Instrumented] = {}

    @property
    def stem(self) -> str:
        return stem_of(self.name)

    @cached_property
    def debug(self) -> "DebugInfo | None":
        """None unless it is a binary that has DWARF, or a source map beside it."""
        if not self.is_binary:
            return None
        from waxpad.wasm.debug.info import debug_info

        return debug_info(self.wasm, len(self.module.imports_of("func")), self.name, self.files)

    @cached_property
    def blanks(self) -> dict[int, Import]:
        return blanks(self.module)

    @cached_property
    def instrumented(self) -> Instrumented:
        return instrument(self.module, self.wasm)

    def as_member(self, number: int | None) -> Instrumented:
        """The copy to run. That of a library has its number in its name, for traces to show."""
        if number is None:
            return self.instrumented
        if number not in self._library_copies:
            self._library_copies[number] = instrument(self.module, self.wasm, library_name(number))
        return self._library_copies[number]

    def error_at(
        self, part: Part, index: int, code: str, message: str, hint: str | None
    ) -> Diagnostic:
        span = self.origins.span_of(Place(part, index)) or (0, 0)
        error = Diagnostic("error", code, message, *span, hint)
        return error if self.is_binary else error.located(Lines(self.text))

    def spell_type(self, t: StorageType) -> str:
        if self.dialect == "wat" or not isinstance(t, Ref):
            return self.speller.value_type(t)
        return show_wax_type(t, lambda index: self.speller.name("type", index).removeprefix("$"))

    def spell_extern(self, t: ExternType) -> str:
        """The type of an import or an export, such as `fn(i32) -> i32` or `global f64`."""
        if isinstance(t, GlobalType):
            return f"{'mutable ' * t.mutable}global {self.spell_type(t.type)}"
        if isinstance(t, MemoryType | TableType):
            least, most = t.limits[:2]
            size = f"{least} or more" if most is None else f"{least} to {most}"
            kind = "shared " * t.limits.shared + "64-bit " * (t.limits.address == "i64")
            if isinstance(t, MemoryType):
                return f"{kind}memory of {size} pages"
            return f"{kind}table of {size} {self.spell_type(t.element)}"
        takes, gives = (map(self.spell_type, side) for side in self.speller.function_type(t.type))
        results = list(gives)
        arrow = f" -> {results[0]}" if len(results) == 1 else f" -> ({', '.join(results)})"
        keyword = "tag" if isinstance(t, TagType) else "fn"
        return f"{keyword}({', '.join(takes)}){arrow * bool(results)}"

    def slot(self, t: StorageType, name: str | None = None) -> Slot:
        slot = Slot(kind="ref" if isinstance(t, Ref) else t, type=self.spell_type(t))
        if isinstance(t, Ref):
            slot.update({"nullable": t.nullable, "heap": t.heap, "top": top_of(t, self.types)})
        return slot if name is None else {**slot, "name": name}

    def signature(self, name: str, type: int, param_names: Mapping[int, str]) -> Signature:
        takes, gives = self.speller.function_type(type)
        params = [self.slot(t, param_names.get(n)) for n, t in enumerate(takes)]
        return {"name": name, "params": params, "results": [self.slot(t) for t in gives]}

    def signature_of(self, export: Export) -> Signature:
        type = self.speller.function_types[export.target]
        return self.signature(export.name, type, self.module.names.locals.get(export.target, {}))

    def trace(self, places: Iterable[Place]) -> list[TraceFrame]:
        """The source of a call stack."""
        names, frames = self.module.names.of["func"], []
        for place, repeats in groupby(places):
            name = names.get(place.number, f"function {place.number}")
            span = self.origins.span_of(place)
            line = self.text.count("\n", 0, span[0]) + 1 if span else None
            original = (
                None if place.ordinal is None or not self.debug else self.debug.line_at(place)
            )
            frames.append(TraceFrame(name, place, span, line, len(list(repeats)), original))
        return frames

    def engine_trace(
        self, stack: Sequence[tuple[int, int | None]], ran: bytes | OffsetMap
    ) -> list[TraceFrame]:
        """The same for an engine's stack: functions, and offsets in the binary that it ran."""
        imported = len(self.module.imports_of("func"))
        offsets = OffsetMap(imported, ran) if isinstance(ran, bytes) else ran
        frames = self.trace(offsets.places(stack))
        # WebKit gives no offsets. A function's first line would be mistaken for the trap's.
        is_placed = all(offset is not None for _, offset in stack)
        return (
            frames if is_placed else [frame._replace(line=None, original=None) for frame in frames]
        )


def stem_of(name: str) -> str:
    """A file's name less its extension, which is what other modules import it by."""
    return name.rsplit(".", 1)[0]


def top_of(t: Ref, types: list[SubType]) -> str:
    return TOP[t.heap if isinstance(t.heap, str) else KINDS[type(types[t.heap].composite)]]
