//! One block for each tile: a thread loads, a thread multiplies, and a warpgroup stores.
//!
//! Each `unsafe fn` here is a part of [`gemm_tcgen05`] and relies on its contract. Addresses come
//! from the configuration's layouts, which lie within [`Shared`] and `COLUMNS`. The pipeline's
//! barriers order the accesses to a stage, and `summed` those to tensor memory.
#![allow(unsafe_op_in_unsafe_fn, reason = "one proof, above, covers the module")]

use core::array;

use cute_types::prelude::*;

use super::config::*;
use crate::ptx::barrier::Barrier;
use crate::ptx::{self, tcgen05, thread, tma};
use crate::{Product, TensorMap, WARP, WARPGROUP};

type Pipeline = crate::pipeline::Pipeline<STAGES>;

const LOADER: u32 = WARPGROUP / WARP;
const MULTIPLIER: u32 = LOADER + 1;

/// `C = A·Bᵀ`.
///
/// # Safety
///
/// The tensor maps come from `A_COPY`, `B_COPY` and `C_COPY`, and the launch has a block for each
/// tile, with the configuration's `THREADS` and [`Shared`].
#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn gemm_tcgen05(product: Product) {
    let pipeline = Pipeline::new(shared!(Shared.pipeline));
    let summed = Barrier(shared!(Shared.summed));
    let warp = thread::uniform(thread::index() / WARP);
    if warp == MULTIPLIER {
        tcgen05::allocate::<COLUMNS>(shared!(Shared.allocation));
    } else if warp == LOADER && thread::elect() {
        pipeline.init(1);
        summed.init(1);
    }
    sync_block();

    let sum = ptx::load_shared(shared!(Shared.allocation));
    let rows = product.size[0].div_ceil(M).max(1);
    let origin = [thread::block() % rows * M, thread::block() / rows * N];
    let origin = origin.map(|index| index as i32);
    let slices = product.size[2].div_ceil(K);
    if warp < LOADER {
        summed.wait(0);
        tcgen05::fence_after_barrier();
        store(product.c, origin, sum, warp);
    } else if thread::elect() {
        if warp == LOADER {
            load(&product, origin, slices, pipeline);
        } else {
            multiply(sum, slices, pipeline);
            tcgen05::commit(summed);
        }
    }

    sync_block();
    if warp == MULTIPLIER {
        tcgen05::free::<COLUMNS>(sum);
    }
}

/// A barrier that also orders the accesses to tensor memory.
#[inline(always)]
unsafe fn sync_block() {
    tcgen05::fence_before_barrier();
    thread::sync_block();
    tcgen05::fence_after_barrier();
}

#[inline(always)]
unsafe fn load(product: &Product, [m, n]: [i32; 2], slices: u32, mut pipeline: Pipeline) {
    let (a, b) = (product.a, product.b);
    a.acquire();
    b.acquire();
    for slice in 0..slices {
        let k = (slice * K) as i32;
        let full = pipeline.begin_filling(STAGE_BYTES);
        a.load_tile(&A_COPY, [m, k], shared!(Shared.a), pipeline.stage(), full);
        b.load_tile(&B_COPY, [n, k], shared!(Shared.b), pipeline.stage(), full);
        pipeline.advance();
    }
}

#[inline(always)]
unsafe fn multiply(sum: u32, slices: u32, mut pipeline: Pipeline) {
    let a = A_DESCRIPTORS.add_address(shared!(Shared.a));
    let b = B_DESCRIPTORS.add_address(shared!(Shared.b));
    for slice in 0..slices {
        pipeline.wait_until_full();
        tcgen05::fence_after_barrier();
        for step in 0..A_DESCRIPTORS.k_steps() {
            let operands = [a, b].map(|operand| operand.at(0, step, pipeline.stage()));
            tcgen05::mma_f16(sum, operands, INSTRUCTION, slice > 0 || step > 0);
        }
        tcgen05::commit(pipeline.empty());
        pipeline.advance();
    }
}

/// Takes the sum through registers and shared memory to C.
#[inline(always)]
unsafe fn store(c: TensorMap, origin: [i32; 2], sum: u32, warp: u32) {
    let shared = shared!(Shared.c);
    for column in (0..N).step_by(8) {
        let values = tcgen05::load(sum + Accumulators::default().at((warp * WARP, column)) as u32);
        let pairs = array::from_fn(|i| ptx::pack_bf16(values[2 * i], values[2 * i + 1]));
        let offset = SmemC::default().at((thread::index(), column));
        ptx::store_shared(ptx::element(shared, offset), pairs);
    }
    tma::fence_shared();
    thread::sync_warpgroup(0);
    if thread::index() == 0 {
        c.acquire();
        c.store_tile(&C_COPY, origin, shared, 0, true);
        tma::wait_for_stores::<0>();
    }
}
