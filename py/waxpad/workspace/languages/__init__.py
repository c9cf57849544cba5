"""The languages that Waxpad reads. To add one, subclass `Language` and list it here."""

from waxpad.workspace.languages.ocaml import Lambda
from waxpad.workspace.languages.wasm import Wasm
from waxpad.workspace.languages.wast import Wast
from waxpad.workspace.languages.wat import Wat
from waxpad.workspace.languages.wax import Wax
from waxpad.workspace.snapshot import Language

WAX, WAT, WASM, LAMBDA, WAST = Wax(), Wat(), Wasm(), Lambda(), Wast()
LANGUAGES: dict[str, Language] = {each.name: each for each in (WAX, WAT, WASM, LAMBDA, WAST)}


def targets() -> tuple[str, ...]:
    return tuple([name for name, language in LANGUAGES.items() if language.is_target])
