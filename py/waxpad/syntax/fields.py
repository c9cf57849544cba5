"""The syntax tree of a module's top level. A field's span includes its attributes."""

from typing import Literal, NamedTuple

from waxpad.base.conditions import Condition
from waxpad.syntax.ast import (
    ArrayType,
    Body,
    ContType,
    Expr,
    Name,
    Number,
    RefType,
    Signature,
    String,
    StructType,
    ValType,
)


class Attribute(NamedTuple):
    name: Name
    value: Expr | None = None
    guard: Condition | None = None
    start: int = 0
    end: int = 0


class ModuleAttribute(NamedTuple):
    name: Name
    value: Expr | None = None
    start: int = 0
    end: int = 0


class TypeDef(NamedTuple):
    name: Name
    definition: Signature | StructType | ArrayType | ContType
    supertype: Name | None = None
    open: bool = False
    describes: Name | None = None
    descriptor: Name | None = None
    start: int = 0
    end: int = 0


class Alias(NamedTuple):
    name: Name
    type: ValType
    start: int = 0
    end: int = 0


class Rec(NamedTuple):
    types: list[TypeDef]
    start: int = 0
    end: int = 0


class Func(NamedTuple):
    attributes: list[Attribute]
    name: Name
    type: Name | None
    signature: Signature | None
    label: Name | None = None
    body: Body | None = None  # None when imported
    exact: bool = False
    start: int = 0
    end: int = 0


class Global(NamedTuple):
    attributes: list[Attribute]
    name: Name
    mutable: bool
    type: ValType | None
    value: Expr | None = None  # None when imported
    start: int = 0
    end: int = 0


class Tag(NamedTuple):
    attributes: list[Attribute]
    name: Name
    type: Name | None
    signature: Signature | None
    start: int = 0
    end: int = 0


class Limits(NamedTuple):
    minimum: Number
    maximum: Number | None = None
    start: int = 0
    end: int = 0


class Lanes(NamedTuple):
    """`i32x4(1, 2, 3, 4)` in a run of `v128`."""

    shape: Name
    values: list[Number]
    start: int = 0
    end: int = 0


class Run(NamedTuple):
    type: Name
    values: list[Number | Lanes]
    start: int = 0
    end: int = 0


class Data(NamedTuple):
    """Passive when it has no offset. Inside a `memory` it names no memory."""

    attributes: list[Attribute]
    name: Name | None
    memory: Name | None
    offset: Expr | None
    contents: list[String | Run]
    start: int = 0
    end: int = 0


class Memory(NamedTuple):
    attributes: list[Attribute]
    name: Name
    address: Name
    limits: Limits | None
    page_size: Number | None = None
    shared: bool = False
    data: tuple[Data, ...] = ()
    start: int = 0
    end: int = 0


class Table(NamedTuple):
    attributes: list[Attribute]
    name: Name
    address: Name | None
    element: RefType
    limits: Limits | None
    value: Expr | None = None
    start: int = 0
    end: int = 0


class Elem(NamedTuple):
    attributes: list[Attribute]
    name: Name
    type: RefType
    table: Name | None
    offset: Expr | None
    values: list[Expr]
    start: int = 0
    end: int = 0


Importable = Func | Global | Tag | Memory | Table


class Import(NamedTuple):
    module: String
    entries: list[Importable]
    braced: bool = True
    start: int = 0
    end: int = 0


class Directive(NamedTuple):
    """`#[if(...)] {`, `#[else] {` or the `}` that closes either.

    A module is a flat list, so that each field between them can be parsed and cached alone.
    """

    kind: Literal["if", "else", "end"]
    condition: Condition | None = None
    start: int = 0
    end: int = 0


class BrokenField(NamedTuple):
    """Stands for fields whose syntax error has been reported, and for the names they declared."""

    declared: tuple[Name, ...] = ()
    start: int = 0
    end: int = 0


Field = (
    ModuleAttribute | TypeDef | Alias | Rec | Importable | Data | Elem | Import | Directive
    | BrokenField
)  # fmt: skip
