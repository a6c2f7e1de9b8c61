//! Slices, tiles and divides of a tensor.

use super::{Carved, Tensor, Viewing, select};
use crate::algebra::{
    CanDice, HasDomainOffset, HasFlatDivide, HasLogicalDivide, HasSlice, HasTiledDivide,
    HasZippedDivide,
};
use crate::engine::algebra::{op, parts};
use crate::engine::bridge::call::CallVerdict;
use crate::engine::numbers::verdict::{Allowed, Holds, Reported};
use crate::{Cause, Checked, IsLayout, Operand, Valid};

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

/// The layout of [`Tensor::local_tile_by`].
pub type LocalTileBy<L, Tiler, At, Projection> =
    Carved<parts::Projected<parts::LocalTile>, L, Tiler, (At, Projection)>;

/// The layout of [`Tensor::local_partition_by`].
pub type LocalPartitionBy<L, Threads, Projection> =
    Carved<parts::LocalPartition, L, Threads, (i64, Projection)>;

/// The layout of [`Tensor::domain_offset`]: `L`, with a new offset under any swizzle.
pub type Shifted<L, At> = Carved<parts::Swapped<op::DomainOffset>, L, At, ()>;

// Each method asks for `Viewing` itself, since only then does a fragment get that trait's advice.
impl<Storage, L: IsLayout> Tensor<Storage, L> {
    /// The modes under each [`Free`](crate::Free) of a coordinate, with the swizzle kept. See
    /// [`HasSlice`].
    #[inline(always)]
    #[allow(clippy::type_complexity)]
    pub fn slice<At: Operand, Verdict: Holds>(
        self,
        coordinate: At,
    ) -> Allowed<Verdict, Checked<(L, At), Tensor<Storage, <L as HasSlice<At, Verdict>>::Output>>>
    where
        Storage: Viewing,
        L: HasSlice<At, Verdict>,
    {
        select!(slice, self, coordinate: At)
    }

    /// The tensor that begins at a coordinate of this one, in which [`Free`](crate::Free) counts as 0.
    ///
    /// A safe view ends where it did, so its run-time extents shrink. A static extent cannot, so it refuses
    /// to move along one. Any other tensor keeps its shape, as in CuTe, a masked one too.
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// let tokens = View::new(&[1, 2, 3, 4, 5, 6], <layout!((?,2):(2,1))>::new((3, 2), (2, 1))?)?;
    /// let rest = tokens.domain_offset((1, Free))?;
    /// assert_eq!((rest.extents(), rest.get((0, 1))), ([2, 2], Some(4)));
    /// # Ok::<(), cute_types::Cause>(())
    /// ```
    #[inline(always)]
    #[allow(clippy::type_complexity)]
    pub fn domain_offset<At: Operand, Verdict: Holds>(
        self,
        coordinate: At,
    ) -> Allowed<Verdict, Checked<(L, At), Tensor<Storage, Shifted<L, At>>>>
    where
        Storage: Viewing,
        L: HasDomainOffset<At, Verdict>,
    {
        select!(domain_offset, self, coordinate: At)
    }

    /// The tile at a coordinate in the grid of tiles, which has an entry for each mode of the tensor.
    /// Each [`Free`](crate::Free) in it stays as a mode after those of the tile, and so does each mode past
    /// its last entry.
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
    pub fn local_tile<Tiler, At: Operand, Verdict: Holds>(
        self,
        tiler: Tiler,
        coordinate: At,
    ) -> Allowed<Verdict, Result<Tensor<Storage, LocalTile<L, Tiler, At>>, Cause>>
    where
        Storage: Viewing,
        Tiler: Tiles<L, Verdict>,
    {
        select!(local_tile, self, tiler: Tiler, coordinate: At)
    }

    /// [`local_tile`](Self::local_tile) with only those entries of `tiler` and `coordinate` for which
    /// `projection` has an integer and not [`X`](const@crate::X). So one tiler serves the three operands of a GEMM.
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// use cute_types::X;
    ///
    /// let a = Tensor::counting(constant!((256,64):(64,1)));
    /// let tiles = a.local_tile_by(constant!([128,32,16]), (1, 5, Free), constant!((1,X,1)))?;
    /// assert_eq!((tiles.extents(), tiles.at(0)), ([128, 16, 4], 128 * 64));
    /// # Ok::<(), cute_types::Cause>(())
    /// ```
    #[inline(always)]
    #[allow(clippy::type_complexity)]
    pub fn local_tile_by<Tiler, At: Operand, Projection: Operand, Diced: Holds, Verdict: Holds>(
        self,
        tiler: Tiler,
        coordinate: At,
        projection: Projection,
    ) -> Allowed<
        Verdict,
        Allowed<Diced, Result<Tensor<Storage, LocalTileBy<L, Tiler, At, Projection>>, Cause>>,
    >
    where
        Storage: Viewing,
        Tiler: CanDice<Projection, Diced, Rearranged: Tiles<L, Verdict>>,
    {
        select!(local_tile_by, self, tiler: Tiler, coordinate: At, projection: Projection)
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
    #[allow(clippy::type_complexity)]
    pub fn local_partition<Threads, Verdict: Holds>(
        self,
        threads: Threads,
        index: u32,
    ) -> Allowed<Verdict, Result<Tensor<Storage, LocalPartition<L, Threads>>, Cause>>
    where
        Storage: Viewing,
        Threads: ThreadsOver<L, Verdict>,
    {
        let index = i64::from(index);
        select!(local_partition, self, threads: Threads, index: i64)
    }

    /// [`local_partition`](Self::local_partition) among only those modes of `threads` for which `projection`
    /// has an integer and not [`X`](const@crate::X). Threads that differ in the other modes get the same elements.
    #[inline(always)]
    #[allow(clippy::type_complexity)]
    pub fn local_partition_by<Threads, Projection: Operand, Verdict: Holds>(
        self,
        threads: Threads,
        index: u32,
        projection: Projection,
    ) -> Allowed<Verdict, Result<Tensor<Storage, LocalPartitionBy<L, Threads, Projection>>, Cause>>
    where
        Storage: Viewing,
        Threads: CanDice<Projection, Verdict>,
    {
        let index = i64::from(index);
        select!(local_partition_by, self, threads: Threads, index: i64, projection: Projection)
    }
}

macro_rules! divides {
    ($($name:ident: $trait:ident;)*) => {
        impl<Storage, L: IsLayout> Tensor<Storage, L> {$(
            #[doc = concat!("The same elements in tiles: see [`", stringify!($trait), "`]. A safe view refuses tiles that overhang it.")]
            #[inline(always)]
            #[allow(clippy::type_complexity)]
            pub fn $name<Tiler: Operand, Verdict: Holds>(
                self,
                tiler: Tiler,
            ) -> Allowed<Verdict, Checked<(L, Tiler), Tensor<Storage, <L as $trait<Tiler, Verdict>>::Output>>>
            where
                Storage: Viewing,
                L: $trait<Tiler, Verdict>,
            {
                select!($name, self, tiler: Tiler)
            }
        )*}
    };
}

divides! {
    logical_divide: HasLogicalDivide;
    zipped_divide: HasZippedDivide;
    tiled_divide: HasTiledDivide;
    flat_divide: HasFlatDivide;
}
