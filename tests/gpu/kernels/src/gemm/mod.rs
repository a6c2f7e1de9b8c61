//! `C = A·Bᵀ` for Hopper, as one template.

// rustfmt would space out the notation.
#[rustfmt::skip]
mod template;
pub mod schedule;
mod split;

use cute_types::hardware::{ElementType, TmaCopy};
pub use split::Split;
pub use template::gemm;

use crate::{Launch, Product};

/// Each configuration, by the name of its kernel.
pub const CONFIGS: &[(&str, Config)] = configs!(gemm: medium square narrow small thin f16 f16_medium f16_narrow e4m3 e4m3_medium e4m3_narrow);

/// The kernel's argument.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Arguments {
    pub product: Product,
    pub split: Split,
}

/// What the host must know of a configuration.
#[derive(Clone, Copy)]
pub struct Config {
    /// The formats of A and B, and of C.
    pub elements: [ElementType; 2],
    /// M, N and K of a block's tile.
    pub tile: [u32; 3],
    /// The blocks of a cluster along M and N.
    pub cluster: [u32; 2],
    /// Whether it can split K.
    pub splits: bool,
    /// The rows of A that a block loads. If they are fewer than the tile's, M may be no greater.
    pub rows: u32,
    /// How TMA loads A and B.
    pub copies: [TmaCopy; 2],
    pub launch: Launch,
}
