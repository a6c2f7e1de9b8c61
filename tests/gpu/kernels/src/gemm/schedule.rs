//! Which tiles of C a cluster computes, and in what order.

use super::config::{CLUSTER, M, N};

/// Clusters that run at the same time cover a band this many of their tiles high, so that they
/// share operands in L2.
const BAND: u32 = 8;

/// The grid of the tiles that clusters compute.
#[derive(Clone, Copy)]
pub struct Schedule {
    rows: u32,
    columns: u32,
}

impl Schedule {
    /// For a C of `m` by `n`.
    #[inline(always)]
    pub fn new(m: u32, n: u32) -> Self {
        Self {
            rows: m.div_ceil(CLUSTER * M),
            columns: n.div_ceil(N),
        }
    }

    /// How many tiles there are.
    #[inline(always)]
    pub fn tiles(self) -> u32 {
        self.rows * self.columns
    }

    /// The first row and column of tile `index`. Bands are swept left and right in turn.
    #[inline(always)]
    pub fn origin(self, index: u32) -> [u32; 2] {
        // No divisor is 0, and `max` shows that to the compiler.
        let per_band = (BAND * self.columns).max(1);
        let (band, within) = (index / per_band, index % per_band);
        let height = (self.rows - band * BAND).clamp(1, BAND);
        let (row, step) = (band * BAND + within % height, within / height);
        let column = if band % 2 == 0 {
            step
        } else {
            self.columns - 1 - step
        };
        [row * CLUSTER * M, column * N]
    }
}
