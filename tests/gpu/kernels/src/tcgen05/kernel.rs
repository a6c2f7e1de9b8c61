//! One block for each tile: a thread loads, a thread multiplies, and a warpgroup stores.
//!
//! Each `unsafe fn` here is a part of [`gemm_tcgen05`] and relies on its contract. Addresses come
//! from the configuration's layouts, which end below `SHARED_BYTES` and `COLUMNS`. The pipeline's
//! barriers order the accesses to a stage, and `summed` those to tensor memory.
#![allow(unsafe_op_in_unsafe_fn, reason = "one proof, above, covers the module")]

use core::array;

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
/// tile, with the configuration's `THREADS` and `SHARED_BYTES`.
#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn gemm_tcgen05(product: Product) {
    let shared = ptx::dynamic_shared();
    let pipeline = Pipeline::new(shared + BARRIERS);
    let summed = Barrier::nth(shared + BARRIERS, 2 * STAGES);
    let warp = thread::uniform(thread::index() / WARP);
    if warp == MULTIPLIER {
        tcgen05::allocate::<COLUMNS>(shared + ALLOCATION);
    } else if warp == LOADER && thread::elect() {
        pipeline.init(1);
        summed.init(1);
    }
    sync_block();

    let sum = ptx::load_shared(shared + ALLOCATION);
    let rows = product.size[0].div_ceil(TILE[0]).max(1);
    let origin = [
        thread::block() % rows * TILE[0],
        thread::block() / rows * TILE[1],
    ];
    let origin = origin.map(|index| index as i32);
    let slices = product.size[2].div_ceil(TILE[2]);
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
    let [a, b, _] = STARTS.map(|start| ptx::dynamic_shared() + start);
    product.a.acquire();
    product.b.acquire();
    for slice in 0..slices {
        let k = (slice * TILE[2]) as i32;
        let full = pipeline.begin_filling(STAGE_BYTES);
        product
            .a
            .load_tile(&A_COPY, [m, k], a, pipeline.stage(), full);
        product
            .b
            .load_tile(&B_COPY, [n, k], b, pipeline.stage(), full);
        pipeline.advance();
    }
}

#[inline(always)]
unsafe fn multiply(sum: u32, slices: u32, mut pipeline: Pipeline) {
    let a = A_DESCRIPTORS.add_address(ptx::dynamic_shared() + STARTS[0]);
    let b = B_DESCRIPTORS.add_address(ptx::dynamic_shared() + STARTS[1]);
    for slice in 0..slices {
        pipeline.wait_until_full();
        tcgen05::fence_after_barrier();
        for step in 0..A_DESCRIPTORS.k_steps() {
            let [a, b] = [a, b].map(|operand| operand.at(0, step, pipeline.stage()).bits());
            tcgen05::mma_f16(sum, a, b, INSTRUCTION.bits(), slice > 0 || step > 0);
        }
        tcgen05::commit(pipeline.empty());
        pipeline.advance();
    }
}

/// Takes the sum through registers and shared memory to C.
#[inline(always)]
unsafe fn store(c: TensorMap, origin: [i32; 2], sum: u32, warp: u32) {
    let shared = ptx::dynamic_shared() + STARTS[2];
    for column in (0..TILE[1]).step_by(8) {
        let values = tcgen05::load(sum + ACCUMULATORS.at([warp * WARP, column]));
        let pairs = array::from_fn(|i| ptx::pack_bf16(values[2 * i], values[2 * i + 1]));
        ptx::store_shared(shared + C_ELEMENTS.at([thread::index(), column]), pairs);
    }
    tma::fence_shared();
    thread::sync_warpgroup(0);
    c.acquire();
    c.store_tile(&C_COPY, origin, shared, 0, thread::index() == 0);
    tma::wait_for_stores::<0>();
}
