//! The tensor memory accelerator: copies of a box between global and shared memory.

use core::arch::asm;

use super::barrier::Barrier;
use crate::TensorMap;

impl TensorMap {
    /// Makes the map, which the host wrote, visible to this thread's copies.
    #[inline(always)]
    pub unsafe fn acquire(self) {
        asm!("fence.proxy.tensormap::generic.acquire.sys [{0}], 128;", "prefetch.tensormap [{0}];",
            in(reg64) self.0);
    }

    /// Loads the box at `[x, y]` to `to`, and counts its bytes on `done`.
    #[inline(always)]
    pub unsafe fn load(self, [x, y]: [i32; 2], to: u32, done: Barrier) {
        asm!("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes",
            "[{}], [{}, {{{}, {}}}], [{}];",
            in(reg32) to, in(reg64) self.0, in(reg32) x, in(reg32) y, in(reg32) done.0);
    }

    /// As [`load`](Self::load), into each block of the cluster whose bit is set in `blocks`.
    #[inline(always)]
    pub unsafe fn multicast(self, [x, y]: [i32; 2], to: u32, done: Barrier, blocks: u16) {
        asm!("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster",
            "[{}], [{}, {{{}, {}}}], [{}], {};",
            in(reg32) to, in(reg64) self.0, in(reg32) x, in(reg32) y, in(reg32) done.0,
            in(reg16) blocks);
    }

    /// Stores the box at `[x, y]` from `from`, as a group of its own, if `when` holds.
    #[inline(always)]
    pub unsafe fn store(self, [x, y]: [i32; 2], from: u32, when: bool) {
        asm_if!(when, "@p cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [{}, {{{}, {}}}], [{}];
            @p cp.async.bulk.commit_group;",
            in(reg64) self.0, in(reg32) x, in(reg32) y, in(reg32) from);
    }
}

/// Waits until at most `PENDING` of this thread's stores still read shared memory.
#[inline(always)]
pub unsafe fn wait_for_stores<const PENDING: u32>() {
    asm!("cp.async.bulk.wait_group.read {};", const PENDING);
}

/// Orders this thread's writes to shared memory before later TMA and tensor-core accesses.
#[inline(always)]
pub unsafe fn fence_shared() {
    asm!("fence.proxy.async.shared::cta;");
}
