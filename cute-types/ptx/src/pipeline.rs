//! A ring of stages in shared memory, which one thread fills and whole warps read.
//!
//! # Safety
//! The pipeline lies in [`shared::dynamic`](crate::shared::dynamic), and the cluster has synchronised
//! since [`init`](Pipeline::init). It has one producer in each block. Each warp that was counted has a
//! consumer in all its lanes, and releases the stages in order.

use crate::barrier::Barrier;
use crate::thread;

/// The barriers of `STAGES` stages. `BLOCKS` is the size of the cluster if its blocks fill each other's
/// stages by multicast.
#[derive(Debug)]
#[repr(C)]
pub struct Pipeline<const STAGES: usize, const BLOCKS: u32 = 1> {
    full: [Barrier; STAGES],
    empty: [Barrier; STAGES],
}

/// One of `STAGES` stages, on one lap of the ring.
#[derive(Clone, Copy, Default, Debug)]
pub struct Stage<const STAGES: usize> {
    index: u32,
    parity: u32,
}

impl<const STAGES: usize> Stage<STAGES> {
    /// Its coordinate in the last mode of a staged tile.
    #[inline(always)]
    pub fn index(self) -> u32 {
        // SAFETY: it begins at 0, and `advance` wraps it.
        unsafe { core::hint::assert_unchecked((self.index as usize) < STAGES) };
        self.index
    }

    /// Moves on, and returns the stage that it was.
    #[inline(always)]
    fn advance(&mut self) -> Self {
        const { assert!(STAGES > 0, "a pipeline needs a stage") };
        let (this, wraps) = (*self, self.index() as usize == STAGES - 1);
        self.index = if wraps { 0 } else { self.index + 1 };
        self.parity ^= u32::from(wraps);
        this
    }
}

impl<const STAGES: usize, const BLOCKS: u32> Pipeline<STAGES, BLOCKS> {
    /// Run by one thread. A stage is empty again once `readers` in each block have released it: warps,
    /// or whatever else arrives at [`empty`](Self::empty).
    #[inline(always)]
    pub unsafe fn init(&self, readers: u32) {
        for stage in 0..STAGES {
            self.full[stage].init(1);
            self.empty[stage].init(BLOCKS * readers);
        }
    }

    /// The barrier on which a stage's copies count their bytes.
    #[inline(always)]
    pub fn full(&self, stage: Stage<STAGES>) -> &Barrier {
        &self.full[stage.index() as usize]
    }

    /// The barrier at which a stage is released.
    #[inline(always)]
    pub fn empty(&self, stage: Stage<STAGES>) -> &Barrier {
        &self.empty[stage.index() as usize]
    }

    /// The end that fills stages, at the first.
    #[inline(always)]
    pub fn producer(&self) -> Producer<'_, STAGES, BLOCKS> {
        Producer(self, Stage::default())
    }

    /// The end that reads them, at the first.
    #[inline(always)]
    pub fn consumer(&self) -> Consumer<'_, STAGES, BLOCKS> {
        Consumer(self, Stage::default())
    }
}

/// The thread that fills a [`Pipeline`].
#[derive(Debug)]
pub struct Producer<'a, const STAGES: usize, const BLOCKS: u32 = 1>(
    &'a Pipeline<STAGES, BLOCKS>,
    Stage<STAGES>,
);

impl<'a, const STAGES: usize, const BLOCKS: u32> Producer<'a, STAGES, BLOCKS> {
    /// Waits until the next stage is empty. Returns its index, and the barrier on which copies must
    /// count `bytes` to fill it.
    #[inline(always)]
    pub unsafe fn acquire(&mut self, bytes: u32) -> (u32, &'a Barrier) {
        let stage = self.wait();
        self.0.full(stage).arrive_expecting(bytes);
        (stage.index(), self.0.full(stage))
    }

    /// Waits until every stage has been released. A block must not end sooner, while others may
    /// still arrive at its barriers.
    #[inline(always)]
    pub unsafe fn finish(mut self) {
        for _ in 0..STAGES {
            self.wait();
        }
    }

    #[inline(always)]
    unsafe fn wait(&mut self) -> Stage<STAGES> {
        let stage = self.1.advance();
        // The phase before a barrier's first counts as complete, so the first lap does not wait.
        self.0.empty(stage).wait(stage.parity ^ 1);
        stage
    }
}

/// A thread that reads a [`Pipeline`].
#[derive(Debug)]
pub struct Consumer<'a, const STAGES: usize, const BLOCKS: u32 = 1>(
    &'a Pipeline<STAGES, BLOCKS>,
    Stage<STAGES>,
);

impl<const STAGES: usize, const BLOCKS: u32> Consumer<'_, STAGES, BLOCKS> {
    /// Waits until the next stage is full.
    #[inline(always)]
    pub unsafe fn wait(&mut self) -> Stage<STAGES> {
        let stage = self.1.advance();
        self.0.full(stage).wait(stage.parity);
        stage
    }

    /// Tells each block that this warp has finished reading `stage`.
    #[inline(always)]
    pub unsafe fn release(&self, stage: Stage<STAGES>) {
        let lane = thread::lane();
        if BLOCKS == 1 {
            self.0.empty(stage).arrive(lane == 0);
        } else {
            self.0.empty(stage).arrive_in(lane, lane < BLOCKS);
        }
    }
}
