//! One copy written twice, with layouts and by hand. `tests/gpu/check` compares their costs.

#[cfg(feature = "copy")]
mod kernel;

use cute_types::prelude::*;

/// A tile of a row-major bf16 matrix.
pub type Source = layout!((128,64):(4096,1));
/// The same tile as `wgmma` would read it.
pub type Destination = layout!(tile_to_shape(Layout_K_SW128_Atom(bf16), (128, 64)));
/// Rows of 8 threads, each of which moves 16 bytes at a time.
pub type Load = tiled_copy!(UniversalCopy<u128>, u128, (16,8):(8,1), (1,1));

assert_copies!(Load, upcast(Source, 8), upcast(Destination, 8));

/// The argument of both copies, as device addresses that are multiples of 16.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Transfer {
    /// A tile laid out as [`Source`].
    pub from: u64,
    /// A tile laid out as [`Destination`].
    pub to: u64,
}
