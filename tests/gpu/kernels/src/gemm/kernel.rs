//! Persistent blocks in which one warpgroup loads with TMA and the others multiply with `wgmma`.
//!
//! Each `unsafe fn` here is a part of [`gemm`] and relies on its contract. Addresses in shared
//! memory come from the configuration's layouts, which end below `SHARED_BYTES`. A stage is written
//! only between its "empty" and "full" barriers, and read only between "full" and "empty".
#![allow(unsafe_op_in_unsafe_fn, reason = "one proof, above, covers the module")]

use core::{array, iter};

use super::config::*;
use super::schedule::Schedule;
use crate::ptx::wgmma::{self, Accumulators};
use crate::ptx::{self, thread, tma};
use crate::{Product, TensorMap, WARP, WARPGROUP};

type Pipeline = crate::pipeline::Pipeline<STAGES>;

const WARPS: u32 = WARPGROUP / WARP;
const ACCUMULATORS: usize = (ROWS * TILE[1] / WARPGROUP) as usize;
const CHUNKS: u32 = TILE[1] / CHUNK;
/// The warp that loads.
const PRODUCER: u32 = CONSUMERS * WARPS;
const PRODUCER_REGISTERS: u32 = 40;
const CONSUMER_REGISTERS: u32 = REGISTERS + (REGISTERS - PRODUCER_REGISTERS) / 2;

/// `C = A·Bᵀ`. TMA reads zeros past an edge and stores nothing there, so any size works.
///
/// # Safety
///
/// The host wrote the tensor maps from `A_COPY`, `B_COPY` and `C_COPY`, and the launch has the
/// configuration's `CLUSTER`, `THREADS`, `REGISTERS` and `SHARED_BYTES`.
#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn gemm(product: Product) {
    let pipeline = Pipeline::new(ptx::dynamic_shared() + BARRIERS);
    let warp = thread::uniform(thread::index() / WARP);
    if warp == PRODUCER {
        product.a.acquire();
        product.b.acquire();
    } else if warp == 0 && thread::elect() {
        pipeline.init(CLUSTER * CONSUMERS * WARPS);
    }
    thread::sync_cluster();
    thread::follow_previous_kernel();

    if warp < PRODUCER {
        thread::claim_registers::<CONSUMER_REGISTERS>();
        consume(&product, pipeline, warp / WARPS);
    } else {
        thread::release_registers::<PRODUCER_REGISTERS>();
        if warp == PRODUCER && thread::elect() {
            produce(&product, pipeline);
        }
    }
    // The other blocks may still arrive at this one's barriers.
    thread::sync_cluster();
}

/// The first row and column of each tile that this block computes.
#[inline(always)]
fn own_tiles(product: &Product) -> impl Iterator<Item = [u32; 2]> {
    let schedule = Schedule::new(product.size[0], product.size[1]);
    iter::successors(Some(thread::cluster()), |tile| {
        Some(tile + thread::clusters())
    })
    .take_while(move |&tile| tile < schedule.tiles())
    .map(move |tile| schedule.origin(tile))
    .map(|[m, n]| [m + thread::rank_in_cluster() * TILE[0], n])
}

#[inline(always)]
unsafe fn produce(product: &Product, mut pipeline: Pipeline) {
    let rank = thread::rank_in_cluster();
    let [a, b, _] = STARTS.map(|start| ptx::dynamic_shared() + start);
    let b = b + B_SHARE_STARTS.at([rank]);
    for [m, n] in own_tiles(product) {
        let (m, n) = (m as i32, (n + rank * B_SHARE) as i32);
        for slice in 0..product.size[2].div_ceil(TILE[2]) {
            let k = (slice * TILE[2]) as i32;
            let full = pipeline.begin_filling(STAGE_BYTES);
            product
                .a
                .load_tile(&A_COPY, [m, k], a, pipeline.stage(), full);
            product
                .b
                .multicast_tile::<CLUSTER>(&B_COPY, [n, k], b, pipeline.stage(), full);
            pipeline.advance();
        }
    }
}

#[inline(always)]
unsafe fn consume(product: &Product, pipeline: Pipeline, consumer: u32) {
    let slices = product.size[2].div_ceil(TILE[2]);
    let mut sum = Sum {
        values: [0.0; ACCUMULATORS],
        consumer,
        next: pipeline,
        last: pipeline,
    };
    let mut output = Output {
        pairs: [0; ACCUMULATORS / 2],
        origin: [0; 2],
        consumer,
        stored: 0,
    };
    let mut has_output = false;
    product.c.acquire();
    for [m, n] in own_tiles(product) {
        // The previous tile leaves chunk by chunk while the tensor cores begin this one.
        for chunk in 0..CHUNKS {
            if chunk == 0 || chunk < slices {
                sum.add_slice(chunk == 0);
            }
            if has_output {
                output.store(product.c, chunk);
            }
        }
        for _ in CHUNKS..slices {
            sum.add_slice(false);
        }
        output.pairs = sum.finish();
        output.origin = [m + consumer * ROWS, n];
        has_output = true;
    }
    if has_output {
        for chunk in 0..CHUNKS {
            output.store(product.c, chunk);
        }
    }
    tma::wait_for_stores::<0>();
}

/// A consumer's rows of the tile that is being multiplied.
struct Sum {
    values: [f32; ACCUMULATORS],
    consumer: u32,
    next: Pipeline,
    /// The stage that the running MMAs read.
    last: Pipeline,
}

impl Sum {
    /// Starts the MMAs of the next stage, then releases the stage before it.
    #[inline(always)]
    unsafe fn add_slice(&mut self, is_first: bool) {
        let a = A_DESCRIPTORS.add_address(ptx::dynamic_shared() + STARTS[0]);
        let b = B_DESCRIPTORS.add_address(ptx::dynamic_shared() + STARTS[1]);
        let stage = self.next.stage();
        self.next.wait_until_full();
        wgmma::fence();
        for step in 0..A_DESCRIPTORS.k_steps() {
            let (a, b) = (a.at(self.consumer, step, stage), b.at(0, step, stage));
            self.values
                .mma_bf16(a.bits(), b.bits(), !is_first || step > 0);
        }
        wgmma::commit();
        if !is_first {
            wgmma::wait::<1>();
            self.release();
        }
        self.last = self.next;
        self.next.advance();
    }

    /// Every block of the cluster writes into this one's stages, so each is told.
    #[inline(always)]
    unsafe fn release(&self) {
        let lane = thread::index() % WARP;
        self.last.empty().arrive_in(lane, lane < CLUSTER);
    }

    /// The results, as pairs of bf16.
    #[inline(always)]
    unsafe fn finish(&mut self) -> [u32; ACCUMULATORS / 2] {
        wgmma::finish(&mut self.values);
        self.release();
        array::from_fn(|i| ptx::pack_bf16(self.values[2 * i], self.values[2 * i + 1]))
    }
}

/// A consumer's rows of a finished tile.
struct Output {
    pairs: [u32; ACCUMULATORS / 2],
    origin: [u32; 2],
    consumer: u32,
    /// Counts chunks, which take the buffers in turn.
    stored: u32,
}

impl Output {
    /// Sends one chunk through shared memory to C.
    #[inline(always)]
    unsafe fn store(&mut self, c: TensorMap, chunk: u32) {
        const STORES: u32 = ROWS * CHUNK / WARPGROUP / STORED_TOGETHER;
        let shared = ptx::dynamic_shared() + STARTS[2];
        let thread = thread::index() % WARPGROUP;
        let buffer = self.consumer * C_BUFFERS + self.stored % C_BUFFERS;
        self.stored += 1;

        tma::wait_for_stores::<{ C_BUFFERS - 1 }>();
        thread::sync_warpgroup(self.consumer);
        for store in 0..STORES {
            let row = C_ROWS.at([thread % WARP, thread / WARP + WARPS * store, buffer]);
            let registers = self.pairs.as_chunks().0[(chunk * STORES + store) as usize];
            ptx::stmatrix_x4(shared + row, registers);
        }
        tma::fence_shared();
        thread::sync_warpgroup(self.consumer);

        let origin = [
            self.origin[0] as i32,
            (self.origin[1] + chunk * CHUNK) as i32,
        ];
        c.store_tile(&C_COPY, origin, shared, buffer, thread == 0);
    }
}
