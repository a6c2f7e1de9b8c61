//! Tensors against brute force. `.ci/run` also runs this under AddressSanitizer, so data lies in
//! allocations of exactly its size.

mod algebra;
mod argument;
mod boundary;
mod coordinates;
mod empty;
mod masked;
mod narrow;
mod packed;
mod standard;
mod views;

use proptest::test_runner::{Config, RngSeed};

fn numbered(len: usize) -> Vec<i64> {
    (0..len as i64).collect()
}

fn are_distinct(items: &[i64]) -> bool {
    items.iter().collect::<std::collections::HashSet<_>>().len() == items.len()
}

fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
