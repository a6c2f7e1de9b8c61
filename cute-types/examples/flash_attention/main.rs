//! FlashAttention-2's forward pass on the host executor, checked against the formula.
//!
//! `cargo run -p cute-types --example flash_attention --features host,half`

#![forbid(unsafe_code)]

// rustfmt would space out the notation.
#[rustfmt::skip]
mod kernel;
mod softmax;

use cute_types::prelude::*;
use cute_types::{Cause, host};
use kernel::attention;

/// Numbers from -2 to 2 that every 16-bit float holds exactly.
fn numbers(count: usize, seed: u32) -> Vec<f32> {
    let states = std::iter::successors(Some(seed), |state| {
        Some(state.wrapping_mul(1664525).wrapping_add(1013904223))
    });
    states
        .skip(1)
        .take(count)
        .map(|state| (state >> 26) as f32 / 16.0 - 2.0)
        .collect()
}

/// `softmax(q·kᵀ / √head)·v`, row by row.
fn reference([q, k, v]: &[Vec<f32>; 3], head: usize, is_causal: bool) -> Vec<f32> {
    let mut output = Vec::new();
    for (row, query) in q.chunks(head).enumerate() {
        let keys = k
            .chunks(head)
            .take(if is_causal { row + 1 } else { usize::MAX });
        let score = |key: &[f32]| query.iter().zip(key).map(|(q, k)| q * k).sum::<f32>();
        let weights = Vec::from_iter(keys.map(|key| (score(key) / (head as f32).sqrt()).exp()));
        let total: f32 = weights.iter().sum();
        output.extend((0..head).map(|column| {
            let terms = weights.iter().zip(v.chunks(head));
            terms
                .map(|(weight, value)| weight * value[column])
                .sum::<f32>()
                / total
        }));
    }
    output
}

/// Runs each block of a configuration on a sequence of `$length` tokens.
macro_rules! check {
    ($($configuration:ident)::+, $length:expr) => {{
        use $($configuration)::+::{CAUSAL, HEAD, In, M, Sequence, THREADS, forward};

        let (length, head) = ($length, HEAD as usize);
        let inputs = [1, 2, 3].map(|seed| numbers(length * head, seed));
        let [q, k, v] = inputs.each_ref().map(|input| Vec::from_iter(input.iter().map(|&x| In::from_f32(x))));
        let mut output = vec![In::NAN; length * head];

        let layout = Sequence::new((length, head), (head, 1))?;
        let views = [View::new(&q, layout)?, View::new(&k, layout)?, View::new(&v, layout)?];
        let o = SharedView::new(&mut output, layout)?;
        for block in 0..length.div_ceil(M as usize) {
            let run = |lane: host::Lane| forward(lane, block as i64, views, o, (lane.shared(), [lane.shared(), lane.shared()]));
            host::launch(THREADS, run).into_iter().collect::<Result<(), Cause>>()?;
        }

        // The weights and the output are each rounded once, and no value is above 2.
        let tolerance = 2.0 * In::EPSILON.to_f32();
        for (index, (found, expected)) in output.iter().zip(reference(&inputs, head, CAUSAL)).enumerate() {
            assert!((found.to_f32() - expected).abs() <= tolerance, "element {index} is {found}, not {expected}");
        }
        println!("{}: {length} tokens match the reference", [$(stringify!($configuration)),+].join("::"));
    }};
}

fn main() -> Result<(), Cause> {
    // No length is a multiple of a block.
    check!(attention, 150);
    check!(attention::full, 131);
    check!(attention::brain, 70);
    Ok(())
}

#[test]
fn matches_the_reference() {
    assert_eq!(main(), Ok(()));
}
