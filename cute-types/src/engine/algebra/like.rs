//! Compact layouts that follow the order of another layout's strides.

use super::coalesce::FilterZeros;
use super::construct::FirstFastest;
use super::recast::FirstStride;
use super::shape::DemandKnownExtents;
use super::tile::{Logical, Regrouped};
use crate::engine::numbers::boolean::{And, False, Not, Or, Pick, True};
use crate::engine::numbers::num::{IsKnown, IsOne, Less, Mul, Num, One, Zero};
use crate::engine::numbers::verdict::{IsRefusal, Valid};
use crate::engine::terms::modes::{End, Mode, Modes};
use crate::engine::terms::swizzling::Plain;
use crate::engine::terms::term::Whole;
use crate::engine::terms::tree::{
    Cons, Head, IsNil, Leaf, Leaves, LeavesOnto, Nil, Pass, Tail, Tree, TreeResult,
};

/// A leaf of stride 0 keeps that stride, and takes no room.
pub type MakeLayoutLike<A> = Restrided<A, InStrideOrder<FilterZeros<A>, End, End>>;
/// As in C++, a shape with a run-time extent is column-major.
pub type MakeFragmentLike<A> =
    ColumnMajorIf<Or<IsNil<Tail<A>>, IsRefusal<DemandKnownExtents<A>>>, A>;

type TiledProduct<Block, Grid> = Regrouped<Logical<Block, Grid, False>, Grid, False, True>;
/// Whether a leaf of stride `A` runs faster than one of `B`. Run-time strides come last.
type IsFaster<A, B> = Or<Less<A, B>, And<IsKnown<A>, Not<IsKnown<B>>>>;

functions! {
    trait OnTree extends Tree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// Each leaf steps over the faster ones, and over those to its `Left` that are no slower.
    fn InStrideOrder(Left: Modes, Right: Modes) -> Tree {
        Leaf => Leaf<E, Pick<IsOne<E>, Zero, Mul<NoSlower<Left, S>, Faster<Right, S>>>>,
        Nil => Nil,
        Cons => Cons<InStrideOrder<H, Left, LeavesOnto<T, Right>>, InStrideOrder<T, LeavesOnto<H, Left>, Right>>,
    }
    /// These extents with the strides of `Other`, which nests in the same way.
    fn Restrided(Other: Tree) -> Tree {
        Leaf => Leaf<E, FirstStride<Leaves<Other>>>,
        Nil => Nil,
        Cons => Cons<Restrided<H, Head<Other>>, Restrided<T, Tail<Other>>>,
    }
}

functions! {
    trait OnModes extends Modes for End | Mode<E: Num, S: Num, R: Modes>;

    /// Π e, over the modes that are faster than the stride d
    fn Faster(D: Num) -> Num { End => One, Mode => Mul<Pick<IsFaster<S, D>, E, One>, Faster<R, D>>, }
    /// Π e, over the modes that are no slower
    fn NoSlower(D: Num) -> Num { End => One, Mode => Mul<Pick<IsFaster<D, S>, One, E>, NoSlower<R, D>>, }
}

functions! {
    trait Branches extends Bool for True | False;

    /// Else tiled_product(mode 0 made column-major but for its strides of 0, the others in their order)
    fn ColumnMajorIf(A: Tree) -> TreeResult {
        True => Pass<FirstFastest<A, One>>,
        False => TiledProduct<
            Restrided<Head<A>, FirstFastest<FilterZeros<Head<A>>, One>>,
            Whole<InStrideOrder<Tail<A>, End, End>, Plain, Valid>
        >,
    }
}
