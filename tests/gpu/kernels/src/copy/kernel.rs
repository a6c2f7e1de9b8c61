//! Both kernels require one block of `Load::THREADS`, and a [`Transfer`] whose tiles do not overlap.

use core::hint::assert_unchecked;

use cute_types::element::Bf16;
use cute_types::prelude::*;
use cute_types_ptx::thread;

use super::{Destination, Load, Source, Transfer};

/// 16 bytes, which move in one instruction.
type Vector = u128;
/// One thread's elements, in registers on their way.
type Share = layout!({ Source::SIZE / Load::THREADS as usize });

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn copy_partitioned(transfer: Transfer) {
    let from = RawView::from_raw(transfer.from as *mut Bf16, Source::default());
    let to = RawView::from_raw(transfer.to as *mut Bf16, Destination::default());
    let mut registers = Fragment::<Bf16, Share>::default();
    let mut vectors = registers.view_mut().recast::<Vector, _>().unwrap();
    // SAFETY: the block has the copy's threads, and the tiles are aligned to vectors. A partition
    // is distinct elements of its tile, and no other thread's shares one with it.
    unsafe {
        let thread = Load::thread(thread::index()).unwrap_unchecked();
        let from = thread.partition_source(from.recast::<Vector, _>().unwrap_unchecked());
        let to = thread.partition_destination(to.recast::<Vector, _>().unwrap_unchecked());
        vectors.copy_from(&from.as_view());
        to.as_view_mut().copy_from(&vectors).unwrap();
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
        let mut vectors = [0; 8];
        for (pass, vector) in vectors.iter_mut().enumerate() {
            *vector = *from.add(pass * 16 * 512);
        }
        for (pass, vector) in vectors.iter().enumerate() {
            *to.add(pass * 16 * 8) = *vector;
        }
    }
}
