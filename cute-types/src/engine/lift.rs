//! From a const expression to typenum's binary types.

use super::boolean::{Bool, False, Pick, True};
use super::nat::{Double, Nat, Odd};
use super::num::{Negate, Signed, Written};

/// A digit of a const expression, in base 64. The compiler checks the table's impls against each
/// other in quadratic time, so 256 of them would add a second to every user's build.
pub struct Digit<const VALUE: u8>;

pub trait Sixbit {
    /// 64·high + self
    type Under<High: Nat>: Nat;
}

/// The bits of a digit, as functions that append them.
type Zero<H> = Double<H>;
type One<H> = Odd<H>;

macro_rules! digits {
    ($value:expr, $bits:ty;) => {
        impl Sixbit for Digit<{ $value }> {
            type Under<High: Nat> = $bits;
        }
    };
    ($value:expr, $bits:ty; $_bit:tt $($more:tt)*) => {
        digits!(2 * $value, Zero<$bits>; $($more)*);
        digits!(2 * $value + 1, One<$bits>; $($more)*);
    };
}

digits!(0, High; _ _ _ _ _ _);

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

/// 64·high + digit
pub type Appended<High, const DIGIT: u8> = <Digit<DIGIT> as Sixbit>::Under<High>;

/// The natural number `N` with a sign, as users write it.
pub type WithSign<N, const NEGATIVE: bool> =
    Written<Pick<<Flag<NEGATIVE> as Bit>::Set, Negate<Signed<N>>, Signed<N>>>;

/// Digit `index` of `|value|`. Past 64 bits it saturates, and the algebra refuses the result.
pub const fn digit(value: i128, index: u32) -> u8 {
    match value.unsigned_abs() {
        0x1_0000_0000_0000_0000.. => 63,
        magnitude => (magnitude >> (6 * index)) as u8 % 64,
    }
}
