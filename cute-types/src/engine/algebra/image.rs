//! Questions about the set of offsets that a layout reaches.

use super::complement::Rungs;
use super::search::{
    DemandFinished, Finding, Found, Hit, Length, NoPart, Part, Parts, Peak, Search, Searched,
};
use crate::engine::numbers::boolean::{And, Bool, False, Not, Or, PickTree, Require, True};
use crate::engine::numbers::nat::{self, N0, N1, Nat};
use crate::engine::numbers::num::{self, Abs, IsKnown, Magnitude, Num, One, Pos, Signed, Zero};
use crate::engine::numbers::reasons::RunTimeStructure;
use crate::engine::numbers::verdict::{Both, Verdict};
use crate::engine::terms::modes::{Before, End, Mode, Modes, ReversedOnto};
use crate::engine::terms::swizzling::{Block, DemandOffsets, Lift, Offset, Plain, Swizzling, Xor};
use crate::engine::terms::tree::{Cons, IsStatic, Leaf, Nil, Size, Span, Tree, Unit};

/// The modes by descending |stride|. Mirroring a mode keeps its gaps. A search needs numbers, and with a
/// run-time leaf its result is refused anyway.
type Coarsest<A> = ReversedOnto<Rungs<Mirrored<PickTree<IsStatic<A>, A, Unit>>>, End>;
pub type DemandStatic<A, W> = Require<And<IsStatic<A>, IsKnown<Offset<W>>>, RunTimeStructure>;
pub type PlainCosize<A> = num::Add<One, Span<A>>;
type LeastUnder<W, A> = num::Add<Offset<W>, Least<A>>;
/// The search for the greatest offset takes them up by this, so that none is negative.
type Up<W, A> = Lift<W, LeastUnder<W, A>>;

/// Whether it takes no search to tell that two coordinates share an offset.
type IsCrowded<A> = Or<Broadcasts<A>, num::Less<PlainCosize<A>, Size<A>>>;
/// The search for two coordinates that share an offset.
pub type Collision<A> = CollisionUnless<IsCrowded<A>, A>;
/// The same, or for an offset outside `0..size`. A swizzle keeps signs, and `size` distinct offsets in
/// `0..size` are all of them.
pub type Flaw<A, W> = CollisionUnless<
    Or<Or<num::IsNegative<LeastUnder<W, A>>, Not<num::Equal<Size<A>, Cosize<W, A>>>>, IsCrowded<A>>,
    A,
>;
pub type IsAbsent<Search> = nat::IsZero<Finding<Search>>;
/// Refuses unless [`Flaw`] has an answer.
pub type DemandFlawKnown<A, W> =
    all![DemandStatic<A, W>, DemandCosize<W, A>, DemandFinished<Flaw<A, W>>];

functions! {
    trait OnTree extends Tree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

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
    trait OnSwizzling for Plain<C: Bool> | Xor<B: Nat, M: Nat, S: Num, O: Num>;

    /// span + 1, or under a swizzle the greatest offset + 1
    fn Cosize(A: Tree) -> Num {
        Plain => PlainCosize<A>,
        Xor => num::Sub<Pos<nat::Succ<Finding<Greatest<Self, A>>>>, Up<Self, A>>,
    }
    fn DemandCosize(A: Tree) -> Verdict { Plain => DemandOffsets<Self>, Xor => Both<DemandStatic<A, Self>, DemandFinished<Greatest<Self, A>>>, }
    /// The search for max swizzle(up + offset).
    fn Greatest(A: Tree) -> Search { _ => GreatestFrom<Coarsest<A>, Self, Magnitude<num::Add<LeastUnder<Self, A>, Up<Self, A>>>>, }
}

functions! {
    trait OnModes extends Modes for End | Mode<E: Num, S: Num, R: Modes>;

    /// Only the last block of the swizzle can hold the greatest offset.
    fn GreatestFrom(W: Swizzling, From: Nat) -> Search {
        _ => Searched<
            Peak<W, nat::Mul<Block<W>, nat::Div<nat::Add<From, Length<Self>>, Block<W>>>, N0>,
            Part<Self, From, NoPart>,
            Length<Self>
        >,
    }
    fn Colliding() -> Search { _ => Searched<Hit<Length<Self>>, Undoings<Self, Length<Self>>, Length<Self>>, }
    /// The differences of two coordinates, from the least up: e:s → (2e - 1):s
    fn Differences() -> Modes { End => End, Mode => Mode<Pos<nat::Odd<nat::Pred<Magnitude<E>>>>, S, Differences<R>>, }
    /// Parts that hold the offset `At` if finer modes can undo 1 to e - 1 steps of some mode.
    fn Undoings(At: Nat) -> Parts {
        End => NoPart,
        Mode => UndoingUnless<nat::Less<Length<R>, Magnitude<S>>, E, S, R, At, Undoings<R, At>>,
    }
}

functions! {
    trait Branches extends Bool for True | False;

    fn CollisionUnless(A: Tree) -> Search {
        True => Found<N1>,
        False => Colliding<Coarsest<A>>,
    }
    /// k·s is a difference of finer coordinates iff length - k·s is one of `Differences`.
    fn UndoingUnless(E: Num, S: Num, R: Modes, At: Nat, Others: Parts) -> Parts {
        True => Others,
        False => Part<
            Before<Differences<R>, nat::Pred<Magnitude<E>>, S>,
            nat::Sub<nat::Add<At, Magnitude<S>>, Length<R>>,
            Others
        >,
    }
}
