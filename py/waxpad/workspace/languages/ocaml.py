"""OCaml's Lambda dumps, which are translated to Wax text and compiled as that."""

from bisect import bisect_left
from functools import cached_property
from typing import TYPE_CHECKING

from waxpad.base.diagnostics import Diagnostic
from waxpad.base.spans import Span
from waxpad.steps import Steps
from waxpad.wasm.browser_limits import browser_warnings
from waxpad.wasm.module import Module
from waxpad.wasm.origins import Origins, Place
from waxpad.workspace.languages.wax import Wax
from waxpad.workspace.snapshot import Language, Snapshot
from waxpad.workspace.wax import WaxCompiler

if TYPE_CHECKING:
    from waxpad import ocaml


class Lambda(Language):
    name = "lambda"
    extensions = (".lambda",)

    def read(self, snapshot: Snapshot, wax: WaxCompiler) -> Steps[None]:
        from waxpad.ocaml import translate

        snapshot.translation = translate(snapshot.text)
        generated = Snapshot(Wax())
        generated.text = snapshot.translation.wax
        yield from Wax().read(generated, wax)
        snapshot.module = generated.module
        for found in generated.diagnostics:
            if found.severity == "error":
                message = f"The Wax for this program does not compile: {found.message}"
                snapshot.diagnostics.append(Diagnostic("error", found.code, message, 0, 0))

    def origins(self, snapshot: Snapshot, module: Module) -> "TranslatedOrigins":
        assert snapshot.translation
        return TranslatedOrigins(module, snapshot.translation.origins)

    def browser_warnings(self, snapshot: Snapshot, module: Module) -> list[Diagnostic]:
        assert snapshot.translation
        origins, found = snapshot.translation.origins, []
        for warning in browser_warnings(module, counts_locals=False):
            start, end = origins.source_of(warning.start) or (0, 0)
            found.append(warning._replace(start=start, end=end, hint=None))
        return found

    def translate(self, snapshot: Snapshot, target: str, folded: bool) -> Steps[str] | None:
        def already_made(wax: str) -> Steps[str]:
            yield from ()
            return wax

        assert snapshot.translation
        return already_made(snapshot.translation.wax) if target == "wax" else None


class TranslatedOrigins(Origins):
    """For a source that was translated to Wax. `generated` has the origins in that Wax."""

    def __init__(self, module: Module, pairs: "ocaml.Origins") -> None:
        super().__init__(module)
        self.generated = Origins(module)
        self._pairs = pairs
        self._library_start = pairs.library_start
        self.source_of = pairs.source_of

    def span_of(self, place: Place) -> Span | None:
        span = self.generated.span_of(place)
        return span and self.source_of(*span)

    def is_library(self, place: Place) -> bool:
        """The runtime counts too, but only in a whole program."""
        if self._library_start is None:
            return False
        if place.ordinal is not None:
            term = self.span_of(place)
            return term is None or term[0] >= self._library_start
        start, end = self.generated.span_of(place) or (0, 0)
        return bisect_left(self._own_starts, start) == bisect_left(self._own_starts, end)

    def library_spans(self, translation: "ocaml.Translation") -> list[Span]:
        """In the Wax of a whole program, the declarations before the user's code, and all after."""
        if not self._own_starts:
            return []
        wax = translation.wax
        before = wax.find("\n\n") + 2, wax.rfind("\n\n", 0, self._own_starts[0])
        spans = before, (translation.library_start, len(wax))
        return [(start, end) for start, end in spans if start < end]

    @cached_property
    def _own_starts(self) -> list[int]:
        return [wax[0] for wax, source in self._pairs if source[0] < (self._library_start or 0)]

    def place_at(self, start: int, end: int) -> Place | None:
        span = self.wax_of(start, end)
        return span and self.generated.place_at(*span)

    def wax_of(self, start: int, end: int) -> Span | None:
        """The largest piece of Wax that the term at this place became."""
        spans = self._pairs.wax_of(start, end if end > start else None)
        return max(spans, key=lambda span: span[1] - span[0], default=None)
