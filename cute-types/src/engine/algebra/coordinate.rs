//! Coordinates: to offsets, from indices, and slicing.

use crate::engine::numbers::boolean::{Bool, False, Or, Pick, Require, True};
use crate::engine::numbers::num::{
    Add, DemandInteger, DemandZero, Div, Exceeds, IsKnown, Mul, Num, One, Rem, Run, Sub, Zero,
};
use crate::engine::numbers::reasons::{IndexOutOfRange, NotCongruent, WrongKindOfOperand};
use crate::engine::numbers::verdict::{Both, Refusal, Verdict};
use crate::engine::terms::indexing::Located;
use crate::engine::terms::modes::{Coalesced, End, IsEnd, Mode, Modes};
use crate::engine::terms::swizzling::{Plain, Swizzling};
use crate::engine::terms::term::{Int, Keep, NoTerms, Omitted, Term, Terms, Truth, Whole};
use crate::engine::terms::tree::{Cons, Head, IsCons, IsNil, Leaf, Nil, Size, Tail, Tree};

/// 0 ≤ index < extent
pub type DemandBelow<Index, Extent> = DemandZero<
    Add<Exceeds<Zero, Index>, Exceeds<Index, Sub<Extent, One>>>,
    IndexOutOfRange<Index, Extent>,
>;

functions! {
    trait OnTerm extends Term for Terms<H: Term, T: Term> | NoTerms | Int<N: Num> | Whole<L: Tree, W: Swizzling, V: Verdict>
        | Keep | Omitted | Truth<B: Bool>;

    /// Refuses a coordinate that nests otherwise than `A` or lies outside it.
    fn DemandWithin(A: Tree, OnKeep: Verdict) -> Verdict {
        Terms => all![
            Require<IsCons<A>, NotCongruent>,
            DemandWithin<H, Head<A>, OnKeep>,
            DemandWithin<T, Tail<A>, OnKeep>,
        ],
        NoTerms => Require<IsNil<A>, NotCongruent>,
        Int => Both<DemandInteger<N>, DemandBelow<N, Size<A>>>,
        Whole => Refusal<WrongKindOfOperand>,
        Keep => OnKeep,
        _ => Refusal<WrongKindOfOperand>,
    }
    /// The modes of `A` under each `_`, then `Rest`.
    fn Kept(A: Tree, Rest: Tree) -> Tree {
        Terms => Kept<H, Head<A>, Kept<T, Tail<A>, Rest>>,
        NoTerms => Rest,
        Int => Rest,
        Whole => Rest,
        Keep => Cons<A, Rest>,
        _ => Rest,
    }
    /// A(h, t…) = A₀(h) + A₁…(t…), where `_` counts as 0
    fn Fixed(A: Tree) -> Num {
        Terms => Add<Fixed<H, Head<A>>, Fixed<T, Tail<A>>>,
        NoTerms => Zero,
        Int => FixedIf<Or<IsKnown<N>, IsEnd<Coalesced<A>>>, N, A>,
        _ => Zero,
    }
    /// Each index as a coordinate of its part of `Shape`, in the place of extents.
    fn Expanded(Shape: Tree) -> Tree {
        Terms => Cons<Expanded<H, Head<Shape>>, Expanded<T, Tail<Shape>>>,
        NoTerms => Nil,
        Int => DigitsOf<Shape, N>,
        _ => Shape,
    }
}

functions! {
    trait Branches extends Bool for True | False;

    /// A run-time index takes the narrow arithmetic of indexing.
    fn FixedIf(N: Num, A: Tree) -> Num { True => OffsetAt<Coalesced<A>, N>, False => Run<Located<Int<N>, A, Plain>>, }
}

functions! {
    trait OnModes extends Modes for End | Mode<E: Num, S: Num, R: Modes>;

    /// A(i) = (i mod e)·s + rest(i / e), and i·s for the last mode
    fn OffsetAt(I: Num) -> Num {
        End => Zero,
        Mode => Add<Mul<Pick<IsEnd<R>, I, Rem<I, E>>, S>, OffsetAt<R, Div<I, E>>>,
    }
}

functions! {
    trait OnTree extends Tree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// i → (i mod size(h), i / size(h))
    fn DigitsOf(I: Num) -> Tree {
        Leaf => Leaf<Rem<I, E>, Zero>,
        Nil => Nil,
        Cons => Cons<DigitsOf<H, I>, DigitsOf<T, Div<I, Size<H>>>>,
    }
}
