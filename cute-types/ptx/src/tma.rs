//! The tensor memory accelerator: copies of whole tiles between global and shared memory.
//!
//! # Safety
//! The map was encoded for the same tile. `buffer` is that tile's
//! buffer in [`shared::dynamic`]. Nothing writes what a copy reads, or uses what it writes, until it is
//! complete.

use core::ptr;

use cute_types::hardware::{TmaCopy, TmaTile};
use cute_types_core::{each, text};

use crate::barrier::Barrier;
use crate::{shared, thread};

/// A `CUtensorMap`. TMA reads it at a multiple of 64 bytes: from [`leading_maps`], or from global
/// memory once it has been [acquired](Self::acquire).
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct TensorMap(pub [u64; 16]);

/// The maps with which the kernel's first parameter begins, where the launch put them. It is CUDA's
/// `__grid_constant__`: a reference to the parameter itself would be to a copy on the stack.
///
/// The PTX assembles only after this crate's `attributes.awk` has run on it.
#[inline(always)]
pub unsafe fn leading_maps<const COUNT: usize>() -> &'static [TensorMap; COUNT] {
    let maps: *const [TensorMap; COUNT];
    ptx!("mov.u64 {0}, FIRST_PARAMETER; cvta.param.u64 {0}, {0};", out(reg64) maps, options(pure, nomem));
    &*maps
}

/// The coordinates of one box, in the driver's order: `[i32; 1]` to `[i32; 5]`.
pub trait BoxCoordinates: Copy {
    /// Loads the box to the shared address `to`, and counts its bytes on `done`.
    unsafe fn load(self, map: &TensorMap, to: u32, done: &Barrier);

    /// The same, into each block of the cluster whose bit is set in `blocks`.
    unsafe fn multicast(self, map: &TensorMap, to: u32, done: &Barrier, blocks: u16);

    /// On Blackwell: as [`load`](Self::load), where `done` is the address in the cluster of a barrier of
    /// either block of a pair.
    unsafe fn load_in_pair(self, map: &TensorMap, to: u32, done: u32);

    /// Stores the box from the shared address `from`, if `when` holds.
    unsafe fn store(self, map: &TensorMap, from: u32, when: bool);
}

macro_rules! ranks {
    ($($rank:literal: $vector:literal $($index:literal)*;)*) => {$(
        impl BoxCoordinates for [i32; $rank] {
            #[inline(always)]
            unsafe fn load(self, map: &TensorMap, to: u32, done: &Barrier) {
                ptx!(concat!("cp.async.bulk.tensor.", $rank, "d.shared::cluster.global",
                        ".mbarrier::complete_tx::bytes [{}], [{}, ", $vector, "], [{}];"),
                    in(reg32) to, in(reg64) ptr::from_ref(map), $(in(reg32) self[$index],)* in(reg32) done.address());
            }

            #[inline(always)]
            unsafe fn multicast(self, map: &TensorMap, to: u32, done: &Barrier, blocks: u16) {
                ptx!(concat!("cp.async.bulk.tensor.", $rank, "d.shared::cluster.global",
                        ".mbarrier::complete_tx::bytes.multicast::cluster [{}], [{}, ", $vector, "], [{}], {};"),
                    in(reg32) to, in(reg64) ptr::from_ref(map), $(in(reg32) self[$index],)* in(reg32) done.address(),
                    in(reg16) blocks);
            }

            #[inline(always)]
            unsafe fn load_in_pair(self, map: &TensorMap, to: u32, done: u32) {
                ptx!(concat!("cp.async.bulk.tensor.", $rank, "d.cta_group::2.shared::cluster.global",
                        ".mbarrier::complete_tx::bytes [{}], [{}, ", $vector, "], [{}];"),
                    in(reg32) to, in(reg64) ptr::from_ref(map), $(in(reg32) self[$index],)* in(reg32) done);
            }

            #[inline(always)]
            unsafe fn store(self, map: &TensorMap, from: u32, when: bool) {
                ptx_if!(when, concat!("@p cp.async.bulk.tensor.", $rank,
                        "d.global.shared::cta.bulk_group [{}, ", $vector, "], [{}];"),
                    in(reg64) ptr::from_ref(map), $(in(reg32) self[$index],)* in(reg32) from);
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
    /// Makes a map in global memory visible to the copies of this thread, and of those that it then
    /// meets at a barrier. It is slow.
    #[inline(always)]
    pub unsafe fn acquire(&self) {
        ptx!("fence.proxy.tensormap::generic.acquire.sys [{}], 128;", in(reg64) ptr::from_ref(self));
    }

    /// Starts to fetch the map, ahead of its first copy.
    #[inline(always)]
    pub unsafe fn prefetch(&self) {
        ptx!("prefetch.tensormap [{}];", in(reg64) ptr::from_ref(self));
    }
}

/// A `make_tma_copy` in the form that a kernel folds into its instructions. Keep it in a `const`.
///
/// An `origin` is the coordinate of a tile's first element, with an entry for each of the `LEAVES` of
/// the global layout. The map has `RANK` dimensions, which are fewer if leaves merge or have stride 0.
#[derive(Clone, Copy, Debug)]
pub struct TileCopy<const LEAVES: usize, const RANK: usize = LEAVES> {
    copy: TmaCopy,
    pub(crate) tile: TmaTile,
    blocks: u32,
    /// What a step along each leaf adds to each dimension.
    steps: [[i32; LEAVES]; RANK],
}

impl<const LEAVES: usize, const RANK: usize> TileCopy<LEAVES, RANK>
where
    [i32; RANK]: BoxCoordinates,
{
    /// # Panics
    /// If the copy has other numbers of leaves and dimensions.
    pub const fn new(copy: TmaCopy) -> Self {
        let tensor = copy.tma_tensor();
        let (stride, rank): (_, usize) = (tensor.stride(), copy.box_dim().len());
        if stride.leaf_count() != LEAVES || rank != RANK {
            let message = text![
                "this copy is a `TileCopy<",
                stride.leaf_count(),
                ", ",
                rank,
                ">`"
            ];
            panic!("{}", message.as_str());
        }
        let mut steps = [[0; LEAVES]; RANK];
        each!(leaf in 0, LEAVES => {
            assert!(!stride.is_run_time(leaf), "a leaf of this copy moves by a run-time step");
            let dimension = match stride.axis(leaf).split() {
                Some((dimension, _)) => dimension,
                None => 0,
            };
            steps[dimension][leaf] = stride.leaf(leaf) as i32;
        });
        Self {
            copy,
            tile: copy.tile(),
            blocks: copy.ctas(),
            steps,
        }
    }

    /// The copy, from which the host makes the tensor map.
    pub const fn tma_copy(&self) -> TmaCopy {
        self.copy
    }

    /// The bytes that a barrier must expect for one tile.
    #[inline(always)]
    pub const fn bytes(&self) -> u32 {
        self.tile.transaction_bytes()
    }

    /// Loads the tile at `origin` into a stage of `buffer`, and counts its bytes on `done`. If the copy
    /// is a multicast, the blocks that share it are the whole cluster, and each must make this call.
    #[inline(always)]
    pub unsafe fn load<T>(
        &self,
        map: &TensorMap,
        origin: [u32; LEAVES],
        buffer: *mut T,
        stage: (u32, &Barrier),
    ) {
        let all = ((1_u32 << self.blocks) - 1) as u16;
        self.load_among(
            map,
            origin,
            buffer,
            stage,
            (thread::rank_in_cluster() % self.blocks, all),
        );
    }

    /// As [`load`](Self::load), where this block loads that `share` of a multicast for the blocks whose
    /// bits are set in `mask`.
    #[inline(always)]
    pub unsafe fn load_among<T>(
        &self,
        map: &TensorMap,
        origin: [u32; LEAVES],
        buffer: *mut T,
        (stage, done): (u32, &Barrier),
        (share, mask): (u32, u16),
    ) {
        for round in 0..self.tile.boxes() / self.blocks {
            let (at, address) = self.place(round * self.blocks + share, origin, buffer, stage);
            match self.blocks {
                1 => at.load(map, address, done),
                _ => at.multicast(map, address, done, mask),
            }
        }
    }

    /// Stores a stage of `buffer` as the tile at `origin` if `when` holds, as one group for
    /// [`wait_for_stores`].
    #[inline(always)]
    pub unsafe fn store<T>(
        &self,
        map: &TensorMap,
        origin: [u32; LEAVES],
        buffer: *mut T,
        stage: u32,
        when: bool,
    ) {
        for index in 0..self.tile.boxes() {
            let (at, address) = self.place(index, origin, buffer, stage);
            at.store(map, address, when);
        }
        ptx!("cp.async.bulk.commit_group;");
    }

    /// Where box `index` is in the map, and in shared memory.
    #[inline(always)]
    pub(crate) fn place<T>(
        &self,
        index: u32,
        origin: [u32; LEAVES],
        buffer: *mut T,
        stage: u32,
    ) -> ([i32; RANK], u32) {
        let mut first = [0_i32; RANK];
        for (sum, steps) in first.iter_mut().zip(&self.steps) {
            for (&coordinate, &step) in origin.iter().zip(steps) {
                *sum = sum.wrapping_add(step.wrapping_mul(coordinate as i32));
            }
        }
        let address = shared::address(buffer) + self.tile.box_offset(index, stage);
        (self.tile.box_coordinates(index, first), address)
    }
}

/// Waits until at most `PENDING` of this thread's stores still read shared memory.
#[inline(always)]
pub fn wait_for_stores<const PENDING: u32>() {
    // SAFETY: it only waits.
    unsafe { ptx!("cp.async.bulk.wait_group.read {};", const PENDING) };
}
