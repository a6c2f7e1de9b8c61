//! Element types, and which mode of a tile is contiguous.

use super::keywords::keywords;
use crate::ErrorKind;
use crate::arithmetic::ceil_div;

keywords! {
    /// The format of one element. It prints and parses as PTX spells it, and also parses as CUTLASS
    /// and PyTorch do (`half_t`, `float_e4m3_t`, `bfloat16`).
    #[non_exhaustive]
    pub enum ElementType("an element type", ErrorKind::Element) {
        /// IEEE half precision.
        F16 = "f16" | "half" | "half_t" | "fp16" | "float16",
        /// The upper half of an `f32`.
        Bf16 = "bf16" | "bfloat16" | "bfloat16_t",
        /// An `f32` of which tensor cores read 19 bits.
        Tf32 = "tf32" | "tfloat32" | "tfloat32_t",
        /// IEEE single precision.
        F32 = "f32" | "float" | "fp32" | "float32",
        /// IEEE double precision.
        F64 = "f64" | "double" | "fp64" | "float64",
        /// An 8-bit float with 4 exponent bits.
        E4m3 = "e4m3" | "float_e4m3_t" | "float8_e4m3fn" | "float8e4m3fn",
        /// An 8-bit float with 5 exponent bits.
        E5m2 = "e5m2" | "float_e5m2_t" | "float8_e5m2" | "float8e5m2",
        /// A 6-bit float with 2 exponent bits.
        E2m3 = "e2m3" | "float_e2m3_t" | "float6e2m3fn" | "e2m3_unpacksmem" | "float_e2m3_unpacksmem_t",
        /// A 6-bit float with 3 exponent bits.
        E3m2 = "e3m2" | "float_e3m2_t" | "float6e3m2fn" | "e3m2_unpacksmem" | "float_e3m2_unpacksmem_t",
        /// A 4-bit float, packed two to a byte.
        E2m1 = "e2m1" | "float_e2m1_t" | "float4e2m1fn",
        /// An unsigned `e4m3` scale factor.
        Ue4m3 = "ue4m3" | "float_ue4m3_t",
        /// A power-of-two scale factor.
        Ue8m0 = "ue8m0" | "float_ue8m0_t" | "float8e8m0fnu",
        /// A signed 4-bit integer.
        I4 = "i4" | "s4" | "int4" | "int4b_t",
        /// An unsigned 4-bit integer.
        U4 = "u4" | "uint4b_t",
        /// A signed 8-bit integer.
        I8 = "i8" | "s8" | "int8" | "int8_t",
        /// An unsigned 8-bit integer.
        U8 = "u8" | "uint8" | "uint8_t",
        /// A signed 16-bit integer.
        I16 = "i16" | "s16" | "int16" | "int16_t",
        /// An unsigned 16-bit integer.
        U16 = "u16" | "uint16" | "uint16_t",
        /// A signed 32-bit integer.
        I32 = "i32" | "s32" | "int32" | "int32_t",
        /// An unsigned 32-bit integer.
        U32 = "u32" | "uint32" | "uint32_t",
        /// A signed 64-bit integer.
        I64 = "i64" | "s64" | "int64" | "int64_t",
        /// An unsigned 64-bit integer.
        U64 = "u64" | "uint64" | "uint64_t",
        /// A 16-byte vector.
        U128 = "u128" | "uint128_t",
        /// A single bit.
        B1 = "b1" | "u1" | "uint1b_t",
        /// An `e2m1` as the kinds `f8f6f4` and `mxf8f6f4` read it: packed in global memory, and with 16
        /// elements padded to 16 bytes in shared memory.
        E2m1Unpacked = "e2m1_unpacksmem" | "float_e2m1_unpacksmem_t" | "E2m1Unpacked",
    }
}

impl ElementType {
    /// The width in bits.
    pub const fn bits(self) -> i64 {
        use ElementType::*;
        match self {
            B1 => 1,
            E2m1 | E2m1Unpacked | I4 | U4 => 4,
            E2m3 | E3m2 => 6,
            E4m3 | E5m2 | Ue4m3 | Ue8m0 | I8 | U8 => 8,
            F16 | Bf16 | I16 | U16 => 16,
            Tf32 | F32 | I32 | U32 => 32,
            F64 | I64 | U64 => 64,
            U128 => 128,
        }
    }

    /// The bits that one step of an offset moves in shared memory, where a 6-bit element or an
    /// `e2m1_unpacksmem` counts as a byte: 16 of them are padded to 16 bytes.
    pub const fn storage_bits(self) -> i64 {
        if self.is_padded() { 8 } else { self.bits() }
    }

    /// Whether it takes more room in shared memory than in global memory.
    pub(crate) const fn is_padded(self) -> bool {
        matches!(self, Self::E2m3 | Self::E3m2 | Self::E2m1Unpacked)
    }

    /// The form in which an instruction that gives each element a byte reads it.
    pub(crate) const fn unpacked(self) -> Self {
        match self {
            Self::E2m1 => Self::E2m1Unpacked,
            other => other,
        }
    }

    /// How many elements fill `bytes`, a multiple of 16.
    pub(super) const fn count_in(self, bytes: i64) -> i64 {
        bytes * 8 / self.storage_bits()
    }

    /// The bytes that hold `count` elements, or `i64::MAX` if they are more.
    pub(super) const fn bytes_of(self, count: i64) -> i64 {
        match count.checked_mul(self.storage_bits()) {
            Some(bits) => ceil_div(bits, 8),
            None => i64::MAX,
        }
    }
}

keywords! {
    /// Which mode of an `(MN,K)` operand tile is contiguous in memory.
    pub enum Major("a major", ErrorKind::Syntax) {
        /// The second mode, K.
        K = "K",
        /// The first mode: M of operand A, N of operand B.
        MN = "MN" | "M" | "N",
    }
}
