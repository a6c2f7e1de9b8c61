//! What the GEMM and attention have in common. In both, the first warpgroups of a block multiply, and one
//! thread of the last loads.

// rustfmt would space out the notation.
#[rustfmt::skip]
pub mod epilogue;

use cute_types::prelude::*;
use cute_types_ptx::thread::{self, WARP, WARPGROUP};
use cute_types_ptx::tma::TensorMap;
use cute_types_ptx::{Gpu, shared};

use crate::Launch;

/// Row-major matrices, as `(row,column,matrix)`.
pub type Stacked = layout!((?,?,?):(?,1,?));

/// The warps of a warpgroup.
pub const GROUP_WARPS: u32 = WARPGROUP / WARP;

/// The launch of blocks with `groups` that multiply, and with `Shared` in shared memory.
pub const fn launch<Shared>(groups: u32, cluster: u32) -> Launch {
    assert!(groups <= 3, "the registers hold at most 192 rows");
    assert!(
        size_of::<Shared>() <= shared::MAX_BYTES,
        "the stages overflow shared memory; use fewer"
    );
    Launch {
        threads: (groups + 1) * WARPGROUP,
        shared_bytes: size_of::<Shared>() as u32,
        cluster,
    }
}

/// Starts to fetch the maps, runs `prepare` in one thread, and waits for that.
///
/// # Safety
/// Every thread calls it, and the promise of [`Gpu::new`] holds.
#[inline(always)]
pub unsafe fn begin<const CLUSTER: u32>(maps: &[TensorMap], prepare: impl FnOnce()) -> Gpu {
    if thread::index() == 0 {
        prepare();
    }
    // SAFETY: the caller's promise.
    unsafe {
        if thread::index() == WARP {
            maps.iter().for_each(|map| map.prefetch());
        }
        match CLUSTER {
            1 => thread::sync_block(),
            _ => thread::sync_cluster(),
        }
        Gpu::new()
    }
}

/// Gives one of the `GROUPS` that multiply its share of the block's 65,536 registers.
///
/// # Safety
/// The whole warpgroup calls it, and the last one calls [`become_loader`].
#[inline(always)]
pub unsafe fn claim_registers<const GROUPS: u32>() {
    // SAFETY: the caller's promise, and the last warpgroup releases enough.
    unsafe {
        match GROUPS {
            2 => thread::claim_registers::<240>(),
            3 => thread::claim_registers::<160>(),
            _ => {}
        }
    }
}

/// Gives up most registers, and says whether this is the thread that loads.
///
/// # Safety
/// The whole last warpgroup calls it.
#[inline(always)]
pub unsafe fn become_loader<const GROUPS: u32>(gpu: Gpu) -> bool {
    // SAFETY: the caller's promise.
    unsafe {
        match GROUPS {
            2 => thread::release_registers::<168, 24>(),
            3 => thread::release_registers::<128, 32>(),
            _ => {}
        }
        gpu.warp() == GROUPS * GROUP_WARPS && thread::elect()
    }
}

/// Lets the warpgroups use the tensor cores in turn, so that one multiplies while the others do the rest
/// of their work.
pub struct Turns<const GROUPS: u32>(u32);

impl<const GROUPS: u32> Turns<GROUPS> {
    /// # Safety
    /// The threads of each of the `GROUPS` make one, and all take and pass equally many turns. Nothing
    /// else uses the block's barriers 1 to `GROUPS`.
    #[inline(always)]
    pub unsafe fn new(gpu: Gpu) -> Self {
        let turns = Self(gpu.warp() / GROUP_WARPS);
        if turns.0 == GROUPS - 1 {
            turns.pass();
        }
        turns
    }

    #[inline(always)]
    pub fn take(&self) {
        const { assert!(GROUPS > 1, "one warpgroup has none to take turns with") };
        // SAFETY: the promise of `new`.
        unsafe { thread::sync_at(1 + self.0, 2 * WARPGROUP) };
    }

    #[inline(always)]
    pub fn pass(&self) {
        // SAFETY: the promise of `new`.
        unsafe { thread::arrive_at(1 + (self.0 + 1) % GROUPS, 2 * WARPGROUP) };
    }
}
