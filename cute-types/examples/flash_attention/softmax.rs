//! A softmax over rows that arrive a block at a time.

use cute_types::prelude::*;

/// The state of one thread's rows. In an accumulator of `mma.sync`, four neighbouring lanes share a row.
pub struct Softmax<const ROWS: usize> {
    scale: f32,
    greatest: [f32; ROWS],
    /// Only of this lane's columns, until the end.
    sums: [f32; ROWS],
}

fn over_row(x: impl Executor, own: f32, join: fn(f32, f32) -> f32) -> f32 {
    let pair = join(own, x.shuffle_xor(own, 1));
    join(pair, x.shuffle_xor(pair, 2))
}

impl<const ROWS: usize> Softmax<ROWS> {
    pub fn new(scale: f32) -> Self {
        Self {
            scale,
            // It is finite, so that a row whose scores so far are all masked gives zeros and no NaN.
            greatest: [f32::MIN; ROWS],
            sums: [0.0; ROWS],
        }
    }

    /// Turns `scores` into weights, and rescales the `output` so far to match them.
    pub fn update(
        &mut self,
        x: impl Executor,
        mut scores: ViewMut<f32, impl IsLayout>,
        mut output: ViewMut<f32, impl IsLayout>,
    ) {
        let before = self.greatest;
        for (row, score) in by_rows::<ROWS>(&mut scores) {
            self.greatest[row] = self.greatest[row].max(*score);
        }
        self.greatest = self.greatest.map(|own| over_row(x, own, f32::max));
        let weight = |row: usize, score: f32| ((score - self.greatest[row]) * self.scale).exp();

        for (row, value) in by_rows::<ROWS>(&mut output).chain(self.sums.iter_mut().enumerate()) {
            *value *= weight(row, before[row]);
        }
        for (row, score) in by_rows::<ROWS>(&mut scores) {
            *score = weight(row, *score);
            self.sums[row] += *score;
        }
    }

    /// Divides each row by the sum of its weights.
    pub fn normalize(self, x: impl Executor, mut output: ViewMut<f32, impl IsLayout>) {
        let sums = self
            .sums
            .map(|own| over_row(x, own, |one, other| one + other));
        for (row, value) in by_rows::<ROWS>(&mut output) {
            *value /= sums[row];
        }
    }
}

/// Each element of a `(ROWS,columns)` matrix, with its row.
fn by_rows<'a, const ROWS: usize>(
    matrix: &'a mut ViewMut<f32, impl IsLayout>,
) -> impl Iterator<Item = (usize, &'a mut f32)> {
    (0..ROWS).cycle().zip(matrix)
}
