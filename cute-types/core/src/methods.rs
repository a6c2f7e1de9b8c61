//! The algebra as methods of [`DynLayout`] and [`IntTuple`]. Each goes through the table of
//! operations, so it refuses in the same words as the macros.

use crate::operation::Operation;
use crate::value::Value;
use crate::{DynLayout, Error, IntTuple, MAX_LEAVES};

/// Defines methods by their operation, its operands and the pattern that its result has.
macro_rules! methods {
    ($type:ty: $($(#[$doc:meta])* fn $name:ident($($signature:tt)*) -> $result:tt
        = $operation:ident[$($operand:expr),*];)*) => {
        impl $type {$(
            $(#[$doc])*
            pub const fn $name($($signature)*) -> Result<$result, Error> {
                use Value::*;
                Ok(methods!(@unwrap $result, tri!(Operation::$operation.apply(&[$($operand),*]))))
            }
        )*}
    };
    (@unwrap DynLayout, $value:expr) => { methods!(@match $value, Layout(layout) => layout) };
    (@unwrap IntTuple, $value:expr) => { methods!(@match $value, Tuple(tuple) => tuple) };
    (@unwrap i64, $value:expr) => { methods!(@match $value, Tuple(int) => tri!(offset(&int))) };
    (@unwrap bool, $value:expr) => { methods!(@match $value, Bool(answer) => answer) };
    (@unwrap (DynLayout, i64), $value:expr) => { methods!(@match $value, Sliced(slice, at) => (slice, tri!(offset(&at)))) };
    (@unwrap (DynLayout, IntTuple), $value:expr) => { methods!(@match $value, Sliced(slice, at) => (slice, at)) };
    (@match $value:expr, $pattern:pat => $result:expr) => {
        match $value {
            $pattern => $result,
            _ => panic!("the table gives each operation one kind of result"),
        }
    };
}

/// Refuses the coordinate that a layout with basis strides gives in place of an offset.
const fn offset(result: &IntTuple) -> Result<i64, Error> {
    if result.is_tuple() {
        let error = Error::algebra(
            &text!["the result ", result, " is a coordinate, not an offset"],
            crate::Cause::BasisStride,
        );
        return Err(error.with_help(&text!["`coordinate` and `slice_and_coordinate` return it"]));
    }
    Ok(result.leaf(0))
}

methods! { DynLayout:
    /// The compact layout of `shape` whose first mode runs fastest.
    fn column_major(shape: &IntTuple) -> DynLayout = MakeLayout[Tuple(*shape)];
    /// The compact layout of `shape` whose last mode runs fastest.
    fn row_major(shape: &IntTuple) -> DynLayout = RowMajor[Tuple(*shape)];
    /// The compact layout of `shape` whose modes of lower `order` run faster.
    fn ordered(shape: &IntTuple, order: &IntTuple) -> DynLayout = MakeOrderedLayout[Tuple(*shape), Tuple(*order)];
    /// `make_identity_layout`: the layout that maps each coordinate of `shape` to itself.
    fn identity(shape: &IntTuple) -> DynLayout = MakeIdentityLayout[Tuple(*shape)];
    /// The span of the offsets plus one; when swizzled, the greatest offset plus one.
    fn cosize(&self) -> i64 = Cosize[Layout(*self)];
    /// The offset of a `coordinate`, which must lie in the shape.
    fn crd2idx(&self, coordinate: &IntTuple) -> i64 = Crd2idx[Tuple(*coordinate), Layout(*self)];
    /// `crd2idx` for any strides: with basis strides a coordinate, and otherwise the offset.
    fn coordinate(&self, at: &IntTuple) -> IntTuple = Crd2idx[Tuple(*at), Layout(*self)];
    /// `slice_and_offset` for any strides: with basis strides the fixed part is a coordinate.
    fn slice_and_coordinate(&self, at: &IntTuple) -> (DynLayout, IntTuple) = SliceAndOffset[Tuple(*at), Layout(*self)];
    /// The modes under each `_` of `coordinate`.
    fn slice(&self, coordinate: &IntTuple) -> DynLayout = Slice[Tuple(*coordinate), Layout(*self)];
    /// The slice, and the offset of the fixed part, which is 0 if a swizzle takes it in.
    fn slice_and_offset(&self, coordinate: &IntTuple) -> (DynLayout, i64) = SliceAndOffset[Tuple(*coordinate), Layout(*self)];
    /// The same leaves without nesting.
    fn flatten(&self) -> DynLayout = Flatten[Layout(*self)];
    /// The fewest modes with the same offsets.
    fn coalesce(&self) -> DynLayout = Coalesce[Layout(*self)];
    /// Coalesces each part that a leaf of `profile` stands for.
    fn coalesce_by(&self, profile: &IntTuple) -> DynLayout = Coalesce[Layout(*self), Tuple(*profile)];
    /// Coalesces, and drops the modes of stride 0.
    fn filter(&self) -> DynLayout = Filter[Layout(*self)];
    /// Filters each part that a leaf of `profile` stands for.
    fn filter_by(&self, profile: &IntTuple) -> DynLayout = Filter[Layout(*self), Tuple(*profile)];
    /// Gives extent 1 to each mode of stride 0.
    fn filter_zeros(&self) -> DynLayout = FilterZeros[Layout(*self)];
    /// The top-level modes at the indices in `modes`.
    fn select(&self, modes: &IntTuple) -> DynLayout = Select[Layout(*self), Tuple(*modes)];
    /// The modes `start..end`.
    fn take(&self, start: i64, end: i64) -> DynLayout = Take[Layout(*self), Value::int(start), Value::int(end)];
    /// Nests the modes `start..end` into one.
    fn group(&self, start: i64, end: i64) -> DynLayout = Group[Layout(*self), Value::int(start), Value::int(end)];
    /// Adds a last mode.
    fn append(&self, mode: &DynLayout) -> DynLayout = Append[Layout(*self), Layout(*mode)];
    /// Adds a first mode.
    fn prepend(&self, mode: &DynLayout) -> DynLayout = Prepend[Layout(*self), Layout(*mode)];
    /// `R(i) = self(tiler(i))`.
    fn composition(&self, tiler: &crate::Tiler) -> DynLayout = Composition[Layout(*self), Tiler(*tiler)];
    /// Where copies of `self` begin that fill its own gaps.
    fn complement(&self) -> DynLayout = Complement[Layout(*self)];
    /// Where copies of `self` begin that cover `cotarget`.
    fn complement_in(&self, cotarget: &IntTuple) -> DynLayout = Complement[Layout(*self), Tuple(*cotarget)];
    /// Splits each tiled mode into `(tile,rest)`.
    fn logical_divide(&self, tiler: &crate::Tiler) -> DynLayout = LogicalDivide[Layout(*self), Tiler(*tiler)];
    /// `((tile modes),(rest modes))`.
    fn zipped_divide(&self, tiler: &crate::Tiler) -> DynLayout = ZippedDivide[Layout(*self), Tiler(*tiler)];
    /// `((tile modes),rest modes...)`.
    fn tiled_divide(&self, tiler: &crate::Tiler) -> DynLayout = TiledDivide[Layout(*self), Tiler(*tiler)];
    /// `(tile modes...,rest modes...)`.
    fn flat_divide(&self, tiler: &crate::Tiler) -> DynLayout = FlatDivide[Layout(*self), Tiler(*tiler)];
    /// Pairs each tiled mode with its copies: `(block,copies)`.
    fn logical_product(&self, tiler: &crate::Tiler) -> DynLayout = LogicalProduct[Layout(*self), Tiler(*tiler)];
    /// `((block modes),(copy modes))`.
    fn zipped_product(&self, tiler: &crate::Tiler) -> DynLayout = ZippedProduct[Layout(*self), Tiler(*tiler)];
    /// `((block modes),copy modes...)`.
    fn tiled_product(&self, tiler: &crate::Tiler) -> DynLayout = TiledProduct[Layout(*self), Tiler(*tiler)];
    /// `(block modes...,copy modes...)`.
    fn flat_product(&self, tiler: &crate::Tiler) -> DynLayout = FlatProduct[Layout(*self), Tiler(*tiler)];
    /// Copies of `self` side by side, arranged as `grid`.
    fn blocked_product(&self, grid: &DynLayout) -> DynLayout = BlockedProduct[Layout(*self), Layout(*grid)];
    /// Copies of `self` interleaved, arranged as `grid`.
    fn raked_product(&self, grid: &DynLayout) -> DynLayout = RakedProduct[Layout(*self), Layout(*grid)];
    /// Repeats `self` to fill `shape`, along the first mode first.
    fn tile_to_shape(&self, shape: &IntTuple) -> DynLayout = TileToShape[Layout(*self), Tuple(*shape)];
    /// Repeats `self` to fill `shape`, along the modes of lower `order` first.
    fn tile_to_shape_ordered(&self, shape: &IntTuple, order: &IntTuple) -> DynLayout = TileToShape[Layout(*self), Tuple(*shape), Tuple(*order)];
    /// `self(R(i)) = i`.
    fn right_inverse(&self) -> DynLayout = RightInverse[Layout(*self)];
    /// `self(R(self(i))) = self(i)`.
    fn left_inverse(&self) -> DynLayout = LeftInverse[Layout(*self)];
    /// How many offsets from 0 up both layouts reach at the same coordinates.
    fn max_common_vector(&self, other: &DynLayout) -> i64 = MaxCommonVector[Layout(*self), Layout(*other)];
    /// `self(R(i)) = other(R(i)) = i`.
    fn max_common_layout(&self, other: &DynLayout) -> DynLayout = MaxCommonLayout[Layout(*self), Layout(*other)];
    /// The indices along the modes of stride 0: `self(R(i)) = 0`.
    fn nullspace(&self) -> DynLayout = Nullspace[Layout(*self)];
    /// The same memory as elements `width` times as wide.
    fn upcast(&self, width: i64) -> DynLayout = Upcast[Layout(*self), Value::int(width)];
    /// The same memory with each element cut into `parts`.
    fn downcast(&self, parts: i64) -> DynLayout = Downcast[Layout(*self), Value::int(parts)];
    /// The same memory as elements of `to_bits` rather than `from_bits`.
    fn recast(&self, from_bits: i64, to_bits: i64) -> DynLayout = RecastLayout[Layout(*self), Value::int(from_bits), Value::int(to_bits)];
    /// Whether no two coordinates share an offset.
    fn is_injective(&self) -> bool = IsInjective[Layout(*self)];
    /// Whether the offsets are `0..size`, each once.
    fn is_bijective(&self) -> bool = IsBijective[Layout(*self)];
}

impl DynLayout {
    /// The layout whose top-level modes are `modes`.
    pub const fn from_modes(modes: &[DynLayout]) -> Result<DynLayout, Error> {
        if modes.len() > MAX_LEAVES {
            return Err(Error::algebra(
                &text!["cannot join ", modes.len(), " modes"],
                crate::Cause::TooManyLeaves,
            ));
        }
        let mut operands = [Value::Bool(false); MAX_LEAVES];
        each!(i in 0, modes.len() => { operands[i] = Value::Layout(modes[i]); });
        let joined = tri!(Operation::MakeLayout.apply(operands.split_at(modes.len()).0));
        Ok(methods!(@match joined, Value::Layout(layout) => layout))
    }
}

methods! { IntTuple:
    /// Divides the shape, where at each step one side must divide the other.
    fn shape_div(&self, divisor: &IntTuple) -> IntTuple = ShapeDiv[Tuple(*self), Tuple(*divisor)];
    /// Divides the shape, rounding up.
    fn ceil_div(&self, divisor: &IntTuple) -> IntTuple = CeilDiv[Tuple(*self), Tuple(*divisor)];
    /// The coordinate in this shape that `index` stands for.
    fn idx2crd(&self, index: &IntTuple) -> IntTuple = Idx2crd[Tuple(*index), Tuple(*self)];
    /// Whether whole tiles cover this shape exactly.
    fn evenly_divides(&self, tiler: &crate::Tiler) -> bool = EvenlyDivides[Tuple(*self), Tiler(*tiler)];
}

impl IntTuple {
    /// Whether `other` nests as `self` does, but for splitting its leaves further.
    pub const fn weakly_congruent(&self, other: &IntTuple) -> bool {
        crate::algebra::shape::refines(self, other, false)
    }

    /// Whether every coordinate of `self` is one of `other`, and the sizes agree.
    pub const fn compatible(&self, other: &IntTuple) -> bool {
        crate::algebra::shape::refines(self, other, true)
    }
}
