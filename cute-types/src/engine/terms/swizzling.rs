//! What a layout does to a strided offset: nothing, or add a number and swizzle the sum.

use core::marker::PhantomData;

use typenum::U63;

use super::term::{AsLayout, DemandStaticInt, IntOf, IsInt, SwizzleOf, Term, Whole};
use super::tree::{TreeOf, VerdictOf};
use crate::DynSwizzle;
use crate::engine::numbers::boolean::{And, Bool, False, Forbid, Not, PickNat, Require, True};
use crate::engine::numbers::nat::{self, N0, N1, Nat, PowerOfTwo};
use crate::engine::numbers::num::{
    self, IsKnown, Magnitude, NegativePart, Num, PositivePart, Run, Signed, Zero,
};
use crate::engine::numbers::reasons::{
    BasisStride, MalformedSwizzle, OperandIsSwizzled, WrongKindOfOperand,
};
use crate::engine::numbers::run_time::{Formula, Inputs};
use crate::engine::numbers::verdict::{IsRefusal, Refusal, Verdict};
pub use crate::engine::upward::Swizzling;
use crate::engine::upward::{IsLayout, Layout, Operand, Swizzle, SwizzledLayout};

/// No swizzle. Where a term was read from a user's type, `Coordinates` tells whether it has basis strides.
pub struct Plain<Coordinates = False>(PhantomData<Coordinates>);

constructors! {
    /// `Sw<B,M,S> o O`
    Xor<B, M, S, O>;
}

impl<C: Bool> Swizzling for Plain<C> {
    const SWIZZLE: Option<DynSwizzle> = None;

    #[inline(always)]
    fn apply(offset: i64) -> i64 {
        offset
    }
}

impl<B: Nat, M: Nat, S: Num, O: Num> Xor<B, M, S, O> {
    /// The bits that change and the shift, if it moves bits down within the low 31. Under a static
    /// offset, indexing already has the narrowest word.
    const LOW_WORD: Option<(u32, u32)> = match (Self::SWIZZLE, O::KNOWN) {
        (Some(it), None) if it.shift() >= 0 && it.bits() + it.base() + it.shift() < 32 => {
            Some((((1 << it.bits()) - 1) << it.base(), it.shift() as u32))
        }
        _ => None,
    };
}

impl<B: Nat, M: Nat, S: Num, O: Num> Swizzling for Xor<B, M, S, O> {
    const SWIZZLE: Option<DynSwizzle> = match S::KNOWN {
        Some(shift) => match DynSwizzle::new(B::VALUE as i64, M::VALUE as i64, shift as i64) {
            Ok(swizzle) => Some(swizzle),
            Err(_) => None,
        },
        None => None,
    };

    #[inline(always)]
    fn apply(offset: i64) -> i64 {
        // On a GPU, an operation on 64 bits takes two instructions, and so does a bit field that is
        // extracted before the XOR. LLVM would restore both if the masks covered a whole word.
        if let Some((field, shift)) = Self::LOW_WORD {
            let (low, kept) = (offset as u32, !field & (u32::MAX >> 1));
            let mixed = low ^ low.wrapping_shr(shift);
            return (offset & (-1 << 31)) | i64::from((low & kept) | (mixed & field));
        }
        match Self::SWIZZLE {
            Some(swizzle) => swizzle.apply(offset),
            None => offset,
        }
    }
}

functions! {
    trait Parts for Plain<C: Bool> | Xor<B: Nat, M: Nat, S: Num, O: Num>;

    fn IsPlain() -> Bool { Plain => True, Xor => False, }
    fn GivesCoordinates() -> Bool { Plain => C, Xor => False, }
    /// Refuses a swizzle, and basis strides.
    fn DemandPlain() -> Verdict { Plain => Forbid<C, BasisStride>, Xor => Refusal<OperandIsSwizzled>, }
    /// Whether any bit changes.
    fn Shuffles() -> Bool { Plain => False, Xor => nat::IsPositive<B>, }
    fn Bits() -> Nat { Plain => N0, Xor => B, }
    fn Base() -> Nat { Plain => N0, Xor => M, }
    fn Shift() -> Num { Plain => Zero, Xor => S, }
    fn Offset() -> Num { Plain => Zero, Xor => O, }
    /// The same with d more in the offset.
    fn Advanced(D: Num) -> Swizzling { Plain => Plain, Xor => Xor<B, M, S, num::Add<O, D>>, }
    /// No offset leaves its aligned block of this many.
    fn Block() -> Nat {
        Plain => N1,
        Xor => PickNat<nat::IsZero<B>, N1, PowerOfTwo<nat::Add<nat::Add<M, B>, NegativePart<S>>>>,
    }
    /// The pattern repeats after this many offsets.
    fn Period() -> Nat { Plain => N1, Xor => PowerOfTwo<nat::Add<nat::Add<M, B>, Magnitude<S>>>, }
    /// x xor (the B bits of x from M + max(S, 0), moved to M + max(-S, 0))
    fn Shuffled(X: Nat) -> Nat {
        Plain => X,
        Xor => nat::Xor<X, nat::Mul<
            PowerOfTwo<nat::Add<M, NegativePart<S>>>,
            nat::Rem<nat::Div<X, PowerOfTwo<nat::Add<M, PositivePart<S>>>>, PowerOfTwo<B>>
        >>,
    }
    /// swizzle(offset + x)
    fn Applied(X: Num) -> Num { Plain => X, Xor => AppliedIf<IsKnown<num::Add<O, X>>, Self, num::Add<O, X>>, }

    /// The layout `Shape:Stride` under it, as users write that.
    fn WrittenUnder(Shape: Operand, Stride: Operand) -> IsLayout {
        Plain => Layout<Shape, Stride>,
        Xor => SwizzledLayout<Swizzle<B, M, num::Written<S>>, num::Written<O>, Layout<Shape, Stride>>,
    }
}

/// Refuses basis strides.
pub type DemandOffsets<W> = Forbid<GivesCoordinates<W>, BasisStride>;

/// The least number of whole periods that makes `X` positive or 0.
pub type Lift<W, X> = Signed<nat::Mul<Period<W>, nat::CeilDiv<NegativePart<X>, Period<W>>>>;

functions! {
    trait Branches extends Bool for True | False;

    /// swizzle(x) = swizzle(x + lift) - lift
    fn AppliedIf(W: Swizzling, X: Num) -> Num {
        True => num::Sub<Signed<Shuffled<W, Magnitude<num::Add<X, Lift<W, X>>>>>, Lift<W, X>>,
        False => Run<SwizzledAtRunTime<W, X>>,
    }
    /// A malformed swizzle is dropped, so that no later step raises 2 to its parameters.
    fn PlainIf(W: Swizzling) -> Swizzling { True => Plain, False => W, }
    fn SwizzleUnder(L: Term, W: Swizzling, V: Verdict) -> Term {
        _ => Whole<TreeOf<AsLayout<L>>, PlainIf<Self, W>, all![V, VerdictOf<AsLayout<L>>, DemandPlain<SwizzleOf<L>>]>,
    }
}

pub struct SwizzledAtRunTime<W, X>(PhantomData<(W, X)>);

impl<W: Swizzling, X: Num> Formula for SwizzledAtRunTime<W, X> {
    type IsNarrow = False;

    #[inline(always)]
    fn value<O: Operand>(inputs: &Inputs<O>) -> i64 {
        W::apply(X::value(inputs))
    }
}

/// B ≥ 0, M ≥ 0, |S| ≥ B and B + M + |S| ≤ 62
pub type DemandSwizzle<B, M, S> = Require<
    And<
        And<Not<num::IsNegative<B>>, Not<num::IsNegative<M>>>,
        And<
            nat::Below<Magnitude<B>, Magnitude<S>, True>,
            nat::Less<nat::Add<nat::Add<Magnitude<B>, Magnitude<M>>, Magnitude<S>>, U63>,
        >,
    >,
    MalformedSwizzle,
>;

type DemandParameters<B, M, S, O> = all![
    DemandStaticInt<B>,
    DemandStaticInt<M>,
    DemandStaticInt<S>,
    Require<IsInt<O>, WrongKindOfOperand>,
    DemandSwizzle<IntOf<B>, IntOf<M>, IntOf<S>>,
];

/// `Sw<B,M,S> o O o L`, of terms.
pub type WithSwizzle<B, M, S, O, L> = SwizzleUnder<
    IsRefusal<DemandParameters<B, M, S, O>>,
    L,
    Xor<Magnitude<IntOf<B>>, Magnitude<IntOf<M>>, IntOf<S>, IntOf<O>>,
    DemandParameters<B, M, S, O>,
>;
