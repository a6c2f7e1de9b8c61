//! Atoms, and how tiled MMAs and tiled copies share a tile among threads.

#[macro_use]
mod literal;

mod any_part;
mod catalog;
mod copy;
mod copy_atom;
mod fit;
mod fragment;
mod grid;
mod metadata;
mod mma;
mod mma_atom;
mod mma_shape;
mod numbering;
mod operand;
mod partition;
mod scale;
mod sized;
mod tmem_copy;
mod tmem_fragment;
mod tmem_tile;
mod vector;
mod well_formed;

pub use any_part::Sharer;
pub use catalog::{Atom, Family, families};
pub use copy::DynTiledCopy;
pub use copy_atom::{Access, DynCopyAtom, Side};
pub use fit::{BlockTile, Fit};
pub use fragment::Role;
pub use metadata::{hopper_metadata_atom, metadata_atom};
pub use mma::DynTiledMma;
pub use mma_atom::{DynMmaAtom, Form, Place, Scaling};
pub use mma_shape::tile_to_mma_shape;
pub use operand::Operand;
pub use scale::{global_scales, scale_chunk, shared_scales};
pub use tmem_fragment::weight_stationary_fragment;
pub use tmem_tile::select_tmem_load;
