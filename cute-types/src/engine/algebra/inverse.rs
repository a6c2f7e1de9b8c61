//! The inverses and the nullspace.

use crate::engine::numbers::boolean::PickModes;
use crate::engine::numbers::boolean::{Forbid, Not, Pick, When};
use crate::engine::numbers::num::{
    DemandAtMost, DemandKnown, DemandZero, Div, Equal, IsNegative, IsOne, IsZero, Mul, Num, One,
    Rem, Zero,
};
use crate::engine::numbers::reasons::{
    NegativeStride, StrideInsideSpanOfFinerModes, StrideNotMultipleOfUnit,
};
use crate::engine::numbers::verdict::{Both, Guard, Valid, Verdict};
use crate::engine::terms::modes::{AsTree, Coalesced, End, Merge, Mode, Modes};
use crate::engine::terms::ranked::{DemandKnownStrides, Item, NoItem, Ranked, Sorted, Weighted};
use crate::engine::terms::tree::Leaves;

type ByStride<A> = Sorted<Weighted<Coalesced<A>, One>>;
pub type RightInverseModes<A> = Chain<ByStride<A>, One>;
/// The modes that the right inverse passes by.
pub type OffChainModes<A> = OffChain<ByStride<A>, One>;

pub type RightInverse<A> = Guard<DemandKnownChain<ByStride<A>, One>, AsTree<RightInverseModes<A>>>;
pub type LeftInverse<A> = Guard<
    Both<DemandKnownChain<ByStride<A>, One>, DemandInvertible<ByStride<A>, One, One>>,
    AsTree<Undo<ByStride<A>, One, Zero, One>>,
>;
pub type Nullspace<A> = Guard<DemandKnownStrides<Leaves<A>>, AsTree<Zeros<Leaves<A>, One>>>;

functions! {
    trait OnRanked for NoItem | Item<E: Num, S: Num, W: Num, R: Ranked>;

    /// Only the extent of the coarsest mode has no say in the structure.
    fn DemandKnownChain(Before: Num) -> Verdict {
        NoItem => Valid,
        Item => all![DemandKnown<Before>, DemandKnown<S>, DemandKnownChain<R, E>],
    }
    /// e:weight for each mode whose stride is the number of offsets reached so far.
    fn Chain(Reached: Num) -> Modes {
        NoItem => End,
        Item => Merge<
            Chain<R, Pick<Equal<S, Reached>, Mul<E, S>, Reached>>,
            Pick<Equal<S, Reached>, E, One>,
            W
        >,
    }
    /// The other modes.
    fn OffChain(Reached: Num) -> Modes {
        NoItem => End,
        Item => Merge<
            OffChain<R, Pick<Equal<S, Reached>, Mul<E, S>, Reached>>,
            Pick<Equal<S, Reached>, One, E>,
            S
        >,
    }
    /// s ≥ span and unit | s, for each stride but 0
    fn DemandInvertible(Unit: Num, Span: Num) -> Verdict {
        NoItem => Valid,
        Item => all![
            Forbid<IsNegative<S>, NegativeStride<S>>,
            When<Not<IsZero<S>>, DemandAtMost<Span, S, StrideInsideSpanOfFinerModes<S, Span>>>,
            DemandZero<Rem<S, Unit>, StrideNotMultipleOfUnit<S, Unit>>,
            DemandInvertible<R, Pick<IsZero<S>, Unit, S>, Pick<IsZero<S>, Span, Mul<E, S>>>,
        ],
    }
    /// (s / unit):weight, where unit and weight are those of the mode before.
    fn Undo(Unit: Num, Weight: Num, Extent: Num) -> Modes {
        NoItem => Merge<End, Extent, Weight>,
        Item => Merge<
            Undo<R, Pick<IsZero<S>, Unit, S>, Pick<IsZero<S>, Weight, W>, E>,
            Pick<IsZero<S>, One, Div<S, Unit>>,
            Weight
        >,
    }
}

functions! {
    trait OnModes for End | Mode<E: Num, S: Num, R: Modes>;

    /// e:weight for each mode of stride 0.
    fn Zeros(W: Num) -> Modes {
        End => End,
        Mode => PickModes<IsZero<S>, Mode<E, Pick<IsOne<E>, Zero, W>, Zeros<R, Mul<E, W>>>, Zeros<R, Mul<E, W>>>,
    }
}
