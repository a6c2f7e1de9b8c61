//! A bf16 GEMM for Hopper.

pub mod config;
#[cfg(feature = "gemm")]
mod kernel;
#[cfg(feature = "gemm")]
mod output;
pub mod schedule;
