//! Blackwell's MMA, which one thread issues and which accumulates in tensor memory.
//!
//! # Safety
//! Each function has the conditions that the PTX ISA gives for its instruction.

use cute_types::hardware::{InstructionDescriptor, UmmaDescriptor};

use crate::barrier::Barrier;

/// Run by one warp: allocates `COLUMNS` of tensor memory, the block's only allocation, and writes
/// their address to `slot` in shared memory.
#[inline(always)]
pub unsafe fn allocate<const COLUMNS: u32>(slot: u32) {
    ptx!("tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [{}], {};",
        "tcgen05.relinquish_alloc_permit.cta_group::1.sync.aligned;",
        in(reg32) slot, const COLUMNS);
}

/// Run by the warp that allocated.
#[inline(always)]
pub unsafe fn free<const COLUMNS: u32>(address: u32) {
    ptx!("tcgen05.dealloc.cta_group::1.sync.aligned.b32 {}, {};", in(reg32) address, const COLUMNS);
}

/// Starts `D = A·Bᵀ`, or `D += A·Bᵀ`, on 16-bit tiles given by their descriptors.
#[inline(always)]
pub unsafe fn mma_f16(
    d: u32,
    [a, b]: [UmmaDescriptor; 2],
    instruction: InstructionDescriptor,
    accumulate: bool,
) {
    ptx_if!(accumulate, "tcgen05.mma.cta_group::1.kind::f16 [{}], {}, {}, {}, p;",
        in(reg32) d, in(reg64) a.bits(), in(reg64) b.bits(), in(reg32) instruction.bits());
}

/// Arrives at `done` once this thread's MMAs so far are complete.
#[inline(always)]
pub unsafe fn commit(done: &Barrier) {
    ptx!("tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64 [{}];",
        in(reg32) done.address());
}

/// Each lane reads eight columns of its own row, of the 32 rows from `address` on.
#[inline(always)]
pub unsafe fn load(address: u32) -> [f32; 8] {
    let mut d = [0.0; 8];
    ptx!("tcgen05.ld.sync.aligned.32x32b.x8.b32 {{{}, {}, {}, {}, {}, {}, {}, {}}}, [{}];",
        "tcgen05.wait::ld.sync.aligned;",
        out(reg32) d[0], out(reg32) d[1], out(reg32) d[2], out(reg32) d[3],
        out(reg32) d[4], out(reg32) d[5], out(reg32) d[6], out(reg32) d[7], in(reg32) address);
    d
}

/// Orders this thread's `tcgen05` operations before its next barrier.
#[inline(always)]
pub unsafe fn fence_before_barrier() {
    ptx!("tcgen05.fence::before_thread_sync;");
}

/// Orders this thread's `tcgen05` operations after its last barrier.
#[inline(always)]
pub unsafe fn fence_after_barrier() {
    ptx!("tcgen05.fence::after_thread_sync;");
}
