//! The arithmetic that `core` lacks, one instruction each.

use cute_types::Scalar;
use cute_types::element::{Bf16, F16};
use cute_types::tensor::{Fragment, Storable};
use cute_types::typenum::U16;

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident($($operand:ident),*) = $instruction:literal;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name($($operand: f32),*) -> f32 {
            let result: f32;
            // SAFETY: arithmetic on registers. It is not `pure`, so that it stays where it is written:
            // LLVM would sink it past the wait for the `wgmma` that it is meant to overlap.
            unsafe { ptx!($instruction, lateout(reg32) result, $(in(reg32) $operand,)* options(nomem)) };
            result
        }
    )*};
}

functions! {
    /// 2 to the power `x`, within 2 units in the last place. A subnormal result is 0.
    exp2(x) = "ex2.approx.ftz.f32 {}, {};";
    /// `1 / x`, within 1 unit in the last place. Subnormals count as 0.
    reciprocal(x) = "rcp.approx.ftz.f32 {}, {};";
    /// `a * b + c`, rounded once.
    fma(a, b, c) = "fma.rn.f32 {}, {}, {}, {};";
}

/// A 16-bit float, to which one instruction rounds two `f32`.
pub trait Half: Scalar<Bits = U16> {
    /// Both values, rounded to the nearest, with the first in the low half.
    fn pair(values: [f32; 2]) -> u32;
}

macro_rules! halves {
    ($($type:ty = $instruction:literal;)*) => {$(
        impl Half for $type {
            #[inline(always)]
            fn pair([low, high]: [f32; 2]) -> u32 {
                let pair: u32;
                // SAFETY: arithmetic on registers.
                unsafe { ptx!($instruction, lateout(reg32) pair, in(reg32) high, in(reg32) low, options(nomem)) };
                pair
            }
        }
    )*};
}

halves! {
    Bf16 = "cvt.rn.bf16x2.f32 {}, {}, {};";
    F16 = "cvt.rn.f16x2.f32 {}, {}, {};";
}

/// A fragment's values, rounded to the nearest in pairs. Its length must be even.
#[inline(always)]
pub fn round<E: Half, L: Storable>(values: &Fragment<f32, L>) -> Fragment<E, L> {
    const { assert!(L::COSIZE % 2 == 0, "values are rounded in pairs") };
    let mut rounded = Fragment::<E, L>::default();
    let (from, to) = (values.as_slice(), rounded.as_mut_slice().as_mut_ptr());
    for pair in 0..L::COSIZE / 2 {
        // SAFETY: a fragment is aligned to 16 bytes, and any 32 bits are two of its elements.
        unsafe { *to.cast::<u32>().add(pair) = E::pair([from[2 * pair], from[2 * pair + 1]]) };
    }
    rounded
}
