//! The same memory seen as wider or narrower elements.

use crate::engine::numbers::boolean::{
    And, Bool, False, Forbid, Not, Or, Pick, PickModes, Require, True, When,
};
use crate::engine::numbers::nat::{self, IsPowerOfTwo, N0, Nat, PowerOfTwo, TrailingZeros};
use crate::engine::numbers::num::{
    self, Abs, CeilDiv, DemandAtMost, DemandZero, Div, IsNegative, IsOne, IsZero, Mul, Num, One,
    Pos, Rem, Signed, Zero,
};
use crate::engine::numbers::reasons::{
    CountOfUnitStrides, NegativeStride, RunDoesNotFillVector, StrideInsideSpanOfFinerModes,
    StrideNotMultipleOfUnit, SwizzleRunTearsVector,
};
use crate::engine::numbers::verdict::{Both, Guard, IsRefusal, Verdict};
use crate::engine::terms::modes::{End, Mode, Modes};
use crate::engine::terms::ranked::Ascending;
use crate::engine::terms::swizzling::{
    Block, DemandOffsets, DemandSwizzle, Plain, PlainIf, Swizzling, Xor,
};
use crate::engine::terms::tree::{Cons, Given, Join, Leaf, Leaves, Nil, Pass, Tree, TreeResult};

/// The tree of `upcast(W o A, N)`. Its swizzle is `WidenedSwizzle<W, N>`.
pub type Upcast<A, W, N> = Given<
    all![
        DemandFilled<Ascending<Aligned<Inside<Leaves<A>, N>, FirstStride<Inside<Leaves<A>, N>>>>, One, N>,
        DemandWidens<W, N, FirstStride<Inside<Leaves<A>, N>>>,
    ],
    Widened<A, N>,
>;

/// The tree of `downcast(W o A, N)`. Its swizzle is `NarrowedSwizzle<W, N>`.
pub type Downcast<A, W, N> = Guard<
    Both<
        Require<
            Or<nat::IsOne<N>, nat::IsOne<UnitCount<Leaves<A>>>>,
            CountOfUnitStrides<Signed<UnitCount<Leaves<A>>>>,
        >,
        DemandNarrows<W, N, Direction<Leaves<A>>>,
    >,
    Narrowed<A, N>,
>;

/// Whether `E:S` steps inside a vector of `N`. A run-time stride must step over whole vectors.
type StepsInside<E, S, N> = And<Not<Or<IsOne<E>, IsZero<S>>>, num::Less<Abs<S>, Pos<N>>>;
type Misaligned<S, N> = StrideNotMultipleOfUnit<S, Pos<N>>;

functions! {
    trait OnTree extends Tree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    fn Widened(N: Nat) -> TreeResult {
        Leaf => WidenedIf<StepsInside<E, S, N>, E, S, N>,
        Nil => Pass<Nil>,
        Cons => Join<Widened<H, N>, Widened<T, N>>,
    }
    /// e:±1 → (e·n):±1, and any other e:s → e:(s·n)
    fn Narrowed(N: Nat) -> Tree {
        Leaf => Leaf<Mul<Pick<IsOne<Abs<S>>, Pos<N>, One>, E>, Mul<Pick<IsOne<Abs<S>>, One, Pos<N>>, S>>,
        Nil => Nil,
        Cons => Cons<Narrowed<H, N>, Narrowed<T, N>>,
    }
}

functions! {
    trait Branches extends Bool for True | False;

    /// e:s → ⌈e / (n / |s|)⌉:±1 inside a vector, and e:(s / n) outside
    fn WidenedIf(E: Num, S: Num, N: Nat) -> TreeResult {
        True => Guard<
            DemandZero<Rem<Pos<N>, Abs<S>>, Misaligned<S, N>>,
            Leaf<CeilDiv<E, Div<Pos<N>, Abs<S>>>, CeilDiv<S, Pos<N>>>
        >,
        False => Guard<When<Not<IsOne<E>>, DemandZero<Rem<S, Pos<N>>, Misaligned<S, N>>>, Leaf<E, CeilDiv<S, Pos<N>>>>,
    }
}

functions! {
    trait OnModes extends Modes for End | Mode<E: Num, S: Num, R: Modes>;

    fn Inside(N: Nat) -> Modes {
        End => End,
        Mode => PickModes<StepsInside<E, S, N>, Mode<E, S, Inside<R, N>>, Inside<R, N>>,
    }
    fn FirstStride() -> Num { End => One, Mode => S, }
    /// s → s·sign(d)
    fn Aligned(D: Num) -> Modes { End => End, Mode => Mode<E, Pick<IsNegative<D>, num::Negate<S>, S>, Aligned<R, D>>, }
    /// s = filled for each mode, and n | filled at the end
    fn DemandFilled(Filled: Num, N: Nat) -> Verdict {
        End => DemandZero<Rem<Filled, Pos<N>>, RunDoesNotFillVector<Filled, Pos<N>>>,
        Mode => all![
            DemandAtMost<Filled, S, StrideInsideSpanOfFinerModes<S, Filled>>,
            DemandAtMost<S, Filled, RunDoesNotFillVector<Filled, Pos<N>>>,
            DemandFilled<R, Mul<E, Filled>, N>,
        ],
    }
    /// How many strides are ±1.
    fn UnitCount() -> Nat { End => N0, Mode => nat::Add<num::Magnitude<Pick<IsOne<Abs<S>>, One, Zero>>, UnitCount<R>>, }
    /// The stride that is ±1.
    fn Direction() -> Num { End => One, Mode => Pick<IsOne<Abs<S>>, S, Direction<R>>, }
}

type Tears<M, N> = SwizzleRunTearsVector<Pos<PowerOfTwo<M>>, Pos<N>>;
type DemandRaised<B, M, S, N> = DemandSwizzle<Signed<B>, Signed<nat::Add<M, TrailingZeros<N>>>, S>;
/// The bits that change inside a vector, which only reorder it.
type LostBits<B, M, N> = nat::Min<B, nat::Monus<TrailingZeros<N>, M>>;

functions! {
    trait OnSwizzling for Plain<C: Bool> | Xor<B: Nat, M: Nat, S: Num, O: Num>;

    /// M falls by log2(n), then B once M is 0.
    fn WidenedSwizzle(N: Nat) -> Swizzling {
        Plain => Plain,
        Xor => Xor<nat::Sub<B, LostBits<B, M, N>>, nat::Monus<M, TrailingZeros<N>>, S, Div<O, Pos<N>>>,
    }
    /// Bits that are read inside a vector would tear it, and so would reading it downwards.
    fn DemandWidens(N: Nat, D: Num) -> Verdict {
        Plain => DemandOffsets<Self>,
        Xor => Both<
            When<nat::IsPositive<B>, all![
                Require<IsPowerOfTwo<N>, Tears<M, N>>,
                Forbid<And<And<nat::IsPositive<LostBits<B, M, N>>, IsNegative<S>>, nat::Less<N, Block<Self>>>, Tears<M, N>>,
                Forbid<IsNegative<D>, NegativeStride<D>>,
            ]>,
            DemandZero<Rem<O, Pos<N>>, Misaligned<O, N>>
        >,
    }
    /// M rises by log2(n).
    fn NarrowedSwizzle(N: Nat) -> Swizzling {
        Plain => Plain,
        Xor => PlainIf<
            IsRefusal<DemandRaised<B, M, S, N>>,
            Xor<B, nat::Add<M, TrailingZeros<N>>, S, Mul<Pos<N>, O>>
        >,
    }
    fn DemandNarrows(N: Nat, D: Num) -> Verdict {
        Plain => DemandOffsets<Self>,
        Xor => Both<
            When<And<nat::IsPositive<B>, Not<nat::IsOne<N>>>, Both<
                Require<IsPowerOfTwo<N>, Tears<M, N>>,
                Forbid<IsNegative<D>, NegativeStride<D>>
            >>,
            DemandRaised<B, M, S, N>
        >,
    }
}
