"""Scalar arithmetic and conversions."""

from waxpad.wasm.ops.op import Imm
from waxpad.wasm.ops.rows import operators

_INT_COMPARE = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u"
_INT_BINARY = "add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr"

NUMERIC = [
    *operators(
        "mvp",
        None,
        (0x41, "i32.const", "-> i32", Imm.I32),
        (0x42, "i64.const", "-> i64", Imm.I64),
        (0x43, "f32.const", "-> f32", Imm.F32),
        (0x44, "f64.const", "-> f64", Imm.F64),
        (0x45, "i32.eqz", "i32 -> i32"),
        (0x46, f"i32. {_INT_COMPARE}", "i32 i32 -> i32"),
        (0x50, "i64.eqz", "i64 -> i32"),
        (0x51, f"i64. {_INT_COMPARE}", "i64 i64 -> i32"),
        (0x5B, "f32. eq ne lt gt le ge", "f32 f32 -> i32"),
        (0x61, "f64. eq ne lt gt le ge", "f64 f64 -> i32"),
        (0x67, "i32. clz ctz popcnt", "i32 -> i32"),
        (0x6A, f"i32. {_INT_BINARY}", "i32 i32 -> i32"),
        (0x79, "i64. clz ctz popcnt", "i64 -> i64"),
        (0x7C, f"i64. {_INT_BINARY}", "i64 i64 -> i64"),
        (0x8B, "f32. abs neg ceil floor trunc nearest sqrt", "f32 -> f32"),
        (0x92, "f32. add sub mul div min max copysign", "f32 f32 -> f32"),
        (0x99, "f64. abs neg ceil floor trunc nearest sqrt", "f64 -> f64"),
        (0xA0, "f64. add sub mul div min max copysign", "f64 f64 -> f64"),
        (0xA7, "i32.wrap_i64", "i64 -> i32"),
        (0xA8, "i32. trunc_f32_s trunc_f32_u", "f32 -> i32"),
        (0xAA, "i32. trunc_f64_s trunc_f64_u", "f64 -> i32"),
        (0xAC, "i64. extend_i32_s extend_i32_u", "i32 -> i64"),
        (0xAE, "i64. trunc_f32_s trunc_f32_u", "f32 -> i64"),
        (0xB0, "i64. trunc_f64_s trunc_f64_u", "f64 -> i64"),
        (0xB2, "f32. convert_i32_s convert_i32_u", "i32 -> f32"),
        (0xB4, "f32. convert_i64_s convert_i64_u", "i64 -> f32"),
        (0xB6, "f32.demote_f64", "f64 -> f32"),
        (0xB7, "f64. convert_i32_s convert_i32_u", "i32 -> f64"),
        (0xB9, "f64. convert_i64_s convert_i64_u", "i64 -> f64"),
        (0xBB, "f64.promote_f32", "f32 -> f64"),
        (0xBC, "i32.reinterpret_f32", "f32 -> i32"),
        (0xBD, "i64.reinterpret_f64", "f64 -> i64"),
        (0xBE, "f32.reinterpret_i32", "i32 -> f32"),
        (0xBF, "f64.reinterpret_i64", "i64 -> f64"),
    ),
    *operators(
        "sign-extension",
        None,
        (0xC0, "i32. extend8_s extend16_s", "i32 -> i32"),
        (0xC2, "i64. extend8_s extend16_s extend32_s", "i64 -> i64"),
    ),
    *operators(
        "saturating-float-to-int",
        0xFC,
        (0, "i32. trunc_sat_f32_s trunc_sat_f32_u", "f32 -> i32"),
        (2, "i32. trunc_sat_f64_s trunc_sat_f64_u", "f64 -> i32"),
        (4, "i64. trunc_sat_f32_s trunc_sat_f32_u", "f32 -> i64"),
        (6, "i64. trunc_sat_f64_s trunc_sat_f64_u", "f64 -> i64"),
    ),
    *operators(
        "wide-arithmetic",
        0xFC,
        (19, "i64. add128 sub128", "i64 i64 i64 i64 -> i64 i64"),
        (21, "i64. mul_wide_s mul_wide_u", "i64 i64 -> i64 i64"),
    ),
]
