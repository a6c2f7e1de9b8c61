//! A bf16 GEMM for Blackwell. `ptxas` assembles it; it has never run.

// rustfmt would space out the notation.
#[rustfmt::skip]
pub mod config;
#[cfg(feature = "tcgen05")]
mod kernel;
