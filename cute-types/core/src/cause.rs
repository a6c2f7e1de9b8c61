//! Why the algebra refuses, in numbers and in words.

use crate::text::Text;

/// Calls the macro `$callback` with each cause, its numbers and its sentence. One that types can have too
/// goes on with the type that names it, the type that names its remedy, and the remedy in words.
///
/// The compiler prints these sentences for a refused method call, so each is one literal. New causes go
/// last, which keeps the discriminants.
#[doc(hidden)]
#[macro_export]
macro_rules! with_causes { ($callback:ident) => { $callback! {
    NotCongruent: "the tuples are not congruent: they must nest in the same way",
    NotCongruent => NestBothTuplesAlike: "give both the same modes, at every level; a slice needs a `Free` or an index for each";

    ExtentBelowOne { extent }: "every extent must be at least 1, and one is {extent}",
    ExtentBelowOne => UseExtentsOfAtLeastOne: "give an unused mode the extent 1";

    Overflow: "a size or an offset overflows 64 bits",
    Overflow => KeepSizesAndOffsetsWithin63Bits: "use smaller extents or strides";

    TooManyLeaves: "that takes more than the limit of 32 leaves",
    TooManyLeaves => CoalesceToAtMost32Leaves: "coalesce the operands first";

    TooDeep: "that nests deeper than the limit of 8 levels",
    TooDeep => FlattenToAtMost8Levels: "flatten the operands first";

    Empty: "no mode is left, and a tuple needs at least one",
    NoModeLeft => KeepAtLeastOneMode: "keep a mode; `at` gives the offset of a full coordinate";

    MalformedSwizzle: "Sw<B,M,S> needs B >= 0, M >= 0, |S| >= B and B + M + |S| <= 62",
    MalformedSwizzle => ShiftByAtLeastTheNumberOfBits: "shift by at least the number of bits";

    WrongOperand: "an operand is of the wrong kind",
    WrongKindOfOperand => PassWhatTheOperationDocuments: "the operation's page says which operands are layouts, shapes and integers";

    Swizzled: "this has no result for a swizzled layout; use the layout after the last `o`",
    OperandIsSwizzled => UseTheUnswizzledLayout: "`unswizzled()` gives that layout";

    TooManyModes { modes, rank }: "{modes} modes are given where there is room for {rank}",
    MoreModesThanRank => GiveAtMostOneEntryForEachMode: "give at most one entry for each mode";

    OutOfRange { index, extent }: "{index} is out of range: it must be at least 0 and below {extent}",
    IndexOutOfRange => UseAnIndexBelowTheExtent: "indices count from 0";

    UnevenStep { step, extent }: "stepping by {step} wraps a mode of extent {extent} unevenly",
    StepWrapsExtentUnevenly => StepByADivisorOrMultipleOfTheExtent: "step by a divisor or a multiple of the extent, and take whole wraps of it";

    Carry { reach, extent }: "the steps add up to {reach} within a mode of extent {extent}, which carries into the next mode",
    StepsCarryOutOfExtent => KeepTheSumOfStepsBelowTheExtent: "shorten a mode of the tiler, or step by a multiple of the extent";

    NegativeStride { stride }: "the stride {stride} is negative, and this needs ascending offsets",
    NegativeStride => UseAPositiveStride: "use its absolute value";

    Interleaved { stride, span }: "the modes overlap or interleave: the stride {stride} is below {span}, where the finer modes end",
    StrideInsideSpanOfFinerModes => UseAStrideOfAtLeastTheSpan: "raise that stride to {span}";

    Untiled { element, size }: "element {element} of {size} lies in no tile: the tiler leaves gaps that its own copies cannot fill",
    ElementInNoTile => UseATilerWithoutPadding: "make each stride of the tiler a multiple of the span of its finer modes";

    CopiesOverlap { copies, room }: "the copies would overlap: the tiler spans {copies} positions, and the block's gaps hold {room}",
    CopiesExceedRoom => UseFewerCopiesOrAnUnpaddedBlock: "use fewer copies, or a block without padding";

    Indivisible { extent, divisor }: "neither of {extent} and {divisor} divides the other",
    NeitherDividesTheOther => UseADivisorOrMultipleOfTheExtent: "use a divisor or a multiple of {extent}, or `ceil_div` to round up";

    PartialBlock { extent, block }: "the extent {extent} is not a multiple of the block's {block}",
    ExtentNotMultipleOfBlock => RoundTheExtentUpToWholeBlocks: "round it up to a multiple of {block}";

    Misaligned { stride, unit }: "a stride or offset of {stride} is not a multiple of {unit}",
    StrideNotMultipleOfUnit => RoundTheStrideUpToTheUnit: "round it up to a multiple of {unit}";

    PartialVector { filled, width }: "contiguous runs of length {filled} do not fill whole vectors of {width}",
    RunDoesNotFillVector => UseAVectorThatDividesTheRun: "lay the vector along the mode of stride 1, or use a width that divides {filled}";

    SwizzleTearsVector { run, width }: "the swizzle moves runs of length {run} apart, which tears a vector of {width}",
    SwizzleRunTearsVector => UseAVectorThatDividesTheSwizzlesRun: "use a width that divides {run}";

    UnitStrides { count }: "exactly one mode must have stride 1 to take the narrower elements, and {count} do",
    CountOfUnitStrides => GiveExactlyOneModeStrideOne: "give exactly one mode the stride 1";

    RepeatedOrder { order }: "two modes have the order {order}, so they would overlap",
    RepeatedOrder => GiveEachModeItsOwnOrder: "give each mode its own order";

    Overhang { end, extent }: "tiles reach to {end} in a mode of extent {extent}; a safe view has no such elements, so take them from its `masked()` view",
    TileOverhangs => MaskTheEdgeWithACoordinateTensor: "`masked()` gives a view whose tiles may overhang";

    SizesDiffer { source, destination }: "the source has {source} elements and the destination {destination}",
    SizesDiffer => TakeBothFromOneTile: "take both as parts of one tile, and slice any stage away";

    NotTheStaticLeaf { given, fixed }: "{given} was given where the type has {fixed}";

    RunTimeStructure: "the structure of the result depends on a run-time number",
    RunTimeStructure => TileByModeOrCallToDyn: "a plain integer is a run-time number, and `constant!(8)` a static one; otherwise tile by mode, or call `.to_dyn()`, whose operations return a `Result`";

    SearchLimit: "the modes interleave so much that the search passed its limit of 50000 steps, or of far fewer on aliases",
    SearchRunsTooLong => GiveModesStridesThatNest: "let each mode step over all finer ones, or write the call on literals, where the search goes further";

    ExtentsDiffer { first, second }: "two modes that must agree have the extents {first} and {second}",
    ExtentsDiffer => TakeAllOperandsFromOneTile: "the operands of a product are (V,M,K), (V,N,K) and (V,M,N), in that order";

    BasisStride: "a basis stride such as 1@0 steps through coordinates, and this needs integers",
    BasisStride => UseALayoutWithIntegerStrides: "`Tensor::coordinates` takes such a layout";

    MixedStrides: "an integer stride cannot be added to a basis stride, nor k@i to k@j@i: a layout gives offsets, or coordinates of one profile",
    MixedStrides => UseStridesOfOneKind: "give every stride but 0 an axis of one profile";

    TwoAxes { step }: "one step of {step} moves along two bases, and a stride has only one",
    TwoAxes => StepAlongOneModeAtATime: "step by a divisor or a multiple of the extent";

    NoBijection: "the thread layout is not a bijection onto 0..size",
    LayoutIsNoBijection => NumberThePositionsFromZeroEachOnce: "`assert_layout_eq!(is_bijective(L), true)` checks a layout alone";

    SwizzleScattered: "the swizzle cannot move to the front of the result: it needs the offset 0, and each of its two bit fields must land on bits that nothing else reaches",
    SwizzleBitsScatter => UseExtentsAndStridesThatArePowersOfTwo: "give the swizzled modes extents and strides that are powers of two; a second swizzle must cancel the first";

    Overflow32: "a size or an offset overflows the 32 bits of a layout with i32 leaves",
    Overflow32 => UseWideLeavesForSuchLayouts: "write `?` for each run-time leaf";

    OutsideView { offset, least, greatest }: "it reaches the offset {offset}, and the view has only {least} to {greatest}",
    OutsideView => KeepToTheOffsetsOfTheView: "`with_layout` takes offsets in the storage, and `composition` indices in the view";

    StepsIntoGap { step }: "stepping by {step} leads between the elements of the view",
    StepsIntoGap => StepAsTheViewDoes: "`with_layout` takes offsets in the storage, and `composition` indices in the view";
}}}

macro_rules! causes {
    ($(
        $cause:ident $({ $($number:ident),* })?: $sentence:literal $(, $reason:ident => $remedy:ident: $advice:literal)?;
    )*) => {
        /// Why a layout or an operation on layouts was refused.
        ///
        /// It is small enough to return in a kernel. [`Error`](crate::Error) adds the operands and a fix.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each variant's sentence describes its fields")]
        pub enum Cause {
            $(#[doc = concat!("`` ", $sentence, " ``")] $cause $({ $($number: i64),* })?,)*
        }

        impl Cause {
            pub(crate) const fn write(&self, out: &mut Text) {
                match *self {$(
                    Self::$cause $({ $($number),* })? => out.push_filled($sentence, &[$($((stringify!($number), $number)),*)?]),
                )*}
            }
        }
    };
}

with_causes!(causes);

impl crate::text::Piece<Cause> {
    /// Appends the piece.
    pub const fn write(self, text: &mut Text) {
        self.0.write(text);
    }
}

impl core::fmt::Display for Cause {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.write_str(text![*self].as_str())
    }
}

impl core::error::Error for Cause {}
