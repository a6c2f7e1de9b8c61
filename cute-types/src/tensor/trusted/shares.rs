//! One thread's share of a tile.
//!
//! A tiling's layouts are static, so its check during compilation leaves nothing for run time. That
//! check is the value engine's, on the reflection of the very types that cut the tile here.

use super::{Selection, Tensor, Viewing};
use crate::engine::algebra::op::Op;
use crate::engine::algebra::partition::Retile;
use crate::engine::algebra::parts::{Unmoved, Values};
use crate::engine::bridge::call::{LayoutOutput, evaluate};
use crate::operand::{blank, sealed::Sealed};
use crate::tiling::role::{self, Destination, Source};
use crate::tiling::{
    CopyPartition, IsTiledCopy, IsTiledMma, MmaPartition, Retiled, Thread, copy, mma,
};
use crate::{IsLayout, Operand};

/// The values at `position` of `O(tile's layout, B, C)`, which is `(threads,values)`.
///
/// # Safety
/// `O` is not refused and gives `Shares`, `position` is below the number of threads, and one thread's values are distinct
/// coordinates of the tile. Nothing can overflow then.
#[inline(always)]
unsafe fn share<
    O: Op,
    B: Operand,
    C: Operand,
    Shares: IsLayout,
    Storage: Viewing,
    L: IsLayout,
    Part: IsLayout,
>(
    tile: Tensor<Storage, L>,
    position: i64,
) -> Tensor<Storage, Part> {
    let operands = (tile.layout, blank::<B>(), blank::<C>());
    let (shares, _) = evaluate::<O, L, B, C, Shares>(operands);
    // SAFETY: the caller's promise.
    unsafe {
        tile.carve::<Values, _, _, _, Part>((shares, position, ()))
            .0
    }
}

macro_rules! shares {
    ($($name:ident<$tiling:ident: $bound:ident> -> $part:ty, $marking:ty = $required:expr, |$tile:ident, $thread:pat_param| $select:expr;)*) => {
        pub mod selection {$(
            #[allow(missing_docs, non_camel_case_types)]
            pub struct $name;
        )*}

        $(impl<Storage: Viewing, L: IsLayout, $tiling: $bound> Selection<Storage, L, (Thread<$tiling>,)> for selection::$name {
            type Part = $part;
            type Marking<Plain: IsLayout> = $marking;
            type Outcome<T: Sealed> = T;

            const REQUIRED: () = $required;

            #[inline(always)]
            fn select<Part: IsLayout>($tile: Tensor<Storage, L>, ($thread,): (Thread<$tiling>,)) -> Tensor<Storage, Part> {
                let () = <Self as Selection<Storage, L, (Thread<$tiling>,)>>::REQUIRED;
                // SAFETY: `REQUIRED` shows that each thread has distinct coordinates of the tile, and a
                // `Thread` has an index below the number of threads.
                unsafe { $select }
            }
        })*
    };
    (mma [$($of_mma:ident: $role:ident),*] copy [$($of_copy:ident: $side:ident),*]) => {
        shares! {
            $(
                $of_mma<M: IsTiledMma> -> MmaPartition<M, role::$role, L>, Plain = mma::require::<M, role::$role, L>(),
                |tile, thread| share::<mma::Sharing<role::$role>, mma::Recipe<M>, mma::AtomLayout<M, role::$role>, LayoutOutput<mma::Sharing<role::$role>, L, mma::Recipe<M>, mma::AtomLayout<M, role::$role>>, _, _, _>(tile, mma::position(thread));
            )*
            $(
                $of_copy<C: IsTiledCopy> -> CopyPartition<C, $side, L>, copy::OnSide<C, $side, Plain> = copy::require::<C, Storage::Side<$side>, L>(Storage::ELEMENT_BITS),
                |tile, thread| share::<copy::Sharing, C::Tiler, C::LayoutTv<$side>, copy::OnSide<C, $side, copy::Shares<C, $side, L>>, _, _, _>(tile, i64::from(thread.index()));
            )*
            retile<C: IsTiledCopy> -> Retiled<C, L>, L::Marking<Plain> = copy::require_retile::<C, L>(),
            |fragment, _| {
                let operands = (fragment.layout, blank::<C::ReferenceTv>(), blank::<copy::Moved<C>>());
                fragment.carve::<Unmoved<Retile>, _, _, _, Part>(operands).0
            };
        }
    };
}

shares! {
    mma [partition_a: A, partition_b: B, partition_c: C, partition_sfa: Sfa, partition_sfb: Sfb]
    copy [partition_source: Source, partition_destination: Destination]
}
