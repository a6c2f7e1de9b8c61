//! Where a number lies among the powers of two, which makes most arithmetic a single step.
//!
//! The compiler remembers projections within one type, and a power of two is the high bits of every
//! greater one. So the numbers of a call share one walk to their logarithms, and one chain of halves.

use super::boolean::{And, Bool, False, PickNat, True};
use super::nat::{
    AtLeastOne, Below, Dividing, Even, Half, IsOne, IsZero, Leaving, N0, N1, Nat, Odd, Positive,
    SameBits, Saturating, Scale,
};

constructors! {
    /// 0
    LogOfZero;
    /// Above the power `P`, and below the next.
    Past<P>;
    /// 2^32 or more.
    Long;
}

/// What is known of a number n. The functions that need the number itself take it as `N`.
pub trait Log2 {
    /// The logarithm of 2n.
    type Doubled: Log2;
    /// The logarithm of 2n + 1.
    type DoubledPlusOne: Log2;
    /// The logarithm of n / 2, if n is a power.
    type Halved: Log2;
    /// n = 0
    type IsLogOfZero: Bool;
    /// n = 2^k, for k < 32
    type IsPower: Bool;
    /// n < 2^32
    type IsShort: Bool;
    /// The logarithm whose `Times` suits a product of n and a number of the logarithm `Other`.
    type Beside<Other: Log2>: Log2;

    /// The logarithm of n·x if n is a power, and otherwise one that is no lower.
    type Raised<X: Log2>: Log2;
    /// The logarithm of x / n, if both are powers.
    type Lowered<X: Log2>: Log2;

    /// n·b
    type Times<N: Nat, B: Positive>: Nat;
    /// a / n
    type Into<N: Nat, A: Nat>: Nat;
}

/// Implements the logarithms that take a step for each bit.
macro_rules! bitwise {
    ($(impl$(<$power:ident>)? for $logarithm:ty { $($items:tt)* })*) => {$(
        impl<$($power: Log2)?> Log2 for $logarithm {
            $($items)*
            type Halved = Self;
            type IsPower = False;
            type Lowered<X: Log2> = Long;
            type Into<N: Nat, A: Nat> = Dividing<N, A>;
        }
    )*};
}

bitwise! {
    impl for LogOfZero {
        type Doubled = Self;
        type DoubledPlusOne = P0;
        type IsLogOfZero = True;
        type IsShort = True;
        type Beside<Other: Log2> = Self;
        type Raised<X: Log2> = Self;
        type Times<N: Nat, B: Positive> = N0;
    }
    impl<P> for Past<P> {
        type Doubled = P::DoubledPlusOne;
        type DoubledPlusOne = P::DoubledPlusOne;
        type IsLogOfZero = False;
        type IsShort = True;
        type Beside<Other: Log2> = Other;
        type Raised<X: Log2> = P::Raised<X::DoubledPlusOne>;
        type Times<N: Nat, B: Positive> = ShiftedIf<IsPower<B>, N, B>;
    }
    impl for Long {
        type Doubled = Self;
        type DoubledPlusOne = Self;
        type IsLogOfZero = False;
        type IsShort = False;
        type Beside<Other: Log2> = Self;
        type Raised<X: Log2> = Self;
        type Times<N: Nat, B: Positive> = Saturating<N, B>;
    }
}

/// Implements each power 2^k with its k doublings and halvings, of numbers and of logarithms.
macro_rules! powers {
    ($half:ty, $times:ty, $into:ty, $raised:ty, $lowered:ty; $last:ident) => {};
    ($half:ty, $times:ty, $into:ty, $raised:ty, $lowered:ty; $power:ident $next:ident $($more:ident)*) => {
        pub enum $power {}

        impl Log2 for $power {
            type Doubled = $next;
            type DoubledPlusOne = powers!(@past $next $($more)*);
            type Halved = $half;
            type IsLogOfZero = False;
            type IsPower = True;
            type IsShort = True;
            type Beside<Other: Log2> = Other;

            type Raised<X: Log2> = $raised;
            type Lowered<X: Log2> = $lowered;

            type Times<N: Nat, B: Positive> = $times;
            type Into<N: Nat, A: Nat> = $into;
        }

        powers! {
            $power, Even<$times>, Half<$into>, <$raised as Log2>::Doubled, <$lowered as Log2>::Halved;
            $next $($more)*
        }
    };
    (@past $last:ident) => { $last };
    (@past $next:ident $($more:ident)+) => { Past<$next> };
}

powers! {
    LogOfZero, B, A, X, X;
    P0 P1 P2 P3 P4 P5 P6 P7 P8 P9 P10 P11 P12 P13 P14 P15
    P16 P17 P18 P19 P20 P21 P22 P23 P24 P25 P26 P27 P28 P29 P30 P31 Long
}

functions! {
    trait OnNat for N0 | Even<H: Positive> | Odd<H: Nat>;

    fn Log2Of() -> Log2 {
        N0 => LogOfZero,
        Even => <Log2Of<H> as Log2>::Doubled,
        Odd => <Log2Of<H> as Log2>::DoubledPlusOne,
    }
}

functions! {
    trait Branches extends Bool for True | False;

    /// n·b, which is one step if b is a power.
    fn ShiftedIf(N: Nat, B: Nat) -> Nat { True => <Log2Of<B> as Log2>::Times<B, AtLeastOne<N>>, False => Scale<N, B>, }
    /// 2^j mod 2^k = 0 unless j < k
    fn RemIf(A: Nat, B: Nat) -> Nat { True => PickNat<IsZero<Div<A, B>>, A, N0>, False => Leaving<B, A>, }
    /// a < 2^k where a / 2^k = 0
    fn LessIf(A: Nat, B: Nat) -> Bool { True => IsZero<Div<A, B>>, False => Below<A, B, False>, }
    /// a = 2^k where a is a power and a / 2^k = 1. From any other b, a power differs as 1 does.
    fn EqualIf(A: Nat, B: Nat) -> Bool { True => And<IsPower<A>, IsOne<Div<A, B>>>, False => SameBits<PickNat<IsPower<A>, N1, A>, B>, }
}

pub type IsLogOfZero<O> = <O as Log2>::IsLogOfZero;
/// by·x
pub type Raised<By, X> = <By as Log2>::Raised<X>;
/// x / by
pub type Lowered<By, X> = <By as Log2>::Lowered<X>;
/// The number that the power `P` is.
pub type Number<P> = <P as Log2>::Times<N1, N1>;

/// n = 2^k, for k < 32
pub type IsPower<N> = <Log2Of<N> as Log2>::IsPower;

/// a·b, or some number beyond 2^64 if that is. It is cheapest where a is the lesser.
pub type Mul<A, B> = <<Log2Of<B> as Log2>::Beside<Log2Of<A>> as Log2>::Times<A, AtLeastOne<B>>;
/// a / b
pub type Div<A, B> = <Log2Of<B> as Log2>::Into<B, A>;
/// a mod b
pub type Rem<A, B> = RemIf<And<IsPower<A>, IsPower<B>>, A, B>;
/// a < b
pub type Less<A, B> = LessIf<IsPower<B>, A, B>;
/// a = b
pub type Equal<A, B> = EqualIf<IsPower<B>, A, B>;
