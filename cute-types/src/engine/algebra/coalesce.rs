//! Simplifying a layout: coalesce and filter.

use crate::engine::boolean::{Bool, Pick, PickModes};
use crate::engine::modes::{AsTree, Coalesced, Filtered};
use crate::engine::num::{IsZero, Num, One};
use crate::engine::term::DemandRank;
use crate::engine::tree::{Cons, Given, Head, Join, Leaf, Nil, Outcome, Pass, Rank, Tail, Tree};

functions! {
    trait OnTree aside Tree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// Coalesces each part of `A` that a leaf of this profile stands for.
    fn Simplify(A: Tree, DropZeros: Bool) -> Outcome {
        Leaf => Pass<AsTree<PickModes<DropZeros, Filtered<A>, Coalesced<A>>>>,
        _ => Given<DemandRank<Rank<Self>, Rank<A>>, SimplifyEach<Self, A, DropZeros>>,
    }
    /// Modes past the profile stay as they are.
    fn SimplifyEach(A: Tree, DropZeros: Bool) -> Outcome {
        Leaf => Pass<A>,
        Nil => Pass<A>,
        Cons => Join<Simplify<H, Head<A>, DropZeros>, SimplifyEach<T, Tail<A>, DropZeros>>,
    }
    /// e:0 → 1:0
    fn FilterZeros() -> Tree {
        Leaf => Leaf<Pick<IsZero<S>, One, E>, S>,
        Nil => Nil,
        Cons => Cons<FilterZeros<H>, FilterZeros<T>>,
    }
}
