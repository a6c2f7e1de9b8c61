//! A bf16 GEMM for Blackwell. `ptxas` assembles it; it has never run.

pub mod config;
#[cfg(feature = "tcgen05")]
mod kernel;
