//! Questions about the set of offsets that a layout reaches.
//!
//! The searches halve the coarsest mode, so they recurse only as deep as the size has bits.

use super::complement::Rungs;
use crate::engine::boolean::{And, Bool, False, Not, Or, PickTree, Require, True};
use crate::engine::modes::{End, Mode, Modes, ReversedOnto};
use crate::engine::nat::{self, N0, Nat, PowerOfTwo};
use crate::engine::num::{self, Abs, IsKnown, Magnitude, Num, One, Pos, Signed, Zero};
use crate::engine::reasons::RunTimeStructure;
use crate::engine::swizzling::{Base, Block, Lift, Offset, Plain, Shuffled, Swizzling, Xor};
use crate::engine::tree::{Cons, IsStatic, Leaf, Nil, Size, Span, Tree, Unit};
use crate::engine::verdict::{Valid, Verdict};

/// The modes by descending |stride|. Mirroring a mode keeps its gaps.
type Coarsest<A> = ReversedOnto<Rungs<Mirrored<A>>, End>;
/// A search needs numbers. With a run-time leaf its result is refused anyway.
type Searched<A> = PickTree<IsStatic<A>, A, Unit>;
pub type DemandStatic<A, W> = Require<And<IsStatic<A>, IsKnown<Offset<W>>>, RunTimeStructure>;
pub type IsInjective<A> = InjectiveUnless<Or<Broadcasts<A>, num::Less<PlainCosize<A>, Size<A>>>, A>;
pub type PlainCosize<A> = num::Add<One, Span<A>>;
type LeastUnder<W, A> = num::Add<Offset<W>, Least<A>>;
/// A swizzle keeps signs, and `size` distinct offsets in `0..size` are all of them.
pub type IsBijective<A, W> = And<
    And<Not<num::IsNegative<LeastUnder<W, A>>>, num::Equal<Size<A>, Cosize<W, A>>>,
    IsInjective<A>,
>;

functions! {
    trait OnTree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// e:s → e:|s|
    fn Mirrored() -> Tree { Leaf => Leaf<E, Abs<S>>, Nil => Nil, Cons => Cons<Mirrored<H>, Mirrored<T>>, }
    /// Σ (e - 1)·min(s, 0)
    fn Least() -> Num {
        Leaf => num::Mul<Signed<num::NegativePart<S>>, num::Sub<One, E>>,
        Nil => Zero,
        Cons => num::Add<Least<H>, Least<T>>,
    }
    /// Whether a mode of several elements has stride 0.
    fn Broadcasts() -> Bool {
        Leaf => And<num::IsZero<S>, Not<num::IsOne<E>>>,
        Nil => False,
        Cons => Or<Broadcasts<H>, Broadcasts<T>>,
    }
}

functions! {
    trait OnSwizzling for Plain | Xor<B: Nat, M: Nat, S: Num, O: Num>;

    /// span + 1, or under a swizzle the greatest offset + 1
    fn Cosize(A: Tree) -> Num {
        Plain => PlainCosize<A>,
        Xor => SwizzledCosize<Self, Coarsest<Searched<A>>, LeastUnder<Self, A>, Lift<Self, LeastUnder<Self, A>>>,
    }
    fn DemandCosize(A: Tree) -> Verdict { Plain => Valid, Xor => DemandStatic<A, Self>, }
    /// Searches from `From + Up`, which is not negative, and takes `Up` off again.
    fn SwizzledCosize(A: Modes, From: Num, Up: Num) -> Num {
        _ => num::Sub<Pos<nat::Succ<GreatestFrom<A, Self, Magnitude<num::Add<From, Up>>>>>, Up>,
    }
}

functions! {
    trait OnModes for End | Mode<E: Num, S: Num, R: Modes>;

    /// Σ (e - 1)·s
    fn Length() -> Nat { End => N0, Mode => nat::Add<nat::Mul<Magnitude<S>, nat::Pred<Magnitude<E>>>, Length<R>>, }
    /// The differences of two coordinates, from the least up: e:s → (2e - 1):s
    fn Differences() -> Modes { End => End, Mode => Mode<Pos<nat::Odd<nat::Pred<Magnitude<E>>>>, S, Differences<R>>, }
    /// Whether finer modes can undo 1 to e - 1 steps of some mode.
    fn Collides() -> Bool { End => False, Mode => Or<UndoneUnless<nat::Less<Length<R>, Magnitude<S>>, E, S, R>, Collides<R>>, }
    /// Whether x is one of the offsets.
    fn Reaches(X: Nat) -> Bool {
        End => nat::IsZero<X>,
        Mode => ReachesUnless<nat::Less<Length<Self>, X>, Self, X>,
    }
    /// The first half of the coarsest mode.
    fn Lower() -> Modes { End => End, Mode => Unless<nat::IsOne<HalfOf<E>>, Signed<HalfOf<E>>, S, R>, }
    /// The rest of it.
    fn Upper() -> Modes { End => End, Mode => Unless<nat::IsOne<OtherHalfOf<E>>, Signed<OtherHalfOf<E>>, S, R>, }
    /// Where the rest begins.
    fn Middle() -> Nat { End => N0, Mode => nat::Mul<Magnitude<S>, HalfOf<E>>, }
    /// Only the last block of the swizzle can hold the greatest offset.
    fn GreatestFrom(W: Swizzling, From: Nat) -> Nat {
        _ => Greatest<Self, W, From, nat::Mul<Block<W>, nat::Div<nat::Add<From, Length<Self>>, Block<W>>>>,
    }
    /// max swizzle(from + offset), among those at `Floor` or above
    fn Greatest(W: Swizzling, From: Nat, Floor: Nat) -> Nat {
        _ => GreatestUnless<nat::Less<nat::Add<From, Length<Self>>, Floor>, Self, W, From, Floor>,
    }
}

type HalfOf<E> = nat::Half<Magnitude<E>>;
type OtherHalfOf<E> = nat::Half<nat::Succ<Magnitude<E>>>;
/// Which of the swizzle's runs holds the offset `X`.
type RunOf<W, X> = nat::Div<X, PowerOfTwo<Base<W>>>;

functions! {
    trait Branches for True | False;

    fn Unless(E: Num, S: Num, R: Modes) -> Modes { True => R, False => Mode<E, S, R>, }
    fn InjectiveUnless(A: Tree) -> Bool { True => False, False => Not<Collides<Coarsest<Searched<A>>>>, }
    /// k·s is a difference of finer coordinates iff length - k·s is one of `Differences`.
    fn UndoneUnless(E: Num, S: Num, R: Modes) -> Bool {
        True => False,
        False => Reaches<
            Unless<num::IsOne<num::Sub<E, One>>, num::Sub<E, One>, S, Differences<R>>,
            nat::Sub<Length<R>, Magnitude<S>>
        >,
    }
    fn ReachesUnless(A: Modes, X: Nat) -> Bool {
        True => False,
        False => UpperUnless<Reaches<Lower<A>, X>, nat::Less<X, Middle<A>>, A, X>,
    }
    /// Looks in the upper half, unless the lower one had it.
    fn UpperUnless(Short: Bool, A: Modes, X: Nat) -> Bool { True => True, False => PastMiddleUnless<Short, A, X>, }
    fn PastMiddleUnless(A: Modes, X: Nat) -> Bool { True => False, False => Reaches<Upper<A>, nat::Sub<X, Middle<A>>>, }

    fn GreatestUnless(A: Modes, W: Swizzling, From: Nat, Floor: Nat) -> Nat {
        True => N0,
        False => GreatestIf<nat::Equal<RunOf<W, From>, RunOf<W, nat::Add<From, Length<A>>>>, A, W, From, Floor>,
    }
    /// Within one run the swizzle keeps the order.
    fn GreatestIf(A: Modes, W: Swizzling, From: Nat, Floor: Nat) -> Nat {
        True => Shuffled<W, nat::Add<From, Length<A>>>,
        False => nat::Max<Greatest<Lower<A>, W, From, Floor>, Greatest<Upper<A>, W, nat::Add<From, Middle<A>>, Floor>>,
    }
}
