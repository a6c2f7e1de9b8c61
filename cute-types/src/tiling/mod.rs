//! Atoms, and how tiled MMAs and tiled copies share a tile among threads.
//!
//! ```
//! use cute_types::prelude::*;
//!
//! type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (2,2,1));
//! assert_tile_fits!(Mma, (128,128,32));
//!
//! let tile = Tensor::identity([1000, 1000])?.local_tile(constant!([128,128]), (1, 0))?;
//! let thread = Mma::thread(5).unwrap();
//! let mine = thread.partition_c(tile);
//! assert_eq!((mine.size(), mine.at((0, 0, 0))), (128, [129, 2]));
//!
//! let accumulators = Fragment::<f32, FragmentLayout<Mma, role::C, layout!((128,128))>>::default();
//! assert_eq!(accumulators.layout().to_string(), "((2,2),4,8):((1,2),4,16)");
//! # Ok::<(), cute_types::Cause>(())
//! ```
//!
//! Where the tiling is a concrete type, `cargo check` refuses a tile that it cannot partition. Generic
//! code calls the same methods through [`MmaThread`] and [`CopyThread`] with no bound: those refuse
//! when the code is built, so state the configuration with the `assert_` macros to hear of it sooner.

pub(crate) mod atom;
pub(crate) mod copy;
mod macros;
pub(crate) mod mma;
pub mod role;
mod sized_atoms;
pub mod source;
mod thread;

pub use crate::layout::Exchanged;
pub use atom::{CopyAtom, MmaAtom};
#[doc(hidden)]
pub use copy::ByThreadValues;
pub(crate) use copy::Unaddressed;
pub use copy::{CopyAccess, CopyPartition, CopyThread, IsTiledCopy, Retiled, TiledCopy};
pub use mma::{FragmentLayout, HasFragment, IsTiledMma, MmaPartition, MmaThread, TiledMma};
pub use role::{Role, Side};
pub use sized_atoms::{BlockScales, Dense, Density, Sparse, Tcgen05Mma, Wgmma};
pub use thread::{Partitions, Thread, Tiling};
