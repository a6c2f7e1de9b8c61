//! From typenum's binary types to numbers that a person can read in an error.

use typenum::U1000;

use super::boolean::{Bool, False, True};
use super::nat::{Div, Even, N0, Nat, Odd, Rem};
use super::num::{IsKnown, IsNegative, Magnitude, Num};

/// The number `N`, in an error.
pub struct Lit<const N: u64>;
/// A negative number, in an error.
pub struct Minus<N>(N);
/// `1000·High + Low`, in an error.
pub struct Thousands<High, Low>(High, Low);
/// A number that is known only at run time, in an error.
pub struct RunTime;

pub trait Printed {}
impl<const N: u64> Printed for Lit<N> {}
impl<N> Printed for Minus<N> {}
impl<High, Low> Printed for Thousands<High, Low> {}
impl Printed for RunTime {}

/// A row of the table of numbers, which is reached by appending one bit at a time. Each row is a type
/// of its own, since checking impls for `Lit<N>` against each other takes quadratic time.
pub trait Row {
    type Found: Bool;
    type Number: Printed;
    type AppendZero: Row;
    type AppendOne: Row;
}

/// Where appending leaves the table.
pub struct Beyond;

impl Row for Beyond {
    type Found = False;
    type Number = RunTime;
    type AppendZero = Beyond;
    type AppendOne = Beyond;
}

cute_types_macros::decimal_table!();

functions! {
    trait Spelling for N0 | Even<H: Nat> | Odd<H: Nat>;

    /// row(2h + b) = row(h), with b appended
    fn RowOf() -> Row {
        N0 => Row0,
        Even => <RowOf<H> as Row>::AppendZero,
        Odd => <RowOf<H> as Row>::AppendOne,
    }
}

type Digits<N> = DigitsIf<<RowOf<N> as Row>::Found, N>;
pub type Decimal<N> = DecimalIf<IsKnown<N>, N>;

functions! {
    trait Branches for True | False;

    /// n, or 1000·(n / 1000) + n mod 1000 if the table lacks it.
    fn DigitsIf(N: Nat) -> Printed {
        True => <RowOf<N> as Row>::Number,
        False => Thousands<Digits<Div<N, U1000>>, Digits<Rem<N, U1000>>>,
    }
    fn DecimalIf(N: Num) -> Printed { True => NegatedIf<IsNegative<N>, Digits<Magnitude<N>>>, False => RunTime, }
    fn NegatedIf(N: Printed) -> Printed { True => Minus<N>, False => N, }
}
