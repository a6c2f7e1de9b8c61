//! Cutting a staged tile into the tiles of single instructions.

use core::num::NonZeroU32;

use super::canonical::{Addressing, FIELD_BYTES, MAX_ROWS, Operand};
use super::wording::{distance, refuse};
use super::{Major, buffer};
use crate::modes::Modes;
use crate::{DynLayout, Error};

const LEAVES: usize = 3;

/// One mode of the layout of steps, in units. Its fixed form lets a constant one fold into plain
/// arithmetic: unused leaves come first and have extent 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) struct Step {
    extents: [NonZeroU32; LEAVES],
    strides: [u32; LEAVES],
}

impl Step {
    const fn new(operand: Operand, modes: &Modes, what: &str) -> Result<Self, Error> {
        if modes.len > LEAVES {
            refuse!(
                Profile,
                what,
                " takes ",
                modes.len,
                " different strides, and the limit is ",
                LEAVES
            );
        }
        let mut step = Self {
            extents: [NonZeroU32::MIN; LEAVES],
            strides: [0; LEAVES],
        };
        let mut count = 1_i64;
        each!(i in 0, modes.len => {
            let leaf = LEAVES - modes.len + i;
            step.strides[leaf] = tri!(operand.units(modes.at[i].stride, what)) as u32;
            count *= modes.at[i].extent;
            step.extents[leaf] = match NonZeroU32::new(modes.at[i].extent as u32) {
                Some(extent) if count <= FIELD_BYTES => extent,
                _ => refuse!(Range, what, " is taken ", count, " times or more, and the limit is ", FIELD_BYTES),
            };
        });
        Ok(step)
    }

    #[inline(always)]
    pub(super) const fn count(&self) -> u32 {
        let [a, b, c] = self.extents;
        a.get().wrapping_mul(b.get()).wrapping_mul(c.get())
    }

    #[inline(always)]
    pub(super) const fn offset(&self, index: u32) -> u32 {
        let ([a, b, _], [first, second, third]) = (self.extents, self.strides);
        let upper = index / a.get();
        (index % a.get())
            .wrapping_mul(first)
            .wrapping_add((upper % b.get()).wrapping_mul(second))
            .wrapping_add((upper / b.get()).wrapping_mul(third))
    }

    pub(super) const fn layout(&self) -> DynLayout {
        let mut modes = Modes::new();
        each!(i in 0, LEAVES => { modes.merge(self.extents[i].get() as i64, self.strides[i] as i64); });
        match modes.layout() {
            Ok(layout) => layout,
            Err(_) => panic!("three leaves are within the limits"),
        }
    }
}

/// The first descriptor of a tile and the way to the others.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    pub(super) first: Addressing,
    /// Along MN, along K and through the stages.
    pub(super) modes: [Step; 3],
    pub(super) bytes: i64,
}

impl Operand {
    /// Cuts `(MN,K)` or `(MN,K,stages)` into instructions of `block` along MN.
    pub(super) const fn steps(self, tile: &DynLayout, block: i64) -> Result<Steps, Error> {
        let mode = tri!(self.mode_of(tile));
        if !matches!(tile.rank(), 2 | 3) {
            refuse!(
                Profile,
                "the modes must be (MN,K) or (MN,K,stages), and this tile has ",
                tile.rank()
            );
        }
        let (mn, k) = (tile.mode(0), tile.mode(1));
        let (along_mn, along_k) = (Modes::coalesced(&mn), Modes::coalesced(&k));
        tri!(self.check_contiguous(&along_mn, &along_k));
        if block < 1 || block > MAX_ROWS {
            refuse!(
                Extent,
                "one instruction reads 8 to ",
                MAX_ROWS,
                " along MN, not ",
                block
            );
        }
        tri!(self.check_rows(block));
        if mn.size() % block != 0 {
            refuse!(
                Extent,
                "the MN extent ",
                mn.size(),
                " is not a multiple of one instruction's ",
                block
            );
        }
        if k.size() % self.depth() != 0 {
            refuse!(
                Extent,
                "the K extent, ",
                &distance(k.size(), self.element),
                ", is not a multiple of one instruction's ",
                &distance(self.depth(), self.element)
            );
        }
        let (one_mn, blocks) = tri!(cut(&along_mn, Major::MN, block));
        let (one_k, k_steps) = tri!(cut(&along_k, Major::K, self.depth()));
        let first = tri!(self.fields(mode, &one_mn, &one_k, tile.offset()));

        let stages = if tile.rank() == 3 {
            Modes::coalesced(&tile.mode(2))
        } else {
            Modes::new()
        };
        let period = self.element.count_in(mode.period_bytes());
        each!(i in 0, stages.len => {
            if stages.at[i].stride % period != 0 {
                refuse!(
                    Stride,
                    "stages are ", &distance(stages.at[i].stride, self.element), " apart, and ", &mode.phrase(),
                    " needs a multiple of its period, ", &distance(period, self.element)
                );
            }
        });
        let modes = [
            tri!(Step::new(self, &blocks, "the step along MN")),
            tri!(Step::new(self, &k_steps, "the step along K")),
            tri!(Step::new(self, &stages, "the step between stages")),
        ];
        let bytes = tri!(buffer::extent_bytes(tile, self.element));
        if bytes > FIELD_BYTES {
            refuse!(
                Range,
                "the tile spans ",
                bytes,
                " bytes, and a descriptor's 14-bit start address reaches ",
                FIELD_BYTES
            );
        }
        Ok(Steps {
            first,
            modes,
            bytes,
        })
    }
}

/// The first `count` of `modes`, whose size it divides, and where each such piece begins.
pub(super) const fn cut(modes: &Modes, along: Major, count: i64) -> Result<(Modes, Modes), Error> {
    let (mut piece, mut rest, mut wanted) = (Modes::new(), Modes::new(), count);
    each!(i in 0, modes.len => {
        let (extent, stride) = (modes.at[i].extent, modes.at[i].stride);
        let taken = if extent < wanted { extent } else { wanted };
        if wanted % taken != 0 || extent % taken != 0 {
            refuse!(
                Profile,
                "along ", along, " the stride changes every ", modes.at[i].weight * extent, " elements, so instructions of ",
                count, " would each see a different layout"
            );
        }
        piece.merge(taken, stride);
        rest.merge(extent / taken, stride.saturating_mul(taken));
        wanted /= taken;
    });
    Ok((piece, rest))
}
