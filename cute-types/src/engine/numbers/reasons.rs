//! The reasons to refuse: one for each [`Cause`](crate::Cause) that types can have, and those of the rules
//! that only bounds apply.
//!
//! Generic code sees only these names and sentences, since a trait error cannot call the value
//! engine.

#![allow(
    non_camel_case_types,
    reason = "a number is named as the field of its cause"
)]

macro_rules! causes {
    ($($cause:ident $({ $($number:ident),* })?: $sentence:literal $(, $reason:ident => $remedy:ident: $advice:literal)?;)*) => {
        $(causes! { @row $cause [$($($number),*)?] $sentence $($reason $remedy $advice)? })*
    };
    (@row $cause:ident $numbers:tt $sentence:literal) => {};
    (@row $cause:ident [$($($number:ident),+)?] $sentence:literal $reason:ident $remedy:ident $advice:literal) => {
        reasons! { $reason $(<$($number),+>)? = $cause => $remedy, $sentence, $advice; }
    };
}

cute_types_core::with_causes!(causes);

reasons! {
    FragmentHasRunTimeLeaf => UseAStaticLayoutOfTheSameShape,
    "a fragment needs a static layout, and this one has a run-time leaf", "use a static layout of the same shape";

    ElementNotReadByInstruction => UseAnElementTypeThatTheInstructionReads,
    "the instruction does not read this element type", "both read f16, bf16, tf32, e4m3, e5m2, i8 and u8; f32 is read as tf32";

    ElementCannotBeMnMajor => MakeTheTileKMajor,
    "the instruction reads this element type K-major only", "make K the contiguous mode";

    ByteSwizzleOnElementOffsets<Base, Wanted> => SetTheMiddleParameterToTheSecondNumber,
    "a swizzle with M = {Base} is one for bytes, and this layout counts elements", "set its middle parameter to {Wanted}";

    SwizzleIsNoHardwareMode<Bits, Base, Shift> => UseTheSwizzleOfACanonicalAtom,
    "the instruction has no swizzle Sw<{Bits},{Base},{Shift}> for this operand", "build the tile from an atom such as `Layout_K_SW128_Atom(f16)`";

    RankIsNotTwo<Rank> => SliceTheTileToMnAndK,
    "one instruction reads a tile of 2 modes, (MN,K), and this has {Rank}", "slice the stage away";

    MajorModeNotContiguous<Stride> => GiveTheMajorModeStrideOne,
    "elements along the major mode are {Stride} apart instead of contiguous", "give that mode the stride 1, or declare the other major";

    MnExtentNotMultiple<Extent, Unit> => RoundTheMnExtentUpToTheSecondNumber,
    "the MN extent {Extent} is not a multiple of {Unit}", "round it up to a multiple of {Unit}";

    MnExtentPassesOneInstruction<Extent> => TakeAtMost256AlongMn,
    "one instruction reads at most 256 along MN, not {Extent}", "take one block of it, with `composition(tile, [256,_])`";

    KExtentNotOneInstruction<Extent, Wanted> => ComposeToTheKExtentOfTheSecondNumber,
    "the K extent is {Extent} elements, and one instruction reads {Wanted} (32 bytes)", "take one K step, with `composition(tile, [_,{Wanted}])`";

    ProfileSplitsGroup<Run, Group> => LayOutWholeGroupsAtOneStride,
    "a mode is split in runs of {Run}, and the hardware reads evenly spaced groups of {Group}", "build the tile with `tile_to_shape` from a canonical atom";

    RowsWrongElementsApart<Found, Wanted> => SetTheRowStrideToTheSecondNumberOrChangeTheSwizzle,
    "the rows of a core matrix are {Found} elements apart, and this swizzle needs {Wanted}", "use the stride {Wanted}, or the swizzle whose rows are {Found} wide";

    HalvesOfKNotAdjacent<Found, Wanted> => MakeKContiguous,
    "the two 16-byte halves of K begin {Found} elements apart, and in a swizzled row it must be {Wanted}", "make K contiguous";

    OffsetOverflowsField<Offset, Limit> => KeepOffsetsBelowTheSecondNumber,
    "a stride or offset of {Offset} elements overflows its 14-bit field", "keep it at least 0 and below {Limit} elements (2^18 bytes)";

    OperandIsInSharedMemory => TakeItsDescriptors,
    "the instruction reads this operand from shared memory, so it has no fragment", "`make_fragment_A` and `make_fragment_B` give its descriptors";

    ColumnsPassTensorMemory<Columns> => UseFewerStagesOrASmallerN,
    "it takes {Columns} columns, and tensor memory has 512", "use fewer stages or a smaller N";

    ValuesFillNoInstruction<Values, Width> => PartitionOrRetileWithThisCopy,
    "mode 0 of a tensor has {Values} values, and one instruction of this copy moves {Width}", "partition a tile with this copy's own thread, and pass a fragment through the `retile` of the copy for its operand";

    InstructionsDiffer<Source, Destination> => CopyTheSameTileOnBothSides,
    "the source takes {Source} instructions, and the destination {Destination}", "slice any stage or K step away, so that both are parts of one tile";

    ValuesAreNotTheAtoms<Values, Wanted> => PassEachOperandInItsRole,
    "mode 0 of an operand has {Values} values, and a thread gives this instruction {Wanted}", "pass A, B and C in that order, each this MMA's partition or fragment for that role";

    RanksAreNoProduct<A, B> => SliceTheStageAway,
    "A has {A} modes and B has {B}, and a product takes (V,M,K) by (V,N,K), or (V,M) by (V,N)", "slice any stage away, and a K step from both or from neither";

    RanksAreNoForm<A, B, C> => UseOneOfTheFiveForms,
    "A, B and C have {A}, {B} and {C} modes, which is no form of one thread's `gemm`", "it takes (M,K) by (N,K) into (M,N), the same without K or with V in front, or three vectors";

    OperandNeedsDescriptors => PartitionTheDescriptorsOfTheTile,
    "the instruction reads an operand from shared memory, and this is no tensor of descriptors", "partition `tile.descriptors(executor)`; for A in registers, take an `_RS` atom or `source::Registers`";

    OperandNeedsValues => PassAViewOrAFragment,
    "the instruction has an operand in registers, and this is no view or fragment", "copy it to a `Fragment`; for A in shared memory, take an `_SS` atom or `source::Shared`";

    OperandNeedsTensorMemory => PassATmemView,
    "the instruction has an operand in tensor memory, and this is no `TmemView`", "make one with `TmemView::at_cell` and the layout from `FragmentLayout`";

    PredicateHasOtherSize<Size, Wanted> => GiveOneBoolForEachInstruction,
    "the predicate has {Size} elements, and this copy needs {Wanted}", "give a `bool` for each instruction, or without an atom for each element";

    LanesIssueTogether<Lanes> => PredicateAnAtomOfOneThread,
    "{Lanes} lanes issue this instruction together, so one cannot stay out", "predicate the copy to shared memory, whose atom is one thread's own";

    ElementHasTwoCoordinates => UseAViewThatIsNotMutable,
    "two coordinates of this layout share an element, and the view is mutable", "use a `View`, or drop the modes of stride 0 with `filter_zeros`";

    PredicateIsFalse => ChangeTheOperandsUntilItHolds,
    "the predicate is false", "`cute eval` prints its value for any operands";
}
