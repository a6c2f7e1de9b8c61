//! One block for each tile: a thread loads, a thread multiplies, and a warpgroup stores.
//!
//! Each `unsafe fn` here is a part of [`gemm_tcgen05`] and relies on its contract. Addresses come
//! from the configuration's layouts, which lie within [`Shared`] and `COLUMNS`. The pipeline's
//! barriers order the accesses to a stage, and `summed` those to tensor memory.
#![allow(unsafe_op_in_unsafe_fn, reason = "one proof, above, covers the module")]

use core::array;

use cute_types::element::Bf16;
use cute_types::prelude::*;
use cute_types_ptx::math::Half;
use cute_types_ptx::thread::{WARP, WARPGROUP};
use cute_types_ptx::{shared, tcgen05, thread, tma};

use super::config::*;
use crate::Product;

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
    let smem = shared::dynamic::<Shared>();
    let (pipeline, summed) = (&(*smem).pipeline, &(*smem).summed);
    let warp = thread::warp();
    if warp == MULTIPLIER {
        tcgen05::allocate::<COLUMNS>(shared::address(&raw const (*smem).allocation));
    } else if warp == LOADER && thread::elect() {
        pipeline.init(1);
        summed.init(1);
    }
    sync_block();

    let sum = (*smem).allocation;
    let rows = product.size[0].div_ceil(M).max(1);
    let origin = [thread::block() % rows * M, thread::block() / rows * N];
    let slices = product.size[2].div_ceil(K);
    if warp < LOADER {
        summed.wait(0);
        tcgen05::fence_after_barrier();
        store(origin, sum, warp, smem);
    } else if thread::elect() {
        if warp == LOADER {
            load(origin, slices, smem);
        } else {
            multiply(sum, slices, smem);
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
unsafe fn load([m, n]: [u32; 2], slices: u32, smem: *mut Shared) {
    let [a, b, _] = tma::leading_maps();
    let mut pipeline = (*smem).pipeline.producer();
    for slice in 0..slices {
        let k = slice * K;
        let stage = pipeline.acquire(STAGE_BYTES);
        A_COPY.load(a, [m, k], &raw mut (*smem).a, stage);
        B_COPY.load(b, [n, k], &raw mut (*smem).b, stage);
    }
}

#[inline(always)]
unsafe fn multiply(sum: u32, slices: u32, smem: *mut Shared) {
    let a = A_DESCRIPTORS.add_address(shared::address(&raw const (*smem).a));
    let b = B_DESCRIPTORS.add_address(shared::address(&raw const (*smem).b));
    let mut pipeline = (*smem).pipeline.consumer();
    for slice in 0..slices {
        let stage = pipeline.wait();
        tcgen05::fence_after_barrier();
        for step in 0..A_DESCRIPTORS.k_steps() {
            let operands = [a, b].map(|operand| operand.at(0, step, stage.index()));
            tcgen05::mma_f16(sum, operands, INSTRUCTION, slice > 0 || step > 0);
        }
        tcgen05::commit((*smem).pipeline.empty(stage));
    }
}

/// Takes the sum through registers and shared memory to C.
#[inline(always)]
unsafe fn store(origin: [u32; 2], sum: u32, warp: u32, smem: *mut Shared) {
    let tile = RawView::from_raw((&raw mut (*smem).c).cast::<Bf16>(), SmemC::default());
    for column in (0..N).step_by(8) {
        let values = tcgen05::load(sum + Accumulators::default().at((warp * WARP, column)) as u32);
        let pairs: [u32; 4] = array::from_fn(|i| Bf16::pair([values[2 * i], values[2 * i + 1]]));
        *tile.pointer((thread::index(), column)).cast() = core::mem::transmute::<_, u128>(pairs);
    }
    shared::fence();
    thread::sync_at(1, WARPGROUP);
    if thread::index() == 0 {
        let [_, _, c] = tma::leading_maps();
        C_COPY.store(c, origin, &raw mut (*smem).c, 0, true);
        tma::wait_for_stores::<0>();
    }
}
