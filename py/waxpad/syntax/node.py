"""The base of the syntax tree's nodes: named tuples, which are cheap to define and to build.

A type checker compares named tuples field by field, which takes it minutes on a large recursive
union of them. So it is shown plain classes with the same fields.
"""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, dataclass_transform

if TYPE_CHECKING:

    @dataclass_transform(frozen_default=True)
    class Node(tuple[Any, ...]):
        def __new__(cls, *fields: Any, **named: Any) -> Self: ...
        def __bool__(self) -> Literal[True]: ...
        def _replace(self, **changes: Any) -> Self: ...

else:
    Node = NamedTuple
