//! A number for each instruction, which the build script and a const both compute from an atom.
//!
//! It covers the layouts, so an atom finds an instruction only if it describes that one.

use cute_types_core::tiling::{DynCopyAtom, DynMmaAtom};
use cute_types_core::{DynLayout, each};

/// A 64-bit FNV-1a hash.
struct Hash(u64);

impl Hash {
    const START: Self = Self(0xcbf2_9ce4_8422_2325);

    const fn number(self, number: i64) -> Self {
        Self((self.0 ^ number as u64).wrapping_mul(0x100_0000_01b3))
    }

    const fn text(mut self, text: &str) -> Self {
        each!(i in 0, text.len() => { self = self.number(text.as_bytes()[i] as i64); });
        self
    }

    const fn layout(mut self, layout: &DynLayout) -> Self {
        let (shape, stride) = (layout.shape(), layout.stride());
        each!(i in 0, shape.leaf_count() => {
            if shape.leaf(i) > 1 {
                self = self.number(shape.leaf(i)).number(stride.leaf(i));
            }
        });
        self
    }
}

pub const fn saturates(atom: &DynMmaAtom) -> bool {
    matches!(
        atom.name.as_str().as_bytes().last_chunk(),
        Some(b"_SATURATE")
    )
}

/// The name is left out, since `Wgmma<…>` and the catalog spell one instruction differently.
pub const fn of_mma(atom: &DynMmaAtom) -> u64 {
    let mut hash = Hash::START.number(saturates(atom) as i64);
    each!(i in 0, 3 => {
        hash = hash.number(atom.shape[i]).text(atom.elements[i].name()).layout(&atom.layouts[i]);
    });
    hash.number(atom.scaling.is_some() as i64).0
}

pub const fn of_copy(atom: &DynCopyAtom) -> u64 {
    let hash = Hash::START.text(atom.name.as_str());
    hash.layout(&atom.source).layout(&atom.destination).0
}
