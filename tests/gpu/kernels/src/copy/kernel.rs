//! Both kernels require one block of `THREADS`, and a [`Transfer`] whose tiles do not overlap.

use core::hint::assert_unchecked;

use super::Transfer;
use super::config::*;
use crate::ptx::thread;

/// 16 bytes, which move in one instruction.
type Vector = u128;

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn copy_partitioned(transfer: Transfer) {
    let thread = thread::index();
    // SAFETY: the block has `THREADS`. The offsets are those of a partition of the two tiles into
    // aligned vectors, so they lie inside the tiles and no other thread writes them.
    unsafe {
        assert_unchecked(thread < THREADS);
        let from = (transfer.from as *const Vector).byte_add(READS.threads.at([thread]) as usize);
        let to = (transfer.to as *mut Vector).byte_add(WRITES.threads.at([thread]) as usize);
        for vector in 0..VECTORS {
            *to.byte_add(WRITES.vectors.at([vector]) as usize) =
                *from.byte_add(READS.vectors.at([vector]) as usize);
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn copy_by_hand(transfer: Transfer) {
    let thread = thread::index();
    let (row, column) = (thread / 8, thread % 8);
    // SAFETY: the block has `THREADS`, so `row + 16 * pass` is one of the tiles' 128 rows. Within a
    // row, both `column` and `column ^ (row % 8)` give each thread another of the 8 vectors.
    unsafe {
        assert_unchecked(thread < THREADS);
        let from = (transfer.from as *const Vector).add((row * 512 + column) as usize);
        let to = (transfer.to as *mut Vector).add((row * 8 + (column ^ (row % 8))) as usize);
        for pass in 0..8 {
            *to.add(pass * 16 * 8) = *from.add(pass * 16 * 512);
        }
    }
}
