//! Blackwell's tensor cores, which accumulate in tensor memory. [`Gpu`](crate::Gpu) issues their MMAs and
//! copies; this is what a kernel needs around those. `ptxas` assembles all of it, and no card has run it.
//!
//! `CTAS` is 2 for a pair of blocks with the ranks 2n and 2n + 1, and otherwise 1. It is the same for every
//! `tcgen05` instruction of a kernel.
//!
//! # Safety
//! Each function has the conditions that the PTX ISA gives for its instruction.

/// The `asm!` template of a vector operand, with one placeholder for each token.
macro_rules! vector {
    (@next $index:tt) => { ", {}" };
    ($first:tt $($rest:tt)*) => { concat!("{{{}", $(vector!(@next $rest),)* "}}") };
}

mod copy;
mod mma;

use core::cell::UnsafeCell;

pub(crate) use copy::copy;
use cute_types::hardware::TmemAddress;
pub(crate) use mma::mma;

use crate::barrier::Barrier;
use crate::tma::{BoxCoordinates, TensorMap, TileCopy};
use crate::{shared, thread};

/// A block's one allocation of `COLUMNS` of tensor memory, as a field of its shared memory.
#[derive(Debug)]
#[repr(transparent)]
pub struct Allocation<const COLUMNS: u32, const CTAS: u32 = 1>(UnsafeCell<TmemAddress>);

impl<const COLUMNS: u32, const CTAS: u32> Allocation<COLUMNS, CTAS> {
    /// Run by one warp of each block.
    #[inline(always)]
    pub unsafe fn allocate(&self) {
        ptx!("tcgen05.alloc.cta_group::{ctas}.sync.aligned.shared::cta.b32 [{}], {};",
            "tcgen05.relinquish_alloc_permit.cta_group::{ctas}.sync.aligned;",
            in(reg32) shared::address(self), const COLUMNS, ctas = const CTAS);
    }

    /// Its first cell, once the block has synchronised since [`allocate`](Self::allocate).
    #[inline(always)]
    pub unsafe fn base(&self) -> TmemAddress {
        *self.0.get()
    }

    /// Run by the warps that allocated, when neither block uses it any more.
    #[inline(always)]
    pub unsafe fn free(&self) {
        ptx!("tcgen05.dealloc.cta_group::{}.sync.aligned.b32 {}, {};",
            const CTAS, in(reg32) self.base().bits(), const COLUMNS);
    }
}

/// Arrives at `done`, in each of the blocks, once this thread's MMAs and copies so far are complete.
#[inline(always)]
pub unsafe fn commit<const CTAS: u32>(done: &Barrier) {
    match CTAS {
        1 => ptx!("tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64 [{}];",
            in(reg32) done.address()),
        _ => {
            ptx!("tcgen05.commit.cta_group::2.mbarrier::arrive::one.shared::cluster.multicast::cluster.b64 [{}], {};",
            in(reg32) done.address(), in(reg16) 0b11u16 << leader())
        }
    }
}

/// The rank of the block that issues a pair's instructions.
#[inline(always)]
fn leader() -> u32 {
    thread::rank_in_cluster() & !1
}

impl<const LEAVES: usize, const RANK: usize> TileCopy<LEAVES, RANK>
where
    [i32; RANK]: BoxCoordinates,
{
    /// As [`load`](Self::load) into this block alone. Its bytes count on the twin of `done` in the first
    /// of the `CTAS` blocks, whose MMAs read it.
    #[inline(always)]
    pub unsafe fn load_for<const CTAS: u32, T>(
        &self,
        map: &TensorMap,
        origin: [u32; LEAVES],
        buffer: *mut T,
        (stage, done): (u32, &Barrier),
    ) {
        if CTAS == 1 {
            return self.load(map, origin, buffer, (stage, done));
        }
        let twin: u32;
        ptx!("mapa.shared::cluster.u32 {}, {}, {};", out(reg32) twin, in(reg32) done.address(),
            in(reg32) leader(), options(pure, nomem));
        for index in 0..self.tile.boxes() {
            let (at, address) = self.place(index, origin, buffer, stage);
            at.load_in_pair(map, address, twin);
        }
    }
}

/// Orders this thread's `tcgen05` operations before its next barrier.
#[inline(always)]
pub unsafe fn fence_before_barrier() {
    ptx!("tcgen05.fence::before_thread_sync;");
}

/// Orders this thread's `tcgen05` operations after its last barrier.
#[inline(always)]
pub unsafe fn fence_after_barrier() {
    ptx!("tcgen05.fence::after_thread_sync;");
}
