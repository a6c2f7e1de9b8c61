//! From a const expression to typenum's binary types.

use crate::engine::numbers::boolean::{Bool, False, Pick, True};
use crate::engine::numbers::nat::{Even, Half, N0, Nat, Odd, Positive, UnderBits};
use crate::engine::numbers::num::{Negate, Signed, Written};

/// A digit of a const expression, in base 64. The compiler checks the table's impls against each
/// other in quadratic time, so 256 of them would slow every user's build.
pub struct Digit<const VALUE: u8>;

pub trait Sixbit {
    type Value: Nat;
}

macro_rules! digits {
    ($($digit:literal $value:ident)*) => {$(
        impl Sixbit for Digit<$digit> {
            type Value = typenum::$value;
        }
    )*};
}

digits! {
    0 U0 1 U1 2 U2 3 U3 4 U4 5 U5 6 U6 7 U7 8 U8 9 U9 10 U10 11 U11 12 U12
    13 U13 14 U14 15 U15 16 U16 17 U17 18 U18 19 U19 20 U20 21 U21 22 U22 23 U23 24 U24 25 U25
    26 U26 27 U27 28 U28 29 U29 30 U30 31 U31 32 U32 33 U33 34 U34 35 U35 36 U36 37 U37 38 U38
    39 U39 40 U40 41 U41 42 U42 43 U43 44 U44 45 U45 46 U46 47 U47 48 U48 49 U49 50 U50 51 U51
    52 U52 53 U53 54 U54 55 U55 56 U56 57 U57 58 U58 59 U59 60 U60 61 U61 62 U62 63 U63
}

functions! {
    trait Digits extends Nat for N0 | Even<H: Positive> | Odd<H: Nat>;

    /// 64·high + n, where n < 64
    fn UnderDigits(High: Nat) -> Nat { _ => ThreeBits<Self, ThreeBits<Half<Half<Half<Self>>>, High>>, }
}

/// 8·high + n mod 8
type ThreeBits<N, High> = UnderBits<N, UnderBits<Half<N>, UnderBits<Half<Half<N>>, High>>>;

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
pub type Appended<High, const DIGIT: u8> = UnderDigits<<Digit<DIGIT> as Sixbit>::Value, High>;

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
