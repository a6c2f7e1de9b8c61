//! Both kernels require one block of `THREADS`, and a [`Transfer`] whose tiles do not overlap.

use core::hint::assert_unchecked;

use super::Transfer;
use super::config::*;
use crate::ptx::thread;

/// Moves 16 bytes between two byte offsets, which must be those of vectors of the tiles.
#[inline(always)]
unsafe fn move_vector(transfer: Transfer, from: u32, to: u32) {
    let (from, to) = (transfer.from + u64::from(from), transfer.to + u64::from(to));
    // SAFETY: the caller's promise puts both inside their tiles, at multiples of 16.
    unsafe { *(to as *mut u128) = *(from as *const u128) };
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn copy_partitioned(transfer: Transfer) {
    let thread = thread::index();
    // SAFETY: the block has `THREADS`.
    unsafe { assert_unchecked(thread < THREADS) };
    for vector in 0..VECTORS {
        // SAFETY: the offsets are those of a partition of the tiles.
        unsafe {
            move_vector(
                transfer,
                READS.at([thread, vector]),
                WRITES.at([thread, vector]),
            )
        };
    }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn copy_by_hand(transfer: Transfer) {
    let thread = thread::index();
    // SAFETY: the block has `THREADS`.
    unsafe { assert_unchecked(thread < THREADS) };
    let (row, column) = (thread / 8, thread % 8);
    let from = row * 8192 + column * 16;
    let to = row * 128 + (column ^ (row % 8)) * 16;
    for pass in 0..8 {
        // SAFETY: `row + 16 * pass` is below 128, and the vector is one of that row's 8.
        unsafe { move_vector(transfer, from + pass * 16 * 8192, to + pass * 16 * 128) };
    }
}
