//! Element formats as types.
//!
//! Rust's own integers and floats are elements as they are. The others hold their bits and have no
//! arithmetic; the features `half` and `float8` add the floats of those crates, which have.

use typenum::{False, True, U1, U4, U8, U16, U32, U64, U128};

use crate::engine::numbers::boolean::Bool;
use crate::engine::numbers::nat::Nat;
use crate::hardware::ElementType;

mod sealed {
    pub trait Sealed {}
}

/// A format that the hardware rules know.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an element type",
    note = "`cute_types::element` has `F16`, `Bf16`, `Tf32`, `E4m3` and the other formats"
)]
pub trait Element: sealed::Sealed + Copy + 'static {
    /// The format as a value.
    const TYPE: ElementType;

    /// The bits that one step of an offset moves. A 6-bit format and `E2m1Unpacked` take a byte.
    type Bits: Nat;

    /// Whether GMMA reads it K-major and MN-major, and whether UMMA does.
    #[doc(hidden)]
    type GmmaK: Bool;
    #[doc(hidden)]
    type GmmaMn: Bool;
    #[doc(hidden)]
    type UmmaK: Bool;
    #[doc(hidden)]
    type UmmaMn: Bool;
    /// Whether tensor cores read it as an integer, which limits N.
    #[doc(hidden)]
    type IsInteger: Bool;
}

/// An element of whole bytes for which any bits are a value, so that memory can be recast to it.
pub trait Scalar: Element + Default {}

macro_rules! elements {
    (@is_integer I8) => { True };
    (@is_integer U8) => { True };
    (@is_integer B1) => { True };
    (@is_integer $other:ident) => { False };
    ($($type:ty => $format:ident, $bits:ty, [$gmma_k:ty, $gmma_mn:ty, $umma_k:ty, $umma_mn:ty] $(: $scalar:ident)?;)*) => {$(
        impl sealed::Sealed for $type {}

        impl Element for $type {
            const TYPE: ElementType = ElementType::$format;

            type Bits = $bits;
            type GmmaK = $gmma_k;
            type GmmaMn = $gmma_mn;
            type UmmaK = $umma_k;
            type UmmaMn = $umma_mn;
            type IsInteger = elements!(@is_integer $format);
        }

        $(impl $scalar for $type {})?
    )*};
}

macro_rules! formats {
    ($($(#[$doc:meta])* $name:ident($bits:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
        #[repr(transparent)]
        pub struct $name(pub $bits);
    )*};
}

macro_rules! packed_formats {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// It has no values, since several share a byte. It names the format for the hardware rules.
        #[derive(Clone, Copy, Debug)]
        pub enum $name {}
    )*};
}

formats! {
    /// IEEE half precision.
    F16(u16);
    /// The upper half of an `f32`.
    Bf16(u16);
    /// An `f32` of which tensor cores read 19 bits.
    Tf32(u32);
    /// An 8-bit float with 4 exponent bits.
    E4m3(u8);
    /// An 8-bit float with 5 exponent bits.
    E5m2(u8);
    /// A 6-bit float with 2 exponent bits.
    E2m3(u8);
    /// A 6-bit float with 3 exponent bits.
    E3m2(u8);
    /// A 4-bit float as the kinds `f8f6f4` and `mxf8f6f4` read it, which takes a byte's room in shared
    /// and tensor memory. It is `e2m1_unpacksmem` in the notation.
    E2m1Unpacked(u8);
    /// An unsigned `e4m3` scale factor.
    Ue4m3(u8);
    /// A power-of-two scale factor.
    Ue8m0(u8);
}

packed_formats! {
    /// A 4-bit float, two to a byte.
    E2m1;
    /// A signed 4-bit integer.
    Int4;
    /// An unsigned 4-bit integer.
    Uint4;
    /// A single bit.
    B1;
}

elements! {
    F16 => F16, U16, [True, True, True, True]: Scalar;
    Bf16 => Bf16, U16, [True, True, True, True]: Scalar;
    Tf32 => Tf32, U32, [True, False, True, True]: Scalar;
    E4m3 => E4m3, U8, [True, False, True, True]: Scalar;
    E5m2 => E5m2, U8, [True, False, True, True]: Scalar;
    i8 => I8, U8, [True, False, True, True]: Scalar;
    u8 => U8, U8, [True, False, True, True]: Scalar;
    E2m3 => E2m3, U8, [False, False, True, True]: Scalar;
    E3m2 => E3m2, U8, [False, False, True, True]: Scalar;
    E2m1Unpacked => E2m1Unpacked, U8, [False, False, True, True]: Scalar;
    E2m1 => E2m1, U4, [False, False, True, False];
    B1 => B1, U1, [True, False, False, False];
    Int4 => I4, U4, [False, False, False, False];
    Uint4 => U4, U4, [False, False, False, False];
    Ue4m3 => Ue4m3, U8, [False, False, False, False]: Scalar;
    Ue8m0 => Ue8m0, U8, [False, False, False, False]: Scalar;
    f32 => F32, U32, [False, False, False, False]: Scalar;
    f64 => F64, U64, [False, False, False, False]: Scalar;
    i16 => I16, U16, [False, False, False, False]: Scalar;
    u16 => U16, U16, [False, False, False, False]: Scalar;
    i32 => I32, U32, [False, False, False, False]: Scalar;
    u32 => U32, U32, [False, False, False, False]: Scalar;
    i64 => I64, U64, [False, False, False, False]: Scalar;
    u64 => U64, U64, [False, False, False, False]: Scalar;
    u128 => U128, U128, [False, False, False, False]: Scalar;
}

#[cfg(feature = "half")]
elements! {
    half::f16 => F16, U16, [True, True, True, True]: Scalar;
    half::bf16 => Bf16, U16, [True, True, True, True]: Scalar;
}

#[cfg(feature = "float8")]
elements! {
    float8::F8E4M3 => E4m3, U8, [True, False, True, True]: Scalar;
    float8::F8E5M2 => E5m2, U8, [True, False, True, True]: Scalar;
}
