//! The operations as methods on values.

use super::*;
use crate::engine::algebra::op::{self, Op};
use crate::engine::bridge::call::{CallVerdict, check, evaluate};
use crate::engine::numbers::boolean::Bool;
use crate::engine::numbers::run_time::Route;
use crate::engine::numbers::verdict::{Holds, Reported};
use crate::layout::size_of;
use crate::{Checked, IsLayout, Operand};

/// The result of `O`, whose static refusals a bound has ruled out.
#[inline(always)]
fn call<O: Op, A: Operand, B: Operand, C: Operand, All: Operand, R: Operand>(
    operands: (A, B, C),
) -> Checked<All, R> {
    let (result, status) = evaluate::<O, A, B, C, R>(operands);
    All::Static::checked(result, status)
}

/// The same for a number or a truth value, which no run-time check can refuse.
#[inline(always)]
fn number<O: Op, A: Operand, B: Operand>(first: A, second: B) -> i64 {
    const { check::<O, A, B, ()>() };
    let (result, _) =
        evaluate::<O, A, B, (), crate::engine::bridge::call::Output<O, A, B>>((first, second, ()));
    result.leaf_at(Route::ROOT) as i64
}

/// Declares methods by their operands, their trait, and the engine's call.
macro_rules! methods {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($this:ident $(, $value:ident: $operand:ident)*): $trait:ident<$($parameter:ty),*> = $op:ident($a:tt, $b:tt, $c:tt);
    )*) => {$(
        $(#[$doc])*
        #[doc = concat!("See [`", stringify!($trait), "`].")]
        #[inline(always)]
        fn $name<$($operand: Operand,)* Verdict: Holds>(
            $this, $($value: $operand),*
        ) -> Checked<(Self, $($operand),*), <Self as $trait<$($parameter,)* Verdict>>::Output>
        where
            Self: $trait<$($parameter,)* Verdict>,
        {
            call::<op::$op, _, _, _, (Self, $($operand),*), _>(($a, $b, $c))
        }
    )*};
}

macro_rules! predicates {
    ($(fn $name:ident($($value:ident: $operand:ident)?): $bound:ident = $op:ident($second:tt);)*) => {$(
        #[doc = concat!("Whether [`", stringify!($bound), "`] holds. It does not compile if the answer depends on a run-time leaf, so generic code uses that bound or its alias.")]
        #[inline(always)]
        fn $name<$($operand: Operand)?>(self $(, $value: $operand)?) -> bool
        where
            Reported<CallVerdict<op::$op, Self $(, $operand)?>>: Holds,
        {
            number::<op::$op, _, _>(self, $second) != 0
        }
    )*};
}

/// The algebra on values: layouts, and tuples as shapes.
///
/// A method gives its result if every operand is [`Static`](crate::Static), and otherwise a
/// `Result<_, Cause>`, since run-time leaves are checked at run time. What the static leaves rule
/// out does not compile. [`constant!`](crate::constant!) writes static operands.
///
/// ```
/// use cute_types::prelude::*;
///
/// let matrix = <layout!((?,?):(?,1))>::new((1000, 500), (512, 1))?;
/// let tiles = matrix.zipped_divide(constant!([128,64]))?;
/// assert_eq!(tiles.to_string(), "((128,64),(8,8)):((512,1),(65536,64))");
/// assert_eq!(size_of_val(&tiles), 4 * 8);
/// # Ok::<(), cute_types::Cause>(())
/// ```
pub trait Algebra: Operand {
    /// The number of coordinates of a layout. See [`HasSize`].
    #[inline(always)]
    fn size(self) -> i64
    where
        Self: IsLayout,
    {
        size_of(self)
    }

    /// How many elements a buffer needs. See [`HasCosize`].
    #[inline(always)]
    fn cosize<Verdict: Holds>(self) -> i64
    where
        Self: HasCosize<Verdict>,
    {
        number::<op::Cosize, _, _>(self, ())
    }

    /// The number of top-level modes. See [`HasRank`].
    #[inline(always)]
    fn rank(self) -> usize {
        number::<op::Rank, _, _>(self, ()) as usize
    }

    /// The levels of nesting. See [`HasDepth`].
    #[inline(always)]
    fn depth(self) -> usize {
        number::<op::Depth, _, _>(self, ()) as usize
    }

    /// The extents. See [`HasShape`].
    #[inline(always)]
    fn shape<Verdict: Holds>(self) -> <Self as HasShape<Verdict>>::Output
    where
        Self: HasShape<Verdict>,
    {
        evaluate::<op::Shape, _, _, _, _>((self, (), ())).0
    }

    /// The strides. See [`HasStride`].
    #[inline(always)]
    fn stride<Verdict: Holds>(self) -> <Self as HasStride<Verdict>>::Output
    where
        Self: HasStride<Verdict>,
    {
        evaluate::<op::Stride, _, _, _, _>((self, (), ())).0
    }

    methods! {
        /// The column-major layout of this shape.
        fn column_major(self): HasMakeLayout<(), ()> = MakeLayout(self, (), ());
        /// This shape with a stride, or this layout and another as two modes.
        fn make_layout(self, other: B): HasMakeLayout<B, ()> = MakeLayout(self, other, ());
        fn row_major(self): HasRowMajor<> = RowMajor(self, (), ());
        fn make_ordered_layout(self, order: Order): HasMakeOrderedLayout<Order> = MakeOrderedLayout(self, order, ());
        fn shape_div(self, divisor: B): HasShapeDiv<B> = ShapeDiv(self, divisor, ());
        fn ceil_div(self, divisor: B): HasCeilDiv<B> = CeilDiv(self, divisor, ());

        fn coalesce(self): HasCoalesce<()> = Coalesce(self, (), ());
        fn coalesce_by(self, profile: Profile): HasCoalesce<Profile> = Coalesce(self, profile, ());
        fn filter(self): HasFilter<()> = Filter(self, (), ());
        fn filter_by(self, profile: Profile): HasFilter<Profile> = Filter(self, profile, ());
        fn filter_zeros(self): HasFilterZeros<> = FilterZeros(self, (), ());
        fn flatten(self): HasFlatten<> = Flatten(self, (), ());
        fn mode(self, index: Index): HasGet<Index> = Get(self, index, ());
        fn select(self, indices: Indices): HasSelect<Indices> = Select(self, indices, ());
        fn take(self, start: Start, end: End): HasTake<Start, End> = Take(self, start, end);
        fn group(self, start: Start, end: End): HasGroup<Start, End> = Group(self, start, end);
        fn append(self, mode: B): HasAppend<B> = Append(self, mode, ());
        fn prepend(self, mode: B): HasPrepend<B> = Prepend(self, mode, ());
        fn upcast(self, width: Width): HasUpcast<Width> = Upcast(self, width, ());
        fn downcast(self, parts: Parts): HasDowncast<Parts> = Downcast(self, parts, ());
        fn recast(self, from_bits: FromBits, to_bits: ToBits): HasRecastLayout<FromBits, ToBits> = RecastLayout(self, from_bits, to_bits);

        fn crd2idx(self, coordinate: At): HasCrd2idx<At> = Crd2idx(coordinate, self, ());
        fn idx2crd(self, index: Index): HasIdx2crd<Index> = Idx2crd(index, self, ());
        fn slice(self, coordinate: At): HasSlice<At> = Slice(coordinate, self, ());
        fn slice_and_offset(self, coordinate: At): HasSliceAndOffset<At> = SliceAndOffset(coordinate, self, ());

        fn composition(self, other: B): Compose<B> = Composition(self, other, ());
        fn complement(self): HasComplement<()> = Complement(self, (), ());
        fn complement_in(self, cotarget: Cotarget): HasComplement<Cotarget> = Complement(self, cotarget, ());
        fn logical_divide(self, tiler: Tiler): HasLogicalDivide<Tiler> = LogicalDivide(self, tiler, ());
        fn zipped_divide(self, tiler: Tiler): HasZippedDivide<Tiler> = ZippedDivide(self, tiler, ());
        fn tiled_divide(self, tiler: Tiler): HasTiledDivide<Tiler> = TiledDivide(self, tiler, ());
        fn flat_divide(self, tiler: Tiler): HasFlatDivide<Tiler> = FlatDivide(self, tiler, ());
        fn logical_product(self, tiler: Tiler): HasLogicalProduct<Tiler> = LogicalProduct(self, tiler, ());
        fn zipped_product(self, tiler: Tiler): HasZippedProduct<Tiler> = ZippedProduct(self, tiler, ());
        fn tiled_product(self, tiler: Tiler): HasTiledProduct<Tiler> = TiledProduct(self, tiler, ());
        fn flat_product(self, tiler: Tiler): HasFlatProduct<Tiler> = FlatProduct(self, tiler, ());
        fn blocked_product(self, grid: Grid): HasBlockedProduct<Grid> = BlockedProduct(self, grid, ());
        fn raked_product(self, grid: Grid): HasRakedProduct<Grid> = RakedProduct(self, grid, ());
        fn tile_to_shape(self, target: Target): HasTileToShape<Target, ()> = TileToShape(self, target, ());
        fn tile_to_shape_ordered(self, target: Target, order: Order): HasTileToShape<Target, Order> = TileToShape(self, target, order);

        fn right_inverse(self): HasRightInverse<> = RightInverse(self, (), ());
        fn left_inverse(self): HasLeftInverse<> = LeftInverse(self, (), ());
        fn nullspace(self): HasNullspace<> = Nullspace(self, (), ());
        fn max_common_layout(self, other: B): HasMaxCommonLayout<B> = MaxCommonLayout(self, other, ());
    }

    /// The widest copy between both layouts. See [`HasMaxCommonVector`].
    #[inline(always)]
    fn max_common_vector<B: Operand, Verdict: Holds>(self, other: B) -> i64
    where
        Self: HasMaxCommonVector<B, Verdict>,
    {
        number::<op::MaxCommonVector, _, _>(self, other)
    }

    /// Whether [`Congruent`] holds.
    #[inline(always)]
    fn congruent<B: Operand>(self, other: B) -> bool {
        number::<op::Congruent, _, _>(self, other) != 0
    }

    /// Whether [`WeaklyCongruent`] holds.
    #[inline(always)]
    fn weakly_congruent<B: Operand>(self, other: B) -> bool {
        number::<op::WeaklyCongruent, _, _>(self, other) != 0
    }

    predicates! {
        fn compatible(other: B): Compatible = Compatible(other);
        fn evenly_divides(tiler: Tiler): EvenlyDivides = EvenlyDivides(tiler);
        fn is_injective(): Injective = IsInjective(());
        fn is_bijective(): Bijective = IsBijective(());
    }
}

impl<T: Operand> Algebra for T {}
