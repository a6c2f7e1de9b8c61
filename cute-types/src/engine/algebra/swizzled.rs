//! Moves a swizzle from the index of a layout to its offset: `A ∘ Sw = Sw' ∘ A`.
//!
//! That holds if `A` carries each of the swizzle's two bit fields to bits of the offset that nothing
//! else reaches. `Sw'` then has those fields.

use super::common::{Residues, SameSwizzle};
use super::compose::{Clipped, Compose, RadicesOf};
use super::image::{DemandStatic, PlainCosize};
use crate::engine::numbers::boolean::{And, False, Forbid, Not, Or, PickNat, Require, True};
use crate::engine::numbers::nat::{
    self, CeilDiv, Div, IsPowerOfTwo, Mul, N0, Nat, PowerOfTwo, Rem, TrailingZeros,
};
use crate::engine::numbers::num::{
    self, DemandFit, IsNegative, Magnitude, NegativePart, Num, PositivePart, Signed, Zero,
};
use crate::engine::numbers::reasons::{NegativeStride, SwizzleBitsScatter};
use crate::engine::numbers::verdict::{Both, IsRefusal, Valid, Verdict};
use crate::engine::terms::modes::{End, Mode, Modes, ReversedOnto};
use crate::engine::terms::result::{Laid, TermResult};
use crate::engine::terms::swizzling::{
    Base, Bits, Block, DemandSwizzle, IsPlain, Offset, Period, Plain, PlainIf, Shift, Shuffles,
    Swizzling, Xor,
};
use crate::engine::terms::tree::{Given, Leaves, Size, Tree, TreeOf, TreeResult};

/// (V o A) ∘ (W o B), once the verdict `Earlier` allows it
pub type ComposeSwizzled<Earlier, A, V, B, W> = Composed<
    all![Earlier, DemandStatic<A, V>, DemandStatic<B, W>, DemandAscending<Leaves<B>>],
    A,
    V,
    B,
    W,
    Magnitude<PlainCosize<B>>,
>;
type Composed<Earlier, A, V, B, W, Count> = UnderBoth<
    IsPlain<Moved<A, W, Count>>,
    Given<Both<Earlier, DemandMoved<A, W, Count>>, Compose<A, B>>,
    V,
    Moved<A, W, Count>,
>;

/// An inverse of W o A, from the same inverse `O` of `A`.
pub type Inverse<A, W, O> = InverseIf<IsPlain<W>, A, W, O>;
/// The swizzle must not lead out of the inverse's indices.
type SwizzledInverse<A, W, O, Count> = Laid<
    Given<
        all![
            DemandStatic<A, W>,
            Require<Or<nat::IsZero<Rem<Count, Block<W>>>, IsIdle<W, Count>>, SwizzleBitsScatter>,
            DemandMoved<TreeOf<O>, W, Count>,
        ],
        O,
    >,
    Moved<TreeOf<O>, W, Count>,
>;

type FirstRead<W> = PowerOfTwo<nat::Add<Base<W>, PositivePart<Shift<W>>>>;
type FirstChanged<W> = PowerOfTwo<nat::Add<Base<W>, NegativePart<Shift<W>>>>;
/// Whether it changes none of the first `Count` offsets.
type IsIdle<W, Count> = Or<Not<Shuffles<W>>, nat::Below<Count, FirstRead<W>, True>>;
type WholePeriods<W, Count> = Mul<Period<W>, CeilDiv<Count, Period<W>>>;

/// What `W` becomes behind the first `Count` indices of `A`, or `Plain` if it becomes no swizzle.
type Moved<A, W, Count> = MovedIf<
    And<Shuffles<W>, Not<IsRefusal<DemandFit<Signed<WholePeriods<W, Count>>>>>>,
    Clipped<RadicesOf<A>, WholePeriods<W, Count>>,
    W,
>;
type DemandMoved<A, W, Count> = Require<
    And<num::IsZero<Offset<W>>, Or<Not<IsPlain<Moved<A, W, Count>>>, IsIdle<W, Count>>>,
    SwizzleBitsScatter,
>;

/// The swizzle of `B` bits between the fields that begin at these two powers of two, unless one is 0.
type Between<B, Read, Changed> = PlainIf<
    Or<nat::IsZero<Read>, nat::IsZero<Changed>>,
    IfValid<
        B,
        nat::Min<TrailingZeros<Read>, TrailingZeros<Changed>>,
        num::Sub<Signed<TrailingZeros<Read>>, Signed<TrailingZeros<Changed>>>,
    >,
>;
type IfValid<B, M, S> =
    PlainIf<IsRefusal<DemandSwizzle<Signed<B>, Signed<M>, S>>, Xor<B, M, S, Zero>>;

functions! {
    trait OnModes extends Modes for End | Mode<E: Num, S: Num, R: Modes>;

    /// The offset of the index `Step`, if a field of `Width` such steps stands alone there, and else 0.
    fn Field(Passed: Modes, Step: Nat, Width: Nat) -> Nat {
        End => N0,
        Mode => FieldPastIf<nat::IsZero<Rem<Step, Magnitude<E>>>, E, S, R, Passed, Step, Width>,
    }
    fn DemandAscending() -> Verdict { End => Valid, Mode => Both<Forbid<IsNegative<S>, NegativeStride<S>>, DemandAscending<R>>, }
}

functions! {
    trait Branches extends Bool for True | False;

    /// In its own mode e:s, the field needs the other modes to stay in the bits below s.
    fn FieldPastIf(E: Num, S: Num, Later: Modes, Passed: Modes, Step: Nat, Width: Nat) -> Nat {
        True => Field<Later, Mode<E, S, Passed>, Div<Step, Magnitude<E>>, Width>,
        False => PickNat<
            And<
                And<nat::IsZero<Rem<Magnitude<E>, Mul<Width, Step>>>, IsPowerOfTwo<PositivePart<S>>>,
                nat::Less<Residues<ReversedOnto<Passed, Later>, Mul<Mul<Width, Step>, Magnitude<S>>>, Magnitude<S>>
            >,
            Mul<Step, Magnitude<S>>,
            N0
        >,
    }
    fn MovedIf(A: Modes, W: Swizzling) -> Swizzling {
        True => Between<
            Bits<W>,
            Field<A, End, FirstRead<W>, PowerOfTwo<Bits<W>>>,
            Field<A, End, FirstChanged<W>, PowerOfTwo<Bits<W>>>
        >,
        False => Plain,
    }
    /// V o W o O, where `W` may be absent. Two equal swizzles cancel.
    fn UnderBoth(O: TreeResult, V: Swizzling, W: Swizzling) -> TermResult {
        True => Laid<O, V>,
        False => Laid<
            Given<Require<And<num::IsZero<Offset<V>>, Or<Not<Shuffles<V>>, SameSwizzle<V, W>>>, SwizzleBitsScatter>, O>,
            PlainIf<Shuffles<V>, W>
        >,
    }
    fn InverseIf(A: Tree, W: Swizzling, O: TreeResult) -> TermResult {
        True => Laid<O, Plain>,
        False => SwizzledInverse<A, W, O, Magnitude<Size<TreeOf<O>>>>,
    }
}
