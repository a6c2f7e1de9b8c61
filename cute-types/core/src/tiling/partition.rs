//! Cutting a tile into one thread's share, which tiled MMAs and tiled copies both do.

use super::literal::pair;
use crate::algebra::compose::compose;
use crate::algebra::fits;
use crate::arithmetic::gcd;
use crate::layout::LayoutBuilder;
use crate::modes::Modes;
use crate::text::Text;
use crate::{Cause, DynLayout, DynSwizzle, Error, ErrorKind};

/// How one mode of a tile is cut: after the permutation, into blocks that the groups take in turn.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub(super) permutation: Option<DynLayout>,
    pub(super) block: i64,
    pub(super) groups: i64,
}

impl Cut {
    pub(super) const fn blocks_of(block: i64) -> Self {
        Self {
            permutation: None,
            block,
            groups: 1,
        }
    }

    /// `(block,groups,rest)`
    const fn apply(&self, mode: &DynLayout) -> Result<DynLayout, Cause> {
        let (extent, round) = (mode.size(), self.block * self.groups);
        let period = match &self.permutation {
            Some(permutation) => permutation.size(),
            None => round,
        };
        if extent % period != 0 {
            return Err(Cause::PartialBlock {
                extent,
                block: period,
            });
        }
        let permuted = match &self.permutation {
            Some(permutation) => {
                let repeated = tri!(LayoutBuilder::pair(
                    permutation,
                    &steps(extent / period, period)
                ));
                tri!(compose(mode, &repeated))
            }
            None => *mode,
        };
        let mut parts = LayoutBuilder::new();
        parts.push(&steps(self.block, 1));
        parts.push(&steps(self.groups, self.block));
        parts.push(&steps(extent / round, round));
        compose(&permuted, &tri!(parts.finish()))
    }
}

/// `count:step`, where a single step has stride 0.
pub(super) const fn steps(count: i64, step: i64) -> DynLayout {
    DynLayout::leaf(count, if count == 1 { 0 } else { step })
}

/// A tile as threads and their values, without its swizzle.
pub(super) struct Shares {
    /// `(thread in a block, group along each cut mode...)`
    pub(super) threads: DynLayout,
    /// `(value in a block, rest of each cut mode..., uncut modes...)`
    pub(super) values: DynLayout,
}

/// Cuts the first modes of `tile`, and shares each block out by `thread_values`.
pub(super) const fn share(
    tile: &DynLayout,
    cuts: &[Cut],
    thread_values: &DynLayout,
) -> Result<Shares, Cause> {
    tri!(fits(cuts.len(), tile.rank()));
    let (mut block, mut groups, mut rests) = (
        LayoutBuilder::new(),
        LayoutBuilder::new(),
        LayoutBuilder::new(),
    );
    each!(i in 0, cuts.len() => {
        let parts = tri!(cuts[i].apply(&tile.mode(i)));
        block.push(&parts.mode(0));
        groups.push(&parts.mode(1));
        rests.push(&parts.mode(2));
    });
    rests.push_modes(tile, cuts.len(), tile.rank());
    let shared = tri!(compose(&tri!(block.finish()), thread_values));
    let (groups, rests) = (tri!(groups.finish()), tri!(rests.finish()));

    let (mut threads, mut values) = (LayoutBuilder::new(), LayoutBuilder::new());
    threads.push(&shared.mode(0));
    threads.push_modes(&groups, 0, cuts.len());
    values.push(&shared.mode(1));
    values.push_modes(&rests, 0, tile.rank());
    Ok(Shares {
        threads: tri!(threads.finish()),
        values: tri!(values.finish()),
    })
}

impl Shares {
    /// The values of the thread at `index` of `threads`, and their offset in `tile`. A swizzle
    /// takes the offset in.
    pub(super) const fn of_thread(&self, index: i64, tile: &DynLayout) -> (DynLayout, i64) {
        let offset = self.threads.strided_offset(index);
        match tile.swizzle {
            Some(_) => (
                self.values
                    .with_swizzle_unchecked(tile.swizzle, tile.offset + offset),
                0,
            ),
            None => (self.values, offset),
        }
    }
}

/// Stands for the first run-time stride. It is aligned to any vector and continues no other mode.
pub(super) const RUN_TIME_STRIDE: i64 = 1 << 40;

/// A reflected `tile` with numbers for its run-time strides and offset. Its first `cut_modes`
/// must have static extents.
pub(super) const fn with_stand_ins(tile: &DynLayout, cut_modes: usize) -> Result<DynLayout, Text> {
    if tile.rank() < cut_modes {
        return Err(text![
            "it needs at least ",
            cut_modes,
            " modes, and it has ",
            tile.rank()
        ]);
    }
    each!(i in 0, cut_modes => {
        if !tile.shape.mode(i).is_known() {
            return Err(text![
                "the extent of mode ", i, " is a run-time number\nhelp: take a static tile of it first, with `local_tile`"
            ]);
        }
    });
    let mut concrete = *tile;
    each!(i in 0, tile.shape.leaf_count() => {
        concrete.shape.set_leaf(i, tile.shape.leaf(i));
        if tile.stride.is_run_time(i) {
            concrete.stride.set_leaf(i, RUN_TIME_STRIDE + 4096 * i as i64);
        }
    });
    if tile.offset == DynLayout::RUN_TIME_OFFSET {
        concrete.offset = 0;
    }
    Ok(concrete)
}

/// Who takes how many adjacent rows and columns of a tile.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    pub(super) name: &'static str,
    pub(super) extents: [i64; 2],
}

/// A tile that is stored in panels, such as a swizzle's, which its owners straddle unevenly.
pub(super) struct Straddle {
    pub(super) error: Error,
    /// The tile in panels that divide the owner's extent.
    pub(super) narrower: Option<DynLayout>,
    pub(super) width: i64,
}

/// Explains a failed `share` by the panels of the tile where it can.
pub(super) const fn straddle(
    headline: &Text,
    tile: &DynLayout,
    owner: &Owner,
    cause: Cause,
) -> Straddle {
    each!(axis in 0, if tile.rank() < 2 { 1 } else { 2 } => {
        let (modes, owned) = (Modes::coalesced(&tile.mode(axis)), owner.extents[axis]);
        let panel = modes.at[0].extent;
        if modes.len > 1 && panel % owned != 0 && owned % panel != 0 {
            let cause = text![
                "each ", owner.name, " owns ", owned, [" rows", " columns"][axis], ", but a ",
                if tile.swizzle.is_some() { "swizzle " } else { "" }, "panel is ", panel,
                " wide, and neither divides the other"
            ];
            let width = gcd(panel, owned);
            return Straddle {
                error: Error::new(ErrorKind::Tiling, headline, &cause),
                narrower: if modes.at[0].stride == 1 { in_panels(tile, axis, panel, width) } else { None },
                width,
            };
        }
    });
    Straddle {
        error: Error::algebra(headline, cause),
        narrower: None,
        width: 0,
    }
}

/// A compact tile of the same extents whose contiguous `axis` is in panels of `width` rather than
/// `panel`, with a swizzle of as many fewer bits.
const fn in_panels(tile: &DynLayout, axis: usize, panel: i64, width: i64) -> Option<DynLayout> {
    if tile.rank() < 2 {
        return None;
    }
    let (along, across) = (tile.mode(axis).size(), tile.mode(1 - axis).size());
    let paneled = pair(&steps(width, 1), &steps(along / width, width * across));
    let mut modes = LayoutBuilder::new();
    let mut stage = along * across;
    each!(i in 0, tile.rank() => {
        if i >= 2 {
            modes.push(&steps(tile.mode(i).size(), stage));
            stage *= tile.mode(i).size();
        } else if i == axis {
            modes.push(&paneled);
        } else {
            modes.push(&steps(across, width));
        }
    });
    let Ok(narrower) = modes.finish() else {
        return None;
    };
    let Some(swizzle) = tile.swizzle else {
        return Some(narrower);
    };
    let bits = swizzle.bits() - (panel / width).ilog2() as i64;
    match DynSwizzle::new(bits, swizzle.base(), swizzle.shift()) {
        Ok(swizzle) => Some(narrower.with_swizzle_unchecked(Some(swizzle), 0)),
        Err(_) => Some(narrower),
    }
}

impl Straddle {
    /// The error with `narrower` as its fix, for elements of `bits`.
    pub(super) const fn with_fix(&self, narrower: &DynLayout, bits: i64) -> Error {
        let lead = text![
            "a ",
            self.width,
            "-wide (",
            self.width * bits / 8,
            "-byte) panel divides both"
        ];
        self.error.with_fix(&lead, &text![narrower])
    }
}
