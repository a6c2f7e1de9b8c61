//! Where a number lies among the powers of two, which makes most arithmetic a single step.
//!
//! The compiler remembers projections within one type, and a power of two is the high bits of every
//! greater one. So the numbers of a call share one walk to their octaves, and one chain of halves.

use super::boolean::{And, Bool, False, True};
use super::nat::{
    Below, Dividing, Even, Half, IsOne, IsZero, N0, N1, Nat, Odd, SameBits, Saturating, Scale,
};

constructors! {
    /// 0
    Nought;
    /// Above the power `P`, and below the next.
    Past<P>;
    /// 2^32 or more.
    Long;
}

/// What is known of a number n. The functions that need the number itself take it as `N`.
pub trait Octave {
    /// The octave of 2n.
    type Doubled: Octave;
    /// The octave of 2n + 1.
    type DoubledPlusOne: Octave;
    /// The octave of n / 2, if n is a power.
    type Halved: Octave;
    /// n = 0
    type IsNought: Bool;
    /// n = 2^k, for k < 32
    type IsPower: Bool;
    /// n < 2^32
    type IsShort: Bool;
    /// The octave whose `Times` suits a product of n and a number of the octave `Other`.
    type Beside<Other: Octave>: Octave;

    /// The octave of n·x if n is a power, and otherwise one that is no lower.
    type Raised<X: Octave>: Octave;
    /// The octave of x / n, if both are powers.
    type Lowered<X: Octave>: Octave;

    /// n·b
    type Times<N: Nat, B: Nat>: Nat;
    /// a / n
    type Into<N: Nat, A: Nat>: Nat;
}

/// Implements the octaves that take a step for each bit.
macro_rules! bitwise {
    ($(impl$(<$power:ident>)? for $octave:ty { $($items:tt)* })*) => {$(
        impl<$($power: Octave)?> Octave for $octave {
            $($items)*
            type Halved = Self;
            type IsPower = False;
            type Lowered<X: Octave> = Long;
            type Into<N: Nat, A: Nat> = Dividing<N, A>;
        }
    )*};
}

bitwise! {
    impl for Nought {
        type Doubled = Self;
        type DoubledPlusOne = P0;
        type IsNought = True;
        type IsShort = True;
        type Beside<Other: Octave> = Self;
        type Raised<X: Octave> = Self;
        type Times<N: Nat, B: Nat> = N0;
    }
    impl<P> for Past<P> {
        type Doubled = P::DoubledPlusOne;
        type DoubledPlusOne = P::DoubledPlusOne;
        type IsNought = False;
        type IsShort = True;
        type Beside<Other: Octave> = Other;
        type Raised<X: Octave> = P::Raised<X::DoubledPlusOne>;
        type Times<N: Nat, B: Nat> = ShiftedIf<IsPower<B>, N, B>;
    }
    impl for Long {
        type Doubled = Self;
        type DoubledPlusOne = Self;
        type IsNought = False;
        type IsShort = False;
        type Beside<Other: Octave> = Self;
        type Raised<X: Octave> = Self;
        type Times<N: Nat, B: Nat> = Saturating<N, B>;
    }
}

/// Implements each power 2^k with its k doublings and halvings, of numbers and of octaves.
macro_rules! powers {
    ($half:ty, $times:ty, $into:ty, $raised:ty, $lowered:ty; $last:ident) => {};
    ($half:ty, $times:ty, $into:ty, $raised:ty, $lowered:ty; $power:ident $next:ident $($more:ident)*) => {
        pub enum $power {}

        impl Octave for $power {
            type Doubled = $next;
            type DoubledPlusOne = powers!(@past $next $($more)*);
            type Halved = $half;
            type IsNought = False;
            type IsPower = True;
            type IsShort = True;
            type Beside<Other: Octave> = Other;

            type Raised<X: Octave> = $raised;
            type Lowered<X: Octave> = $lowered;

            type Times<N: Nat, B: Nat> = $times;
            type Into<N: Nat, A: Nat> = $into;
        }

        powers! {
            $power, Even<$times>, Half<$into>, <$raised as Octave>::Doubled, <$lowered as Octave>::Halved;
            $next $($more)*
        }
    };
    (@past $last:ident) => { $last };
    (@past $next:ident $($more:ident)+) => { Past<$next> };
}

powers! {
    Nought, B, A, X, X;
    P0 P1 P2 P3 P4 P5 P6 P7 P8 P9 P10 P11 P12 P13 P14 P15
    P16 P17 P18 P19 P20 P21 P22 P23 P24 P25 P26 P27 P28 P29 P30 P31 Long
}

functions! {
    trait OnNat for N0 | Even<H: Nat> | Odd<H: Nat>;

    fn OctaveOf() -> Octave {
        N0 => Nought,
        Even => <OctaveOf<H> as Octave>::Doubled,
        Odd => <OctaveOf<H> as Octave>::DoubledPlusOne,
    }
}

functions! {
    trait Branches aside Bool for True | False;

    /// n·b, which is one step if b is a power.
    fn ShiftedIf(N: Nat, B: Nat) -> Nat { True => <OctaveOf<B> as Octave>::Times<B, N>, False => Scale<N, B>, }
    /// a < 2^k where a / 2^k = 0
    fn LessIf(A: Nat, B: Nat) -> Bool { True => IsZero<Div<A, B>>, False => Below<A, B, False>, }
    /// a = 2^k where a is a power and a / 2^k = 1
    fn EqualIf(A: Nat, B: Nat) -> Bool { True => And<IsPower<A>, IsOne<Div<A, B>>>, False => SameBits<A, B>, }
}

pub type IsNought<O> = <O as Octave>::IsNought;
/// by·x
pub type Raised<By, X> = <By as Octave>::Raised<X>;
/// x / by
pub type Lowered<By, X> = <By as Octave>::Lowered<X>;
/// The number that the power `P` is.
pub type Number<P> = <P as Octave>::Times<N1, N1>;

/// n = 2^k, for k < 32
pub type IsPower<N> = <OctaveOf<N> as Octave>::IsPower;

/// a·b, or some number beyond 2^64 if that is. It is cheapest where a is the lesser.
pub type Mul<A, B> = <<OctaveOf<B> as Octave>::Beside<OctaveOf<A>> as Octave>::Times<A, B>;
/// a / b
pub type Div<A, B> = <OctaveOf<B> as Octave>::Into<B, A>;
/// a < b
pub type Less<A, B> = LessIf<IsPower<B>, A, B>;
/// a = b
pub type Equal<A, B> = EqualIf<IsPower<B>, A, B>;
