//! Why the algebra refuses, in numbers and in words.

use crate::text::Text;
use crate::{MAX_DEPTH, MAX_LEAVES};

/// Why a layout or an operation on layouts was refused.
///
/// It is small enough to return in a kernel. [`Error`](crate::Error) adds the operands and a fix.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence describes its fields")]
pub enum Cause {
    /// Two tuples that must nest alike do not.
    NotCongruent,
    /// An `extent` is zero or negative.
    ExtentBelowOne { extent: i64 },
    /// A size or an offset does not fit in `i64`.
    Overflow,
    /// A tuple would have more than [`MAX_LEAVES`] integers.
    TooManyLeaves,
    /// A tuple would nest deeper than [`MAX_DEPTH`].
    TooDeep,
    /// A tuple would have no modes.
    Empty,
    /// A swizzle's bit fields overlap or lie outside 62 bits.
    MalformedSwizzle,
    /// An operand is of a kind that the operation does not take.
    WrongOperand,
    /// The operation has no result for a swizzled layout.
    Swizzled,
    /// An operand has `modes` modes where at most `rank` fit.
    TooManyModes { modes: i64, rank: i64 },
    /// An `index` lies outside `0..extent`.
    OutOfRange { index: i64, extent: i64 },
    /// Stepping by `step` wraps a mode of `extent` at uneven intervals.
    UnevenStep { step: i64, extent: i64 },
    /// Steps add up to position `reach` in a mode of `extent`, and so carry into the next.
    Carry { reach: i64, extent: i64 },
    /// A `stride` is negative where only ascending offsets have a meaning.
    NegativeStride { stride: i64 },
    /// A mode of `stride` begins inside the `span` of the finer modes.
    Interleaved { stride: i64, span: i64 },
    /// An `element` of a divided layout of `size` lies in no tile.
    Untiled { element: i64, size: i64 },
    /// A product asks for `copies` positions, and the block leaves `room` for fewer.
    CopiesOverlap { copies: i64, room: i64 },
    /// Neither of `extent` and `divisor` divides the other.
    Indivisible { extent: i64, divisor: i64 },
    /// An `extent` is no multiple of a `block`.
    PartialBlock { extent: i64, block: i64 },
    /// A `stride` is no multiple of `unit`.
    Misaligned { stride: i64, unit: i64 },
    /// Only `filled` elements of a vector of `width` are contiguous.
    PartialVector { filled: i64, width: i64 },
    /// A swizzle that keeps runs of `run` elements together tears a vector of `width`.
    SwizzleTearsVector { run: i64, width: i64 },
    /// There are `count` modes of stride 1 where exactly one is needed.
    UnitStrides { count: i64 },
    /// Two modes were given the same `order`.
    RepeatedOrder { order: i64 },
    /// A tile of a safe view reaches to `end` in a mode of `extent`.
    Overhang { end: i64, extent: i64 },
    /// The `source` and the `destination` of a copy have these different sizes.
    SizesDiffer { source: i64, destination: i64 },
    /// A number was `given` for a leaf that the type has `fixed` otherwise.
    NotTheStaticLeaf { given: i64, fixed: i64 },
    /// The structure of the result depends on a run-time leaf.
    RunTimeStructure,
    /// The modes interleave so much that an exact answer takes too long to find.
    SearchLimit,
    /// A basis stride stands where only an integer has a meaning.
    BasisStride,
    /// Two strides cannot be added, as `1` and `1@0` cannot.
    MixedStrides,
    /// One `step` moves along two axes of a coordinate.
    TwoAxes { step: i64 },
}

impl Cause {
    pub(crate) const fn write(&self, out: &mut Text) {
        match *self {
            Self::NotCongruent => put!(
                out,
                "the tuples are not congruent: they must nest in the same way"
            ),
            Self::ExtentBelowOne { extent } => {
                put!(out, "every extent must be at least 1, and one is ", extent)
            }
            Self::Overflow => put!(out, "a size or an offset overflows 64 bits"),
            Self::TooManyLeaves => put!(
                out,
                "that takes more than the limit of ",
                MAX_LEAVES,
                " leaves"
            ),
            Self::TooDeep => put!(
                out,
                "that nests deeper than the limit of ",
                MAX_DEPTH,
                " levels"
            ),
            Self::Empty => put!(out, "no mode is left, and a tuple needs at least one"),
            Self::MalformedSwizzle => put!(
                out,
                "Sw<B,M,S> needs B >= 0, M >= 0, |S| >= B and B + M + |S| <= 62"
            ),
            Self::WrongOperand => put!(out, "an operand is of the wrong kind"),
            Self::Swizzled => put!(
                out,
                "this has no result for a swizzled layout; use the layout after the last `o`"
            ),
            Self::TooManyModes { modes, rank } => put!(
                out,
                modes,
                " modes are given where there is room for ",
                rank
            ),
            Self::OutOfRange { index, extent } => put!(
                out,
                index,
                " is out of range: it must be at least 0 and below ",
                extent
            ),
            Self::UnevenStep { step, extent } => put!(
                out,
                "stepping by ",
                step,
                " wraps a mode of extent ",
                extent,
                " unevenly"
            ),
            Self::Carry { reach, extent } => put!(
                out,
                "the steps add up to ",
                reach,
                " within a mode of extent ",
                extent,
                ", which carries into the next mode"
            ),
            Self::NegativeStride { stride } => put!(
                out,
                "the stride ",
                stride,
                " is negative, and this needs ascending offsets"
            ),
            Self::Interleaved { stride, span } => put!(
                out,
                "the modes overlap or interleave: the stride ",
                stride,
                " is below ",
                span,
                ", where the finer modes end"
            ),
            Self::Untiled { element, size } => put!(
                out,
                "element ",
                element,
                " of ",
                size,
                " lies in no tile: the tiler leaves gaps that its own copies cannot fill"
            ),
            Self::CopiesOverlap { copies, room } => put!(
                out,
                "the copies would overlap: the tiler spans ",
                copies,
                " positions, and the block's gaps hold ",
                room
            ),
            Self::Indivisible { extent, divisor } => put!(
                out,
                "neither of ",
                extent,
                " and ",
                divisor,
                " divides the other"
            ),
            Self::PartialBlock { extent, block } => put!(
                out,
                "the extent ",
                extent,
                " is not a multiple of the block's ",
                block
            ),
            Self::Misaligned { stride, unit } => put!(
                out,
                "a stride or offset of ",
                stride,
                " is not a multiple of ",
                unit
            ),
            Self::PartialVector { filled, width } => put!(
                out,
                "contiguous runs of length ",
                filled,
                " do not fill whole vectors of ",
                width
            ),
            Self::SwizzleTearsVector { run, width } => put!(
                out,
                "the swizzle moves runs of length ",
                run,
                " apart, which tears a vector of ",
                width
            ),
            Self::UnitStrides { count } => put!(
                out,
                "exactly one mode must have stride 1 to take the narrower elements, and ",
                count,
                " do"
            ),
            Self::RepeatedOrder { order } => put!(
                out,
                "two modes have the order ",
                order,
                ", so they would overlap"
            ),
            Self::Overhang { end, extent } => put!(
                out,
                "tiles reach to ",
                end,
                " in a mode of extent ",
                extent,
                "; a safe view has no such elements, so mask the edge with a coordinate tensor"
            ),
            Self::SizesDiffer {
                source,
                destination,
            } => {
                put!(
                    out,
                    "the source has ",
                    source,
                    " elements and the destination ",
                    destination
                )
            }
            Self::NotTheStaticLeaf { given, fixed } => {
                put!(out, given, " was given where the type has ", fixed)
            }
            Self::RunTimeStructure => put!(
                out,
                "the structure of the result depends on a run-time number"
            ),
            Self::BasisStride => put!(
                out,
                "a basis stride such as 1@0 steps through coordinates, and this needs integers"
            ),
            Self::MixedStrides => put!(
                out,
                "an integer stride cannot be added to a basis stride, nor k@i to k@j@i: a layout gives offsets, or coordinates of one profile"
            ),
            Self::TwoAxes { step } => put!(
                out,
                "one step of ",
                step,
                " moves along two bases, and a stride has only one"
            ),
            Self::SearchLimit => put!(
                out,
                "the modes interleave so much that the search passed its limit of ",
                crate::algebra::SEARCH_LIMIT,
                " steps, or of far fewer on aliases"
            ),
        }
    }
}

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
