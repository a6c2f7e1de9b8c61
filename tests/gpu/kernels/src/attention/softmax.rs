//! The softmax of rows whose scores arrive a block at a time. A thread has a quarter of each of two rows,
//! and sees them as `(row,column)`.

use core::f32::consts::LOG2_E;

use cute_types::prelude::*;
use cute_types_ptx::Gpu;
use cute_types_ptx::math::{exp2, fma, reciprocal};

/// A weight may reach 2 to this power before its row's reference moves. Floats lose nothing by that, and
/// after the first blocks the output is hardly ever rescaled.
const SLACK: f32 = 8.0;

/// A weight is `2^(score·scale − reference)`.
#[derive(Clone, Copy)]
pub struct Softmax {
    gpu: Gpu,
    scale: f32,
    references: [f32; 2],
    /// Of this thread's weights.
    sums: [f32; 2],
}

impl Softmax {
    #[inline(always)]
    pub fn new(gpu: Gpu, scale: f32) -> Self {
        Self {
            gpu,
            scale: scale * LOG2_E,
            // It is finite, so that a block in which a row sees no key gives it weights of 0.
            references: [f32::MIN; 2],
            sums: [0.0; 2],
        }
    }

    /// Turns scores into weights. Returns what each row's earlier weights must be multiplied by.
    #[inline(always)]
    pub fn weigh<L: IsLayout + Static>(&mut self, mut scores: ViewMut<f32, L>) -> [f32; 2] {
        let mut factors = [0.0; 2];
        #[allow(clippy::needless_range_loop, reason = "it indexes several arrays")]
        for row in 0..2 {
            let own = (0..L::SIZE / 2).map(|column| scores.get_or(row + 2 * column, 0.0));
            let peak = self.of_row(own.reduce(f32::max).unwrap_or(0.0), f32::max) * self.scale;
            let old = self.references[row];
            self.references[row] = if peak > old + SLACK { peak } else { old };
            factors[row] = exp2(old - self.references[row]);
            self.sums[row] *= factors[row];
        }
        scores.iter_mut().enumerate().for_each(|(index, score)| {
            *score = exp2(fma(*score, self.scale, -self.references[index % 2]));
            self.sums[index % 2] += *score;
        });
        factors
    }

    /// What makes each row's weights add up to 1.
    #[inline(always)]
    pub fn normalizers(self) -> [f32; 2] {
        let [first, second] = self.sums;
        let of = |sum| reciprocal(self.of_row(sum, |a, b| a + b));
        [of(first), of(second)]
    }

    /// Combines the values of the four lanes that share a row.
    #[inline(always)]
    fn of_row(self, own: f32, combine: impl Fn(f32, f32) -> f32) -> f32 {
        let pair = combine(own, self.gpu.shuffle_xor(own, 1));
        combine(pair, self.gpu.shuffle_xor(pair, 2))
    }
}

/// Multiplies each row by its factor.
#[inline(always)]
pub fn rescale<L: IsLayout>(mut rows: ViewMut<f32, L>, factors: [f32; 2]) {
    rows.iter_mut()
        .enumerate()
        .for_each(|(index, value)| *value *= factors[index % 2]);
}
