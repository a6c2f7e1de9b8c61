//! The part of a tile that every thread has, whatever its number.

use super::partition::{RUN_TIME_STRIDE, with_stand_ins};
use super::{DynTiledCopy, DynTiledMma, Operand, Side};
use crate::layout::LayoutBuilder;
use crate::{DynLayout, Error, ErrorKind};

/// A tiling, and what it takes a tile as.
#[derive(Clone, Copy)]
pub enum Sharer<'a> {
    /// An operand of an MMA.
    Mma(&'a DynTiledMma, Operand),
    /// A side of a copy.
    Copy(&'a DynTiledCopy, Side),
}

impl Sharer<'_> {
    /// A thread's values of `tile`, which may have `?` in it. So has the result, wherever a number
    /// depends on the thread or on a run-time leaf.
    pub const fn any_part(self, tile: &DynLayout) -> Result<DynLayout, Error> {
        let (cut, threads) = match self {
            Self::Mma(mma, operand) => {
                tri!(mma.check_operand(operand, tile));
                (2, mma.positions().size())
            }
            Self::Copy(copy, side) => {
                tri!(copy.check_side(side, tile));
                (copy.tiler().rank(), copy.threads())
            }
        };
        let concrete = match with_stand_ins(tile, cut) {
            Ok(concrete) => concrete,
            Err(cause) => return Err(Error::new(ErrorKind::Tiling, &text![tile], &cause)),
        };
        let (mut values, _) = tri!(match self {
            Self::Mma(mma, operand) => mma.partition_any(operand, &concrete, 0),
            Self::Copy(copy, side) => copy.partition_any(side, &concrete, 0),
        });
        let offset = if threads == 1 {
            tile.offset
        } else {
            DynLayout::RUN_TIME_OFFSET
        };
        each!(i in 0, values.stride.leaf_count() => {
            if !tile.stride.is_known_stride() && values.stride.leaf(i) >= RUN_TIME_STRIDE {
                values.stride.set_run_time(i);
            }
        });
        // The modes that are not cut pass through, with their `?`.
        let mut modes = LayoutBuilder::new();
        modes.push_modes(&values, 0, 1 + cut);
        modes.push_modes(tile, cut, tile.rank());
        match modes.finish() {
            Ok(part) => Ok(part.with_swizzle_unchecked(tile.swizzle, offset)),
            Err(cause) => Err(Error::algebra(&text!["cannot partition ", tile], cause)),
        }
    }
}

impl DynLayout {
    /// The layout with `?` for each number in which `other` differs, if the two nest alike.
    #[doc(hidden)]
    pub const fn common_pattern(&self, other: &Self) -> Option<Self> {
        if !self.shape.congruent(&other.shape) {
            return None;
        }
        let mut pattern = *self;
        each!(i in 0, self.shape.leaf_count() => {
            if self.shape.leaf(i) != other.shape.leaf(i) {
                pattern.shape.set_run_time(i);
            }
            if self.stride.leaf(i) != other.stride.leaf(i) {
                pattern.stride.set_run_time(i);
            }
        });
        if self.offset != other.offset {
            pattern.offset = Self::RUN_TIME_OFFSET;
        }
        Some(pattern)
    }
}
