//! The tensor memory accelerator: copies of whole tiles between global and shared memory.
//!
//! # Safety
//! The map was encoded for the same tile, and this thread has acquired it. `buffer` is that tile's
//! buffer in [`shared::dynamic`]. Nothing writes what a copy reads, or uses what it writes, until it is
//! complete.

use cute_types::hardware::TmaTile;

use crate::barrier::Barrier;
use crate::shared;

/// A `CUtensorMap`, by its address in global memory.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct TensorMap(pub u64);

/// The coordinates of one box, in the driver's order: `[i32; 1]` to `[i32; 5]`.
pub trait BoxCoordinates: Copy {
    /// Loads the box to the shared address `to`, and counts its bytes on `done`.
    unsafe fn load(self, map: TensorMap, to: u32, done: &Barrier);

    /// The same, into each block of the cluster whose bit is set in `blocks`.
    unsafe fn multicast(self, map: TensorMap, to: u32, done: &Barrier, blocks: u16);

    /// Stores the box from the shared address `from`, if `when` holds.
    unsafe fn store(self, map: TensorMap, from: u32, when: bool);
}

macro_rules! ranks {
    ($($rank:literal: $vector:literal $($index:literal)*;)*) => {$(
        impl BoxCoordinates for [i32; $rank] {
            #[inline(always)]
            unsafe fn load(self, map: TensorMap, to: u32, done: &Barrier) {
                ptx!(concat!("cp.async.bulk.tensor.", $rank, "d.shared::cluster.global",
                        ".mbarrier::complete_tx::bytes [{}], [{}, ", $vector, "], [{}];"),
                    in(reg32) to, in(reg64) map.0, $(in(reg32) self[$index],)* in(reg32) done.address());
            }

            #[inline(always)]
            unsafe fn multicast(self, map: TensorMap, to: u32, done: &Barrier, blocks: u16) {
                ptx!(concat!("cp.async.bulk.tensor.", $rank, "d.shared::cluster.global",
                        ".mbarrier::complete_tx::bytes.multicast::cluster [{}], [{}, ", $vector, "], [{}], {};"),
                    in(reg32) to, in(reg64) map.0, $(in(reg32) self[$index],)* in(reg32) done.address(),
                    in(reg16) blocks);
            }

            #[inline(always)]
            unsafe fn store(self, map: TensorMap, from: u32, when: bool) {
                ptx_if!(when, concat!("@p cp.async.bulk.tensor.", $rank,
                        "d.global.shared::cta.bulk_group [{}, ", $vector, "], [{}];"),
                    in(reg64) map.0, $(in(reg32) self[$index],)* in(reg32) from);
            }
        }
    )*};
}

ranks! {
    1: "{{{}}}" 0;
    2: "{{{}, {}}}" 0 1;
    3: "{{{}, {}, {}}}" 0 1 2;
    4: "{{{}, {}, {}, {}}}" 0 1 2 3;
    5: "{{{}, {}, {}, {}, {}}}" 0 1 2 3 4;
}

impl TensorMap {
    /// Makes the map, which the host wrote, visible to this thread's copies.
    #[inline(always)]
    pub unsafe fn acquire(self) {
        ptx!("fence.proxy.tensormap::generic.acquire.sys [{0}], 128;", "prefetch.tensormap [{0}];",
            in(reg64) self.0);
    }

    /// Loads the tile at `origin` into a stage, and counts its bytes on `done`. Unless `blocks` is
    /// `None`, it goes to each block of the cluster whose bit is set there.
    #[inline(always)]
    pub unsafe fn load_tile<T, const RANK: usize>(
        self,
        tile: &TmaTile,
        origin: [i32; RANK],
        buffer: *mut T,
        (stage, done): (u32, &Barrier),
        blocks: Option<u16>,
    ) where
        [i32; RANK]: BoxCoordinates,
    {
        for index in 0..tile.boxes() {
            let at = tile.box_coordinates(index, origin);
            let to = shared::address(buffer) + tile.box_offset(index, stage);
            match blocks {
                None => at.load(self, to, done),
                Some(blocks) => at.multicast(self, to, done, blocks),
            }
        }
    }

    /// Stores a stage as the tile at `origin` if `when` holds, as one group for [`wait_for_stores`].
    #[inline(always)]
    pub unsafe fn store_tile<T, const RANK: usize>(
        self,
        tile: &TmaTile,
        origin: [i32; RANK],
        buffer: *mut T,
        stage: u32,
        when: bool,
    ) where
        [i32; RANK]: BoxCoordinates,
    {
        for index in 0..tile.boxes() {
            let from = shared::address(buffer) + tile.box_offset(index, stage);
            tile.box_coordinates(index, origin).store(self, from, when);
        }
        ptx!("cp.async.bulk.commit_group;");
    }
}

/// Waits until at most `PENDING` of this thread's stores still read shared memory.
#[inline(always)]
pub fn wait_for_stores<const PENDING: u32>() {
    // SAFETY: it only waits.
    unsafe { ptx!("cp.async.bulk.wait_group.read {};", const PENDING) };
}
