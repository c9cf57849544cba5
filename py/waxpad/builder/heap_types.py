"""Struct, array, function and continuation types, and references to them."""

from collections.abc import Mapping
from typing import NamedTuple

from waxpad.builder.draft import BuildError, Draft, Entity, checked_name, common, expect
from waxpad.builder.expressions import Type, Types, value_types
from waxpad.wasm.types import (
    TOP,
    ArrayType,
    CompositeType,
    ContType,
    Field,
    FuncType,
    Ref,
    StructType,
    SubType,
)


class Mutable(NamedTuple):
    type: Type


def mut(type: Type) -> Mutable:
    """The type of a global, a field or an element that can be set."""
    return Mutable(expect(type, Type, "a type"))


def field_of(t: object, draft: Draft) -> Field:
    checked = t.type if isinstance(t, Mutable) else expect(t, Type, "a type, such as `i32`")
    common([draft, checked._draft])
    return Field(checked._wasm, isinstance(t, Mutable))


class HeapType(Entity):
    """A declared type. Those declared before all are defined form one recursion group."""

    __slots__ = ()

    def struct(
        self,
        fields: Mapping[str, Type | Mutable],
        *,
        extends: "HeapType | None" = None,
        final: bool = True,
        descriptor: "HeapType | None" = None,
        describes: "HeapType | None" = None,
    ) -> "HeapType":
        """A subtype lists the fields of its supertype too."""
        names = dict(enumerate(map(checked_name, expect(fields, dict, "a dict of fields"))))
        composite = StructType(tuple([field_of(t, self._draft) for t in fields.values()]))
        self._define(composite, extends, final, descriptor, describes)
        if names:
            self._draft.module.names.fields[self._index] = names
        return self

    def array(
        self, element: Type | Mutable, *, extends: "HeapType | None" = None, final: bool = True
    ) -> "HeapType":
        return self._define(ArrayType(field_of(element, self._draft)), extends, final)

    def func(
        self,
        params: Types = (),
        results: Types = (),
        *,
        extends: "HeapType | None" = None,
        final: bool = True,
    ) -> "HeapType":
        return self._define(function_type(params, results, self._draft), extends, final)

    def cont(
        self, function: "HeapType", *, extends: "HeapType | None" = None, final: bool = True
    ) -> "HeapType":
        return self._define(ContType(type_index(function, self._draft)), extends, final)

    def _define(
        self,
        composite: CompositeType,
        extends: "HeapType | None",
        final: bool,
        *descriptors: "HeapType | None",
    ) -> "HeapType":
        draft = self._draft
        place, group = self._index - len(draft.facts.types), list(draft.open_group)
        if place < 0 or group[place] is not None:
            raise BuildError(f"The {self} has its definition already.")
        related = (extends, *descriptors)
        supertype, *links = [None if t is None else type_index(t, draft) for t in related]
        group[place] = SubType(composite, supertype, final, *links)
        if all(group):
            draft.add_group(tuple(filter(None, group)))
            group = []
        draft.open_group = group
        return self


def type_index(t: object, draft: Draft) -> int:
    checked = expect(t, HeapType, "a type from `Module.type`")
    common([draft, checked._draft])
    return checked._index


def function_type(params: Types, results: Types, draft: Draft) -> FuncType:
    return FuncType(value_types(params, draft)[0], value_types(results, draft)[0])


def ref(heap: HeapType | str, *, null: bool = False, exact: bool = False) -> Type:
    """A reference to a declared type, or to an abstract one such as "any" or "func"."""
    if isinstance(heap, HeapType):
        return Type(Ref(heap._index, null, exact), heap._draft)
    if not isinstance(heap, str) or heap not in TOP or exact:
        wanted = "a type from `Module.type`" + ("" if exact else f" or one of {', '.join(TOP)}")
        raise BuildError(f"`ref` wants {wanted}, but got {heap!r:.80}.")
    return Type(Ref(heap, null))
