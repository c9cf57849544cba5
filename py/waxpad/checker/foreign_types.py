"""Other languages' number types."""

from waxpad.wasm.types import F32, F64, I32, I64

UNSIGNED = {"u8": I32, "u16": I32, "u32": I32, "usize": I32, "u64": I64}
FOREIGN_TYPES = {
    **UNSIGNED,
    **dict.fromkeys(("isize", "bool", "boolean", "char", "int"), I32),
    **dict.fromkeys(("double", "number"), F64),
    "long": I64,
    "float": F32,
}
MASKS = {"u8": "0xff", "u16": "0xffff"}
