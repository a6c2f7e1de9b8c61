//! The algebra's reasons to refuse, one for each [`Cause`](crate::Cause) that types can have.
//!
//! Generic code sees only these names and sentences, since a trait error cannot call the value
//! engine.

reasons! {
    NotCongruent = NotCongruent => NestBothTuplesAlike,
    "the tuples are not congruent", "nest both tuples in the same way";

    ExtentBelowOne<Extent: extent> = ExtentBelowOne => UseExtentsOfAtLeastOne,
    "every extent must be at least 1, and one is {Extent}", "give an unused mode the extent 1";

    Overflow = Overflow => KeepSizesAndOffsetsWithin63Bits,
    "a size or an offset overflows 64 bits", "use smaller extents or strides";

    TooManyLeaves = TooManyLeaves => CoalesceToAtMost32Leaves,
    "the result has more than the limit of 32 leaves", "coalesce the operands first";

    TooDeep = TooDeep => FlattenToAtMost8Levels,
    "the result nests deeper than the limit of 8 levels", "flatten the operands first";

    SearchRunsTooLong = SearchLimit => GiveModesStridesThatNest,
    "the modes interleave so much that the search passed its limit of steps",
    "let each mode step over all finer ones, or write the call on literals, where the search goes further";

    NoModeLeft = Empty => KeepAtLeastOneMode,
    "no mode is left, and a tuple needs at least one", "keep a mode; `at` gives the offset of a full coordinate";

    MalformedSwizzle = MalformedSwizzle => ShiftByAtLeastTheNumberOfBits,
    "Sw<B,M,S> needs B >= 0, M >= 0, |S| >= B and B + M + |S| <= 62", "shift by at least the number of bits";

    WrongKindOfOperand = WrongOperand => PassWhatTheOperationDocuments,
    "an operand is of the wrong kind", "the operation's page says which operands are layouts, shapes and integers";

    OperandIsSwizzled = Swizzled => UseTheUnswizzledLayout,
    "this has no result for a swizzled layout", "use the layout after the last `o`, which `unswizzled()` gives";

    MoreModesThanRank<Modes: modes, Rank: rank> = TooManyModes => GiveAtMostOneEntryForEachMode,
    "{Modes} modes are given where there is room for {Rank}", "give at most one entry for each mode";

    IndexOutOfRange<Index: index, Extent: extent> = OutOfRange => UseAnIndexBelowTheExtent,
    "{Index} is out of range: it must be at least 0 and below {Extent}", "indices count from 0";

    StepWrapsExtentUnevenly<Step: step, Extent: extent> = UnevenStep => StepByADivisorOrMultipleOfTheExtent,
    "stepping by {Step} wraps a mode of extent {Extent} unevenly",
    "step by a divisor or a multiple of the extent, and take whole wraps of it";

    StepsCarryOutOfExtent<Reach: reach, Extent: extent> = Carry => KeepTheSumOfStepsBelowTheExtent,
    "the steps add up to {Reach} within a mode of extent {Extent}, which carries into the next mode",
    "shorten a mode of the tiler, or step by a multiple of the extent";

    NegativeStride<Stride: stride> = NegativeStride => UseAPositiveStride,
    "the stride {Stride} is negative, and this needs ascending offsets", "use its absolute value";

    StrideInsideSpanOfFinerModes<Stride: stride, Span: span> = Interleaved => UseAStrideOfAtLeastTheSpan,
    "the modes overlap or interleave: the stride {Stride} is below {Span}, where the finer modes end",
    "raise that stride to {Span}";

    ElementInNoTile<Element: element, Size: size> = Untiled => UseATilerWithoutPadding,
    "element {Element} of {Size} lies in no tile",
    "make each stride of the tiler a multiple of the span of its finer modes";

    CopiesExceedRoom<Copies: copies, Room: room> = CopiesOverlap => UseFewerCopiesOrAnUnpaddedBlock,
    "the copies would overlap: the tiler spans {Copies} positions, and the block's gaps hold {Room}",
    "use fewer copies, or a block without padding";

    NeitherDividesTheOther<Extent: extent, Divisor: divisor> = Indivisible => UseADivisorOrMultipleOfTheExtent,
    "neither of {Extent} and {Divisor} divides the other", "use a divisor or a multiple of {Extent}, or `ceil_div` to round up";

    ExtentNotMultipleOfBlock<Extent: extent, Block: block> = PartialBlock => RoundTheExtentUpToWholeBlocks,
    "the extent {Extent} is not a multiple of the block's {Block}", "round it up to a multiple of {Block}";

    StrideNotMultipleOfUnit<Stride: stride, Unit: unit> = Misaligned => RoundTheStrideUpToTheUnit,
    "a stride or offset of {Stride} is not a multiple of {Unit}", "round it up to a multiple of {Unit}";

    RunDoesNotFillVector<Filled: filled, Width: width> = PartialVector => UseAVectorThatDividesTheRun,
    "contiguous runs of length {Filled} do not fill whole vectors of {Width}", "use a width that divides {Filled}";

    SwizzleRunTearsVector<Length: run, Width: width> = SwizzleTearsVector => UseAVectorThatDividesTheSwizzlesRun,
    "the swizzle moves runs of length {Length} apart, which tears a vector of {Width}", "use a width that divides {Length}";

    CountOfUnitStrides<Count: count> = UnitStrides => GiveExactlyOneModeStrideOne,
    "exactly one mode must have stride 1 to take the narrower elements, and {Count} do", "give exactly one mode the stride 1";

    RepeatedOrder<Order: order> = RepeatedOrder => GiveEachModeItsOwnOrder,
    "two modes have the order {Order}, so they would overlap", "give each mode its own order";

    RunTimeStructure = RunTimeStructure => TileByModeOrCallToDyn,
    "the structure of the result depends on a run-time extent or stride",
    "a plain integer is a run-time number, and `constant!(8)` a static one; otherwise tile by mode, or call `.to_dyn()`, whose operations return a `Result`";

    TileOverhangs<End: end, Extent: extent> = Overhang => MaskTheEdgeWithACoordinateTensor,
    "tiles reach to {End} in a mode of extent {Extent}", "mask the edge: tile `Tensor::identity`, and pass its coordinates to `get`";

    FragmentHasRunTimeLeaf => UseAStaticLayoutOfTheSameShape,
    "a fragment needs a static layout, and this one has a run-time leaf", "use a static layout of the same shape";

    LayoutIsNoBijection => NumberThePositionsFromZeroEachOnce,
    "the thread layout is not a bijection onto 0..size", "`assert_layout_eq!(is_bijective(L), true)` checks a layout alone";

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

    PredicateIsFalse => ChangeTheOperandsUntilItHolds,
    "the predicate is false", "`cute eval` prints its value for any operands";
}
