//! The first layer: truth values, integers, run-time formulas, and verdicts on them.

#[macro_use]
pub mod verdict;

pub mod boolean;
pub mod decimal;
pub mod log2;
pub mod nat;
pub mod num;
pub mod reasons;
pub mod run_time;
#[macro_use]
pub mod sentence;
