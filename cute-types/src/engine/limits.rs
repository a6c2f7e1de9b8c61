//! The limits of a result: 32 leaves, 8 levels, and sizes and offsets within 63 bits.

use typenum::{U8, U32, U64};

use super::boolean::{And, Bool, False, Forbid, Require, True};
use super::modes::{Count, End, Mode, Modes};
use super::nat::{self, N0, Nat, Width};
use super::num::{self, Abs, DemandFit, Magnitude, Num, Pos};
use super::reasons::{NoModeLeft, Overflow, TooDeep, TooManyLeaves};
use super::swizzling::{Block, Offset, Swizzling};
use super::tally::IsModest;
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
    fn DemandStridesFit() -> Verdict { End => Valid, Mode => Both<DemandFit<S>, DemandStridesFit<R>>, }
}

/// Rules out a size so large that computing it would pass the compiler's recursion limit.
pub type MayFit<M> = nat::Less<ExtentBits<M>, nat::Add<Count<M>, U64>>;

functions! {
    trait Branches for True | False;

    fn DemandLimitsUnless(T: Tree, W: Swizzling) -> Verdict {
        True => Valid,
        False => Both<DemandNesting<T>, DemandRangeIf<MayFit<Leaves<T>>, T, W>>,
    }
    /// size < 2^63 and |offset| + span + block < 2^63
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
    Both<Forbid<IsNil<T>, NoModeLeft>, DemandLimitsUnless<IsModest<T, Offset<W>>, T, W>>;
