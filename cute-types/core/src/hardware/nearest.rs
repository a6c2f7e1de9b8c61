//! The canonical tile that is nearest to a refused one. Each is checked before it is offered.

use super::ElementType::{E2m1, E2m1Unpacked};
use super::canonical::{Addressing, MAX_ROWS, Operand, join};
use super::steps::cut;
use super::suggest::{WIDEST_FIRST, tiled_atom};
use super::{Major, SwizzleMode};
use crate::arithmetic::ceil_div;
use crate::modes::Modes;
use crate::text::Text;
use crate::{DynLayout, Error, ErrorKind};

/// A tile to be read by one instruction, or else by instructions of `block` along MN.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) operand: Operand,
    pub(super) block: Option<i64>,
}

impl Request {
    const fn accepts(self, tile: &DynLayout) -> bool {
        match self.block {
            None => self.operand.addressing(tile).is_ok(),
            Some(block) => self.operand.steps(tile, block).is_ok(),
        }
    }

    const fn transposed(mut self) -> Self {
        self.operand.major = match self.operand.major {
            Major::K => Major::MN,
            Major::MN => Major::K,
        };
        self
    }

    /// Gives `flaw` its headline and advice.
    pub(super) const fn refusal(self, tile: &DynLayout, flaw: Error) -> Error {
        let mut error = flaw.within(&text![tile, " is not a canonical ", &self.operand.phrase()]);
        let (element, twin) = match self.operand.element {
            E2m1 => (E2m1, E2m1Unpacked),
            E2m1Unpacked => (E2m1Unpacked, E2m1),
            element => (element, element),
        };
        if SwizzleMode::find(tile, element).is_none() && SwizzleMode::find(tile, twin).is_some() {
            error = error.with_help(&text![
                "its swizzle is that of ",
                twin,
                "; kinds mxf4 and mxf4nvf4 read packed e2m1, and the others e2m1_unpacksmem"
            ]);
        }
        let other = self.transposed();
        if other.accepts(tile) {
            error = error.with_help(&text![
                "as it stands it is canonical if declared ",
                other.operand.major,
                "-major"
            ]);
        } else if matches!(flaw.kind(), ErrorKind::Element) {
            if let Some((_, nearest)) = other.rebuilt(tile) {
                error = error.with_help(&text![
                    "store it ",
                    other.operand.major,
                    "-major: ",
                    &nearest
                ]);
            }
        }
        let fix = match (self.reswizzled(tile), self.first_step(tile)) {
            (Some(fix), _) | (_, Some(fix)) => Some(fix),
            _ => self.rebuilt(tile),
        };
        match &fix {
            Some((lead, nearest)) => error.with_fix(lead, &text![nearest]),
            None => self.with_block_advice(tile, error),
        }
    }

    /// Names the most rows by which instructions can cover `tile`, if the rows were at fault.
    const fn with_block_advice(self, tile: &DynLayout, error: Error) -> Error {
        let rows = tile.mode(0).size();
        let asked = if let Some(block) = self.block {
            block
        } else {
            rows
        };
        if asked > 0 && self.operand.check_rows(asked).is_ok() {
            return error;
        }
        each!(less in 0, MAX_ROWS / 8 => {
            let block = MAX_ROWS - 8 * less;
            if rows % block == 0 && self.operand.steps(tile, block).is_ok() {
                return error.with_help(&text![self.whole_tile_call(), " covers it with instructions of ", block, " along MN"]);
            }
        });
        error
    }

    const fn whole_tile_call(self) -> &'static str {
        match self.operand.generation {
            super::Generation::Gmma => "gmma_descs",
            super::Generation::Umma => "umma_descs",
        }
    }

    /// The same strides under another swizzle.
    const fn reswizzled(self, tile: &DynLayout) -> Option<(Text, DynLayout)> {
        each!(i in 0, WIDEST_FIRST.len() => {
            let mode = WIDEST_FIRST[i];
            let swizzle = mode.swizzle(self.operand.element);
            let offset = if swizzle.is_some() { tile.offset() } else { 0 };
            let candidate = tile.with_swizzle_unchecked(swizzle, offset);
            if self.accepts(&candidate) {
                return Some((text![mode.row_bytes(), "-byte rows fit ", &mode.phrase()], candidate));
            }
        });
        None
    }

    /// The part of a deeper or staged tile that its first instruction reads.
    const fn first_step(self, tile: &DynLayout) -> Option<(Text, DynLayout)> {
        let depth = self.operand.depth();
        if self.block.is_some() || tile.rank() < 2 || tile.mode(1).size() % depth != 0 {
            return None;
        }
        let Ok((k, _)) = cut(&Modes::coalesced(&tile.mode(1)), Major::K, depth) else {
            return None;
        };
        let Ok(step) = join(&Modes::coalesced(&tile.mode(0)), &k) else {
            return None;
        };
        let step = step.with_swizzle_unchecked(tile.swizzle(), tile.offset());
        if !self.accepts(&step) {
            return None;
        }
        Some((
            text![
                self.whole_tile_call(),
                " takes the whole tile, or describe its first K step"
            ],
            step,
        ))
    }

    /// A compact tile of about the same shape, under the same swizzle if that can be.
    const fn rebuilt(self, tile: &DynLayout) -> Option<(Text, DynLayout)> {
        let Operand { element, major, .. } = self.operand;
        each!(i in 0, WIDEST_FIRST.len() + 1 => {
            let mode = match (i, SwizzleMode::find(tile, element)) {
                (0, Some(own)) => own,
                (0, None) => continue,
                _ => WIDEST_FIRST[i - 1],
            };
            if let Some(candidate) = self.compact(tile, mode) {
                if self.accepts(&candidate) {
                    let lead = text!["the nearest canonical tile, from the atom ", &mode.atom(element, major)];
                    return Some((lead, candidate));
                }
            }
        });
        None
    }

    const fn compact(self, tile: &DynLayout, mode: SwizzleMode) -> Option<DynLayout> {
        let operand = self.operand;
        let rows = match self.block {
            Some(block) if block > 0 => round_up(tile.mode(0).size(), block),
            _ => operand.next_rows(tile.mode(0).size()),
        };
        if self.block.is_some() {
            let depth = if tile.rank() > 1 {
                tile.mode(1).size()
            } else {
                1
            };
            let stages = if tile.rank() > 2 {
                tile.mode(2).size()
            } else {
                1
            };
            let extents = [rows, round_up(depth, operand.depth()), stages];
            let rank = if tile.rank() > 2 { 3 } else { 2 };
            return tiled_atom(
                mode,
                operand.element,
                operand.major,
                extents.split_at(rank).0,
            );
        }
        if operand.check_element().is_err() || rows > MAX_ROWS {
            return None;
        }
        let group = mode.rows() * mode.row_bytes() / 16;
        let strip = group * (operand.depth() / mode.rows());
        let (leading, stride) = match (operand.major, mode) {
            (Major::K, _) => (rows, group),
            (Major::MN, SwizzleMode::None) => (group, strip),
            (Major::MN, _) => (strip, group),
        };
        match operand.tile(
            Addressing {
                mode,
                start: 0,
                leading,
                stride,
            },
            rows,
        ) {
            Ok(tile) => Some(tile),
            Err(_) => None,
        }
    }
}

const fn round_up(extent: i64, multiple: i64) -> i64 {
    ceil_div(extent, multiple).saturating_mul(multiple)
}
