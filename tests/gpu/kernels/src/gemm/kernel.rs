//! Persistent blocks in which one warpgroup loads with TMA and the others multiply with `wgmma`.
//!
//! Each `unsafe fn` here is a part of [`gemm`] and relies on its contract. Addresses in shared
//! memory come from the configuration's layouts, which lie within [`Shared`]. A stage is written
//! only between its "empty" and "full" barriers, and read only between "full" and "empty".
#![allow(unsafe_op_in_unsafe_fn, reason = "one proof, above, covers the module")]

use core::iter;

use cute_types::prelude::*;

use super::config::*;
use super::output::{Output, is_leader};
use super::schedule::Schedule;
use crate::ptx::wgmma::{self, Issue};
use crate::ptx::{self, thread};
use crate::{Product, WARP, WARPGROUP};

type Pipeline = crate::pipeline::Pipeline<STAGES>;

const WARPS: u32 = WARPGROUP / WARP;
/// The warp that loads.
const PRODUCER: u32 = CONSUMERS * WARPS;
const PRODUCER_REGISTERS: u32 = 40;
const CONSUMER_REGISTERS: u32 = REGISTERS + (REGISTERS - PRODUCER_REGISTERS) / 2;

/// `C = A·Bᵀ`. TMA reads zeros past an edge and stores nothing there, so any size works.
///
/// # Safety
///
/// The host wrote the tensor maps from `A_COPY`, `B_COPY` and `C_COPY`, and the launch has the
/// configuration's `CLUSTER`, `THREADS`, `REGISTERS` and [`Shared`].
#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn gemm(product: Product) {
    let pipeline = Pipeline::new(shared!(Shared.pipeline));
    // Acquiring a map is slow, so only the threads that use it do so, and before the wait.
    if thread::index() / WARP == PRODUCER {
        product.a.acquire();
        product.b.acquire();
    } else if is_leader() {
        product.c.acquire();
    } else if thread::index() == WARP {
        pipeline.init(CLUSTER * CONSUMERS * WARPS);
    }
    thread::sync_cluster();
    thread::follow_previous_kernel();

    // The compiler cannot relate this to the branches above, so it does not copy what follows into
    // them: a warpgroup must change its registers at one instruction.
    let warp = thread::uniform(thread::index() / WARP);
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
    .map(|[m, n]| [m + thread::rank_in_cluster() * M, n])
}

#[inline(always)]
unsafe fn produce(product: &Product, mut pipeline: Pipeline) {
    let Product { a, b, size, .. } = *product;
    let share = thread::rank_in_cluster() * B_SHARE;
    let to_a = shared!(Shared.a);
    let to_b = ptx::element(shared!(Shared.b), SmemB::default().at((share, 0, 0)));
    let slices = size[2].div_ceil(K);
    let mut backwards = false;
    for [m, n] in own_tiles(product) {
        let (m, n) = (m as i32, (n + share) as i32);
        for step in 0..slices {
            let slice = if backwards { slices - 1 - step } else { step };
            let (k, stage) = ((slice * K) as i32, pipeline.stage());
            let full = pipeline.begin_filling(STAGE_BYTES);
            a.load_tile(&A_COPY, [m, k], to_a, stage, full);
            b.multicast_tile::<CLUSTER>(&B_COPY, [n, k], to_b, stage, full);
            pipeline.advance();
        }
        // The next tile begins with the slices that L2 saw last.
        backwards = !backwards;
    }
}

#[inline(always)]
unsafe fn consume(product: &Product, pipeline: Pipeline, consumer: u32) {
    let slices = product.size[2].div_ceil(K);
    let mut sum = Sum {
        values: Fragment::<f32, Accumulators>::filled(0.0),
        consumer,
        next: pipeline,
        last: pipeline,
    };
    let mut output = Output::new(product.c, consumer);
    for origin in own_tiles(product) {
        sum.add_slice(true);
        // The previous tile leaves while this one is multiplied, in evenly spaced chunks.
        for chunk in 0..CHUNKS {
            output.store(chunk);
            for _ in 0..(slices - 1 + chunk) / CHUNKS {
                sum.add_slice(false);
            }
        }
        output.take(sum.finish(), origin);
    }
    output.flush();
}

/// A consumer's rows of the tile that is being multiplied.
struct Sum {
    values: Fragment<f32, Accumulators>,
    consumer: u32,
    next: Pipeline,
    /// The stage that the running MMAs read.
    last: Pipeline,
}

impl Sum {
    /// Starts the MMAs of the next stage, then releases the stage before it.
    #[inline(always)]
    unsafe fn add_slice(&mut self, is_first: bool) {
        let a = A_DESCRIPTORS.add_address(shared!(Shared.a));
        let b = B_DESCRIPTORS.add_address(shared!(Shared.b));
        let stage = self.next.stage();
        self.next.wait_until_full();
        wgmma::fence();
        for step in 0..a.k_steps() {
            let (a, b) = (a.at(self.consumer, step, stage), b.at(0, step, stage));
            Instruction::issue(self.values.as_mut_slice(), a, b, !is_first || step > 0);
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

    /// Waits for the last MMAs of the tile.
    #[inline(always)]
    unsafe fn finish(&mut self) -> View<'_, f32, Accumulators> {
        wgmma::finish(self.values.as_mut_slice());
        self.release();
        self.values.view()
    }
}
