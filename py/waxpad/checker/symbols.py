"""Stable numbers for a module's entities.

Checked code refers to a function or a type by its symbol, which no edit changes; only the linker
knows indices. So the checker's types are Wasm's own, with a symbol where an index would be.
"""

from typing import NamedTuple

from waxpad.wasm.module import Space
from waxpad.wasm.subtyping import TypeStore
from waxpad.wasm.types import ArrayType, FuncType


class Symbol(NamedTuple):
    space: Space
    key: str | FuncType | ArrayType  # a name, or the shape of a type that has none


class Symbols:
    def __init__(self) -> None:
        self.all: list[Symbol] = []
        self.store = TypeStore()
        self._ids: dict[Symbol, int] = {}

    def intern(self, space: Space, key: str | FuncType | ArrayType) -> int:
        symbol = Symbol(space, key)
        id = self._ids.setdefault(symbol, len(self.all))
        if id == len(self.all):
            self.all.append(symbol)
        return id
