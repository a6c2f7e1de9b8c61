//! Two GEMMs for Blackwell, `C = A·Bᵀ` into bf16: of bf16, and of NVFP4 with its block scales.
//!
//! `ptxas` assembles them, and the host executor runs their `multiply` and `drain`. No card has run them.

use cute_types::hardware::TmaCopy;
use cute_types_ptx::tma::TensorMap;

use crate::Launch;

// rustfmt would space out the notation.
#[rustfmt::skip]
mod sums;
#[rustfmt::skip]
mod dense;
mod roles;
#[rustfmt::skip]
mod scaled;

pub use dense::gemm_bf16;
pub use scaled::gemm_nvfp4;
pub use sums::accumulator;

/// The kernels of bf16, by name.
pub const DENSE: &[(&str, Config)] = configs!(gemm_bf16: single);
/// Those of NVFP4.
pub const SCALED: &[(&str, Config)] = configs!(gemm_nvfp4: pair);

/// What the host needs to launch one configuration.
#[derive(Clone, Copy)]
pub struct Config {
    /// M, N and K of a cluster's tile.
    pub tile: [u32; 3],
    /// Those of A, B and C, and then of the scales of A and B if there are any.
    pub copies: &'static [TmaCopy],
    /// Its threads, shared memory and cluster.
    pub launch: Launch,
}

/// The argument of a kernel, which has a cluster for each tile of C.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Arguments<const MAPS: usize> {
    /// One for each of the configuration's copies.
    pub maps: [TensorMap; MAPS],
    /// M, N and K: at least 1 and below 2^31.
    pub size: [u32; 3],
}

/// The launch of blocks whose shared memory is a `Shared`.
const fn launch<Shared>(cluster: u32) -> Launch {
    assert!(
        size_of::<Shared>() <= cute_types_ptx::shared::MAX_BYTES,
        "the stages overflow shared memory; use fewer"
    );
    Launch {
        threads: roles::THREADS,
        shared_bytes: size_of::<Shared>() as u32,
        cluster,
    }
}
