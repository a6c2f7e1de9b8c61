//! Who does what in a block: a thread loads, a thread of the cluster's first block multiplies, and a
//! warpgroup stores.
#![cfg_attr(not(feature = "device"), allow(dead_code))]
#![allow(
    unsafe_op_in_unsafe_fn,
    reason = "the contract of `run` covers the module"
)]

use cute_types::hardware::TmemAddress;
use cute_types_ptx::barrier::Barrier;
use cute_types_ptx::pipeline::Pipeline;
use cute_types_ptx::tcgen05::{self, Allocation};
use cute_types_ptx::thread::{self, WARP, WARPGROUP};
use cute_types_ptx::{Gpu, shared, tma};

const LOADER: u32 = WARPGROUP / WARP;
const MULTIPLIER: u32 = LOADER + 1;

pub const THREADS: u32 = (MULTIPLIER + 1) * WARP;

/// The barriers and the tensor memory of a block, as a field of its shared memory.
#[repr(C)]
pub struct Roles<const STAGES: usize, const COLUMNS: u32, const CTAS: u32> {
    pipeline: Pipeline<STAGES>,
    summed: Barrier,
    allocation: Allocation<COLUMNS, CTAS>,
}

impl<const STAGES: usize, const COLUMNS: u32, const CTAS: u32> Roles<STAGES, COLUMNS, CTAS> {
    /// Computes the cluster's `tile` of a product of this `size`.
    ///
    /// `load` fills this block's `bytes` of a stage, from the cluster's M, N and K. `multiply` adds a
    /// stage to the sums or begins them, `drain` moves those to shared memory, and `store` on to C.
    ///
    /// # Safety
    /// All `THREADS` of a cluster of `CTAS` blocks call it, and `self` is in their shared memory. A stage
    /// is then written only between its "empty" and "full" barriers and read only between "full" and
    /// "empty", and the sums are read only after `summed`.
    #[inline(always)]
    pub unsafe fn run(
        &self,
        (size, tile, bytes): ([u32; 3], [u32; 3], u32),
        load: impl Fn([u32; 3], (u32, &Barrier)),
        multiply: impl Fn(Gpu, (TmemAddress, u32, bool)),
        drain: impl FnOnce(Gpu, TmemAddress),
        store: impl FnOnce([u32; 2]),
    ) {
        let gpu = Gpu::new();
        if gpu.warp() == MULTIPLIER {
            self.allocation.allocate();
        } else if gpu.warp() == LOADER && thread::elect() {
            self.pipeline.init(1);
            self.summed.init(1);
        }
        Self::sync();

        let (base, is_first) = (self.allocation.base(), thread::rank_in_cluster() == 0);
        let rows = size[0].div_ceil(tile[0]).max(1);
        let [m, n] = [
            thread::cluster() % rows * tile[0],
            thread::cluster() / rows * tile[1],
        ];
        let slices = 0..size[2].div_ceil(tile[2]);
        if gpu.warp() < LOADER {
            self.summed.wait(0);
            tcgen05::fence_after_barrier();
            drain(gpu, base);
            shared::fence();
            thread::sync_at(1, WARPGROUP);
            if thread::index() == 0 {
                store([m, n]);
                tma::wait_for_stores::<0>();
            }
        } else if thread::elect() {
            if gpu.warp() == LOADER {
                // Both blocks' bytes count in the first.
                let (mut stages, bytes) = (
                    self.pipeline.producer(),
                    if is_first { CTAS * bytes } else { 0 },
                );
                for slice in slices {
                    load([m, n, slice * tile[2]], stages.acquire(bytes));
                }
            } else if is_first {
                let mut stages = self.pipeline.consumer();
                for slice in slices {
                    let stage = stages.wait();
                    tcgen05::fence_after_barrier();
                    multiply(gpu, (base, stage.index(), slice > 0));
                    tcgen05::commit::<CTAS>(self.pipeline.empty(stage));
                }
                tcgen05::commit::<CTAS>(&self.summed);
            }
        }

        Self::sync();
        if gpu.warp() == MULTIPLIER {
            self.allocation.free();
        }
    }

    /// A barrier of the cluster that also orders the accesses to shared and tensor memory.
    #[inline(always)]
    unsafe fn sync() {
        tcgen05::fence_before_barrier();
        thread::sync_block();
        if CTAS > 1 {
            thread::sync_cluster();
        }
        tcgen05::fence_after_barrier();
    }
}
