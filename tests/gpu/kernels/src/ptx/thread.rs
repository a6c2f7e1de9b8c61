//! Where a thread is, and how it meets the others.

use core::arch::{asm, nvptx};

use crate::WARPGROUP;

macro_rules! special_registers {
    ($($(#[$doc:meta])* $name:ident = $register:literal;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name() -> u32 {
            let value;
            // SAFETY: reads a register that is constant for the thread's life.
            unsafe {
                asm!(concat!("mov.u32 {}, %", $register, ";"), out(reg32) value, options(pure, nomem));
            }
            value
        }
    )*};
}

special_registers! {
    /// The block's index in the grid.
    block = "ctaid.x";
    /// The block's index in its cluster.
    rank_in_cluster = "cluster_ctarank";
    /// The cluster's index in the grid.
    cluster = "clusterid.x";
    /// The number of clusters in the grid.
    clusters = "nclusterid.x";
}

/// The thread's index in its block.
#[inline(always)]
pub fn index() -> u32 {
    // SAFETY: reads a special register.
    unsafe { nvptx::_thread_idx_x() as u32 }
}

/// The number of threads in the block.
#[inline(always)]
pub fn count() -> u32 {
    // SAFETY: reads a special register.
    unsafe { nvptx::_block_dim_x() as u32 }
}

/// Lane 0's `value`, which tells `ptxas` that the result may live in a uniform register.
#[inline(always)]
pub unsafe fn uniform(value: u32) -> u32 {
    let first;
    asm!("shfl.sync.idx.b32 {}, {}, 0, 31, -1;", out(reg32) first, in(reg32) value);
    first
}

/// True in one lane of a converged warp, the same one each time.
#[inline(always)]
pub unsafe fn elect() -> bool {
    let elected: u32;
    asm!("{{ .reg .pred p; elect.sync _|p, -1; selp.u32 {}, 1, 0, p; }}", out(reg32) elected);
    elected != 0
}

/// Waits for every thread of the block.
#[inline(always)]
pub unsafe fn sync_block() {
    asm!("barrier.sync 0;");
}

/// Waits for every thread of the block's warpgroup number `group`.
#[inline(always)]
pub unsafe fn sync_warpgroup(group: u32) {
    asm!("barrier.sync.aligned {}, {};", in(reg32) group + 1, const WARPGROUP);
}

/// Waits for every thread of the cluster.
#[inline(always)]
pub unsafe fn sync_cluster() {
    asm!("barrier.cluster.arrive.relaxed;", "barrier.cluster.wait;");
}

/// Lets the stream's next kernel start early, and waits for the results of the previous one.
#[inline(always)]
pub unsafe fn follow_previous_kernel() {
    asm!("griddepcontrol.launch_dependents;", "griddepcontrol.wait;");
}

/// Lowers the warpgroup's registers per thread to `COUNT`.
#[inline(always)]
pub unsafe fn release_registers<const COUNT: u32>() {
    asm!("setmaxnreg.dec.sync.aligned.u32 {};", const COUNT);
}

/// Raises the warpgroup's registers per thread to `COUNT`.
#[inline(always)]
pub unsafe fn claim_registers<const COUNT: u32>() {
    asm!("setmaxnreg.inc.sync.aligned.u32 {};", const COUNT);
}
