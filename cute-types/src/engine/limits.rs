//! The limits of a result: 32 leaves, 8 levels, and sizes and offsets within 63 bits.

use typenum::{U8, U32, U64};

use super::boolean::{And, Bool, False, Forbid, Require, True};
use super::modes::{Count, End, Mode, Modes};
use super::nat::{self, N0, Nat, Width};
use super::num::{self, Abs, BothKnown, DemandFit, IsKnown, Magnitude, Num, Pos};
use super::reasons::{NoModeLeft, Overflow, TooDeep, TooManyLeaves};
use super::swizzling::{Block, Offset, Swizzling};
use super::tree::{Cons, IsNil, Leaf, Leaves, Nil, Size, Span, Tree};
use super::verdict::{Both, Refusal, Valid, Verdict};

functions! {
    trait OnTree for Leaf<E: Num, S: Num> | Nil | Cons<H: Tree, T: Tree>;

    /// depth ≤ levels
    fn NestsWithin(Levels: Nat) -> Bool {
        Leaf => True,
        Nil => nat::IsPositive<Levels>,
        Cons => And<NestsWithin<H, nat::Pred<Levels>>, NestsWithin<T, Levels>>,
    }
}

functions! {
    trait OnModes for End | Mode<E: Num, S: Num, R: Modes>;

    /// Σ bits(e), which is at least bits(size).
    fn ExtentBits() -> Nat { End => N0, Mode => nat::Add<Width<Magnitude<E>>, ExtentBits<R>>, }
    /// Whether every leaf is static, and every stride below 2^31.
    fn HasShortStrides() -> Bool {
        End => True,
        Mode => And<And<BothKnown<E, S>, IsShort<S>>, HasShortStrides<R>>,
    }
    fn DemandStridesFit() -> Verdict { End => Valid, Mode => Both<DemandFit<S>, DemandStridesFit<R>>, }
}

type IsShort<N> = nat::Less<Width<Magnitude<N>>, U32>;

/// Rules out a size so large that computing it would pass the compiler's recursion limit.
pub type MayFit<M> = nat::Less<ExtentBits<M>, nat::Add<Count<M>, U64>>;

/// Counting bits clears nearly every layout, at a fraction of the cost of multiplying.
type IsModest<M, W> = And<
    And<HasShortStrides<M>, nat::Less<ExtentBits<M>, U32>>,
    And<IsKnown<Offset<W>>, IsShort<Offset<W>>>,
>;

functions! {
    trait Branches for True | False;

    /// size < 2^63 and |offset| + span + block < 2^63
    fn DemandRangeUnless(T: Tree, W: Swizzling) -> Verdict {
        True => Valid,
        False => DemandRangeIf<MayFit<Leaves<T>>, T, W>,
    }
    fn DemandRangeIf(T: Tree, W: Swizzling) -> Verdict {
        True => all![
            DemandFit<Size<T>>,
            DemandStridesFit<Leaves<T>>,
            DemandFit<num::Add<num::Add<Abs<Offset<W>>, Span<T>>, Pos<Block<W>>>>,
        ],
        False => Refusal<Overflow>,
    }
}

pub type DemandNesting<T> = all![
    Forbid<IsNil<T>, NoModeLeft>,
    Require<nat::Below<Count<Leaves<T>>, U32, True>, TooManyLeaves>,
    Require<NestsWithin<T, U8>, TooDeep>,
];

pub type DemandLimits<T, W> =
    Both<DemandNesting<T>, DemandRangeUnless<IsModest<Leaves<T>, W>, T, W>>;
