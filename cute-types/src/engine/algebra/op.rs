//! The table of operations, which mirrors the value engine's.

use cute_types_core::internal::Operation;

use super::coalesce::{FilterZeros as WithoutZeros, Simplify};
use super::complement::Complement as Gaps;
use super::compose::ComposeTiler;
use super::construct::{self, LastFastest, OfModes, Ordered};
use super::coordinate::{DemandWithin, Expanded, Fixed, Kept};
use super::frame::{EntryAt, EntryFrame, Frame, Joined, Rearranged};
use super::image::{
    self, Collision, DemandCosize, DemandFlawKnown, DemandStatic, Flaw, IsAbsent, PlainCosize,
};
use super::partition::ModeSizes;
use super::recast::{self, NarrowedSwizzle, WidenedSwizzle};
use super::search::DemandFinished;
use super::shape::{DemandKnownExtents, Divide, IsCongruent, IsRefinedBy};
use super::swizzled::{ComposeSwizzled, Inverse};
use super::tile::{self, Covers, DemandDecidable, Logical, Regrouped};
use super::{basis, common, inverse, like, parts, shape, structure};
use crate::engine::numbers::boolean::{
    False, Not, Pick, PickModes, PickTerm, PickTree, Require, True,
};
use crate::engine::numbers::nat::{self, Gcd, N0};
use crate::engine::numbers::num::{self, DemandExtent, Magnitude, One, Signed, Zero};
use crate::engine::numbers::reasons::{PredicateIsFalse, WrongKindOfOperand};
use crate::engine::numbers::verdict::{Both, Guard, IsRefusal, Refusal, Valid, Verdict};
use crate::engine::terms::basis::{Classified, Point, Position};
use crate::engine::terms::modes::{End, Mode};
use crate::engine::terms::result::{
    BoolResult, DemandWellFormed, IntResult, Laid, Provided, TermOf, TermResult, TermVerdict,
    TermWith, Tupled,
};
use crate::engine::terms::swizzling::{
    self, Advanced, Applied, DemandOffsets, GivesCoordinates, IsPlain, Plain,
};
use crate::engine::terms::term::{
    AsLayout as LayoutOf, AsPlainLayout, AsProfile, AsShape, DemandStaticInt, FirstTerm, IntOf,
    Integers, IsKeep, IsOmitted, IsTrue, IsWhole, NoTerms, SecondTerm, SwizzleOf, Term, Terms,
    ThirdTerm,
};
use crate::engine::terms::tree::{
    self, Given, Leaves, Nil, Pass, Strides, Then, Tree, TreeOf, TreeResult, TreeWith, Unit,
    VerdictOf,
};
use crate::engine::upward::Sealed;

/// How the value engine spells an operation, and so explains its refusal.
#[derive(Clone, Copy)]
pub enum Counterpart {
    Algebra(Operation),
    /// Its operands are not the value engine's, so only the cause is told.
    Reworded(Operation),
    WithStride,
    WithSwizzle,
    AsLayout,
}

/// An operation on up to three operands. Those that it lacks are `Omitted`.
pub trait Op: Sealed + 'static {
    const COUNTERPART: Counterpart;

    type Apply<A: Term, B: Term, C: Term>: TermResult;
}

/// Declares operations on the terms `A`, `B` and `C`.
macro_rules! operations {
    ($($(#[$equation:meta])* $name:ident $(<$($part:ident: $sort:ident),*>)? $(as $counterpart:expr)? => $body:ty;)*) => {$(
        constructors! { $(#[$equation])* $name $(<$($part),*>)?; }

        impl<$($($part),*)?> $crate::engine::upward::Sealed for $name<$($($part),*)?> {}

        impl<$($($part: $sort + 'static),*)?> Op for $name<$($($part),*)?> {
            const COUNTERPART: Counterpart = operations!(@counterpart $name $($counterpart)?);

            type Apply<A: Term, B: Term, C: Term> = $body;
        }
    )*};
    (@counterpart $name:ident) => { Counterpart::Algebra(Operation::$name) };
    (@counterpart $name:ident $counterpart:expr) => { $counterpart };
}

pub(super) use operations;

/// The tree of a layout operand.
pub type L<X> = TreeOf<LayoutOf<X>>;
/// The tree of a shape operand.
type S<X> = TreeOf<AsShape<X>>;
/// The tree of an operand of which only the nesting counts.
type P<X> = TreeOf<AsProfile<X>>;
/// A result that uses the layout `A`, under its swizzle.
pub type Derived<A, O> = Laid<Then<LayoutOf<A>, O>, SwizzleOf<A>>;
/// A result that uses the layout `A`, which must not be swizzled.
type FromPlain<A, O> = Laid<Then<AsPlainLayout<A>, O>, Plain>;
/// The same, where the unswizzled layout `B` is used too.
type FromBoth<A, B, O> = Derived<A, Then<AsPlainLayout<B>, O>>;
/// A rearrangement of `A` that reads the static integers `B` and `C`.
type InRange<A, B, C, O> = Rearranged<A, Given<Both<DemandStaticInt<B>, DemandStaticInt<C>>, O>>;
type JoinedAt<A, B, C, O> = Joined<A, B, Given<DemandStaticInt<C>, O>>;
type Extended<A, B, C, At> = Joined<A, B, structure::Extend<Frame<A>, EntryFrame<A, B>, At, C>>;
type Zipped<Rows> = Rearranged<Rows, structure::Zip<Frame<Rows>>>;
type Inverted<A, O> = OnOffsets<A, Inverse<L<A>, SwizzleOf<A>, Then<LayoutOf<A>, O>>>;
/// The result `X`, for which the layout `A` must give offsets.
type OnOffsets<A, X> = Provided<DemandOffsets<SwizzleOf<A>>, X>;
/// A part `X` of the layout `A` and its start, which with basis strides is a whole coordinate.
type Positioned<A, X> = TermWith<
    Terms<FirstTerm<TermOf<X>>, Terms<Position<A, IntOf<SecondTerm<TermOf<X>>>>, NoTerms>>,
    TermVerdict<X>,
>;
type Tiling<A, B, Dividing, SpreadFirst, SpreadSecond> =
    Derived<A, Regrouped<Logical<L<A>, B, Dividing>, B, SpreadFirst, SpreadSecond>>;
type Simplified<A, B, DropZeros> = KeptIf<
    IsWhole<A>,
    A,
    Given<
        ProfileVerdict<IsOmitted<B>, B>,
        Simplify<PickTree<IsOmitted<B>, Unit, P<B>>, L<A>, DropZeros>,
    >,
>;
type Factor<N> = Magnitude<Pick<num::IsPositive<IntOf<N>>, IntOf<N>, One>>;
type DemandFactor<N> = Both<DemandStaticInt<N>, DemandExtent<IntOf<N>>>;
type Widened<A, N> =
    Laid<Then<LayoutOf<A>, recast::Upcast<L<A>, SwizzleOf<A>, N>>, WidenedSwizzle<SwizzleOf<A>, N>>;
type Narrowed<A, N> = Laid<
    Then<LayoutOf<A>, recast::Downcast<L<A>, SwizzleOf<A>, N>>,
    NarrowedSwizzle<SwizzleOf<A>, N>,
>;
type Recast<Wide, N> = Provided<TermVerdict<Wide>, Narrowed<TermOf<Wide>, N>>;
type Reduced<N, Other> = nat::Div<Factor<N>, Gcd<Factor<N>, Factor<Other>>>;
type DemandBothStatic<A, B> = all![
    VerdictOf<LayoutOf<A>>,
    VerdictOf<LayoutOf<B>>,
    DemandStatic<L<A>, SwizzleOf<A>>,
    DemandStatic<L<B>, SwizzleOf<B>>,
];
type DemandProfiles<A, B> = Both<VerdictOf<AsProfile<A>>, VerdictOf<AsProfile<B>>>;
type Quotient<A, B, Strict> =
    Tupled<Then<AsShape<A>, Then<AsShape<B>, Divide<S<A>, S<B>, Strict>>>>;
/// The number `N`, or 0 if it is a run-time number and an extent of `T` is 0.
type UnlessEmpty<T, N> = num::Mul<Pick<num::IsKnown<N>, One, num::Exceeds<tree::Size<T>, Zero>>, N>;
/// A full `_` is the identity, and any other coordinate keeps a tuple of modes.
type Sliced<At, A> = Laid<
    Guard<
        Both<VerdictOf<LayoutOf<A>>, DemandWithin<At, L<A>, Valid>>,
        PickTree<IsKeep<At>, L<A>, Kept<At, L<A>, Nil>>,
    >,
    Advanced<SwizzleOf<A>, Fixed<At, L<A>>>,
>;
/// The fixed part of a slice, unless a swizzle took it in.
pub type SliceOffset<At, A> = Pick<IsPlain<SwizzleOf<A>>, Fixed<At, L<A>>, Zero>;

operations! {
    /// Π extent
    Size => IntResult<VerdictOf<AsShape<A>>, tree::Size<S<A>>>;
    /// greatest offset + 1
    Cosize => IntResult<Both<VerdictOf<LayoutOf<A>>, DemandCosize<SwizzleOf<A>, L<A>>>, UnlessEmpty<L<A>, image::Cosize<SwizzleOf<A>, L<A>>>>;
    Coshape => CoshapeIf<GivesCoordinates<SwizzleOf<A>>, A>;
    ProductEach => TermWith<ModeSizes<S<A>>, VerdictOf<AsShape<A>>>;
    Rank => IntResult<VerdictOf<AsProfile<A>>, Signed<tree::Rank<P<A>>>>;
    Depth => IntResult<VerdictOf<AsProfile<A>>, Signed<tree::Depth<P<A>>>>;
    Shape => ShapeIf<IsWhole<A>, A>;
    Stride => TermWith<Strides<L<A>>, VerdictOf<LayoutOf<A>>>;

    MakeLayout => Laid<construct::MakeLayout<A, B, C>, Plain>;
    /// make_layout(A₀, A₁, …), for more modes than there are operands
    FromModes as Counterpart::Reworded(Operation::MakeLayout) => Laid<OfModes<A>, Plain>;
    /// A:B
    WithStride as Counterpart::WithStride => Laid<construct::WithStride<A, B>, Plain>;
    /// Sw<A₀,A₁,A₂> o B o C
    WithSwizzle as Counterpart::WithSwizzle => Itself<swizzling::WithSwizzle<
        FirstTerm<A>, SecondTerm<A>, ThirdTerm<A>, B, C
    >>;
    /// A layout as it is, and a shape as its column-major layout.
    AsLayout as Counterpart::AsLayout => Itself<A>;
    /// Refuses if any layout within A is malformed, or beyond the limits.
    WellFormed as Counterpart::AsLayout => BoolResult<DemandWellFormed<A>, True>;
    MakeIdentityLayout => Laid<Then<AsShape<A>, Pass<basis::Identity<S<A>>>>, Plain>;
    RowMajor => Laid<Then<AsShape<A>, Pass<LastFastest<S<A>, One>>>, Plain>;
    MakeOrderedLayout => Laid<Then<AsShape<A>, Then<Integers<B>, Ordered<S<A>, TreeOf<Integers<B>>>>>, Plain>;

    MakeLayoutLike => OnOffsets<A, Laid<Then<LayoutOf<A>, Pass<like::MakeLayoutLike<L<A>>>>, Plain>>;
    MakeFragmentLike => OnOffsets<A, Laid<Then<LayoutOf<A>, FragmentIf<IsWhole<A>, L<A>>>, Plain>>;

    Coalesce => Simplified<A, B, False>;
    Filter => Simplified<A, B, True>;
    FilterZeros => FilterZerosIf<IsWhole<A>, A>;

    Flatten => Rearranged<A, Pass<structure::Flatten<Frame<A>>>>;
    Get => Provided<VerdictOf<Integers<B>>, EntryAt<Leaves<TreeOf<Integers<B>>>, A>>;
    Select => Rearranged<A, Then<Integers<B>, structure::Select<Leaves<TreeOf<Integers<B>>>, Frame<A>>>>;
    Take => InRange<A, B, C, structure::Take<Frame<A>, IntOf<B>, IntOf<C>>>;
    Group => InRange<A, B, C, structure::Group<Frame<A>, IntOf<B>, IntOf<C>>>;
    /// (A₀, A₁, …, B)
    Append => Extended<A, B, C, tree::Rank<Frame<A>>>;
    /// (B, A₀, A₁, …)
    Prepend => Extended<A, B, C, N0>;
    Replace => JoinedAt<A, B, C, structure::Replace<Frame<A>, EntryFrame<A, B>, IntOf<C>>>;
    Insert => JoinedAt<A, B, C, structure::Insert<Frame<A>, EntryFrame<A, B>, IntOf<C>>>;
    Remove => Rearranged<A, Given<DemandStaticInt<B>, structure::Remove<Frame<A>, IntOf<B>>>>;
    Reverse => Rearranged<A, Pass<structure::Reverse<Frame<A>, Nil>>>;
    /// zip(A, B) = zip((A, B))
    Zip => Zipped<PickTerm<IsOmitted<B>, A, PairIf<IsWhole<A>, Terms<A, Terms<B, NoTerms>>>>>;
    Dice => Rearranged<B, structure::Dice<Frame<B>, A>>;

    /// A ∘ B
    Composition => ComposedIf<IsPlain<SwizzleOf<B>>, A, B>;
    /// The cotarget is cosize(A) unless one is given.
    Complement => FromPlain<A, Given<
        ShapeVerdict<IsOmitted<B>, B>,
        Gaps<L<A>, PickModes<IsOmitted<B>, Mode<PlainCosize<L<A>>, Zero, End>, Leaves<S<B>>>>
    >>;
    LogicalDivide => Derived<A, Logical<L<A>, B, True>>;
    ZippedDivide => Tiling<A, B, True, False, False>;
    TiledDivide => Tiling<A, B, True, False, True>;
    FlatDivide => Tiling<A, B, True, True, True>;
    LogicalProduct => OnOffsets<A, Derived<A, Logical<L<A>, B, False>>>;
    ZippedProduct => OnOffsets<A, Tiling<A, B, False, False, False>>;
    TiledProduct => OnOffsets<A, Tiling<A, B, False, False, True>>;
    FlatProduct => OnOffsets<A, Tiling<A, B, False, True, True>>;
    BlockedProduct => OnOffsets<A, FromBoth<A, B, tile::BlockedProduct<L<A>, L<B>>>>;
    RakedProduct => OnOffsets<A, FromBoth<A, B, tile::RakedProduct<L<A>, L<B>>>>;
    /// blocked_product(A, the grid of size(Bᵢ) / size(Aᵢ))
    TileToShape => OnOffsets<A, Derived<A, tile::Filled<AsShape<B>, L<A>, C>>>;

    RightInverse => Inverted<A, inverse::RightInverse<L<A>>>;
    LeftInverse => Inverted<A, inverse::LeftInverse<L<A>>>;
    Nullspace => Laid<Then<LayoutOf<A>, inverse::Nullspace<L<A>>>, Plain>;
    MaxCommonVector => IntResult<DemandBothStatic<A, B>, Signed<common::MaxCommonVector<L<A>, SwizzleOf<A>, L<B>, SwizzleOf<B>>>>;
    MaxCommonLayout => Laid<Given<DemandBothStatic<A, B>, common::MaxCommonLayout<L<A>, SwizzleOf<A>, L<B>, SwizzleOf<B>>>, Plain>;

    Upcast => Provided<DemandFactor<B>, Widened<A, Factor<B>>>;
    Downcast => Provided<DemandFactor<B>, Narrowed<A, Factor<B>>>;
    /// downcast(upcast(A, C / gcd), B / gcd)
    RecastLayout => Provided<Both<DemandFactor<B>, DemandFactor<C>>, Recast<Widened<A, Reduced<C, B>>, Reduced<B, C>>>;

    /// B(A)
    Crd2idx => TermWith<
        Position<B, Applied<SwizzleOf<B>, Fixed<A, L<B>>>>,
        all![
            VerdictOf<LayoutOf<B>>,
            DemandWithin<A, L<B>, Refusal<WrongKindOfOperand>>,
            num::DemandFit<Applied<SwizzleOf<B>, Fixed<A, L<B>>>>,
        ]
    >;
    Idx2crd => Tupled<Guard<Both<VerdictOf<AsShape<B>>, DemandWithin<A, S<B>, Refusal<WrongKindOfOperand>>>, Expanded<A, S<B>>>>;
    Slice => SliceIf<IsWhole<B>, A, B>;
    SliceAndOffset => TermWith<Terms<TermOf<Sliced<A, B>>, Terms<Position<B, SliceOffset<A, B>>, NoTerms>>, TermVerdict<Sliced<A, B>>>;
    DomainOffset => Positioned<B, parts::From<Guard<Both<VerdictOf<LayoutOf<B>>, DemandWithin<A, L<B>, Valid>>, L<B>>, SwizzleOf<B>, Fixed<A, L<B>>>>;
    TileAndOffset => Positioned<A, parts::Tile<A, B, C, True>>;
    PartitionAndOffset => Positioned<A, parts::Partition<A, B, C, True>>;

    ShapeDiv => Quotient<A, B, True>;
    CeilDiv => Quotient<A, B, False>;
    RoundUp => Tupled<Then<AsShape<A>, Then<AsShape<B>, shape::RoundUp<S<B>, S<A>>>>>;
    Congruent => BoolResult<DemandProfiles<A, B>, IsCongruent<P<A>, P<B>>>;
    WeaklyCongruent => BoolResult<DemandProfiles<A, B>, IsRefinedBy<P<A>, P<B>, False>>;
    Compatible => BoolResult<
        all![DemandProfiles<A, B>, DemandKnownExtents<P<A>>, DemandKnownExtents<P<B>>],
        IsRefinedBy<P<A>, P<B>, True>
    >;
    EvenlyDivides => BoolResult<Both<VerdictOf<AsShape<A>>, DemandDecidable<S<A>, B>>, Covers<B, S<A>>>;
    IsInjective => BoolResult<
        all![VerdictOf<LayoutOf<A>>, DemandStatic<L<A>, Plain>, DemandFinished<Collision<L<A>>>],
        IsAbsent<Collision<L<A>>>
    >;
    IsBijective => BoolResult<Both<VerdictOf<LayoutOf<A>>, DemandFlawKnown<L<A>, SwizzleOf<A>>>, IsAbsent<Flaw<L<A>, SwizzleOf<A>>>>;
}

type Itself<A> = Laid<LayoutOf<A>, SwizzleOf<A>>;

/// The predicate `O` as a demand.
pub struct Demanded<O>(O);

impl<O> Sealed for Demanded<O> {}

impl<O: Op> Op for Demanded<O> {
    const COUNTERPART: Counterpart = O::COUNTERPART;

    type Apply<A: Term, B: Term, C: Term> = Provided<
        Both<
            TermVerdict<O::Apply<A, B, C>>,
            Require<IsTrue<TermOf<O::Apply<A, B, C>>>, PredicateIsFalse>,
        >,
        O::Apply<A, B, C>,
    >;
}

/// The predicate `O`, but false where it is refused.
pub struct Affirmed<O>(O);

impl<O> Sealed for Affirmed<O> {}

impl<O: Op> Op for Affirmed<O> {
    const COUNTERPART: Counterpart = O::COUNTERPART;

    type Apply<A: Term, B: Term, C: Term> =
        BoolResult<Valid, Not<IsRefusal<TermVerdict<<Demanded<O> as Op>::Apply<A, B, C>>>>>;
}

functions! {
    trait Branches extends Bool for True | False;

    fn ShapeIf(A: Term) -> TermResult {
        True => Tupled<LayoutOf<A>>,
        False => TermWith<A, VerdictOf<AsProfile<A>>>,
    }
    /// A shape simplifies as its column-major layout does.
    fn CoshapeIf(A: Term) -> TermResult {
        True => Tupled<Then<LayoutOf<A>, Pass<Point<L<A>, basis::Reach<L<A>>, One>>>>,
        False => <Cosize as Op>::Apply<A, A, A>,
    }
    fn KeptIf(A: Term, O: TreeResult) -> TermResult { True => Derived<A, O>, False => Tupled<Then<LayoutOf<A>, O>>, }
    fn FilterZerosIf(A: Term) -> TermResult {
        True => Derived<A, Pass<WithoutZeros<L<A>>>>,
        False => Tupled<TreeWith<shape::ZerosAsOnes<TreeOf<Integers<A>>>, VerdictOf<Integers<A>>>>,
    }
    fn FragmentIf(A: Tree) -> TreeResult { True => like::MakeFragmentLike<A>, False => Pass<A>, }
    /// The layout with these modes, if the first is one.
    fn PairIf(Modes: Term) -> Term { True => Classified<OfModes<Modes>>, False => Modes, }
    fn SliceIf(At: Term, A: Term) -> TermResult { True => Sliced<At, A>, False => Rearranged<A, structure::Slice<Frame<A>, At>>, }
    fn ComposedIf(A: Term, B: Term) -> TermResult {
        True => Derived<A, ComposeTiler<B, L<A>>>,
        False => ComposeSwizzled<Both<VerdictOf<LayoutOf<A>>, VerdictOf<LayoutOf<B>>>, L<A>, SwizzleOf<A>, L<B>, SwizzleOf<B>>,
    }
    /// An omitted operand is no mistake.
    fn ProfileVerdict(X: Term) -> Verdict { True => Valid, False => VerdictOf<AsProfile<X>>, }
    fn ShapeVerdict(X: Term) -> Verdict { True => Valid, False => VerdictOf<AsShape<X>>, }
}
