//! The way of a finished tile: from registers through shared memory to C.
//!
//! Each `unsafe fn` here is a part of the kernel and is run by a whole consumer. That consumer alone
//! writes its rows of `SmemC`, and waits until TMA has read a buffer before it writes there again.
#![allow(unsafe_op_in_unsafe_fn, reason = "one proof, above, covers the module")]

use cute_types::prelude::*;

use super::config::*;
use crate::ptx::{self, thread, tma};
use crate::{TensorMap, WARPGROUP};

/// The registers of one `stmatrix`, each a pair of bf16.
type Registers = [u32; 4];
/// How many of them store a chunk.
const STORES: usize = Accumulators::SIZE / CHUNKS as usize / 8;

/// A consumer's rows of a finished tile.
pub struct Output {
    c: TensorMap,
    consumer: u32,
    chunks: [[Registers; STORES]; CHUNKS as usize],
    /// The tile's first row and column, once there is one.
    origin: Option<[u32; 2]>,
    /// Counts chunks, which take the buffers in turn.
    stored: u32,
}

impl Output {
    #[inline(always)]
    pub fn new(c: TensorMap, consumer: u32) -> Self {
        Self {
            c,
            consumer,
            chunks: Default::default(),
            origin: None,
            stored: 0,
        }
    }

    /// Rounds a tile to bf16, which frees its accumulators for the next.
    #[inline(always)]
    pub unsafe fn take(&mut self, sum: View<f32, Accumulators>, origin: [u32; 2]) {
        let values = own_thread().retile(sum);
        for chunk in 0..CHUNKS as usize {
            for store in 0..STORES {
                let value = |index| values.get(((index, store), 0, chunk)).unwrap();
                self.chunks[chunk][store] =
                    [0, 2, 4, 6].map(|index| ptx::pack_bf16(value(index), value(index + 1)));
            }
        }
        self.origin = Some(origin);
    }

    /// Sends one chunk of the tile, if there is a tile.
    #[inline(always)]
    pub unsafe fn store(&mut self, chunk: u32) {
        let Some([m, n]) = self.origin else { return };
        let smem = Tensor::counting(SmemC::default());
        let rows = own_thread().partition_destination(smem);
        let buffer = self.stored % C_BUFFERS;
        self.stored += 1;

        tma::wait_for_stores::<{ C_BUFFERS - 1 }>();
        thread::sync_warpgroup(self.consumer);
        for store in 0..STORES {
            let row = ptx::element(shared!(Shared.c), rows.at(((0, store), 0, 0, buffer)));
            ptx::stmatrix_x4(row, self.chunks[chunk as usize][store]);
        }
        tma::fence_shared();
        thread::sync_warpgroup(self.consumer);

        let first_row = self.consumer * ROWS;
        let from = ptx::element(shared!(Shared.c), smem.at((first_row, 0, 0)));
        let origin = [(m + first_row) as i32, (n + chunk * CHUNK) as i32];
        self.c
            .store_tile(&C_COPY, origin, from, buffer, is_leader());
    }

    /// Sends the whole tile, and waits until shared memory may be given up.
    #[inline(always)]
    pub unsafe fn flush(mut self) {
        for chunk in 0..CHUNKS {
            self.store(chunk);
        }
        tma::wait_for_stores::<0>();
    }
}

/// Whether this is the one thread of its warpgroup that uses C's tensor map.
#[inline(always)]
pub fn is_leader() -> bool {
    thread::index().is_multiple_of(WARPGROUP)
}

/// The consumers are the first threads of the block.
#[inline(always)]
unsafe fn own_thread() -> cute_types::tiling::Thread<Store> {
    Store::thread(thread::index()).unwrap_unchecked()
}
