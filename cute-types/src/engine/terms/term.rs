//! Operands and results, with tuples as lists.

pub use super::swizzling::DemandPlain;
use super::swizzling::{IsPlain, Plain, Swizzling, WrittenUnder};
use super::tree::{
    self, AsExtents, AsSized, Fail, Head, Join, Leaf, Nil, Pass, Tail, Tree, TreeResult, TreeWith,
    Unit, WrittenShape, WrittenStride,
};
use crate::engine::numbers::boolean::{And, Bool, False, Require, True};
use crate::engine::numbers::nat::{self, N0, Nat};
use crate::engine::numbers::num::{self, AsExtent, Num, Pos, Zero};
use crate::engine::numbers::reasons::{
    MoreModesThanRank, NoModeLeft, NotCongruent, OperandIsSwizzled, WrongKindOfOperand,
};
use crate::engine::numbers::run_time::{Inputs, Route};
use crate::engine::numbers::verdict::{Both, Guard, Reached, Refusal, Valid, Verdict};
pub use crate::engine::upward::Term;
use crate::engine::upward::{
    Also, ColumnMajor, Concrete, Free, IsLayout, Layout, Operand, Settled,
};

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

impl Term for NoTerms {
    type Extension = Self;
}
impl Term for Keep {
    type Extension = Self;
}
impl Term for Omitted {
    type Extension = Self;
}
impl<B: Bool> Term for Truth<B> {
    type Extension = Self;
}

impl<N: Num> Term for Int<N> {
    type Extension = Self;

    #[inline(always)]
    fn leaf<O: Operand>(inputs: &Inputs<O>, _: Route) -> i64 {
        N::value(inputs)
    }
}

impl<H: Term, T: Term> Term for Terms<H, T> {
    type Extension = Self;

    #[inline(always)]
    fn leaf<O: Operand>(inputs: &Inputs<O>, route: Route) -> i64 {
        match route.split() {
            (0, inside) => H::leaf(inputs, inside),
            _ => T::leaf(inputs, route.past_first()),
        }
    }
}

impl<T: Tree, W: Swizzling, V: Verdict> Term for Whole<T, W, V> {
    type Extension = Self;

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
    fn Nesting(OnKeep: TreeResult) -> TreeResult {
        Terms => Join<Nesting<H, OnKeep>, Nesting<T, OnKeep>>,
        NoTerms => Pass<Nil>,
        Int => Pass<Leaf<N, Zero>>,
        Whole => Wrong,
        Keep => OnKeep,
        Omitted => Fail<NoModeLeft>,
        Truth => Wrong,
    }
    /// Only how it nests matters. A layout stands for its shape.
    fn AsProfile() -> TreeResult {
        Terms => Nesting<Self, Pass<Unit>>,
        NoTerms => Wrong,
        Int => Pass<Leaf<N, Zero>>,
        Whole => TreeWith<L, V>,
        _ => Nesting<Self, Pass<Unit>>,
    }
    /// A layout stands for its shape.
    fn AsShape() -> TreeResult {
        Terms => AsSized<Integers<Self>>,
        NoTerms => Wrong,
        Int => AsExtents<Integers<Self>>,
        Whole => Guard<V, L>,
        _ => Integers<Self>,
    }
    /// A shape stands for its column-major layout.
    fn AsLayout() -> TreeResult {
        Terms => ColumnMajor<AsShape<Self>>,
        NoTerms => Wrong,
        Int => ColumnMajor<AsShape<Self>>,
        Whole => Guard<V, L>,
        _ => AsShape<Self>,
    }

    /// shape:stride, where this is the shape.
    fn Zip(D: Term) -> TreeResult {
        Terms => ZipTuple<D, H, T>,
        NoTerms => TreeWith<Nil, Require<IsNoTerms<D>, NotCongruent>>,
        Int => ZipLeaf<D, N>,
        _ => Wrong,
    }
    /// (a, b…):(h, t…) = (a:h, b…:t…)
    fn ZipTuple(A: Term, Others: Term) -> TreeResult { Terms => Join<Zip<A, H>, Zip<Others, T>>, _ => Fail<NotCongruent>, }
    fn ZipLeaf(E: Num) -> TreeResult {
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
pub type DemandUnswizzled<W> = Require<IsPlain<W>, OperandIsSwizzled>;
/// A layout that must not be swizzled, as a mode of another.
pub type AsMode<X> = tree::Given<DemandUnswizzled<SwizzleOf<X>>, AsLayout<X>>;
/// A layout that must give offsets, and not be swizzled.
pub type AsPlainLayout<X> = tree::Given<DemandPlain<SwizzleOf<X>>, AsLayout<X>>;
pub type BothOmitted<X, Y> = And<IsOmitted<X>, IsOmitted<Y>>;

pub type SecondTerm<X> = FirstTerm<OtherTerms<X>>;
pub type ThirdTerm<X> = SecondTerm<OtherTerms<X>>;
