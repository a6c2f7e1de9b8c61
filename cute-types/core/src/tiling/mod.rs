//! Atoms, and how tiled MMAs and tiled copies share a tile among threads.

#[macro_use]
mod literal;

mod atom;
mod catalog;
mod numbering;

pub use atom::{Access, DynCopyAtom, DynMmaAtom, Operand, Scaling, Side};
pub use catalog::{Atom, Family, families};
