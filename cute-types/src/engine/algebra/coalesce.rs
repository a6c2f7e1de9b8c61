//! Simplifying a layout: coalesce and filter.

use crate::engine::numbers::boolean::{Bool, Pick, PickModes};
use crate::engine::numbers::num::{IsZero, Num, One};
use crate::engine::terms::modes::{AsTree, Coalesced, Filtered};
use crate::engine::terms::term::DemandRank;
use crate::engine::terms::tree::{
    Cons, Given, Head, Join, Leaf, Nil, Pass, Rank, Tail, Tree, TreeResult,
};

functions! {
    trait OnTree extends Tree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// Coalesces each part of `A` that a leaf of this profile stands for.
    fn Simplify(A: Tree, DropZeros: Bool) -> TreeResult {
        Leaf => Pass<AsTree<PickModes<DropZeros, Filtered<A>, Coalesced<A>>>>,
        _ => Given<DemandRank<Rank<Self>, Rank<A>>, SimplifyEach<Self, A, DropZeros>>,
    }
    /// Modes past the profile stay as they are.
    fn SimplifyEach(A: Tree, DropZeros: Bool) -> TreeResult {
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
