//! From a const expression to typenum's binary types.

use super::boolean::{Bool, False, Pick, True};
use super::nat::{Double, N0, Nat, Odd};
use super::num::{Negate, Signed, Written};

/// A digit of a const expression, in base 256.
pub struct Digit<const BYTE: u8>;

pub trait Byte {
    /// 256·high + self
    type Under<High: Nat>: Nat;
}

/// The bits of a byte, as functions that append them.
type Zero<H> = Double<H>;
type One<H> = Odd<H>;

macro_rules! bytes {
    ($value:expr, $bits:ty;) => {
        impl Byte for Digit<{ $value }> {
            type Under<High: Nat> = $bits;
        }
    };
    ($value:expr, $bits:ty; $_bit:tt $($more:tt)*) => {
        bytes!(2 * $value, Zero<$bits>; $($more)*);
        bytes!(2 * $value + 1, One<$bits>; $($more)*);
    };
}

bytes!(0, High; _ _ _ _ _ _ _ _);

/// A const `bool`.
pub struct Flag<const SET: bool>;

pub trait Bit {
    type Set: Bool;
}

impl Bit for Flag<true> {
    type Set = True;
}

impl Bit for Flag<false> {
    type Set = False;
}

type Append<High, const BYTE: u8> = <Digit<BYTE> as Byte>::Under<High>;
type Append4<High, const A: u8, const B: u8, const C: u8, const D: u8> =
    Append<Append<Append<Append<High, D>, C>, B>, A>;
type WithSign<N, const NEGATIVE: bool> = Written<Pick<<Flag<NEGATIVE> as Bit>::Set, Negate<N>, N>>;

/// The integer with these bytes, least significant first.
pub type Lifted<
    const A: u8,
    const B: u8,
    const C: u8,
    const D: u8,
    const E: u8,
    const F: u8,
    const G: u8,
    const H: u8,
    const NEGATIVE: bool,
> = WithSign<Signed<Append4<Append4<N0, E, F, G, H>, A, B, C, D>>, NEGATIVE>;

/// Byte `index` of `|value|`. Past 64 bits it saturates, and the algebra refuses the result.
pub const fn byte(value: i128, index: u32) -> u8 {
    match value.unsigned_abs() {
        0x1_0000_0000_0000_0000.. => u8::MAX,
        magnitude => (magnitude >> (8 * index)) as u8,
    }
}
