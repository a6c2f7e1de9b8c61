//! From typenum's binary types to numbers that a person can read in an error.

use typenum::U1000;

use super::boolean::{False, True};
use super::nat::{Div, Even, N0, Nat, Odd, Positive, Rem};
use super::num::{IsKnown, IsNegative, Magnitude, Num};

/// The number `N`, in an error.
pub struct Lit<const N: u64>;
/// A negative number, in an error.
pub struct Minus<N>(N);
/// `1000·High + Low`, in an error.
pub struct Thousands<High, Low>(High, Low);
/// A number that is known only at run time, in an error.
pub struct RunTime;

pub trait Printed {
    /// Itself, or 1000·(n / 1000) + n mod 1000 if it stands for an `N` that the table lacks.
    type Or<N: Nat>: Printed;
}

/// Implements it for the types that users see.
macro_rules! printed {
    ($([$($generics:tt)*] $type:ty;)*) => {$(
        impl<$($generics)*> Printed for $type {
            type Or<Unused: Nat> = Self;
        }
    )*};
}

printed! {
    [const N: u64] Lit<N>;
    [N] Minus<N>;
    [High, Low] Thousands<High, Low>;
    [] RunTime;
}

/// The row for n in the table of numbers, which is reached by appending one bit at a time. The table is
/// one type, since an impl for each number would slow the library's build.
pub trait Row {
    type Number: Printed;
    /// The row for 2n.
    type AppendZero: Row;
    /// The row for 2n + 1.
    type AppendOne: Row;
}

pub struct Entry<const N: u64, Zero, One>(Zero, One);
/// Where appending leaves the table.
pub struct Beyond;

impl<const N: u64, Zero: Row, One: Row> Row for Entry<N, Zero, One> {
    type Number = Lit<N>;
    type AppendZero = Zero;
    type AppendOne = One;
}

impl Row for Beyond {
    type Number = Self;
    type AppendZero = Self;
    type AppendOne = Self;
}

impl Printed for Beyond {
    type Or<N: Nat> = Thousands<Digits<Div<N, U1000>>, Digits<Rem<N, U1000>>>;
}

/// The row for 0, which keeps the table out of the types that are walked on the way to it.
pub struct Start;

impl Row for Start {
    type Number = Lit<0>;
    type AppendZero = Self;
    type AppendOne = cute_types_macros::decimal_table!();
}

functions! {
    trait Spelling extends Nat for N0 | Even<H: Positive> | Odd<H: Nat>;

    /// row(2h + b) = row(h), with b appended
    fn RowOf() -> Row {
        N0 => Start,
        Even => <RowOf<H> as Row>::AppendZero,
        Odd => <RowOf<H> as Row>::AppendOne,
    }
}

type Digits<N> = <<RowOf<N> as Row>::Number as Printed>::Or<N>;
pub type Decimal<N> = DecimalIf<IsKnown<N>, N>;

functions! {
    trait Branches extends Bool for True | False;

    fn DecimalIf(N: Num) -> Printed { True => NegatedIf<IsNegative<N>, Digits<Magnitude<N>>>, False => RunTime, }
    fn NegatedIf(N: Printed) -> Printed { True => Minus<N>, False => N, }
}
