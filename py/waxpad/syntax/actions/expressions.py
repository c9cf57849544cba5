"""Actions for lists, types and expressions."""

from typing import Any, TypeVar

from waxpad.syntax import ast
from waxpad.syntax.actions.context import Context
from waxpad.syntax.ast import Expr, Name, ValType

T = TypeVar("T")
ArrayBody = ast.NewArray | ast.NewFixedArray | ast.NewSegmentArray


def empty(p: Context, start: int, end: int) -> list[Any]:
    return []


def nothing(p: Context, start: int, end: int) -> None:
    return None


def single(p: Context, start: int, end: int, item: T) -> list[T]:
    return [item]


def append(p: Context, start: int, end: int, items: list[T], item: T) -> list[T]:
    items.append(item)
    return items


def pair(p: Context, start: int, end: int, first: Any, second: Any) -> tuple[Any, Any]:
    return first, second


def reftype(
    p: Context, start: int, end: int, question: Name | None, bang: Name | None, heap: Name
) -> ast.RefType:
    return ast.RefType(heap, question is not None, bang is not None, start, end)


def signature(
    p: Context, start: int, end: int, params: list[ast.Param], results: list[ValType] | None
) -> ast.Signature:
    return ast.Signature(params, results or [], start, end)


def result_block_type(p: Context, start: int, end: int, result: ValType) -> ast.Signature:
    return ast.Signature([], [result], start, end)


def param(p: Context, start: int, end: int, name: Name, type: ValType) -> ast.Param:
    return ast.Param(name, type, start, end)


def unnamed_param(p: Context, start: int, end: int, type: ValType) -> ast.Param:
    return ast.Param(None, type, start, end)


def function_ref_type(
    p: Context, start: int, end: int, question: Name | None, type: ast.Signature
) -> ast.FunctionRefType:
    return ast.FunctionRefType(type, question is not None, start, end)


def descriptor_type(
    p: Context, start: int, end: int, question: Name | None, descriptor: Expr
) -> ast.DescriptorType:
    return ast.DescriptorType(descriptor, question is not None, start, end)


def null(p: Context, start: int, end: int) -> Expr:
    return ast.Keyword("null", start, end)


def hole(p: Context, start: int, end: int) -> Expr:
    return ast.Hole(start, end)


def typed_string(p: Context, start: int, end: int, type: Name, string: ast.String) -> Expr:
    return ast.String(string.value, type, start, end)


def path(p: Context, start: int, end: int, namespace: Name, name: Name) -> Expr:
    return ast.Path(namespace, name, start, end)


def tee(p: Context, start: int, end: int, target: Name, value: Expr) -> Expr:
    return ast.Tee(target, value, start, end)


def sequence(p: Context, start: int, end: int, first: Expr, others: list[Expr]) -> Expr:
    return ast.Sequence([first, *others], start, end)


def ascription(p: Context, start: int, end: int, value: Expr, type: ValType) -> Expr:
    return ast.Ascription(value, type, start, end)


def field_init(p: Context, start: int, end: int, name: Name, value: Expr | None) -> ast.FieldInit:
    return ast.FieldInit(name, value, start, end)


def new_struct(
    p: Context, start: int, end: int, type: Name | None, fields: list[ast.FieldInit] | None
) -> Expr:
    return ast.NewStruct(type, fields, None, start, end)


def new_described_struct(
    p: Context, start: int, end: int, descriptor: Expr, fields: list[ast.FieldInit] | None
) -> Expr:
    return ast.NewStruct(None, fields, descriptor, start, end)


def fixed_array(p: Context, start: int, end: int, values: list[Expr]) -> ArrayBody:
    return ast.NewFixedArray(None, values)


def filled_array(p: Context, start: int, end: int, value: Expr, length: Expr) -> ArrayBody:
    return ast.NewArray(None, value, length)


def default_array(p: Context, start: int, end: int, length: Expr) -> ArrayBody:
    return ast.NewArray(None, None, length)


def segment_array(
    p: Context, start: int, end: int, segment: Name, offset: Expr, length: Expr
) -> ArrayBody:
    return ast.NewSegmentArray(None, segment, offset, length)


def new_array(p: Context, start: int, end: int, array: ArrayBody) -> Expr:
    return array._replace(start=start, end=end)


def new_typed_array(p: Context, start: int, end: int, type: Name, array: ArrayBody) -> Expr:
    return array._replace(type=type, start=start, end=end)


def suspend(p: Context, start: int, end: int, tag: Name, args: list[Expr]) -> Expr:
    return ast.Suspend(tag, args, start, end)


def branch_if(p: Context, start: int, end: int, op: Any, label: Name, *rest: Any) -> Expr:
    return ast.BranchIf(op.text, label, rest[-1], rest[0] if rest[1:] else None, start, end)


def labelled_argument(p: Context, start: int, end: int, label: Name, value: Expr) -> Expr:
    return ast.Labelled(label, value, start, end)


def call(p: Context, start: int, end: int, callee: Expr, args: list[Expr]) -> Expr:
    return ast.Call(callee, args, False, start, end)


def member(p: Context, start: int, end: int, value: Expr, name: Name) -> ast.Member:
    return ast.Member(value, name, start, end)


def index(p: Context, start: int, end: int, value: Expr, position: Expr) -> ast.Index:
    return ast.Index(value, position, start, end)


def set_member(p: Context, start: int, end: int, owner: Expr, name: Name, value: Expr) -> Expr:
    return ast.SetMember(ast.Member(owner, name, start, name.end), value, start, end)


def set_index(p: Context, start: int, end: int, owner: Expr, position: Expr, value: Expr) -> Expr:
    closed = p.text.find("]", position.end, value.start) + 1 or position.end
    return ast.SetIndex(ast.Index(owner, position, start, closed), value, start, end)


def non_null(p: Context, start: int, end: int, value: Expr) -> Expr:
    return ast.NonNull(value, start, end)


def unary(p: Context, start: int, end: int, op: Any, value: Expr) -> Expr:
    return ast.Unary(op.text, value, start, end)


def binary(p: Context, start: int, end: int, left: Expr, op: Name, right: Expr) -> Expr:
    return ast.Binary(op, left, right, start, end)


def cast(p: Context, start: int, end: int, value: Expr, target: Any) -> Expr:
    return ast.Cast(value, target, start, end)


def test(p: Context, start: int, end: int, value: Expr, target: ast.RefType) -> Expr:
    return ast.Test(value, target, start, end)


def select(p: Context, start: int, end: int, condition: Expr, then: Expr, other: Expr) -> Expr:
    return ast.Select(condition, then, other, start, end)


def on(p: Context, start: int, end: int, value: Expr, clauses: list[ast.OnClause]) -> Expr:
    return ast.On(value, clauses, start, end)


def on_label(p: Context, start: int, end: int, tag: Name, label: Name) -> ast.OnClause:
    return ast.OnClause(tag, label, start, end)


def on_switch(p: Context, start: int, end: int, tag: Name, target: Name) -> ast.OnClause:
    if target.text != "switch":
        p.report("handler-target", target, name=target.text)
    return ast.OnClause(tag, None, start, end)


def parenthesised(p: Context, start: int, end: int, inner: Expr) -> Expr:
    return inner
