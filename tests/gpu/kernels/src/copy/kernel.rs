//! Both kernels require one block of `Load::THREADS`, and a [`Transfer`] whose tiles do not overlap.

use core::hint::assert_unchecked;

use cute_types::element::Bf16;
use cute_types::prelude::*;

use super::{Destination, Load, Source, Transfer};
use crate::ptx::thread;

/// 16 bytes, which move in one instruction.
type Vector = u128;

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn copy_partitioned(transfer: Transfer) {
    let from = RawView::from_raw(transfer.from as *mut Bf16, Source::default());
    let to = RawView::from_raw(transfer.to as *mut Bf16, Destination::default());
    // SAFETY: the block has the copy's threads, and the tiles are aligned to vectors. A partition
    // lies inside its tile, and no other thread's shares an element with it.
    unsafe {
        let thread = Load::thread(thread::index()).unwrap_unchecked();
        let from = thread.partition_source(from).recast::<Vector, _>();
        let to = thread.partition_destination(to).recast::<Vector, _>();
        let (from, to) = (from.unwrap_unchecked(), to.unwrap_unchecked());
        for vector in 0..from.size() {
            *to.pointer(vector) = *from.pointer(vector);
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn copy_by_hand(transfer: Transfer) {
    let thread = thread::index();
    let (row, column) = (thread / 8, thread % 8);
    // SAFETY: the block has 128 threads, so `row + 16 * pass` is one of the tiles' 128 rows. Within
    // a row, both `column` and `column ^ (row % 8)` give each thread another of the 8 vectors.
    unsafe {
        assert_unchecked(thread < 128);
        let from = (transfer.from as *const Vector).add((row * 512 + column) as usize);
        let to = (transfer.to as *mut Vector).add((row * 8 + (column ^ (row % 8))) as usize);
        for pass in 0..8 {
            *to.add(pass * 16 * 8) = *from.add(pass * 16 * 512);
        }
    }
}
