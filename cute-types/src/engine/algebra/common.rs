//! How many offsets from 0 up two layouts reach at the same coordinates.

use super::compose::{Compose, Image, Radices, RadicesOf, Rooms};
use super::inverse::RightInverseModes;
use crate::engine::numbers::boolean::{And, False, Not, Or, PickNat, True};
use crate::engine::numbers::nat::{
    self, CeilDiv, Div, Limiting, Mul, N0, N1, Nat, PowerOfTwo, Rem,
};
use crate::engine::numbers::num::{self, Magnitude, Num, One, Pos, PositivePart, Signed};
use crate::engine::terms::modes::{AsTree, Before, End, Mode, Modes};
use crate::engine::terms::swizzling::{
    Base, Bits, Block, Lift, Offset, Shift, Shuffles, Swizzling,
};
use crate::engine::terms::tree::{Leaf, Pass, Size, Tree, TreeResult, Unit};

/// The common run of `A` and `B` before any swizzle, at most `Limit` unless that is 0.
type CommonRun<A, B, Limit> = Common<
    RightInverseModes<B>,
    RadicesOf<A>,
    Rooms<RadicesOf<A>>,
    N1,
    Limiting<Limit, Magnitude<Size<B>>>,
>;

/// How many offsets from 0 up stay adjacent under the swizzle: run - offset mod run, or 0 for all.
type UnswizzledRun<W> = PickNat<
    Shuffles<W>,
    nat::Sub<
        PowerOfTwo<Base<W>>,
        Rem<Magnitude<num::Add<Offset<W>, Lift<W, Offset<W>>>>, PowerOfTwo<Base<W>>>,
    >,
    N0,
>;

type WithinRuns<A, V, B, W> =
    CommonRun<A, B, Limiting<UnswizzledRun<V>, Limiting<UnswizzledRun<W>, Magnitude<Size<B>>>>>;

type ShuffleAlike<V, W> = And<
    And<And<Shuffles<V>, nat::Equal<Bits<V>, Bits<W>>>, nat::Equal<Base<V>, Base<W>>>,
    And<num::Equal<Shift<V>, Shift<W>>, And<num::IsZero<Offset<V>>, num::IsZero<Offset<W>>>>,
>;

/// Whether the swizzle moves no offset below `Run` out of that range.
type StaysWithin<W, Run> = Or<
    nat::IsZero<Rem<Run, Block<W>>>,
    nat::Below<Run, PowerOfTwo<nat::Add<Base<W>, PositivePart<Shift<W>>>>, True>,
>;

pub type MaxCommonVector<A, V, B, W> = VectorIf<ShuffleAlike<V, W>, A, V, B, W>;
pub type MaxCommonLayout<A, V, B, W> =
    LayoutUnless<nat::IsOne<WithinRuns<A, V, B, W>>, B, WithinRuns<A, V, B, W>>;

functions! {
    trait OnModes extends Modes for End | Mode<E: Num, S: Num, R: Modes>;

    /// Follows these modes of B's right inverse through `A`, while they step by the run so far.
    fn Common(A: Radices, Room: Modes, Run: Nat, Limit: Nat) -> Nat {
        End => Run,
        Mode => ExtendIf<
            And<num::Equal<Pos<Run>, Image<A, Magnitude<S>>>, Not<nat::IsOne<Fitting<Room, Magnitude<S>, Magnitude<E>>>>>,
            Self, A, Room, Run, Limit,
            nat::Min<Fitting<Room, Magnitude<S>, Magnitude<E>>, Div<Limit, Run>>
        >,
    }
    /// Goes on after k steps of the first mode, if they were a whole piece and divide it.
    fn Continued(A: Radices, Room: Modes, Run: Nat, Limit: Nat, K: Nat) -> Nat {
        End => Run,
        Mode => ContinueIf<
            And<nat::Equal<K, Fitting<Room, Magnitude<S>, Magnitude<E>>>, nat::IsZero<Rem<Magnitude<E>, K>>>,
            Before<R, Div<Magnitude<E>, K>, num::Mul<Pos<K>, S>>,
            A, Spent<Room, Magnitude<S>, nat::Pred<K>>, Run, Limit
        >,
    }
    /// min(count, ⌈room / digit⌉ over the digits of d above 0), where these modes are room:radix
    fn Fitting(D: Nat, Count: Nat) -> Nat {
        End => Count,
        Mode => Fitting<R, Div<D, Magnitude<S>>, Limiting<CeilDiv<Magnitude<E>, Rem<D, Magnitude<S>>>, Count>>,
    }
    /// room → room - steps·digit
    fn Spent(D: Nat, Steps: Nat) -> Modes {
        End => End,
        Mode => Mode<num::Sub<E, Signed<Mul<Rem<D, Magnitude<S>>, Steps>>>, S, Spent<R, Div<D, Magnitude<S>>, Steps>>,
    }
}

functions! {
    trait Branches extends Bool for True | False;

    fn ExtendIf(Inverse: Modes, A: Radices, Room: Modes, Run: Nat, Limit: Nat, K: Nat) -> Nat {
        True => Continued<Inverse, A, Room, Mul<K, Run>, Limit, K>,
        False => Run,
    }
    fn ContinueIf(Inverse: Modes, A: Radices, Room: Modes, Run: Nat, Limit: Nat) -> Nat {
        True => Common<Inverse, A, Room, Run, Limit>,
        False => Run,
    }
    /// One swizzle shuffles both alike, which does no harm if it stays within the vector.
    fn VectorIf(A: Tree, V: Swizzling, B: Tree, W: Swizzling) -> Nat {
        True => PickNat<StaysWithin<V, CommonRun<A, B, N0>>, CommonRun<A, B, N0>, WithinRuns<A, V, B, W>>,
        False => WithinRuns<A, V, B, W>,
    }
    /// right_inverse(B) ∘ run:1
    fn LayoutUnless(B: Tree, Run: Nat) -> TreeResult {
        True => Pass<Unit>,
        False => Compose<AsTree<RightInverseModes<B>>, Leaf<Pos<Run>, One>>,
    }
}
