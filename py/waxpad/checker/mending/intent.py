"""The types that the author had in mind: `u32` is one, and a variable takes its type from its use.

This follows Rust's inference, roughly and in silence. What it cannot tell stays unknown.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from waxpad.checker.foreign_types import FOREIGN_TYPES, UNSIGNED
from waxpad.checker.spellings import COMPARISONS
from waxpad.syntax import ast, fields
from waxpad.syntax.node import Node

UNSIGNED_TYPES = ("u32", "u64")  # Narrower ones are never negative in 32 bits, so need no sign.
INTEGERS = ("i32", "i64", *UNSIGNED_TYPES)
FLOATS = ("f32", "f64")
LITERAL = "literal"

_KEEPS_TYPE = ("rotl", "rotr", "rotate_left", "rotate_right", "min", "max", "abs", "sqrt", "floor")


class Guess:
    """A number type, a declared type's name, `LITERAL` or None. A literal's may be learned."""

    __slots__ = ("_link", "_type", "binding")

    def __init__(self, type: str | None = None) -> None:
        self._type = type
        self._link: Guess | None = None
        self.binding: ast.Name | None = None  # a variable that has no type but its literal's

    def _root(self) -> "Guess":
        root = self
        while root._link is not None:
            root._link = root._link._link or root._link
            root = root._link
        return root

    @property
    def type(self) -> str | None:
        return self._root()._type

    def meet(self, other: "Guess") -> "Guess":
        """The type of an operation on both. As in C, the unsigned one wins."""
        for one, two in ((self, other), (other, self)):
            if one.type == LITERAL and two.type in (LITERAL, *INTEGERS, *FLOATS):
                if one._root() is not two._root():
                    one._root()._link = two._root()
                return two
        return max(self, other, key=lambda guess: _RANKS.get(guess.type, 0))


_RANKS: dict[str | None, int] = {
    type: rank for rank, type in enumerate((LITERAL, "i32", "u32", "i64", "u64", "f32", "f64"), 1)
}


class Declared:
    """The top level of a file. Each definition comes with the offset of its item."""

    def __init__(self, definitions: Iterable[tuple[int, fields.Field]]) -> None:
        self.types: dict[str, tuple[int, Any]] = {}
        self.values: dict[str, Any] = {}
        self.movable: dict[str, tuple[int, int]] = {}  # the spans of types that stand alone
        conditions = 0
        for start, field in definitions:
            if isinstance(field, fields.Directive):
                conditions += -1 if field.kind == "end" else 1
            elif isinstance(field, fields.TypeDef | fields.Alias) and not conditions:
                self.movable[field.name.text] = start + field.start, start + field.end
            members: list[Any] = [field]
            if isinstance(field, fields.Rec | fields.Import):
                members = [*(field.types if isinstance(field, fields.Rec) else field.entries)]
            for member in members:
                if isinstance(member, fields.TypeDef | fields.Alias):
                    self.types[member.name.text] = start, member
                elif isinstance(member, fields.Func | fields.Global):
                    self.values[member.name.text] = member
        self.structs = {  # by the names of their fields
            frozenset([field.name.text for field in shape.fields if field.name]): name
            for name in self.types
            if isinstance(shape := self.shape(name), ast.StructType)
        }

    def guess(self, written: object) -> Guess:
        if isinstance(written, ast.RefType):
            return Guess(written.heap.text)
        if not isinstance(written, ast.Name):
            return Guess()
        name = written.text
        if isinstance(alias := self.definition(name), fields.Alias):
            name = alias.type.text if isinstance(alias.type, ast.Name) else alias.type.heap.text
        if name in self.types:
            return Guess(name)
        if name in ("u32", "u64", "usize"):
            return Guess("u" + UNSIGNED[name][1:])
        return Guess(FOREIGN_TYPES.get(name) or name.partition("_")[0])

    def definition(self, name: str | None) -> Any:
        return self.types.get(name or "", (0, None))[1]

    def shape(self, name: str | None) -> Any:
        return getattr(self.definition(name), "definition", None)

    def slot(self, owner: str | None, field: str | None) -> ast.FieldType | None:
        """A struct's field, or with no name an array's element."""
        shape = self.shape(owner)
        if isinstance(shape, ast.ArrayType):
            return None if field else shape.element
        members = shape.fields if isinstance(shape, ast.StructType) else []
        return next((m for m in members if m.name and m.name.text == field), None)


class Operation(NamedTuple):
    op: ast.Name
    type: Guess


class Place(NamedTuple):
    at: tuple[int, int]  # where the checker would refuse to write to it
    owner: str
    slot: ast.FieldType


class Intent:
    """What one definition was meant to do."""

    def __init__(self, declared: Declared, field: fields.Field) -> None:
        self.declared = declared
        self.operations: list[Operation] = []
        self.casts: list[tuple[ast.Name, Guess]] = []  # each target, with what is cast
        self.places: list[Place] = []
        self.inferred: list[Guess] = []
        self.meetings: list[tuple[int, Guess]] = []  # where a mismatch of a value may be reported
        self.returned: list[Guess] = []
        self._locals: dict[str, Guess] = {}
        self._result = Guess()
        if isinstance(field, fields.Func) and field.body:
            signature = field.signature or ast.Signature([], [])
            for param in signature.params:
                if param.name:
                    self._locals[param.name.text] = declared.guess(param.type)
                elif isinstance(param.type, ast.Name):
                    self._locals[param.type.text] = Guess("f64")  # JavaScript's, with no type
            self._result = declared.guess(next(iter(signature.results), None))
            self._of(field.body).meet(self._result)
        elif isinstance(field, fields.Global) and field.value:
            self._of(field.value).meet(declared.guess(field.type))

    def _of(self, node: Any) -> Guess:
        if handler := _HANDLERS.get(type(node)):
            found: Guess = handler(self, node)
            return found
        for part in node if isinstance(node, tuple | list) else ():
            self._of(part)
        return Guess()

    def _flows(self, value: ast.Expr, wanted: Guess) -> None:
        found = self._of(value)
        self.meetings += [(value.start, found), (value.start, wanted)]
        found.meet(wanted)

    def _name(self, node: ast.Name) -> Guess:
        if node.text in self._locals:
            return self._locals[node.text]
        entity = self.declared.values.get(node.text)
        return self.declared.guess(entity.type if isinstance(entity, fields.Global) else None)

    def _number(self, node: ast.Number) -> Guess:
        return Guess("f64" if node.is_float and not node.text.endswith(".") else LITERAL)

    def _body(self, node: ast.Body) -> Guess:
        outer, last = self._locals.copy(), Guess()
        for statement in node.statements:
            last = self._of(statement)
        self._locals = outer
        return last

    def _block(self, node: ast.Block) -> Guess:
        return self._of(node.body)

    def _choice(self, node: ast.If | ast.Select) -> Guess:
        self._of(node.condition)
        return self._of(node.then).meet(self._of(node.otherwise))

    def _arm(self, node: ast.MatchArm) -> Guess:
        outer = self._locals
        if node.binding:
            self._locals = outer | {node.binding.text: self.declared.guess(node.type)}
        self._of(node.body)
        self._locals = outer
        return Guess()

    def _let(self, node: ast.Let) -> Guess:
        values = node.value.values if isinstance(node.value, ast.Sequence) else [node.value]
        found = [self._of(value) for value in values]
        if isinstance(node.value, ast.Call) and len(node.bindings) > 1:
            found = [*map(self.declared.guess, self._signature(node.value).results)]
        for position, bound in enumerate(node.bindings):
            guess = found[position] if len(found) == len(node.bindings) else Guess()
            if bound.type is not None:
                self.meetings += [(given.start, guess) for given in values if given]
                value, guess = guess, self.declared.guess(bound.type)
                value.meet(guess)
            elif guess.type == LITERAL and guess.binding is None and bound.name:
                guess.binding = bound.name
                self.inferred.append(guess)
            if bound.name:
                self._locals[bound.name.text] = guess
        return Guess()

    def _assign(self, node: ast.Assign | ast.Tee | ast.UpdatePlace) -> Guess:
        if isinstance(node, ast.Tee) or node.op is None:
            self._flows(node.value, target := self._of(node.target))
            return target
        return self._binary(ast.Binary(node.op, node.target, node.value))

    def _binary(self, node: ast.Binary) -> Guess:
        op, left, right = node.op.text, self._of(node.left), self._of(node.right)
        if op in ("&&", "||"):
            return Guess("i32")
        self.meetings += [(node.op.start, left), (node.op.start, right)]
        found = left if op.startswith(("<<", ">>")) else left.meet(right)
        self.operations.append(Operation(node.op, found))
        return Guess("i32") if op in COMPARISONS else found

    def _same(self, node: ast.Unary | ast.NonNull | ast.Hinted) -> Guess:
        return self._of(node.value)

    def _cast(self, node: ast.Cast | ast.Ascription) -> Guess:
        found = self._of(node.value)
        if isinstance(node, ast.Cast) and isinstance(node.target, ast.Name):
            self.casts.append((node.target, found))
        return self.declared.guess(node.target if isinstance(node, ast.Cast) else node.type)

    def _branch(self, node: ast.Branch) -> Guess:
        found = self._of(node.value)
        if node.label is None and node.value is not None:
            self.meetings.append((node.value.start, found))
            self.returned.append(found.meet(self._result))
        return Guess()

    def _signature(self, node: ast.Call) -> ast.Signature:
        callee = self.declared.values.get(node.callee[0]) if type(node.callee) is ast.Name else None
        signature = callee.signature if isinstance(callee, fields.Func) else None
        return signature or ast.Signature([], [])

    def _call(self, node: ast.Call) -> Guess:
        params, results, _, _ = self._signature(node)
        for position, argument in enumerate(node.args):
            written = params[position].type if position < len(params) else None
            self._flows(argument, self.declared.guess(written))
        if isinstance(node.callee, ast.Member) and node.callee.name.text in _KEEPS_TYPE:
            return self._of(node.callee.value)
        self._of(node.callee)
        return self.declared.guess(next(iter(results), None))

    def _read(self, node: ast.Member | ast.Index) -> Guess:
        owner = self._of(node.value).type
        if isinstance(node, ast.Index):
            self._of(node.position)
        slot = self.declared.slot(owner, node.name.text if isinstance(node, ast.Member) else None)
        if owner is not None and slot is not None:
            at = node.name if isinstance(node, ast.Member) else node.value
            self.places.append(Place((at.start, at.end), owner, slot))
        return self.declared.guess(slot and slot.type)

    def _write(self, node: ast.SetMember | ast.SetIndex) -> Guess:
        self._flows(node.value, self._of(node.target))
        return Guess()

    def _struct(self, node: ast.NewStruct) -> Guess:
        given = node.fields or []
        alike = self.declared.structs.get(frozenset([field.name.text for field in given]))
        name = node.type.text if node.type else alike
        for field in given:
            slot = self.declared.slot(name, field.name.text)
            self._flows(field.value or field.name, self.declared.guess(slot and slot.type))
        return Guess(name)

    def _array(self, node: ast.NewArray | ast.NewFixedArray) -> Guess:
        name = node.type and node.type.text
        slot = self.declared.slot(name, None)
        for value in node.values if isinstance(node, ast.NewFixedArray) else [node.value]:
            self._of(value).meet(self.declared.guess(slot and slot.type))
        self._of(node.length if isinstance(node, ast.NewArray) else None)
        return Guess(name)


_HANDLERS: dict[type[Node], Any] = {
    ast.Name: Intent._name,
    ast.Number: Intent._number,
    ast.Body: Intent._body,
    ast.Block: Intent._block,
    ast.MatchArm: Intent._arm,
    ast.Let: Intent._let,
    ast.Binary: Intent._binary,
    ast.Branch: Intent._branch,
    ast.Call: Intent._call,
    ast.NewStruct: Intent._struct,
    **dict.fromkeys((ast.If, ast.Select), Intent._choice),
    **dict.fromkeys((ast.Assign, ast.Tee, ast.UpdatePlace), Intent._assign),
    **dict.fromkeys((ast.Unary, ast.NonNull, ast.Hinted), Intent._same),
    **dict.fromkeys((ast.Cast, ast.Ascription), Intent._cast),
    **dict.fromkeys((ast.Member, ast.Index), Intent._read),
    **dict.fromkeys((ast.SetMember, ast.SetIndex), Intent._write),
    **dict.fromkeys((ast.NewArray, ast.NewFixedArray), Intent._array),
}
