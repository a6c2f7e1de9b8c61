//! Which part of the product a cluster computes, and in what order.

use core::ops::Range;

/// Clusters that run at the same time cover a band this many of their tiles high, so that they
/// share operands in L2.
const BAND: u32 = 8;

/// A product, cut into jobs: tiles of C, each with one of `splits` runs of the slices of K.
#[derive(Clone, Copy)]
pub struct Schedule {
    rows: u32,
    columns: u32,
    slices: u32,
    splits: u32,
}

/// What a cluster computes at a time.
pub struct Job {
    /// The tile's number.
    pub index: u32,
    /// Its row and column in the grid of tiles.
    pub tile: [u32; 2],
    /// Which of the tile's jobs this is.
    pub split: u32,
    /// Its slices of K.
    pub slices: Range<u32>,
}

impl Schedule {
    /// For a product of `size`, and a cluster's `tile`. There may be no more `splits` than slices.
    #[inline(always)]
    pub fn new(size: [u32; 3], tile: [u32; 3], splits: u32) -> Self {
        // No divisor is 0, and `max` shows that to the compiler.
        let [rows, columns, slices] = [0, 1, 2].map(|axis| size[axis].div_ceil(tile[axis]).max(1));
        Self {
            rows,
            columns,
            slices,
            splits: splits.max(1),
        }
    }

    /// How many tiles there are.
    #[inline(always)]
    pub fn tiles(self) -> u32 {
        self.rows * self.columns
    }

    /// How many jobs there are.
    #[inline(always)]
    pub fn jobs(self) -> u32 {
        self.tiles() * self.splits
    }

    /// Job `number`. Bands are swept left and right in turn.
    #[inline(always)]
    pub fn job(self, number: u32) -> Job {
        let (index, split) = (number / self.splits, number % self.splits);
        let per_band = (BAND * self.columns).max(1);
        let (band, within) = (index / per_band, index % per_band);
        let height = (self.rows - band * BAND).clamp(1, BAND);
        let (row, step) = (band * BAND + within % height, within / height);
        let column = if band % 2 == 0 {
            step
        } else {
            self.columns - 1 - step
        };
        let start =
            |split: u32| self.slices / self.splits * split + split.min(self.slices % self.splits);
        Job {
            index,
            tile: [row, column],
            split,
            slices: start(split)..start(split + 1),
        }
    }
}
