//! The value engine's rule for the tile of one tensor-core instruction, as a verdict.
//!
//! `Unit` is the number of elements in 16 bytes, and `Mn` is true of an MN-major tile.

use typenum::{U2, U3, U4, U8, U16, U32, U256, U16384};

use super::image::DemandStatic;
use crate::engine::numbers::boolean::{
    And, Bool, Forbid, Not, Or, Pick, PickModes, PickNat, Require, When,
};
use crate::engine::numbers::nat::{self, Nat, PowerOfTwo, TrailingZeros};
use crate::engine::numbers::num::{
    self, DemandZero, Equal, IsOne, IsZero, Mul, Num, Pos, Rem, Signed, Zero,
};
use crate::engine::numbers::reasons::*;
use crate::engine::numbers::verdict::{Valid, Verdict};
use crate::engine::terms::modes::{Coalesced, End, FirstExtent, IsEnd, Mode, Modes};
use crate::engine::terms::swizzling::{Base, Bits, Offset, Shift, Shuffles, Swizzling};
use crate::engine::terms::tree::{Head, Rank, Second, Size, Tree, TreeWith};

/// Whether the swizzle is `Sw<1..3,4,3>` on bytes.
type MovesUnits<W, Unit> = And<
    And<nat::Less<Bits<W>, U4>, Equal<Shift<W>, Pos<U3>>>,
    nat::Equal<Base<W>, TrailingZeros<Unit>>,
>;
/// Whether it is `Sw<2,5,2>` on bytes, for tf32.
type IsBase32<W> =
    And<And<nat::Equal<Bits<W>, U2>, nat::Equal<Base<W>, U3>>, Equal<Shift<W>, Pos<U2>>>;
/// MN-major tf32, which takes that swizzle and no other.
type Transposes32<Unit, Mn> = And<Mn, nat::Equal<Unit, U4>>;

type DemandMode<W, Unit, Mn> = all![
    Forbid<
        And<And<Shuffles<W>, MovesUnits<W, U16>>, Not<nat::Equal<Unit, U16>>>,
        ByteSwizzleOnElementOffsets<Pos<U4>, Signed<TrailingZeros<Unit>>>,
    >,
    Require<
        Or<
            And<Transposes32<Unit, Mn>, IsBase32<W>>,
            And<Not<Transposes32<Unit, Mn>>, Or<Not<Shuffles<W>>, MovesUnits<W, Unit>>>,
        >,
        SwizzleIsNoHardwareMode<Signed<Bits<W>>, Signed<Base<W>>, Shift<W>>,
    >,
];

/// The elements in one row of the swizzle's pattern.
type Row<W, Unit, Mn> =
    Signed<nat::Mul<Unit, PickNat<Transposes32<Unit, Mn>, U8, PowerOfTwo<Bits<W>>>>>;
/// The rows in one period of it.
type Rows<Unit, Mn> = Pos<PickNat<Transposes32<Unit, Mn>, U4, U8>>;

functions! {
    trait OnTreeResult extends TreeResult for TreeWith<T: Tree, V: Verdict>;

    /// This layout under the swizzle `W`, where `Read` tells whether the instruction takes its elements.
    fn DemandCanonical(W: Swizzling, Read: Verdict, Unit: Nat, Mn: Bool, Integer: Bool) -> Verdict {
        TreeWith => all![V, Read, DemandTile<T, W, Unit, Mn, Integer>],
    }
}

type DemandTile<A, W, Unit, Mn, Integer> = all![
    DemandStatic<A, W>,
    DemandMode<W, Unit, Mn>,
    Require<nat::Equal<Rank<A>, U2>, RankIsNotTwo<Signed<Rank<A>>>>,
    DemandContiguous<PickModes<Mn, Coalesced<Head<A>>, Coalesced<Second<A>>>>,
    DemandExtents<Size<Head<A>>, Size<Second<A>>, Unit, Mn, Integer>,
    DemandStrides<
        Coalesced<Head<A>>,
        Coalesced<Second<A>>,
        Pick<Mn, Row<W, Unit, Mn>, Rows<Unit, Mn>>,
        Pick<Mn, Rows<Unit, Mn>, Pos<Unit>>,
        W,
        Unit,
        Mn,
    >,
];

type Granule<Unit, Mn> = Pos<PickNat<Mn, nat::Max<Unit, U8>, U8>>;
type Depth<Unit> = Signed<nat::Double<Unit>>;

type DemandExtents<Rows, K, Unit, Mn, Integer> = all![
    Forbid<num::Less<Pos<U256>, Rows>, MnExtentPassesOneInstruction<Rows>>,
    DemandZero<Rem<Rows, Granule<Unit, Mn>>, MnExtentNotMultiple<Rows, Granule<Unit, Mn>>>,
    When<
        And<Integer, num::Less<Pos<U32>, Rows>>,
        DemandZero<Rem<Rows, Pos<U16>>, MnExtentNotMultiple<Rows, Pos<U16>>>,
    >,
    Require<Equal<K, Depth<Unit>>, KExtentNotOneInstruction<K, Depth<Unit>>>,
];

type DemandStrides<AlongMn, AlongK, MnGroup, KGroup, W, Unit, Mn> = all![
    DemandGroups<AlongMn, MnGroup>,
    DemandGroups<AlongK, KGroup>,
    DemandPitch<PickModes<Mn, AlongK, AlongMn>, Row<W, Unit, Mn>>,
    When<
        And<Not<Mn>, Shuffles<W>>,
        Require<
            Equal<OuterStride<AlongK, KGroup>, Pos<Unit>>,
            HalvesOfKNotAdjacent<OuterStride<AlongK, KGroup>, Pos<Unit>>,
        >,
    >,
    DemandField<OuterStride<AlongMn, MnGroup>, Unit>,
    DemandField<OuterStride<AlongK, KGroup>, Unit>,
    DemandField<Offset<W>, Unit>,
];

type FieldEnd<Unit> = Signed<nat::Mul<Unit, U16384>>;

/// unit | x, and 0 ≤ x / unit < 2^14
type DemandField<X, Unit> = all![
    Require<IsZero<Rem<X, Pos<Unit>>>, StrideNotMultipleOfUnit<X, Pos<Unit>>>,
    Require<
        And<Not<num::IsNegative<X>>, num::Less<X, FieldEnd<Unit>>>,
        OffsetOverflowsField<X, FieldEnd<Unit>>,
    >,
];

functions! {
    trait OnModes extends Modes for End | Mode<E: Num, S: Num, R: Modes>;

    fn DemandContiguous() -> Verdict { End => Valid, Mode => Require<IsOne<S>, MajorModeNotContiguous<S>>, }
    fn DemandPitch(Wanted: Num) -> Verdict {
        End => Valid,
        Mode => Require<Equal<S, Wanted>, RowsWrongElementsApart<S, Wanted>>,
    }
    fn IsSingle() -> Bool { End => typenum::False, Mode => IsEnd<R>, }
    /// One mode, or (group,n):(_,s)
    fn DemandGroups(Group: Num) -> Verdict {
        End => Valid,
        Mode => Require<Or<IsEnd<R>, And<IsSingle<R>, Equal<E, Group>>>, ProfileSplitsGroup<E, Group>>,
    }
    /// That s, or 0 if n is 1.
    fn OuterStride(Group: Num) -> Num {
        End => Zero,
        Mode => Pick<
            IsEnd<R>,
            Pick<num::Less<Group, FirstExtent<Self>>, Mul<Group, S>, Zero>,
            super::recast::FirstStride<R>
        >,
    }
}
