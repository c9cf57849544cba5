"""What the page needs to hand a module to Binaryen, and to show and run what comes back."""

from copy import copy
from typing import TypedDict

from waxpad.base.diagnostics import CompileError
from waxpad.bridge import run, tasks
from waxpad.bridge.protocol import Refusal, WithBytes, request
from waxpad.bridge.session import Document
from waxpad.running.plan import Plan
from waxpad.steps import Steps, measured
from waxpad.wasm.binary.codes import BRANCH_HINTS, HINT_SECTIONS
from waxpad.wasm.binary.decode import decode_steps
from waxpad.wasm.binary.encode import encode
from waxpad.wasm.binary.framing import sections
from waxpad.wasm.binary.rewrite import without_sections
from waxpad.wasm.debug.names import name_parts
from waxpad.wasm.module import Elem, Module
from waxpad.wasm.types import Ref
from waxpad.wasm.validate import ModuleFacts, features_used
from waxpad.workspace import Snapshot
from waxpad.workspace.languages import LANGUAGES, WASM


class Original(TypedDict):
    features: list[str]
    size: int  # without names


class Comparison(TypedDict):
    before: str
    after: str


class _Optimised(Document):
    """The optimised module has a document of its own, so its tasks never displace the user's."""


@request
def original(document: Document) -> WithBytes[Original] | None:
    """With the binary to optimise."""
    if document.module is None or document.wasm is None:
        return None
    module, wasm = document.module, _without_offsets(document.module, document.wasm)
    size = len(wasm) - sum(s.size for s in sections(wasm) if s.id == 0 and s.name == "name")
    if any(elem.mode == "declare" and not elem.by_index for elem in module.elems):
        module = copy(module)
        module.elems = [_by_index(e) if e.mode == "declare" else e for e in module.elems]
        wasm = _without_offsets(module, encode(module))
    return WithBytes({"features": sorted(document.derived(features_used)), "size": size}, wasm)


def _without_offsets(module: Module, wasm: bytes) -> bytes:
    """Binaryen moves branch hints with their code, and would copy the other sections stale."""
    hints = [name for name in HINT_SECTIONS if name != BRANCH_HINTS]
    return without_sections(wasm, {*hints, *[section.name for section in module.offset_sections]})


def _by_index(declaration: Elem) -> Elem:
    """Binaryen 132 misreads a declaration that is written with a type and expressions."""
    functions = [expr for expr in declaration.init if expr[0].op.name == "ref.func"]
    return Elem(Ref("func"), functions, "declare", by_index=True)


@request
def compare(document: Document, data: bytes, language: str) -> tasks.Slice[Comparison | Refusal]:
    """Begins to write the module and `data`, its optimised form, in the language."""
    side = document.kept(_Optimised)
    side.set_snapshot(None)
    side.session, side.name, side.is_linked = document.session, document.name, document.is_linked
    side.language = document.language
    if document.snapshot is None or document.module is None:
        return None
    return tasks.begin(side, _compare(side, document.module, data, language))


@request
def resume(document: Document, number: int) -> tasks.Slice[Comparison | Refusal]:
    return tasks.advance(document.kept(_Optimised), number)


@request
def plan(
    document: Document, call: str | None, given: dict[str, str] | None = None
) -> WithBytes[Plan] | None:
    """As `run.plan`, for the module that was last compared."""
    return run.plan(document.kept(_Optimised), call, given)


def _compare(
    side: Document, before: Module, data: bytes, language: str
) -> Steps[Comparison | Refusal]:
    write = LANGUAGES[language].write
    try:
        snapshot = yield from measured(optimised_snapshot(data), lambda done: 0.2 * done)
        after = snapshot.module
        assert after is not None
        _restore_parameter_names(before, after)
        side.set_snapshot(snapshot)
        old = yield from measured(write(before), lambda done: 0.2 + 0.4 * done)
        new = yield from measured(write(after), lambda done: 0.6 + 0.4 * done)
    except CompileError as error:
        return {"error": error.diagnostics[0].message}
    return {"before": old, "after": new}


def optimised_snapshot(data: bytes) -> Steps[Snapshot]:
    """Of Binaryen's output, which is taken to be valid. Raises CompileError."""
    module = yield from measured(decode_steps(data), lambda read: read / len(data))
    name_parts(module, data)
    snapshot = Snapshot(WASM)
    snapshot.module, snapshot.data = module, data
    return snapshot


def _restore_parameter_names(before: Module, after: Module) -> None:
    """Binaryen forgets them, which would make every line that uses one look changed."""
    old_facts, new_facts = ModuleFacts(before), ModuleFacts(after)
    old_indices = {name: index for index, name in before.names.of["func"].items()}
    for index, name in after.names.of["func"].items():
        old = old_indices.get(name, len(old_facts.functions))
        if old >= len(old_facts.functions) or index in after.names.locals:
            continue
        count = len(old_facts.signature(old).params)
        if count == len(new_facts.signature(index).params):
            names = before.names.locals.get(old, {})
            after.names.locals[index] = {n: names[n] for n in range(count) if n in names}
