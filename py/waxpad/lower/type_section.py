"""Numbers the types: those declared first, then those without a name as they are needed."""

from waxpad.checker.declare.declarations import Declarations
from waxpad.checker.interface import TypeInfo
from waxpad.wasm.indices import remap_type
from waxpad.wasm.module import Module
from waxpad.wasm.types import SubType


class TypeSection:
    def __init__(self, declared: Declarations, module: Module, indices: dict[int, int]) -> None:
        self._interface = declared.interface
        self._module = module
        self._indices = indices
        self._reusable: dict[int, int] = {}  # indices, by canonical id
        self._count = 0
        definitions = declared.interface.definitions
        for group in declared.groups:
            for part in group:
                info, index = definitions[part.symbol], self._count
                indices[part.symbol] = index
                module.names.of["type"][index] = part.node.name.text
                if info.field_names:
                    module.names.fields[index] = dict(enumerate(info.field_names))
                if len(group) == 1 and info.subtype == SubType(info.composite):
                    self._reusable[info.canonical] = index
                self._count += 1
            subtypes = tuple([definitions[part.symbol].subtype for part in group])
            module.types.append(remap_type(subtypes, self.renumber))

    def renumber(self, _: str, symbol: int) -> int:
        return self._indices[symbol] if symbol in self._indices else self.need(symbol)

    def need(self, symbol: int) -> int:
        """The index of a type, which is added if no type that is there will do."""
        if symbol not in self._indices:
            info: TypeInfo = self._interface.answer("definition", symbol)
            if info.canonical not in self._reusable:
                subtype = remap_type(info.subtype, self.renumber)
                self._module.types.append((subtype,))
                self._reusable[info.canonical] = self._count
                self._count += 1
            self._indices[symbol] = self._reusable[info.canonical]
        return self._indices[symbol]
