//! A ring of stages in shared memory, filled by a producer and drained by consumers.
#![allow(clippy::missing_safety_doc, unsafe_op_in_unsafe_fn)]

use crate::ptx::barrier::Barrier;

/// One thread's position in the ring. Each stage has a barrier that says "full" and one that says
/// "empty"; the methods require those barriers to be initialised.
#[derive(Clone, Copy)]
pub struct Pipeline<const STAGES: u32> {
    barriers: u32,
    stage: u32,
    /// Flips on each lap.
    parity: u32,
}

impl<const STAGES: u32> Pipeline<STAGES> {
    /// The first stage of the ring whose `2 * STAGES` barriers lie at this address.
    #[inline(always)]
    pub fn new(barriers: u32) -> Self {
        Self {
            barriers,
            stage: 0,
            parity: 0,
        }
    }

    /// Run by one thread. A stage is empty again after `releases` arrivals.
    #[inline(always)]
    pub unsafe fn init(mut self, releases: u32) {
        for _ in 0..STAGES {
            self.full().init(1);
            self.empty().init(releases);
            self.advance();
        }
    }

    /// The index of the stage.
    #[inline(always)]
    pub fn stage(self) -> u32 {
        self.stage
    }

    #[inline(always)]
    fn full(self) -> Barrier {
        Barrier::nth(self.barriers, self.stage)
    }

    /// The barrier at which consumers release the stage.
    #[inline(always)]
    pub fn empty(self) -> Barrier {
        Barrier::nth(self.barriers, STAGES + self.stage)
    }

    /// Waits until the stage is empty, and returns the barrier on which to count its `bytes`.
    #[inline(always)]
    pub unsafe fn begin_filling(self, bytes: u32) -> Barrier {
        // The phase before a barrier's first counts as complete, so the first lap does not wait.
        self.empty().wait(self.parity ^ 1);
        self.full().arrive_expecting(bytes);
        self.full()
    }

    /// Waits until the stage is full.
    #[inline(always)]
    pub unsafe fn wait_until_full(self) {
        self.full().wait(self.parity);
    }

    /// Moves to the next stage.
    #[inline(always)]
    pub fn advance(&mut self) {
        let wraps = self.stage == STAGES - 1;
        self.stage = if wraps { 0 } else { self.stage + 1 };
        self.parity ^= u32::from(wraps);
    }
}
