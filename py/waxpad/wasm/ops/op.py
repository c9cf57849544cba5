"""The shape of a row of the operator table."""

from enum import Enum, auto

from waxpad.wasm.types import FuncType

Arity = tuple[int, int]
"""How many values are taken, and how many are left if control goes on."""


class Imm(Enum):
    """A kind of immediate. The comments give the value that an instruction holds for it."""

    # An index in that space.
    TYPE = auto()
    FUNC = auto()
    TABLE = auto()
    MEMORY = auto()
    GLOBAL = auto()
    TAG = auto()
    ELEM = auto()
    DATA = auto()
    LOCAL = auto()
    FIELD = auto()
    LABEL = auto()  # a depth

    LABELS = auto()  # tuple of depths
    BLOCK = auto()  # BlockType
    CATCHES = auto()  # tuple of Catch
    HANDLERS = auto()  # tuple of Handler
    MEMARG = auto()  # MemArg
    COUNT = auto()  # int
    LANE = auto()  # int
    SHUFFLE = auto()  # 16 bytes
    I32 = auto()  # signed int
    I64 = auto()  # signed int
    F32 = auto()  # the bits, unsigned
    F64 = auto()  # the bits, unsigned
    V128 = auto()  # 16 bytes
    VALTYPES = auto()  # tuple of ValType
    NULL_TYPE = auto()  # a nullable Ref, of which only the heap type is written
    CAST_TYPE = auto()  # Ref; a nullable one adds 1 to the opcode
    BRANCH_CAST = auto()  # BranchCast
    RESERVED = auto()  # 0


class Op:
    """One operator. Rows are unique, so they compare by identity."""

    __slots__ = ("arity", "code", "feature", "immediates", "name", "prefix", "signature", "width")

    def __init__(
        self,
        name: str,
        prefix: int | None,
        code: int,
        immediates: tuple[Imm, ...],
        signature: FuncType | None,
        arity: Arity | None,
        feature: str,
        width: int = 0,
    ) -> None:
        self.name = name
        self.prefix = prefix
        self.code = code
        self.immediates = immediates  # in the binary format's order
        # None where the immediates or the stack decide. An access with a MEMARG leaves out its
        # first operand, the address, whose type is the memory's.
        self.signature = signature
        # None for control, and where the immediates decide. It counts an address.
        self.arity = arity
        self.feature = feature
        self.width = width  # the bytes that a memory access touches

    def __repr__(self) -> str:
        return self.name
