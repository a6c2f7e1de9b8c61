//! The limits of a result: 32 leaves, 8 levels, and sizes and offsets within 63 bits, or with a
//! 32-bit leaf within 31.

use typenum::{U8, U32, U2147483648};

use super::basis::{DemandAddable, HasBasis};
use super::modes::{Count, End, Mode, Modes};
use super::swizzling::{Block, IsPlain, Offset, Swizzling};
use super::tree::{Cons, IsNil, Leaf, Leaves, Nil, Size, Span, Tree};
use crate::engine::numbers::boolean::{
    And, Bool, False, Forbid, Not, Or, PickTree, Require, True, When,
};
use crate::engine::numbers::log2::{Log2, Long, P0, P7, P8, Raised};
use crate::engine::numbers::nat::{self, N1, Nat};
use crate::engine::numbers::num::{
    self, Abs, DemandFit, IsNarrow, IsShort, Log2Of, Magnitude, Num, Pos, Signed,
};
use crate::engine::numbers::reasons::{
    BasisStride, NoModeLeft, Overflow32, TooDeep, TooManyLeaves,
};
use crate::engine::numbers::verdict::{Both, IsRefusal, Valid, Verdict};

functions! {
    trait OnTree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// depth ≤ levels
    fn NestsWithin(Levels: Nat) -> Bool {
        Leaf => True,
        Nil => nat::IsPositive<Levels>,
        Cons => And<NestsWithin<H, nat::Pred<Levels>>, NestsWithin<T, Levels>>,
    }
    /// A cheap proof that it has a mode and is far from every limit, which clears nearly all that give offsets.
    /// A short bulk bounds the leaves by 31 and the size by 2^31. It starts short, so the first step needs no test.
    fn IsModest() -> Bool {
        Leaf => <Bulk<Self, P0, P8> as Log2>::IsShort,
        Nil => False,
        Cons => <Bulk<T, Bulk<H, P0, P7>, P8> as Log2>::IsShort,
    }
    /// The logarithm of so_far·Π 2e, but long if a stride is or a leaf lies more than log2(levels) deep.
    /// It stops once it is long, so that too many leaves do not exhaust the recursion.
    fn Bulk(SoFar: Log2, Levels: Log2) -> Log2 {
        Leaf => Raised<BulkIf<And<Levels::IsPower, IsShort<S>>, <Log2Of<E> as Log2>::Doubled>, SoFar>,
        Nil => SoFar,
        Cons => Bulk<PickTree<SoFar::IsShort, T, Nil>, Bulk<H, SoFar, Levels::Halved>, Levels>,
    }
}

functions! {
    trait OnModes for End | Mode<E: Num, S: Num, R: Modes>;

    /// Π e, over the static extents
    fn KnownSize() -> Nat { End => N1, Mode => nat::Mul<Magnitude<E>, KnownSize<R>>, }
    fn DemandStridesFit() -> Verdict { End => Valid, Mode => Both<DemandFit<S>, DemandStridesFit<R>>, }
    fn HasNarrowLeaf() -> Bool { End => False, Mode => Or<Or<IsNarrow<E>, IsNarrow<S>>, HasNarrowLeaf<R>>, }
    /// The span leaves out the stride of an extent of 1.
    fn DemandStridesNarrow() -> Verdict {
        End => Valid,
        Mode => Both<When<IsNarrow<S>, DemandNarrow<Abs<S>>>, DemandStridesNarrow<R>>,
    }
}

type DemandNarrow<N> = num::DemandAtMost<N, Pos<nat::Pred<U2147483648>>, Overflow32>;

/// Refuses a size that its static extents alone take beyond 63 bits.
pub type DemandKnownSizeFits<T> = DemandFit<Signed<KnownSize<Leaves<T>>>>;

functions! {
    trait Branches extends Bool for True | False;

    fn BulkIf(O: Log2) -> Log2 { True => O, False => Long, }
    /// size < 2^63 and |offset| + span + block < 2^63
    fn DemandRangeUnless(T: Tree, W: Swizzling) -> Verdict {
        True => Valid,
        False => all![
            DemandAddable<T>,
            Forbid<And<Not<IsPlain<W>>, HasBasis<Leaves<T>>>, BasisStride>,
            DemandKnownSizeFits<T>,
            DemandFit<Size<T>>,
            DemandStridesFit<Leaves<T>>,
            DemandFit<num::Add<num::Add<Abs<Offset<W>>, Span<T>>, Pos<Block<W>>>>,
            DemandNarrowIf<HasNarrowLeaf<Leaves<T>>, T>,
        ],
    }
    /// size < 2^31 and span < 2^31, so that every regrouping of it fits 32 bits too
    fn DemandNarrowIf(T: Tree) -> Verdict {
        True => all![DemandNarrow<Size<T>>, DemandNarrow<Span<T>>, DemandStridesNarrow<Leaves<T>>],
        False => Valid,
    }
}

pub type DemandNesting<T> = all![
    Forbid<IsNil<T>, NoModeLeft>,
    Require<nat::Below<Count<Leaves<T>>, U32, True>, TooManyLeaves>,
    Require<NestsWithin<T, U8>, TooDeep>,
];

pub type IsModestUnder<T, W> = And<IsModest<T>, IsShort<Offset<W>>>;
/// The whole check, which a modest layout can skip.
pub type DemandLimits<T, W> =
    Both<DemandNesting<T>, DemandRangeUnless<IsRefusal<DemandNesting<T>>, T, W>>;
