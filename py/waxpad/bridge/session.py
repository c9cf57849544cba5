"""What the compiler worker remembers between requests."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from waxpad.base.spans import Span
from waxpad.bridge.text import EditorText
from waxpad.views.origins import Origins, Place
from waxpad.wasm.module import Module
from waxpad.workspace import Snapshot, Workspace

T = TypeVar("T")
Json = dict[str, Any]


class WithBytes(NamedTuple):
    """An answer with bytes beside it, which reach the page as they are."""

    value: object
    data: bytes


class Session:
    def __init__(self) -> None:
        self.workspace = Workspace()
        self.source = EditorText()
        self.language = "wax"
        self.defines: dict[str, str] = {}  # with the defaults that the page did not set
        self.snapshot: Snapshot | None = None
        self._derived: dict[object, Any] = {}
        self._kept: dict[object, Any] = {}

    @property
    def module(self) -> Module | None:
        return self.snapshot.module if self.snapshot else None

    @property
    def wasm(self) -> bytes | None:
        return self.snapshot.wasm if self.snapshot else None

    def set_snapshot(self, snapshot: Snapshot | None) -> None:
        self.snapshot = snapshot
        self._derived.clear()

    def derived(self, make: Callable[[Module], T]) -> T:
        """`make(module)`, made at most once for each text. There must be a module."""
        if make not in self._derived:
            assert self.module is not None
            self._derived[make] = make(self.module)
        made: T = self._derived[make]
        return made

    def kept(self, make: Callable[[], T]) -> T:
        """`make()`, made once and kept across edits."""
        if make not in self._kept:
            self._kept[make] = make()
        made: T = self._kept[make]
        return made

    def page_span(self, span: Span) -> Json:
        return {"from": self.source.to_units(span[0]), "to": self.source.to_units(span[1])}

    def place_of(self, focus: Json | None) -> Place | None:
        """The part of the module that the page's `Focus` is on."""
        if focus is None:
            return None
        if focus.get("place"):
            return Place(*focus["place"])
        start, end = self.source.from_units(focus["from"]), self.source.from_units(focus["to"])
        return self.derived(Origins).place_at(start, end)
