//! The table of operations, which mirrors the value engine's.

use cute_types_core::internal::Operation;

use super::algebra::coalesce::{FilterZeros as WithoutZeros, Simplify};
use super::algebra::complement::Complement as Gaps;
use super::algebra::compose::ComposeTiler;
use super::algebra::construct::{self, LastFastest, OfModes, Ordered};
use super::algebra::coordinate::{DemandWithin, Expanded, Fixed, Kept};
use super::algebra::image::{
    self, Collision, DemandCosize, DemandFlawKnown, DemandStatic, Flaw, IsAbsent, PlainCosize,
};
use super::algebra::recast::{self, NarrowedSwizzle, WidenedSwizzle};
use super::algebra::search::DemandFinished;
use super::algebra::shape::{DemandKnownExtents, Divide, IsCongruent, IsRefinedBy};
use super::algebra::tile::{self, Covers, DemandDecidable, Logical, Regrouped};
use super::algebra::{common, inverse, structure};
use super::answer::{Answer, Counted, Decided, Judged, Laid, Ruling, TermOf, Tupled};
use super::boolean::{False, Not, Pick, PickModes, PickTree, Require, True};
use super::modes::{End, Mode};
use super::nat::{self, Gcd};
use super::num::{self, DemandExtent, Magnitude, One, Signed, Zero};
use super::reasons::{PredicateIsFalse, WrongKindOfOperand};
use super::swizzling::{self, Advanced, Applied, IsPlain, Plain};
use super::term::{
    AsLayout as LayoutOf, AsPlainLayout, AsProfile, AsShape, DemandStaticInt, FirstTerm, Int,
    IntOf, Integers, IsKeep, IsOmitted, IsTrue, IsWhole, NoTerms, OtherTerms, SwizzleOf, Term,
    Terms,
};
use super::tree::{
    self, AsTuple, Concat, Cons, Done, Given, Leaves, Nil, Pass, Strides, Then, TreeOf, Unit,
    VerdictOf,
};
use super::verdict::{Both, Guard, IsRefusal, Refusal, Valid, Verdict};

/// How the value engine spells an operation, and so explains its refusal.
#[derive(Clone, Copy)]
pub enum Step {
    Algebra(Operation),
    /// Its operands are not the value engine's, so only the cause is told.
    Reworded(Operation),
    WithStride,
    WithSwizzle,
    AsLayout,
}

/// An operation on up to three operands. Those that it lacks are `Omitted`.
pub trait Op: 'static {
    const STEP: Step;

    type Apply<A: Term, B: Term, C: Term>: Answer;
}

/// Declares operations on the terms `A`, `B` and `C`.
macro_rules! operations {
    ($($(#[$equation:meta])* $name:ident $(<$($part:ident: $sort:ident),*>)? $(as $step:expr)? => $body:ty;)*) => {$(
        constructors! { $(#[$equation])* $name $(<$($part),*>)?; }

        impl<$($($part: $sort + 'static),*)?> Op for $name<$($($part),*)?> {
            const STEP: Step = operations!(@step $name $($step)?);

            type Apply<A: Term, B: Term, C: Term> = $body;
        }
    )*};
    (@step $name:ident) => { Step::Algebra(Operation::$name) };
    (@step $name:ident $step:expr) => { $step };
}

pub(super) use operations;

/// The tree of a layout operand.
pub type L<X> = TreeOf<LayoutOf<X>>;
/// The tree of a shape operand.
type S<X> = TreeOf<AsShape<X>>;
/// The tree of an operand of which only the nesting counts.
type P<X> = TreeOf<AsProfile<X>>;
/// An outcome that uses the layout `A`, under its swizzle.
pub type Derived<A, O> = Laid<Then<LayoutOf<A>, O>, SwizzleOf<A>>;
/// An outcome that uses the layout `A`, which must not be swizzled.
type FromPlain<A, O> = Laid<Then<AsPlainLayout<A>, O>, Plain>;
/// The same, where the unswizzled layout `B` is used too.
type FromBoth<A, B, O> = Derived<A, Then<AsPlainLayout<B>, O>>;
type FromIntegers<A, B, O> = Derived<A, Then<Integers<B>, O>>;
type FromRange<A, B, C, O> = Derived<A, Given<Both<DemandStaticInt<B>, DemandStaticInt<C>>, O>>;
type Tiling<A, B, Dividing, SpreadFirst, SpreadSecond> =
    Derived<A, Regrouped<Logical<L<A>, B, Dividing>, B, SpreadFirst, SpreadSecond>>;
type Simplified<A, B, DropZeros> = Derived<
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
/// The answer `X`, which relies on the verdict `V`.
pub type Provided<V, X> = Judged<TermOf<X>, Both<V, Ruling<X>>>;
type Recast<Wide, N> = Provided<Ruling<Wide>, Narrowed<TermOf<Wide>, N>>;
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
    Size => Counted<VerdictOf<AsShape<A>>, tree::Size<S<A>>>;
    /// greatest offset + 1
    Cosize => Counted<Both<VerdictOf<LayoutOf<A>>, DemandCosize<SwizzleOf<A>, L<A>>>, image::Cosize<SwizzleOf<A>, L<A>>>;
    Rank => Counted<VerdictOf<AsProfile<A>>, Signed<tree::Rank<P<A>>>>;
    Depth => Counted<VerdictOf<AsProfile<A>>, Signed<tree::Depth<P<A>>>>;
    Shape => ShapeIf<IsWhole<A>, A>;
    Stride => Judged<Strides<L<A>>, VerdictOf<LayoutOf<A>>>;

    MakeLayout => Laid<construct::MakeLayout<A, B, C>, Plain>;
    /// make_layout(A₀, A₁, …), for more modes than there are operands
    FromModes as Step::Reworded(Operation::MakeLayout) => Laid<OfModes<A>, Plain>;
    /// A:B
    WithStride as Step::WithStride => Laid<construct::WithStride<A, B>, Plain>;
    /// Sw<A₀,A₁,A₂> o B o C
    WithSwizzle as Step::WithSwizzle => Itself<swizzling::WithSwizzle<
        FirstTerm<A>, FirstTerm<OtherTerms<A>>, FirstTerm<OtherTerms<OtherTerms<A>>>, B, C
    >>;
    /// A layout as it is, and a shape as its column-major layout.
    AsLayout as Step::AsLayout => Itself<A>;
    RowMajor => Laid<Then<AsShape<A>, Pass<LastFastest<S<A>, One>>>, Plain>;
    MakeOrderedLayout => Laid<Then<AsShape<A>, Then<Integers<B>, Ordered<S<A>, TreeOf<Integers<B>>>>>, Plain>;

    Flatten => FlattenIf<IsWhole<A>, A>;
    Coalesce => Simplified<A, B, False>;
    Filter => Simplified<A, B, True>;
    FilterZeros => Derived<A, Pass<WithoutZeros<L<A>>>>;
    Get => FromIntegers<A, B, structure::Get<Leaves<TreeOf<Integers<B>>>, L<A>>>;
    Select => FromIntegers<A, B, structure::Select<Leaves<TreeOf<Integers<B>>>, L<A>>>;
    Take => FromRange<A, B, C, structure::Take<L<A>, IntOf<B>, IntOf<C>>>;
    Group => FromRange<A, B, C, structure::Group<L<A>, IntOf<B>, IntOf<C>>>;
    /// (A₀, A₁, …, B)
    Append => FromBoth<A, B, Pass<Concat<L<A>, Cons<L<B>, Nil>>>>;
    /// (B, A₀, A₁, …)
    Prepend => FromBoth<A, B, Pass<Cons<L<B>, AsTuple<L<A>>>>>;

    /// A ∘ B
    Composition => Derived<A, ComposeTiler<L<A>, B>>;
    /// The cotarget is cosize(A) unless one is given.
    Complement => FromPlain<A, Given<
        ShapeVerdict<IsOmitted<B>, B>,
        Gaps<L<A>, PickModes<IsOmitted<B>, Mode<PlainCosize<L<A>>, Zero, End>, Leaves<S<B>>>>
    >>;
    LogicalDivide => Derived<A, Logical<L<A>, B, True>>;
    ZippedDivide => Tiling<A, B, True, False, False>;
    TiledDivide => Tiling<A, B, True, False, True>;
    FlatDivide => Tiling<A, B, True, True, True>;
    LogicalProduct => Derived<A, Logical<L<A>, B, False>>;
    ZippedProduct => Tiling<A, B, False, False, False>;
    TiledProduct => Tiling<A, B, False, False, True>;
    FlatProduct => Tiling<A, B, False, True, True>;
    BlockedProduct => FromBoth<A, B, tile::BlockedProduct<L<A>, L<B>>>;
    RakedProduct => FromBoth<A, B, tile::RakedProduct<L<A>, L<B>>>;
    /// blocked_product(A, the grid of size(Bᵢ) / size(Aᵢ))
    TileToShape => Derived<A, tile::Filled<AsShape<B>, L<A>, C>>;

    RightInverse => FromPlain<A, inverse::RightInverse<L<A>>>;
    LeftInverse => FromPlain<A, inverse::LeftInverse<L<A>>>;
    Nullspace => Laid<Then<LayoutOf<A>, inverse::Nullspace<L<A>>>, Plain>;
    MaxCommonVector => Counted<DemandBothStatic<A, B>, Signed<common::MaxCommonVector<L<A>, SwizzleOf<A>, L<B>, SwizzleOf<B>>>>;
    MaxCommonLayout => Laid<Given<DemandBothStatic<A, B>, common::MaxCommonLayout<L<A>, SwizzleOf<A>, L<B>, SwizzleOf<B>>>, Plain>;

    Upcast => Provided<DemandFactor<B>, Widened<A, Factor<B>>>;
    Downcast => Provided<DemandFactor<B>, Narrowed<A, Factor<B>>>;
    /// downcast(upcast(A, C / gcd), B / gcd)
    RecastLayout => Provided<Both<DemandFactor<B>, DemandFactor<C>>, Recast<Widened<A, Reduced<C, B>>, Reduced<B, C>>>;

    /// B(A)
    Crd2idx => Counted<
        Both<VerdictOf<LayoutOf<B>>, DemandWithin<A, L<B>, Refusal<WrongKindOfOperand>>>,
        Applied<SwizzleOf<B>, Fixed<A, L<B>>>
    >;
    Idx2crd => Tupled<Guard<Both<VerdictOf<AsShape<B>>, DemandWithin<A, S<B>, Refusal<WrongKindOfOperand>>>, Expanded<A, S<B>>>>;
    Slice => Sliced<A, B>;
    SliceAndOffset => Judged<Terms<TermOf<Sliced<A, B>>, Terms<Int<SliceOffset<A, B>>, NoTerms>>, Ruling<Sliced<A, B>>>;

    ShapeDiv => Quotient<A, B, True>;
    CeilDiv => Quotient<A, B, False>;
    Congruent => Decided<DemandProfiles<A, B>, IsCongruent<P<A>, P<B>>>;
    WeaklyCongruent => Decided<DemandProfiles<A, B>, IsRefinedBy<P<A>, P<B>, False>>;
    Compatible => Decided<
        all![DemandProfiles<A, B>, DemandKnownExtents<P<A>>, DemandKnownExtents<P<B>>],
        IsRefinedBy<P<A>, P<B>, True>
    >;
    EvenlyDivides => Decided<Both<VerdictOf<AsShape<A>>, DemandDecidable<S<A>, B>>, Covers<B, S<A>>>;
    IsInjective => Decided<
        all![VerdictOf<LayoutOf<A>>, DemandStatic<L<A>, Plain>, DemandFinished<Collision<L<A>>>],
        IsAbsent<Collision<L<A>>>
    >;
    IsBijective => Decided<Both<VerdictOf<LayoutOf<A>>, DemandFlawKnown<L<A>, SwizzleOf<A>>>, IsAbsent<Flaw<L<A>, SwizzleOf<A>>>>;
}

type Itself<A> = Laid<LayoutOf<A>, SwizzleOf<A>>;

/// The predicate `O` as a demand.
pub struct Demanded<O>(O);

impl<O: Op> Op for Demanded<O> {
    const STEP: Step = O::STEP;

    type Apply<A: Term, B: Term, C: Term> = Provided<
        Both<
            Ruling<O::Apply<A, B, C>>,
            Require<IsTrue<TermOf<O::Apply<A, B, C>>>, PredicateIsFalse>,
        >,
        O::Apply<A, B, C>,
    >;
}

/// The predicate `O`, but false where it is refused.
pub struct Affirmed<O>(O);

impl<O: Op> Op for Affirmed<O> {
    const STEP: Step = O::STEP;

    type Apply<A: Term, B: Term, C: Term> =
        Decided<Valid, Not<IsRefusal<Ruling<<Demanded<O> as Op>::Apply<A, B, C>>>>>;
}

functions! {
    trait Branches aside Bool for True | False;

    fn ShapeIf(A: Term) -> Answer {
        True => Tupled<LayoutOf<A>>,
        False => Judged<A, VerdictOf<AsProfile<A>>>,
    }
    fn FlattenIf(A: Term) -> Answer {
        True => Derived<A, Pass<structure::Flatten<L<A>>>>,
        False => Tupled<Done<structure::Flatten<TreeOf<Integers<A>>>, VerdictOf<Integers<A>>>>,
    }
    /// An omitted operand is no mistake.
    fn ProfileVerdict(X: Term) -> Verdict { True => Valid, False => VerdictOf<AsProfile<X>>, }
    fn ShapeVerdict(X: Term) -> Verdict { True => Valid, False => VerdictOf<AsShape<X>>, }
}
