//! Attention's forward pass for Hopper, as one template.

// rustfmt would space out the notation.
#[rustfmt::skip]
mod template;
pub mod schedule;
#[cfg(feature = "device")]
mod softmax;

use cute_types::hardware::TmaCopy;
use cute_types_ptx::tma::TensorMap;
pub use template::attention;

use crate::Launch;

/// Each configuration, by the name of its kernel.
pub const CONFIGS: &[(&str, Config)] = configs!(attention: causal d64 d64_causal d256 d256_causal);

/// The kernel's argument. Each tensor is `(token,dimension,head)` in bf16, and the heads of a batch's
/// sequences follow each other.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Arguments {
    /// Those of the queries, the keys, the values and the output.
    pub maps: [TensorMap; 4],
    /// The length of a sequence, at least 1.
    pub tokens: u32,
    pub heads: u32,
    /// What multiplies a score before the softmax. It is positive, and usually `1 / sqrt(dimension)`.
    pub scale: f32,
}

/// What the host must know of a configuration.
#[derive(Clone, Copy)]
pub struct Config {
    /// The head dimension.
    pub dimension: u32,
    pub causal: bool,
    /// The queries of a cluster's tile.
    pub queries: u32,
    /// How TMA loads the queries, and the keys and values.
    pub copies: [TmaCopy; 2],
    pub launch: Launch,
}
