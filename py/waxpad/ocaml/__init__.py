"""Translates OCaml's Lambda to Wax text. Knows nothing of the checker or of Wasm."""

from typing import NamedTuple

from waxpad.ocaml import domains, identity, layout
from waxpad.ocaml.analysis import analyse
from waxpad.ocaml.errors import OCAML_VERSION
from waxpad.ocaml.linking import linked
from waxpad.ocaml.lower import Lowering
from waxpad.ocaml.module import DIVIDERS, Module
from waxpad.ocaml.origins import Origins
from waxpad.ocaml.scopes import Scopes
from waxpad.ocaml.writer import DROP

__all__ = ["OCAML_VERSION", "Origins", "Translation", "translate"]


class Translation(NamedTuple):
    wax: str
    origins: Origins

    @property
    def library_start(self) -> int:
        """Where the user's code has ended: at the comment above the library or the runtime."""
        found = [self.wax.find(f"\n{divider}\n") + 1 for divider in DIVIDERS]
        return next((start for start in found if start), len(self.wax))


def translate(text: str) -> Translation:
    """A Wax module whose exported `main` runs the units that `ocamlc -dlambda` printed."""
    scopes = Scopes()
    with linked(text) as program:
        domains.share_the_core(program.library, program.own)
        try:
            scopes.visit(program.library)
            scopes.visit(program.own)
            analyse(scopes)
            identity.preserve(program, scopes)
            module = Module(program, scopes.variables)
            # The user's code goes first, to have the first choice of names.
            body = Lowering(module, "main", None).body(program.own, DROP)
            start = Lowering(module, "start_library", None).body(program.library, DROP)
        finally:
            scopes.release()
    wax, pairs = layout.finish(module.assemble(start, body))
    library = (unit.start for unit in program.units if unit.is_library)
    return Translation(wax, Origins(pairs, next(library, None)))
