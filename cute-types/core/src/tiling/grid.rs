//! Where the warps of a tiled MMA stand along M, N and K.

use super::partition::Owner;
use super::{DynMmaAtom, Operand};
use crate::text::Text;
use crate::{Cause, DynLayout, Tiler};

/// How M, N or K is cut: after the permutation, into blocks that the groups take in turn.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub(super) permutation: Option<DynLayout>,
    pub(super) block: i64,
    pub(super) groups: i64,
}

impl Cut {
    pub(super) const fn tiler(&self) -> Result<Tiler, Cause> {
        match &self.permutation {
            Some(permutation) => Tiler::layout(permutation),
            None => Ok(Tiler::KEEP),
        }
    }
}

/// An atom, and the warps that repeat it.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) atom: DynMmaAtom,
    pub(super) warps: DynLayout,
    pub(super) cuts: [Cut; 3],
}

impl Grid {
    /// The least M, N and K that the warps divide.
    pub(super) const fn tile(&self) -> [i64; 3] {
        let mut extents = [0; 3];
        each!(axis in 0, 3 => {
            extents[axis] = match &self.cuts[axis].permutation {
                Some(permutation) => permutation.size(),
                None => self.cuts[axis].block * self.cuts[axis].groups,
            };
        });
        extents
    }

    /// Such as "the warps (2,2,1):(1,2,0) of SM80_16x8x8_F16F16F16F16_TN".
    pub(super) const fn describe(&self) -> Text {
        text![
            "the ",
            self.atom.group(),
            "s ",
            &self.warps,
            " of ",
            &self.atom.name
        ]
    }

    pub(super) const fn owner(&self, operand: Operand) -> Owner {
        Owner {
            name: self.atom.group(),
            extents: self.atom.extents(operand),
        }
    }
}

/// Such as "104 is not a multiple of 12 warps x 8 = 96".
pub(super) const fn not_a_multiple(extent: i64, cut: &Cut, group: &str) -> Text {
    let plural = if cut.groups == 1 { "" } else { "s" };
    text![
        extent,
        " is not a multiple of ",
        cut.groups,
        " ",
        group,
        plural,
        " x ",
        cut.block,
        " = ",
        cut.groups * cut.block
    ]
}
