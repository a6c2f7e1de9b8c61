//! A bf16 GEMM for Hopper.

pub mod config;
#[cfg(feature = "gemm")]
mod kernel;
pub mod schedule;
