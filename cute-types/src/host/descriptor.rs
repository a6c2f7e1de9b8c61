//! Where a tensor core finds each element, from the bits of a matrix descriptor alone.
//!
//! It follows the PTX ISA's description of the fields, and shares nothing with the code that writes
//! descriptors from layouts, so that each checks the other.

use crate::hardware::Major;

/// A core matrix has 8 rows of 16 bytes.
const ROWS: usize = 8;
const UNIT: usize = 16;

pub struct Matrix {
    start: usize,
    leading: usize,
    stride: usize,
    /// The bytes of a row of the swizzle's pattern, which are 16 without one.
    width: usize,
    /// The bytes that the swizzle moves together.
    chunk: usize,
    /// The row of the pattern that begins at an aligned address is not its first.
    phase: usize,
}

impl Matrix {
    /// The fields of `wgmma`'s descriptor, or of `tcgen05`'s if `is_umma`.
    pub fn decode(bits: u64, is_umma: bool) -> Self {
        let field = |first: u32, count: u32| (bits >> first) as usize & ((1 << count) - 1);
        let (width, chunk) = match (is_umma, field(61, 3)) {
            (_, 0) => (UNIT, UNIT),
            (true, 1) => (128, 32),
            (_, 2) => (128, UNIT),
            (_, 4) => (64, UNIT),
            (_, 6) => (32, UNIT),
            _ => panic!("the descriptor {bits:#018x} has no swizzle mode"),
        };
        assert!(
            field(46, 3) == usize::from(is_umma) && field(52, 9) == 0,
            "the descriptor {bits:#018x} has the wrong fixed bits: those from 46 to 48 are 0 for wgmma \
             and 1 for tcgen05, and those from 52 to 60 are 0"
        );
        Self {
            start: field(0, 14) * UNIT,
            leading: field(16, 14) * UNIT,
            stride: field(32, 14) * UNIT,
            width,
            chunk,
            phase: field(49, 3),
        }
    }

    /// The address of a byte: along the contiguous mode it is `byte`, and along the other `row`.
    pub fn address(&self, major: Major, row: usize, byte: usize) -> usize {
        let rows = ROWS * UNIT / self.chunk;
        let (across_rows, across_bytes) = match (major, self.width) {
            (Major::MN, UNIT) => (self.leading, self.stride),
            _ => (self.stride, self.leading),
        };
        let plain = self.start
            + row % rows * self.width
            + row / rows * across_rows
            + byte % self.width
            + byte / self.width * across_bytes;
        let line = (plain / 128 + ROWS - self.phase) % (self.width / self.chunk);
        plain ^ (line * self.chunk)
    }
}
