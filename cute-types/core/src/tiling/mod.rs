//! Atoms, and how tiled MMAs and tiled copies share a tile among threads.

#[macro_use]
mod literal;

mod catalog;
mod copy;
mod copy_atom;
mod fit;
mod fragment;
mod grid;
mod mma;
mod mma_atom;
mod numbering;
mod operand;
mod partition;
mod scale;
mod vector;
mod well_formed;

pub use catalog::{Atom, Family, check_wgmma, families};
pub use copy::DynTiledCopy;
pub use copy_atom::{Access, DynCopyAtom, Side};
pub use fit::{BlockTile, Fit};
pub use fragment::Role;
pub use mma::DynTiledMma;
pub use mma_atom::{DynMmaAtom, Scaling};
pub use operand::Operand;
pub use scale::{global_scales, scale_chunk, shared_scales};
