//! Parts of a tensor. Each operation gives a layout and the offset that it begins at, which a swizzle
//! takes in.

use cute_types_core::internal::Operation;

use super::construct::FirstFastest;
use super::coordinate::{DemandWithin, DigitsOf, Expanded, Fixed, Kept};
use super::image::{Cosize, DemandCosize, DemandFlawKnown, Flaw, IsAbsent};
use super::inverse::RightInverse;
use super::op::{self, Counterpart, L, Op, operations};
use super::partition::{Divide, ModeSizes};
use super::recast::FirstStride;
use super::structure::Dice;
use crate::engine::numbers::boolean::{
    And, Bool, False, Forbid, Not, Or, Pick, PickTerm, PickTree, Require, True, When,
};
use crate::engine::numbers::num::{self, DemandAtMost, Mul, Num, One, Signed, Zero};
use crate::engine::numbers::reasons::{
    FragmentHasRunTimeLeaf, LayoutIsNoBijection, NegativeStride, NoModeLeft, TileOverhangs,
    WrongKindOfOperand,
};
use crate::engine::numbers::verdict::{Both, Guard, Valid, Verdict};
use crate::engine::terms::result::{
    IntResult, Laid, Provided, TermOf, TermResult, TermVerdict, TermWith,
};
use crate::engine::terms::swizzling::{Advanced, IsPlain, Offset, Plain, Swizzling};
use crate::engine::terms::term::{
    AsLayout, AsPlainLayout, FirstTerm, Int, IntOf, IsInt, IsNoTerms, IsWhole, Keep, NoTerms,
    Omitted, OtherTerms, SecondTerm, SwizzleOf, Term, Terms, Truth, Whole, Zip,
};
use crate::engine::terms::tree::{
    AsTuple, Concat, Cons, Extents, Given, Head, IsNil, IsStatic, IsTuple, Leaves, Nil, Pass,
    Second, Size, Strides, Tail, Then, Tree, TreeOf, TreeResult, TreeWith, VerdictOf,
};
use crate::engine::upward::IsLayout;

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
    LocalTile as DIVIDE => Tile<A, B, C, False>;
    /// O(A, dice(C₁, B), dice(C₁, C₀))
    Projected<O: Op> as DIVIDE => Provided<
        Both<TermVerdict<Diced<Projection<C>, B>>, TermVerdict<Diced<Projection<C>, FirstTerm<C>>>>,
        O::Apply<A, TermOf<Diced<Projection<C>, B>>, TermOf<Diced<Projection<C>, FirstTerm<C>>>>
    >;
    /// Refuses if that tile overhangs A.
    TileInside as DIVIDE => IntResult<DemandInside<B, L<A>, PickTerm<IsInt<B>, C, ByMode<C>>>, Zero>;
    /// Refuses if any tile overhangs A.
    TilesInside as DIVIDE => IntResult<DemandInside<B, L<A>, Keep>, Zero>;
    /// The rest of zipped_divide(A, the sizes of B's modes), at the position of thread C in B.
    /// C may be the pair of the thread and a projection of B.
    LocalPartition as DIVIDE => Partition<A, B, C, False>;
    /// Refuses if those tiles overhang A.
    PartitionInside as DIVIDE => IntResult<DemandInside<ModeSizes<TreeOf<Threads<B, C>>>, L<A>, Keep>, Zero>;
    /// cosize(A), of a static A
    ArraySize as Counterpart::Reworded(Operation::Cosize) => IntResult<
        all![
            VerdictOf<AsLayout<A>>,
            Require<And<IsStatic<L<A>>, num::IsKnown<Offset<SwizzleOf<A>>>>, FragmentHasRunTimeLeaf>,
            DemandCosize<SwizzleOf<A>, L<A>>,
        ],
        Signed<num::Magnitude<Cosize<SwizzleOf<A>, L<A>>>>
    >;
    /// domain_offset(B, A), with only the coordinates of A from B on.
    Remaining as Counterpart::Reworded(Operation::DomainOffset) => Provided<
        Both<TermVerdict<<op::DomainOffset as Op>::Apply<B, A, C>>, DemandShrinks<Extents<L<A>>, ByLeaf<B, L<A>>>>,
        From<Zip<Shrunk<Extents<L<A>>, ByLeaf<B, L<A>>>, Strides<L<A>>>, SwizzleOf<A>, Fixed<B, L<A>>>
    >;
    /// The number of `?` in A.
    CountRunTimeLeaves as Counterpart::Reworded(Operation::Rank) => IntResult<Valid, RunTimeLeaves<A>>;
    /// A₁ at position B of A₀.
    Values as SLICE => ValuesAt<AsLayout<A>, SwizzleOf<A>, B>;
}

/// With `AsCpp`, a tile of rank 1 keeps its parentheses. A tensor's has none.
pub type Tile<A, Tiler, At, AsCpp> =
    TileAt<Then<AsLayout<A>, Divide<L<A>, Tiler>>, SwizzleOf<A>, At, AsCpp>;
/// The same holds for the values of a thread.
pub type Partition<A, B, C, AsCpp> = ShareAt<
    Given<
        all![
            VerdictOf<AsLayout<A>>,
            VerdictOf<AsPlainLayout<B>>,
            DemandFlawKnown<L<B>, Plain>,
            Require<IsAbsent<Flaw<L<B>, Plain>>, LayoutIsNoBijection>,
            Require<IsInt<FirstTerm<C>>, WrongKindOfOperand>,
            DemandWithin<FirstTerm<C>, L<B>, Valid>,
            VerdictOf<Threads<B, C>>,
        ],
        Divide<L<A>, ModeSizes<TreeOf<Threads<B, C>>>>,
    >,
    SwizzleOf<A>,
    PlaceUnless<
        IsNoTerms<Projection<C>>,
        Fixed<Int<IntOf<FirstTerm<C>>>, TreeOf<RightInverse<L<B>>>>,
        L<B>,
        Projection<C>,
    >,
    AsCpp,
>;

/// The second entry of a pair, or `NoTerms`.
type Projection<C> = SecondTerm<C>;
type Diced<Projection, X> = <op::Dice as Op>::Apply<Projection, X, Omitted>;
/// The modes of the threads `B` that the projection in `C` keeps.
type Threads<B, C> = ThreadsUnless<IsNoTerms<Projection<C>>, L<B>, Projection<C>>;
/// The modes of one half of a divide.
type Opened<Half, AsCpp> = PickTree<And<AsCpp, IsNil<Tail<Half>>>, Cons<Half, Nil>, AsTuple<Half>>;

/// A coordinate in `A` with one integer for each leaf.
type ByLeaf<At, A> = Extents<Expanded<Closed<At>, A>>;
/// An index into all rest modes at once names no single mode's tile.
type ByMode<C> = PickTerm<IsInt<C>, Keep, C>;

functions! {
    trait OnTreeResult extends TreeResult for TreeWith<T: Tree, V: Verdict>;

    /// This layout, beginning at `Start`.
    fn From(W: Swizzling, Start: Num) -> TermResult {
        TreeWith => Beginning<Laid<Self, Advanced<W, Start>>, Pick<IsPlain<W>, Start, Zero>>,
    }
    /// (tile, rest) → (tile…, kept rest…), from rest(at)
    fn TileAt(W: Swizzling, At: Term, AsCpp: Bool) -> TermResult {
        TreeWith => From<
            Guard<
                Both<V, DemandWithin<Padded<At, Second<T>>, Second<T>, Valid>>,
                Concat<Opened<Head<T>, AsCpp>, Kept<Padded<At, Second<T>>, Second<T>, Nil>>
            >,
            W,
            Fixed<At, Second<T>>
        >,
    }
    /// (threads, values) → (values…), from threads(place)
    fn ShareAt(W: Swizzling, Place: Num, AsCpp: Bool) -> TermResult {
        TreeWith => From<TreeWith<Opened<Second<T>, AsCpp>, V>, W, Fixed<Int<Place>, Head<T>>>,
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
    /// This coordinate, with a `_` for each further mode of `A`.
    fn Padded(A: Tree) -> Term { Terms => Terms<H, Padded<T, Tail<A>>>, NoTerms => OpenUnless<IsNil<A>, A>, _ => Self, }
    /// This coordinate with 0 for each `_`.
    fn Closed() -> Term { Terms => Terms<Closed<H>, Closed<T>>, NoTerms => NoTerms, Int => Self, _ => Int<Zero>, }
    /// e → e - by, for each run-time extent
    fn Shrunk(By: Term) -> Term {
        Terms => Terms<Shrunk<H, FirstTerm<By>>, Shrunk<T, OtherTerms<By>>>,
        NoTerms => NoTerms,
        Int => Int<Pick<num::IsKnown<N>, N, num::Sub<N, IntOf<By>>>>,
        _ => Self,
    }
    /// by = 0, for each static extent
    fn DemandShrinks(By: Term) -> Verdict {
        Terms => Both<DemandShrinks<H, FirstTerm<By>>, DemandShrinks<T, OtherTerms<By>>>,
        NoTerms => Valid,
        Int => When<num::IsKnown<N>, DemandEnd<num::Add<N, IntOf<By>>, N>>,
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

    fn PickLayout(Yes: IsLayout, No: IsLayout) -> IsLayout { True => Yes, False => No, }
    fn OpenUnless(A: Tree) -> Term { True => NoTerms, False => Terms<Keep, Padded<NoTerms, Tail<A>>>, }
    fn ThreadsUnless(B: Tree, Projection: Term) -> TreeResult {
        True => Pass<B>,
        False => Given<Forbid<IsNil<TreeOf<Dice<B, Projection>>>, NoModeLeft>, Dice<B, Projection>>,
    }
    /// The index `Place` into `B`, as one into the modes that a projection keeps.
    fn PlaceUnless(Place: Num, B: Tree, Projection: Term) -> Num {
        True => Place,
        False => Fixed<
            Extents<TreeOf<Dice<DigitsOf<B, Place>, Projection>>>,
            FirstFastest<TreeOf<Dice<B, Projection>>, One>
        >,
    }
    /// The tiler n:1 is the extent n.
    fn DemandInsideIf(Tiler: Term, A: Tree, At: Term) -> Verdict {
        True => DemandInside<Int<Size<L<Tiler>>>, A, At>,
        False => DemandEnd<Size<TreeOf<Divide<A, Tiler>>>, Size<A>>,
    }
}

type DemandEnd<End, Extent> = DemandAtMost<End, Extent, TileOverhangs<End, Extent>>;
