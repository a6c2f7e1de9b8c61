//! A bf16 GEMM for Hopper.

// rustfmt would space out the notation.
#[rustfmt::skip]
pub mod config;
#[cfg(feature = "gemm")]
mod kernel;
#[cfg(feature = "gemm")]
mod output;
pub mod schedule;
