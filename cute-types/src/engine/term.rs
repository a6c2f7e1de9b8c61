//! Operands and results, with tuples as lists.

use super::algebra::{self, construct::ColumnMajor};
use super::boolean::{And, Bool, False, Require, True};
use super::call::{Also, Concrete, Settled};
use super::indexing::Locates;
use super::nat::{self, N0, Nat};
use super::num::{self, AsExtent, Num, Pos, Zero};
use super::reasons::{
    MoreModesThanRank, NoModeLeft, NotCongruent, OperandIsSwizzled, WrongKindOfOperand,
};
use super::run_time::{Inputs, Route};
use super::swizzling::{IsPlain, Plain, Swizzling, WrittenUnder};
use super::tree::{
    self, AsExtents, AsSized, Done, Fail, Head, Join, Leaf, Nil, Outcome, Pass, Tail, Tree, Unit,
    WrittenShape, WrittenStride,
};
use super::verdict::{Both, Guard, Reached, Refusal, Valid, Verdict};
use crate::layout::{IsLayout, Layout};
use crate::operand::{Free, Operand};

constructors! {
    /// A tuple: its first entry, and a tuple of the others.
    Terms<H, T>;
    /// The end of a tuple.
    NoTerms;
    Int<N>;
    /// A layout: its tree, its swizzle, and whether its type is well formed.
    Whole<T, W, V>;
    /// `_`
    Keep;
    /// `()`, for an optional operand.
    Omitted;
    Truth<B>;
}

pub trait Term:
    Conversion + Locates + algebra::compose::OnTerm + algebra::tile::OnTerm + 'static
{
    type Aside: super::carving::OnTerm
        + super::partition::OnTerm
        + algebra::construct::OnTerm
        + algebra::coordinate::OnTerm;

    /// The number at `route` of the operand that this is written as.
    #[inline(always)]
    fn leaf<O: Operand>(_: &Inputs<O>, _: Route) -> i64 {
        0
    }
}

impl Term for NoTerms {
    type Aside = Self;
}
impl Term for Keep {
    type Aside = Self;
}
impl Term for Omitted {
    type Aside = Self;
}
impl<B: Bool> Term for Truth<B> {
    type Aside = Self;
}

impl<N: Num> Term for Int<N> {
    type Aside = Self;

    #[inline(always)]
    fn leaf<O: Operand>(inputs: &Inputs<O>, _: Route) -> i64 {
        N::value(inputs)
    }
}

impl<H: Term, T: Term> Term for Terms<H, T> {
    type Aside = Self;

    #[inline(always)]
    fn leaf<O: Operand>(inputs: &Inputs<O>, route: Route) -> i64 {
        match route.split() {
            (0, inside) => H::leaf(inputs, inside),
            _ => T::leaf(inputs, route.past_first()),
        }
    }
}

impl<T: Tree, W: Swizzling, V: Verdict> Term for Whole<T, W, V> {
    type Aside = Self;

    #[inline(always)]
    fn leaf<O: Operand>(inputs: &Inputs<O>, route: Route) -> i64 {
        match route.split() {
            (Route::SHAPE, inside) => T::leaf(inputs, inside)[0],
            (Route::STRIDE, inside) => T::leaf(inputs, inside)[1],
            _ => W::offset(inputs),
        }
    }
}

pub type Wrong = Fail<WrongKindOfOperand>;
type WrittenUnit = Layout<nat::N1, N0>;

functions! {
    trait Conversion for Terms<H: Term, T: Term> | NoTerms | Int<N: Num> | Whole<L: Tree, W: Swizzling, V: Verdict>
        | Keep | Omitted | Truth<B: Bool>;

    /// `Settled`, unless a part of it waits for a generic parameter. A layout's verdict waits for all.
    fn Awaited() -> Concrete {
        Terms => Also<Awaited<H>, Awaited<T>>, NoTerms => Settled, Int => Settled, Whole => Reached<V>, _ => Settled,
    }
    fn IsNoTerms() -> Bool { Terms => False, NoTerms => True, _ => False, }
    fn IsInt() -> Bool { Terms => False, NoTerms => False, Int => True, _ => False, }
    fn IsWhole() -> Bool { Terms => False, NoTerms => False, Int => False, Whole => True, _ => False, }
    fn IsKeep() -> Bool { Terms => False, NoTerms => False, Int => False, Whole => False, Keep => True, _ => False, }
    fn IsOmitted() -> Bool {
        Terms => False, NoTerms => False, Int => False, Whole => False, Keep => False, Omitted => True, Truth => False,
    }
    fn IsTrue() -> Bool {
        Terms => False, NoTerms => False, Int => False, Whole => False, Keep => False, Omitted => False, Truth => B,
    }
    fn Length() -> Nat { Terms => nat::Succ<Length<T>>, _ => N0, }
    fn FirstTerm() -> Term { Terms => H, _ => Self, }
    fn OtherTerms() -> Term { Terms => T, _ => NoTerms, }
    /// The integer, or 1 for an operand of another kind.
    fn IntOf() -> Num { Terms => num::One, NoTerms => num::One, Int => N, _ => num::One, }
    fn SwizzleOf() -> Swizzling { Terms => Plain, NoTerms => Plain, Int => Plain, Whole => W, _ => Plain, }

    /// The integers as unchecked extents, with `OnKeep` for each `_`.
    fn Nesting(OnKeep: Outcome) -> Outcome {
        Terms => Join<Nesting<H, OnKeep>, Nesting<T, OnKeep>>,
        NoTerms => Pass<Nil>,
        Int => Pass<Leaf<N, Zero>>,
        Whole => Wrong,
        Keep => OnKeep,
        Omitted => Fail<NoModeLeft>,
        Truth => Wrong,
    }
    /// Only how it nests matters. A layout stands for its shape.
    fn AsProfile() -> Outcome {
        Terms => Nesting<Self, Pass<Unit>>,
        NoTerms => Wrong,
        Int => Pass<Leaf<N, Zero>>,
        Whole => Done<L, V>,
        _ => Nesting<Self, Pass<Unit>>,
    }
    /// A layout stands for its shape.
    fn AsShape() -> Outcome {
        Terms => AsSized<Integers<Self>>,
        NoTerms => Wrong,
        Int => AsExtents<Integers<Self>>,
        Whole => Guard<V, L>,
        _ => Integers<Self>,
    }
    /// A shape stands for its column-major layout.
    fn AsLayout() -> Outcome {
        Terms => ColumnMajor<AsShape<Self>>,
        NoTerms => Wrong,
        Int => ColumnMajor<AsShape<Self>>,
        Whole => Guard<V, L>,
        _ => AsShape<Self>,
    }

    /// shape:stride, where this is the shape.
    fn Zip(D: Term) -> Outcome {
        Terms => ZipTuple<D, H, T>,
        NoTerms => Done<Nil, Require<IsNoTerms<D>, NotCongruent>>,
        Int => ZipLeaf<D, N>,
        _ => Wrong,
    }
    /// (a, b…):(h, t…) = (a:h, b…:t…)
    fn ZipTuple(A: Term, Others: Term) -> Outcome { Terms => Join<Zip<A, H>, Zip<Others, T>>, _ => Fail<NotCongruent>, }
    fn ZipLeaf(E: Num) -> Outcome {
        Terms => Fail<NotCongruent>,
        NoTerms => Fail<NotCongruent>,
        Int => AsExtent<E, N>,
        _ => Wrong,
    }

    /// Refuses a by-mode tiler with more entries than `A` has modes, at any level.
    fn DemandRoom(A: Tree) -> Verdict {
        Terms => Both<DemandRank<Length<Self>, tree::Rank<A>>, DemandRoomInEach<Self, A>>,
        _ => Valid,
    }
    fn DemandRoomInEach(A: Tree) -> Verdict {
        Terms => Both<DemandRoom<H, Head<A>>, DemandRoomInEach<T, Tail<A>>>,
        _ => Valid,
    }
    /// Refuses all but a static integer.
    fn DemandStaticInt() -> Verdict {
        Terms => Refusal<WrongKindOfOperand>,
        NoTerms => Refusal<WrongKindOfOperand>,
        Int => num::DemandKnown<N>,
        _ => Refusal<WrongKindOfOperand>,
    }

    /// As users write it.
    fn Written() -> Operand {
        Terms => <Written<T> as Operand>::Prepend<Written<H>>,
        NoTerms => (),
        Int => num::Written<N>,
        Whole => WrittenLayout<Self>,
        Keep => Free,
        Omitted => (),
        Truth => B,
    }
    /// The same for a result that is known to be a layout.
    fn WrittenLayout() -> IsLayout {
        Terms => WrittenUnit,
        NoTerms => WrittenUnit,
        Int => WrittenUnit,
        Whole => WrittenUnder<W, WrittenShape<L>, WrittenStride<L>>,
        _ => WrittenUnit,
    }
}

/// A tuple of integers, which stand in the place of extents.
pub type Integers<X> = Nesting<X, Wrong>;
pub type DemandRank<Modes, Rank> =
    Require<nat::Below<Modes, Rank, True>, MoreModesThanRank<Pos<Modes>, Pos<Rank>>>;
pub type DemandPlain<W> = Require<IsPlain<W>, OperandIsSwizzled>;
/// A layout that must not be swizzled.
pub type AsPlainLayout<X> = tree::Given<DemandPlain<SwizzleOf<X>>, AsLayout<X>>;
pub type BothOmitted<X, Y> = And<IsOmitted<X>, IsOmitted<Y>>;
