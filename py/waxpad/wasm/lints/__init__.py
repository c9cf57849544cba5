"""Warnings about a valid module that came as WAT or as a binary, under Wax's `-W` names."""

from collections.abc import Iterator

from waxpad.base.diagnostics import Diagnostic
from waxpad.wasm.folding import Folder
from waxpad.wasm.lints.code import FunctionLints
from waxpad.wasm.lints.parts import PartLints
from waxpad.wasm.module import Module
from waxpad.wasm.validate import ModuleFacts

__all__ = ["lint"]


def lint(module: Module, text: str = "") -> Iterator[Diagnostic]:
    """Those that are hidden by default too. With the WAT, they point at names."""
    facts, folder = ModuleFacts(module, relaxed_ref_func=True), Folder(module)
    parts = PartLints(facts, text)
    for index, function in enumerate(module.functions):
        parts.note_function(index)
        folding = folder.fold(function.body, function.type)
        yield from FunctionLints(facts, index, folding, text).warnings()
    yield from parts.warnings()
