"""Reading types."""

from waxpad.wasm.binary import codes
from waxpad.wasm.binary.reader import Reader
from waxpad.wasm.types import (
    ArrayType,
    CompositeType,
    ContType,
    ExternType,
    Field,
    FuncType,
    FuncUse,
    GlobalType,
    Limits,
    MemoryType,
    Ref,
    StructType,
    SubType,
    TableType,
    TagType,
    ValType,
)


def read_heap_type(r: Reader, nullable: bool) -> Ref:
    start = r.at
    if abstract := codes.HEAP_TYPES.get(r.peek()):
        r.at += 1
        r.label(start, "a heap type", Ref(abstract, nullable))
        return Ref(abstract, nullable)
    if r.skip(codes.EXACT, "exact"):
        return Ref(r.unsigned("a type index"), nullable, True)
    index = r.signed("a heap type", 33)
    if index < 0:
        r.unexpected("a heap type", start)
    return Ref(index, nullable)


def read_ref_type(r: Reader, what: str = "a reference type") -> Ref:
    start, byte = r.at, r.peek()
    if byte in (codes.REF, codes.REF_NULL):
        r.at += 1
    elif byte not in codes.HEAP_TYPES:
        r.unexpected(what, start)
    ref = read_heap_type(r, byte != codes.REF)
    r.label(start, what, ref)
    return ref


def read_value_type(r: Reader, what: str = "a value type") -> ValType:
    number = codes.NUMBER_TYPES.get(r.peek())
    if number is None:
        return read_ref_type(r, what)
    r.at += 1
    r.label(r.at - 1, f"{what}: {number}")
    return number


def _read_mutability(r: Reader) -> bool:
    if r.skip(0, "immutable"):
        return False
    if not r.skip(1, "mutable"):
        r.unexpected("0 for immutable or 1 for mutable", r.at)
    return True


def _read_field(r: Reader) -> Field:
    if r.skip(codes.I8, "a field type: i8"):
        return Field("i8", _read_mutability(r))
    if r.skip(codes.I16, "a field type: i16"):
        return Field("i16", _read_mutability(r))
    return Field(read_value_type(r, "a field type"), _read_mutability(r))


def _read_composite(r: Reader) -> CompositeType:
    if r.skip(codes.FUNC, "a function type"):
        params = r.vector("parameters", lambda r: read_value_type(r, "a parameter type"))
        results = r.vector("results", lambda r: read_value_type(r, "a result type"))
        return FuncType(tuple(params), tuple(results))
    if r.skip(codes.STRUCT, "a struct type"):
        return StructType(tuple(r.vector("fields", _read_field)))
    if r.skip(codes.ARRAY, "an array type"):
        return ArrayType(_read_field(r))
    if r.skip(codes.CONT, "a continuation type"):
        return ContType(r.unsigned("a type index"))
    r.unexpected("a function, struct, array or continuation type", r.at)


def read_subtype(r: Reader) -> SubType:
    supertype = describes = descriptor = None
    final = not r.skip(codes.SUB, "an open subtype")
    if not final or r.skip(codes.SUB_FINAL, "a final subtype"):
        start = r.at
        count = r.size("the number of supertypes")
        if count > 1:
            r.fail(f"expected at most one supertype, but found {count}", start)
        if count:
            supertype = r.unsigned("the supertype's index")
    if r.skip(codes.DESCRIBES, "describes"):
        describes = r.unsigned("a type index")
    if r.skip(codes.DESCRIPTOR, "descriptor"):
        descriptor = r.unsigned("a type index")
    return SubType(_read_composite(r), supertype, final, descriptor, describes)


def _read_limits(r: Reader, flags: int) -> Limits:
    minimum = r.unsigned("the minimum size", 64)
    maximum = r.unsigned("the maximum size", 64) if flags & codes.HAS_MAXIMUM else None
    page_size_log2 = None
    if flags & codes.HAS_PAGE_SIZE:
        start = r.at
        page_size_log2 = r.unsigned("the logarithm of the page size")
        if page_size_log2 > 64:
            r.fail("expected a page size of at most 2^64 bytes", start)
    wide, shared = bool(flags & codes.ADDRESS_64), bool(flags & codes.SHARED)
    return Limits(minimum, maximum, "i64" if wide else "i32", shared, page_size_log2)


def read_memory_type(r: Reader) -> MemoryType:
    return MemoryType(_read_limits(r, r.byte("the flags of a memory's limits", range(16))))


def read_table_type(r: Reader) -> TableType:
    element = read_ref_type(r, "the table's element type")
    return TableType(
        element, _read_limits(r, r.byte("the flags of a table's limits", (0, 1, 4, 5)))
    )


def read_global_type(r: Reader) -> GlobalType:
    return GlobalType(read_value_type(r, "the global's type"), _read_mutability(r))


def read_tag_type(r: Reader) -> TagType:
    r.byte("the tag's attribute (always 0)", (0,))
    return TagType(r.unsigned("a type index"))


def read_kind(r: Reader, what: str) -> int:
    """An index into `codes.KINDS`."""
    kind = r.byte(what, range(len(codes.KINDS)))
    r.label(r.at - 1, f"{what}: {codes.KINDS[kind]}")
    return kind


def read_extern_type(r: Reader) -> ExternType:
    if r.skip(codes.EXACT_FUNC, "the import's kind: func, of an exact type"):
        return FuncUse(r.unsigned("a type index"), True)
    kind = read_kind(r, "the import's kind")
    if codes.KINDS[kind] == "func":
        return FuncUse(r.unsigned("a type index"))
    return (read_table_type, read_memory_type, read_global_type, read_tag_type)[kind - 1](r)
