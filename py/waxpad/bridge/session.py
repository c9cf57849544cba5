"""What the compiler worker remembers between requests: a session of documents."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from waxpad.base.diagnostics import Diagnostic, Edit, Fix
from waxpad.base.spans import Span
from waxpad.bridge.protocol import Focus, Linked, PageEdit, PageFix, PageSpan
from waxpad.bridge.text import EditorText
from waxpad.running.linkage import Member, Neighbour, link_members
from waxpad.running.program import Program, stem_of
from waxpad.wasm.module import Module
from waxpad.wasm.origins import Origins, Place
from waxpad.workspace import Snapshot, Workspace
from waxpad.workspace.languages import WAX
from waxpad.workspace.snapshot import Language

if TYPE_CHECKING:
    from waxpad.running.wast import ScriptPrograms
    from waxpad.wasm.faults import Faults

T = TypeVar("T")


class Session:
    """The open documents, by their ids."""

    def __init__(self) -> None:
        self.documents: dict[str, Document] = {}
        self.apart: dict[str, Document] = {}  # those that are only checked; see apart.py
        self.files: dict[str, bytes] = {}  # by name, those that may describe a binary

    def document(self, id: str) -> "Document":
        """One that is not open is empty, so that a request that comes late finds no module."""
        return self.documents.get(id) or self.apart.get(id) or Document(id, self)


class Document:
    """One file of the page's project, with all that has been worked out about it."""

    def __init__(self, id: str = "", session: Session | None = None) -> None:
        self.id = id
        self.name = ""
        self.is_linked = True
        self.session = session or Session()
        self.workspace = Workspace()
        self.source = EditorText()
        self.language: Language = WAX
        self.binary: Snapshot | None = None  # the bytes that were last read, for a binary
        self.snapshot: Snapshot | None = None
        self.script: ScriptPrograms | None = None  # of a test script; the snapshot is one of these
        self.diagnostics: list[Diagnostic] = []
        self._derived: dict[object, Any] = {}
        self._kept: dict[object, Any] = {}

    @property
    def module(self) -> Module | None:
        return self.snapshot.module if self.snapshot else None

    @property
    def listed(self) -> Module | None:
        """The module, or as much of an invalid binary as could be read."""
        return self.snapshot.listed if self.snapshot else None

    @property
    def faults(self) -> "Faults | None":
        return self.snapshot.faults if self.snapshot else None

    @property
    def wasm(self) -> bytes | None:
        return self.snapshot.wasm if self.snapshot else None

    @property
    def program(self) -> Program | None:
        return self.derived(self._make_program) if self.module else None

    def _make_program(self, module: Module) -> Program:
        assert self.snapshot is not None
        return Program(self.snapshot, self.language.dialect, self.name, dict(self.session.files))

    @property
    def origins(self) -> Origins:
        """Between this document and its module, which must be there."""
        assert self.snapshot is not None
        return self.snapshot.origins

    @property
    def members(self) -> list[Member] | None:
        """Its module, last, and those that it is linked to. None if it has no module."""
        if (program := self.program) is None:
            return None
        return link_members(program, self.find)

    def neighbour(self, stem: str) -> "Document | None":
        """The first document whose name, less its extension, is `stem`."""
        documents = self.session.documents.values() if self.is_linked else ()
        modules = (each for each in documents if not each.language.is_test_script)
        return next((each for each in modules if stem_of(each.name) == stem), None)

    def find(self, stem: str) -> Neighbour | None:
        found = self.neighbour(stem)
        return Neighbour(found.name, found.program) if found else None

    def owner_of(self, program: Program) -> "Document | None":
        """Among it and its neighbours. None if that text has been edited since."""
        documents = (self, *self.session.documents.values())
        return next((each for each in documents if each.program is program), None)

    def set_snapshot(
        self, snapshot: Snapshot | None, script: "ScriptPrograms | None" = None
    ) -> None:
        self.snapshot, self.script = snapshot, script
        self._derived.clear()

    def derived(self, make: Callable[[Module], T]) -> T:
        """`make(module)`, made at most once for each text. There must be one to list."""
        if make not in self._derived:
            assert self.listed is not None
            self._derived[make] = make(self.listed)
        made: T = self._derived[make]
        return made

    def kept(self, make: Callable[[], T]) -> T:
        """`make()`, made once and kept across edits."""
        if make not in self._kept:
            self._kept[make] = make()
        made: T = self._kept[make]
        return made

    def page_span(self, span: Span) -> PageSpan:
        return {"from": self.source.to_units(span[0]), "to": self.source.to_units(span[1])}

    def page_edit(self, edit: Edit) -> PageEdit:
        return {**self.page_span((edit.start, edit.end)), "insert": edit.text}

    def page_fix(self, fix: Fix) -> PageFix:
        return {"title": fix.title, "edits": [self.page_edit(edit) for edit in fix.edits]}

    def link_to(self, place: Place | None) -> Linked:
        span = place and self.origins.span_of(place)
        return {"span": span and self.page_span(span), "place": place}

    def place_of(self, focus: Focus | None) -> Place | None:
        """The part of the module that the page's `Focus` is on, else a binary's first fault."""
        if focus is None or self.listed is None:
            return None
        if chosen := focus.get("place"):
            place = Place(*chosen)
            return place if self.origins.has(place) else None
        if self.faults:
            return next((fault.place for fault in self.faults.placed.values()), None)
        start, end = self.source.from_units(focus["from"]), self.source.from_units(focus["to"])
        return self.origins.place_at(start, end)
