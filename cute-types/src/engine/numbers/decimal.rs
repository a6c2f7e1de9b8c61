//! From typenum's binary types to numbers that a person can read in an error.

use typenum::{U10, U100, U1000};

use super::boolean::{False, True};
use super::nat::{Div, Even, N0, Nat, Odd, Positive, Rem};
use super::num::{IsKnown, IsNegative, Magnitude, Num};

/// The number `N`, in an error.
pub struct Lit<const N: u64>;
/// A negative number, in an error.
pub struct Minus<N>(N);
/// The number with the digits of `HIGH`, then `H`, `T` and `U`, in an error.
pub struct Digits<const HIGH: u64, const H: u64, const T: u64, const U: u64>;
/// `1000·High + Low`, in an error, where `High` is too great for [`Digits`].
pub struct Thousands<High, Low>(High, Low);
/// A number that is known only at run time, in an error.
pub struct RunTime;
/// The number `N`, in the notes below a refused method call.
pub struct Int<const N: u64>;

pub trait Printed {
    /// Itself, or 1000·(n / 1000) + n mod 1000 if it stands for an `N` that the table lacks.
    type Or<N: Nat>: Printed;
    /// As the sentence of a refused method call takes it.
    type InSentence;

    /// 1000·this + low. The next three gather a digit of `Low` each, as only an impl can read a const.
    type Above<Low: Nat>: Printed;
    type Hundreds<const HIGH: u64, Low: Nat>: Printed;
    type Tens<const HIGH: u64, const H: u64, Low: Nat>: Printed;
    type Units<const HIGH: u64, const H: u64, const T: u64>: Printed;
}

impl<const N: u64> Printed for Lit<N> {
    type Or<Unused: Nat> = Self;
    type InSentence = Int<N>;

    type Above<Low: Nat> = <Listed<Div<Low, U100>> as Printed>::Hundreds<N, Low>;
    type Hundreds<const HIGH: u64, Low: Nat> =
        <Listed<Rem<Div<Low, U10>, U10>> as Printed>::Tens<HIGH, N, Low>;
    type Tens<const HIGH: u64, const H: u64, Low: Nat> =
        <Listed<Rem<Low, U10>> as Printed>::Units<HIGH, H, N>;
    type Units<const HIGH: u64, const H: u64, const T: u64> = Digits<HIGH, H, T, N>;
}

/// Implements the forms that are no digit.
macro_rules! printed {
    ($([$($generics:tt)*] $type:ty => $or:ty, $in_sentence:ty;)*) => {$(
        impl<$($generics)*> Printed for $type {
            type Or<N: Nat> = $or;
            type InSentence = $in_sentence;

            type Above<Low: Nat> = Thousands<Self, Listed<Low>>;
            type Hundreds<const HIGH: u64, Low: Nat> = Self;
            type Tens<const HIGH: u64, const H: u64, Low: Nat> = Self;
            type Units<const HIGH: u64, const H: u64, const T: u64> = Self;
        }
    )*};
}

printed! {
    [X: Printed] Minus<X> => Self, Minus<X::InSentence>;
    [const A: u64, const B: u64, const C: u64, const D: u64] Digits<A, B, C, D> => Self, Self;
    [X, Y] Thousands<X, Y> => Self, Self;
    [] RunTime => Self, Self;
    [] Beyond => <Spelled<Div<N, U1000>> as Printed>::Above<Rem<N, U1000>>, Self;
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

type Listed<N> = <RowOf<N> as Row>::Number;
type Spelled<N> = <Listed<N> as Printed>::Or<N>;
pub type Decimal<N> = DecimalIf<IsKnown<N>, N>;

functions! {
    trait Branches extends Bool for True | False;

    fn DecimalIf(N: Num) -> Printed { True => NegatedIf<IsNegative<N>, Spelled<Magnitude<N>>>, False => RunTime, }
    fn NegatedIf(N: Printed) -> Printed { True => Minus<N>, False => N, }
}
