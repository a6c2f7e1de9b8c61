//! Parts of a tensor. Each operation gives a layout and the offset that it begins at, which a swizzle
//! takes in.

use cute_types_core::internal::Operation;

use super::coordinate::{DemandWithin, Fixed, Kept};
use super::image::{Cosize, DemandCosize, DemandFlawKnown, Flaw, IsAbsent};
use super::inverse::RightInverse;
use super::op::{Counterpart, L, Op, operations};
use super::partition::{Divide, ModeSizes};
use super::recast::FirstStride;
use crate::engine::numbers::boolean::{And, Bool, False, Not, Or, Pick, PickTerm, Require, True};
use crate::engine::numbers::num::{self, DemandAtMost, Mul, Num, One, Signed, Zero};
use crate::engine::numbers::reasons::{
    FragmentHasRunTimeLeaf, LayoutIsNoBijection, NegativeStride, TileOverhangs,
};
use crate::engine::numbers::verdict::{Both, Guard, Valid, Verdict};
use crate::engine::terms::result::{IntResult, Laid, TermOf, TermResult, TermVerdict, TermWith};
use crate::engine::terms::swizzling::{Advanced, IsPlain, Offset, Plain, Swizzling};
use crate::engine::terms::term::{
    AsLayout, AsPlainLayout, FirstTerm, Int, IntOf, IsInt, IsWhole, Keep, NoTerms, Omitted,
    OtherTerms, SwizzleOf, Term, Terms, Truth, Whole,
};
use crate::engine::terms::tree::{
    AsTuple, Concat, Extents, Given, Head, IsStatic, IsTuple, Leaves, Nil, Second, Size, Strides,
    Tail, Then, Tree, TreeOf, TreeWith, VerdictOf,
};

const SLICE: Counterpart = Counterpart::Reworded(Operation::Slice);
const DIVIDE: Counterpart = Counterpart::Reworded(Operation::ZippedDivide);

operations! {
    /// (O(A, B, C), 0)
    Unmoved<O: Op> as O::COUNTERPART => Beginning<O::Apply<A, B, C>, Zero>;
    /// O(B, A)
    Swapped<O: Op> as SLICE => O::Apply<B, A, C>;
    /// Refuses if composition(A, B) takes an index that A lacks.
    ComposedInside as Counterpart::Reworded(Operation::Composition) => IntResult<DemandIndices<B, L<A>>, Zero>;
    /// The tile of zipped_divide(A, B) at C, then the rest modes under each `_` of C.
    LocalTile as DIVIDE => TileAt<Then<AsLayout<A>, Divide<L<A>, B>>, SwizzleOf<A>, C>;
    /// Refuses if that tile overhangs A.
    TileInside as DIVIDE => IntResult<DemandInside<B, L<A>, PickTerm<IsInt<B>, C, ByMode<C>>>, Zero>;
    /// Refuses if any tile overhangs A.
    TilesInside as DIVIDE => IntResult<DemandInside<B, L<A>, Keep>, Zero>;
    /// The rest of zipped_divide(A, the sizes of B's modes), at the position of thread C in B.
    LocalPartition as DIVIDE => ValuesAt<
        Given<
            all![
                VerdictOf<AsLayout<A>>,
                VerdictOf<AsPlainLayout<B>>,
                DemandFlawKnown<L<B>, Plain>,
                Require<IsAbsent<Flaw<L<B>, Plain>>, LayoutIsNoBijection>,
                DemandWithin<C, L<B>, Valid>,
            ],
            Divide<L<A>, ModeSizes<L<B>>>
        >,
        SwizzleOf<A>,
        Int<Fixed<Int<IntOf<C>>, TreeOf<RightInverse<L<B>>>>>
    >;
    /// Refuses if those tiles overhang A.
    PartitionInside as DIVIDE => IntResult<DemandInside<ModeSizes<L<B>>, L<A>, Keep>, Zero>;
    /// cosize(A), of a static A
    ArraySize as Counterpart::Reworded(Operation::Cosize) => IntResult<
        all![
            VerdictOf<AsLayout<A>>,
            Require<And<IsStatic<L<A>>, num::IsKnown<Offset<SwizzleOf<A>>>>, FragmentHasRunTimeLeaf>,
            DemandCosize<SwizzleOf<A>, L<A>>,
        ],
        Signed<num::Magnitude<Cosize<SwizzleOf<A>, L<A>>>>
    >;
    /// The number of `?` in A.
    CountRunTimeLeaves as Counterpart::Reworded(Operation::Rank) => IntResult<Valid, RunTimeLeaves<A>>;
    /// A₁ at position B of A₀.
    Values as SLICE => ValuesAt<AsLayout<A>, SwizzleOf<A>, B>;
}

/// An index into all rest modes at once names no single mode's tile.
type ByMode<C> = PickTerm<IsInt<C>, Keep, C>;

functions! {
    trait OnTreeResult extends TreeResult for TreeWith<T: Tree, V: Verdict>;

    /// This layout, beginning at `Start`.
    fn From(W: Swizzling, Start: Num) -> TermResult {
        TreeWith => Beginning<Laid<Self, Advanced<W, Start>>, Pick<IsPlain<W>, Start, Zero>>,
    }
    /// (tile, rest) → (tile…, kept rest…), from rest(at)
    fn TileAt(W: Swizzling, At: Term) -> TermResult {
        TreeWith => From<
            Guard<Both<V, DemandWithin<At, Second<T>, Valid>>, Concat<AsTuple<Head<T>>, Kept<At, Second<T>, Nil>>>,
            W,
            Fixed<At, Second<T>>
        >,
    }
    /// (threads, values) → values, from threads(at)
    fn ValuesAt(W: Swizzling, At: Term) -> TermResult { TreeWith => From<TreeWith<Second<T>, V>, W, Fixed<At, Head<T>>>, }
}

type Beginning<X, Start> = TermWith<Terms<TermOf<X>, Terms<Int<Start>, NoTerms>>, TermVerdict<X>>;

functions! {
    trait OnTerm extends Term for Terms<H: Term, T: Term> | NoTerms | Int<N: Num> | Whole<X: Tree, W: Swizzling, V: Verdict>
        | Keep | Omitted | Truth<B: Bool>;

    /// 0 ≤ B(i) < size(A), for each entry B of this tiler and its mode of `A`
    fn DemandIndices(A: Tree) -> Verdict {
        Terms => Both<DemandIndices<H, Head<A>>, DemandIndices<T, Tail<A>>>,
        NoTerms => Valid,
        Int => DemandEnd<N, Size<A>>,
        Whole => all![
            DemandAscending<Terms<Int<Offset<W>>, Strides<X>>>,
            DemandCosize<W, X>,
            DemandEnd<Cosize<W, X>, Size<A>>,
        ],
        _ => Valid,
    }
    fn RunTimeLeaves() -> Num {
        Terms => num::Add<RunTimeLeaves<H>, RunTimeLeaves<T>>,
        NoTerms => Zero,
        Int => Pick<num::IsKnown<N>, Zero, One>,
        Whole => RunTimeLeaves<Terms<Int<Offset<W>>, Terms<Extents<X>, Strides<X>>>>,
        _ => Zero,
    }
    /// n ≥ 0, for each of these numbers
    fn DemandAscending() -> Verdict {
        Terms => Both<DemandAscending<H>, DemandAscending<T>>,
        NoTerms => Valid,
        Int => DemandAtMost<Zero, N, NegativeStride<N>>,
        _ => Valid,
    }
    /// Refuses if the tile at `At` of this tiler, or under `_` any tile, leaves `A`.
    fn DemandInside(A: Tree, At: Term) -> Verdict {
        Terms => Both<
            DemandInside<H, Head<A>, PickTerm<Or<IsInt<H>, IsWhole<H>>, FirstTerm<At>, ByMode<FirstTerm<At>>>>,
            DemandInside<T, Tail<A>, OtherTerms<At>>
        >,
        NoTerms => Valid,
        Int => DemandEnd<
            Mul<N, Pick<IsInt<At>, num::Add<IntOf<At>, One>, num::CeilDiv<Size<A>, N>>>,
            Size<A>
        >,
        Whole => DemandInsideIf<And<Not<IsTuple<X>>, num::IsOne<FirstStride<Leaves<X>>>>, Self, A, At>,
        _ => Valid,
    }
}

functions! {
    trait Branches extends Bool for True | False;

    /// The tiler n:1 is the extent n.
    fn DemandInsideIf(Tiler: Term, A: Tree, At: Term) -> Verdict {
        True => DemandInside<Int<Size<L<Tiler>>>, A, At>,
        False => DemandEnd<Size<TreeOf<Divide<A, Tiler>>>, Size<A>>,
    }
}

type DemandEnd<End, Extent> = DemandAtMost<End, Extent, TileOverhangs<End, Extent>>;
