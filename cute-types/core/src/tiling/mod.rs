//! Atoms, and how tiled MMAs and tiled copies share a tile among threads.

#[macro_use]
mod literal;

mod atom;
mod catalog;
mod copy;
mod fit;
mod fragment;
mod mma;
mod numbering;
mod partition;
mod scale;
mod vector;

pub use atom::{Access, DynCopyAtom, DynMmaAtom, Operand, Scaling, Side};
pub use catalog::{Atom, Family, check_wgmma, families};
pub use copy::DynTiledCopy;
pub use fit::{BlockTile, Fit};
pub use fragment::Role;
pub use mma::DynTiledMma;
pub use scale::{global_scales, scale_chunk, shared_scales};
