//! Attention on the CPU, a query at a time, in `f64`.

use anyhow::{Result, ensure};

use super::Case;
use crate::floats::{Floats, dot};

/// Rounding to bf16 errs by at most 2^-8, once in each weight and once in the result.
const ROUNDING: f64 = 1.0 / 256.0;

/// What the results of some queries must be.
pub struct Reference {
    outputs: usize,
    /// The index of an element, its value, and how far a result may lie from that.
    elements: Vec<(usize, f64, f64)>,
}

impl Reference {
    /// For these tokens of each of these heads. `inputs` are the queries, keys and values.
    pub fn new(case: Case, inputs: &[Floats; 3], heads: &[u32], tokens: &[u32]) -> Self {
        let elements = std::thread::scope(|scope| {
            let threads = heads
                .iter()
                .map(|&head| scope.spawn(move || of_head(case, inputs, head, tokens)));
            let threads = Vec::from_iter(threads).into_iter();
            threads
                .flat_map(|thread| thread.join().expect("it does not panic"))
                .collect()
        });
        Self {
            outputs: case.elements(),
            elements,
        }
    }

    /// Holds `output` to it. Every other element must at least have been written.
    pub fn check(&self, output: &Floats) -> Result<()> {
        for &(index, expected, slack) in &self.elements {
            let found = f64::from(output.get(index));
            ensure!(
                (found - expected).abs() <= slack,
                "element {index} is {found} and should be {expected}"
            );
        }
        let unwritten = (0..self.outputs).find(|&index| !output.get(index).is_finite());
        ensure!(unwritten.is_none(), "element {unwritten:?} is no number");
        Ok(())
    }
}

fn of_head(case: Case, inputs: &[Floats; 3], head: u32, tokens: &[u32]) -> Vec<(usize, f64, f64)> {
    let (dimension, length) = (case.dimension as usize, case.tokens as usize);
    let first = head as usize * length * dimension;
    let [queries, keys, values] = inputs
        .each_ref()
        .map(|input| input.run(first..first + length * dimension));
    let mut elements = Vec::new();
    for token in tokens.iter().map(|&token| token as usize) {
        let query = &queries[token * dimension..][..dimension];
        let visible = keys
            .chunks(dimension)
            .take(if case.causal { token + 1 } else { length });
        let scores = Vec::from_iter(visible.map(|key| dot(query, key) * f64::from(case.scale())));
        let peak = scores.iter().copied().fold(f64::MIN, f64::max);
        let total: f64 = scores.iter().map(|score| (score - peak).exp()).sum();

        // For each dimension, the sum of its terms and of their squares.
        let mut sums = vec![(0.0, 0.0); dimension];
        for (score, value) in scores.iter().zip(values.chunks(dimension)) {
            let weight = (score - peak).exp() / total;
            for ((sum, squares), &value) in sums.iter_mut().zip(value) {
                let term = weight * f64::from(value);
                (*sum, *squares) = (*sum + term, *squares + term * term);
            }
        }
        // The weights' roundings are independent, so they add as squares: this allows 5 deviations.
        let slack = |sum: f64, squares: f64| ROUNDING * (sum.abs() + 3.0 * squares.sqrt());
        let indices = first + token * dimension..;
        elements.extend(
            indices
                .zip(sums)
                .map(|(index, (sum, squares))| (index, sum, slack(sum, squares))),
        );
    }
    elements
}
