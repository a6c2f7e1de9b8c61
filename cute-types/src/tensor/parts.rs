//! Slices, tiles and divides of a tensor.
//!
//! A part of a safe view is safe without a new check, since each of its coordinates is a distinct
//! coordinate of the whole. Only a tile that overhangs would break that.

use super::{Tensor, Viewing};
use crate::algebra::{HasFlatDivide, HasLogicalDivide, HasSlice, HasTiledDivide, HasZippedDivide};
use crate::engine::algebra::op::{self, Op};
use crate::engine::algebra::parts;
use crate::engine::bridge::call::{CallVerdict, Called, check, evaluate};
use crate::engine::numbers::boolean::Bool;
use crate::engine::numbers::verdict::{Holds, Reported};
use crate::engine::terms::result::TermOf;
use crate::engine::terms::term::{FirstTerm, WrittenLayout};
use crate::{Cause, Checked, IsLayout, Operand, Valid};

/// The layout of the part that the operation `O` gives.
pub type Carved<O, L, B, C> = WrittenLayout<FirstTerm<TermOf<Called<O, L, B, C>>>>;

/// A tiler that [`Tensor::local_tile`] can cut the layout `L` with. A configuration trait can ask this
/// of its tile types, so that a generic kernel needs no where-clause.
pub trait Tiles<L, Verdict = Valid>: Operand {}

impl<Tiler: Operand, L: IsLayout> Tiles<L, Reported<CallVerdict<op::ZippedDivide, L, Tiler>>>
    for Tiler
{
}

/// A thread layout that [`Tensor::local_partition`] can lay over the layout `L`. A shape stands for its
/// column-major layout.
pub trait ThreadsOver<L, Verdict = Valid>: Operand {}

impl<Threads: Operand, L: IsLayout>
    ThreadsOver<L, Reported<CallVerdict<parts::LocalPartition, L, Threads, i64>>> for Threads
{
}

/// The layout of [`Tensor::local_tile`].
pub type LocalTile<L, Tiler, At> = Carved<parts::LocalTile, L, Tiler, At>;

/// The layout of [`Tensor::local_partition`].
pub type LocalPartition<L, Threads> = Carved<parts::LocalPartition, L, Threads, i64>;

impl<Storage: Viewing, L: IsLayout> Tensor<Storage, L> {
    /// The part that `O` gives, which means nothing unless the status is `Ok`.
    #[inline(always)]
    pub(crate) fn carve<O: Op, A: Operand, B: Operand, C: Operand, Part: IsLayout>(
        self,
        operands: (A, B, C),
    ) -> (Tensor<Storage, Part>, Result<(), Cause>) {
        let ((layout, start), status) = evaluate::<O, A, B, C, (Part, i64)>(operands);
        (
            Tensor {
                storage: self.storage.advanced(start),
                layout,
            },
            status,
        )
    }

    /// The same elements under a layout whose coordinates are distinct ones of this tensor.
    #[inline(always)]
    pub(crate) fn regrouped<Part: IsLayout>(self, layout: Part) -> Tensor<Storage, Part> {
        Tensor {
            storage: self.storage,
            layout,
        }
    }

    /// Stops compilation if this is a safe view and the static leaves show that tiles overhang it. The
    /// public methods call it themselves, so that the error names their caller.
    const fn require_inside<O: Op, B: Operand, C: Operand>() {
        if Storage::BOUNDED {
            check::<O, L, B, C>();
        }
    }

    /// The same at run time.
    #[inline(always)]
    fn check_inside<O: Op, B: Operand, C: Operand>(&self, tiler: B, at: C) -> Result<(), Cause> {
        if Storage::BOUNDED {
            evaluate::<O, _, _, _, ()>((self.layout, tiler, at)).1
        } else {
            Ok(())
        }
    }

    /// The modes under each [`Free`](crate::Free) of a coordinate, with the swizzle kept. See
    /// [`HasSlice`].
    #[inline(always)]
    #[allow(clippy::type_complexity)]
    pub fn slice<At: Operand, Verdict: Holds>(
        self,
        coordinate: At,
    ) -> Checked<(L, At), Tensor<Storage, <L as HasSlice<At, Verdict>>::Output>>
    where
        L: HasSlice<At, Verdict>,
    {
        let operands = (coordinate, self.layout, ());
        let (part, status) = self.carve::<op::SliceAndOffset, _, _, _, _>(operands);
        <(L, At) as Operand>::Static::checked(part, status)
    }

    /// The tile at a coordinate in the grid of tiles, which has an entry for each mode of the tensor.
    /// Each [`Free`](crate::Free) in it stays as a mode after those of the tile.
    ///
    /// A safe view refuses a tile that overhangs it. That is judged for the one tile where the tiler has
    /// an extent, and the coordinate an integer, for each mode; otherwise every tile must lie inside.
    ///
    /// ```text
    /// (tile, rest) = zipped_divide(self, tiler)
    /// result(i…, k…) = self at tile(i…) + rest(coordinate with k… for its `_`)
    /// ```
    #[inline(always)]
    #[allow(clippy::type_complexity)]
    pub fn local_tile<Tiler: Tiles<L, Verdict>, At: Operand, Verdict: Holds>(
        self,
        tiler: Tiler,
        coordinate: At,
    ) -> Result<Tensor<Storage, LocalTile<L, Tiler, At>>, Cause> {
        const {
            check::<parts::LocalTile, L, Tiler, At>();
            Self::require_inside::<parts::TileInside, Tiler, At>();
        };
        let inside = self.check_inside::<parts::TileInside, _, _>(tiler, coordinate);
        let operands = (self.layout, tiler, coordinate);
        let (part, status) = self.carve::<parts::LocalTile, _, _, _, _>(operands);
        status
            .and(inside)
            .and(Storage::check_reach(part.layout))
            .map(|()| part)
    }

    /// The elements of one thread, when the static bijection `threads` is laid over the tensor again
    /// and again. It refuses an `index` that is no thread's, and a safe view refuses a last repeat that
    /// overhangs it.
    ///
    /// ```text
    /// (tile, rest) = zipped_divide(self, the sizes of the modes of threads)
    /// result(k…) = self at tile(right_inverse(threads)(index)) + rest(k…)
    /// ```
    #[inline(always)]
    pub fn local_partition<Threads: ThreadsOver<L, Verdict>, Verdict: Holds>(
        self,
        threads: Threads,
        index: u32,
    ) -> Result<Tensor<Storage, LocalPartition<L, Threads>>, Cause> {
        const { Self::require_inside::<parts::PartitionInside, Threads, ()>() };
        let inside = self.check_inside::<parts::PartitionInside, _, _>(threads, ());
        let operands = (self.layout, threads, i64::from(index));
        let (part, status) = self.carve::<parts::LocalPartition, _, _, _, _>(operands);
        status.and(inside).map(|()| part)
    }
}

macro_rules! divides {
    ($($name:ident: $trait:ident = $op:ident;)*) => {
        impl<Storage: Viewing, L: IsLayout> Tensor<Storage, L> {$(
            #[doc = concat!("The same elements in tiles: see [`", stringify!($trait), "`]. A safe view refuses tiles that overhang it.")]
            #[inline(always)]
            #[allow(clippy::type_complexity)]
            pub fn $name<Tiler: Operand, Verdict: Holds>(
                self,
                tiler: Tiler,
            ) -> Checked<(L, Tiler), Tensor<Storage, <L as $trait<Tiler, Verdict>>::Output>>
            where
                L: $trait<Tiler, Verdict>,
            {
                const { Self::require_inside::<parts::TilesInside, Tiler, ()>() };
                let inside = self.check_inside::<parts::TilesInside, _, _>(tiler, ());
                let (layout, status) = evaluate::<op::$op, _, _, _, _>((self.layout, tiler, ()));
                <(L, Tiler) as Operand>::Static::checked(self.regrouped(layout), status.and(inside).and(Storage::check_reach(layout)))
            }
        )*}
    };
}

divides! {
    logical_divide: HasLogicalDivide = LogicalDivide;
    zipped_divide: HasZippedDivide = ZippedDivide;
    tiled_divide: HasTiledDivide = TiledDivide;
    flat_divide: HasFlatDivide = FlatDivide;
}
