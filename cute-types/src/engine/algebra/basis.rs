//! Identity layouts, and composition with a right operand that has basis strides.

use super::compose::Compose;
use super::structure::ModeAt;
use crate::engine::numbers::boolean::{False, Pick, True};
use crate::engine::numbers::nat::{self, Double, Even, N0, N1, Nat, Odd, Positive, Succ};
use crate::engine::numbers::num::{Add, AxisOf, IsZero, Num, OnAxis, One, ScaleOf, Zero};
use crate::engine::terms::term::DemandRank;
use crate::engine::terms::tree::{
    Cons, Given, Join, Leaf, Nil, Pass, Rank, Span, Then, Tree, TreeOf, TreeResult,
};

/// R(c) = c
pub type Identity<Shape> = UnitVectors<Shape, N0, N1>;

functions! {
    trait OnTree extends Tree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// The stride 1 along each leaf's own axis, which begins with the bits `Low`, all below `Bit`.
    fn UnitVectors(Low: Nat, Bit: Nat) -> Tree {
        Leaf => Leaf<E, OnAxis<One, Low>>,
        Nil => Nil,
        Cons => Cons<UnitVectors<H, nat::Add<Low, Bit>, Double<Bit>>, UnitVectors<T, Low, Double<Bit>>>,
    }
    /// Σ (e - 1)·|k|@i
    fn Reach() -> Num {
        Leaf => OnAxis<Span<Self>, AxisOf<S>>,
        Nil => Zero,
        Cons => Add<Reach<H>, Reach<T>>,
    }
    /// The integer layout that gives the entry at `Axis`.
    fn Projected(Axis: Nat) -> Tree {
        Leaf => Leaf<E, Pick<nat::Equal<AxisOf<S>, Axis>, ScaleOf<S>, Zero>>,
        Nil => Nil,
        Cons => Cons<Projected<H, Axis>, Projected<T, Axis>>,
    }
    /// A ∘ n:k@i = Aᵢ ∘ n:k, for each leaf of this part of `B`
    fn ByAxis(A: Tree, B: Tree) -> TreeResult {
        Leaf => LeafByAxisUnless<IsZero<S>, E, S, A, B>,
        Nil => Pass<Nil>,
        Cons => Join<ByAxis<H, A, B>, ByAxis<T, A, B>>,
    }
}

functions! {
    trait OnNat extends Nat for N0 | Even<H: Positive> | Odd<H: Nat>;

    /// The mode of `A` that these bits of an axis lead to, after `Skipped` zeros.
    fn ModeAlong(A: Tree, Skipped: Nat) -> TreeResult {
        N0 => Pass<A>,
        Even => ModeAlong<H, A, Succ<Skipped>>,
        Odd => Given<DemandRank<Succ<Skipped>, Rank<A>>, ModeAlong<H, ModeAt<A, Skipped>, N0>>,
    }
}

/// The leaves of one axis share a mode of `A`, so together they must not carry in it.
type LeafOf<Mode, E, S, B> = Then<
    Mode,
    Then<
        Compose<TreeOf<Mode>, Projected<B, AxisOf<S>>>,
        Compose<TreeOf<Mode>, Leaf<E, ScaleOf<S>>>,
    >,
>;

functions! {
    trait Branches extends Bool for True | False;

    fn LeafByAxisUnless(E: Num, S: Num, A: Tree, B: Tree) -> TreeResult {
        True => Pass<Leaf<E, Zero>>,
        False => LeafOf<ModeAlong<AxisOf<S>, A, N0>, E, S, B>,
    }
    /// A ∘ B, given whether B gives coordinates
    fn ComposeIf(A: Tree, B: Tree) -> TreeResult { True => ByAxis<B, A, B>, False => Compose<A, B>, }
}
