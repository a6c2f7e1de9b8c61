//! A cheap proof that a layout is far from every limit.
//!
//! Checking the limits exactly takes several multiplications, which would cost a quarter of a
//! composition. Counting bits on a chain of types without parameters clears nearly every layout.

use super::boolean::{Bool, False, True};
use super::nat::{Even, N0, Nat, Odd};
use super::num::{Neg, Num, Pos, Run, Zero};
use super::run_time::Formula;
use super::tree::{Cons, Leaf, Nil, Tree};

/// How much is left of a budget of 31.
pub trait Tally {
    type Less: Tally;
    type IsLeft: Bool;
    /// `Other`, unless this one is spent.
    type And<Other: Tally>: Tally;
}

pub enum Spent {}

impl Tally for Spent {
    type Less = Self;
    type IsLeft = False;
    type And<Other: Tally> = Self;
}

macro_rules! tallies {
    ($less:ident) => {};
    ($less:ident $name:ident $($more:ident)*) => {
        pub enum $name {}

        impl Tally for $name {
            type Less = $less;
            type IsLeft = True;
            type And<Other: Tally> = Other;
        }

        tallies!($name $($more)*);
    };
}

tallies! {
    Spent T0 T1 T2 T3 T4 T5 T6 T7 T8 T9 T10 T11 T12 T13 T14 T15
    T16 T17 T18 T19 T20 T21 T22 T23 T24 T25 T26 T27 T28 T29 T30 T31
}

type Less<T> = <T as Tally>::Less;
type And<T, Other> = <T as Tally>::And<Other>;

/// Whether the leaves are static, the extents have at most 31 bits together, which also bounds their
/// number, each stride and the offset have at most 31, and the depth is at most 8.
pub type IsModest<T, Offset> = <And<Charged<Offset, T31>, Counted<T, T31, T8>> as Tally>::IsLeft;

functions! {
    trait OnNat for N0 | Even<H: Nat> | Odd<H: Nat>;

    /// left - bits(n)
    fn LessBits(Left: Tally) -> Tally { N0 => Left, _ => Less<LessBits<H, Left>>, }
}

functions! {
    trait OnNum for Zero | Pos<N: Nat> | Neg<N: Nat> | Run<F: Formula>;

    /// left - bits(|a|)
    fn Charged(Left: Tally) -> Tally { Zero => Left, Pos => LessBits<N, Left>, Neg => LessBits<N, Left>, Run => Spent, }
}

functions! {
    trait OnTree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// left - Σ bits(e), or nothing if a stride is too long or a leaf too deep
    fn Counted(Left: Tally, Levels: Tally) -> Tally {
        Leaf => And<Levels, And<Charged<S, T31>, Charged<E, Left>>>,
        Nil => Left,
        Cons => Counted<T, Counted<H, Left, Less<Levels>>, Levels>,
    }
}
