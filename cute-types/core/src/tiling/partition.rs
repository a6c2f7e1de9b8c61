//! Cutting a tile into one thread's share, which tiled MMAs and tiled copies both do.

use super::literal::{pair, triple};
use super::numbering::is_static;
use crate::algebra::basis::origin;
use crate::algebra::compose::compose;
use crate::algebra::tile::{Grouping, Tiling, tile};
use crate::arithmetic::gcd;
use crate::hardware::ElementType;
use crate::int_tuple::TupleBuilder;
use crate::layout::LayoutBuilder;
use crate::modes::Modes;
use crate::text::Text;
use crate::{Cause, DynLayout, DynSwizzle, Error, ErrorKind, IntTuple, Tiler};

/// `count:step`, where a single step has stride 0.
pub(super) const fn steps(count: i64, step: i64) -> DynLayout {
    DynLayout::leaf(count, if count == 1 { 0 } else { step })
}

/// Refuses a `layout` whose first modes are not multiples of `blocks`. A divide would let the last
/// block overhang.
pub(super) const fn check_whole(layout: &DynLayout, blocks: &IntTuple) -> Result<(), Cause> {
    tri!(crate::algebra::fits(blocks.rank(), layout.rank()));
    each!(i in 0, blocks.rank() => {
        let (extent, block) = (layout.mode(i).size(), blocks.leaf(i));
        if extent % block != 0 {
            return Err(Cause::PartialBlock { extent, block });
        }
    });
    Ok(())
}

/// `zipped_divide(layout, blocks)` in whole blocks, without the swizzle.
pub(super) const fn divide(layout: &DynLayout, blocks: &IntTuple) -> Result<DynLayout, Cause> {
    tri!(check_whole(layout, blocks));
    tile(
        &layout.unswizzled(),
        &tri!(Tiler::shape(blocks)),
        Tiling::Divide,
        Grouping::Zipped,
    )
}

/// `(first,rests...)`
pub(super) const fn prepend(first: &DynLayout, rests: &DynLayout) -> Result<DynLayout, Cause> {
    let mut modes = LayoutBuilder::new();
    modes.push(first);
    modes.push_modes(rests, 0, rests.rank());
    modes.finish()
}

/// A tile as threads and their values, without its swizzle.
pub(super) struct Shares {
    pub(super) threads: DynLayout,
    /// `(value in a block,rests...)`
    pub(super) values: DynLayout,
}

/// ```text
/// (block, rests)   = zipped_divide(layout, blocks)
/// (threads, value) = composition(block, thread_values)
/// values           = (value, rests...)
/// ```
pub(super) const fn share(
    layout: &DynLayout,
    blocks: &IntTuple,
    thread_values: &DynLayout,
) -> Result<Shares, Cause> {
    share_blocks(&tri!(divide(layout, blocks)), thread_values)
}

/// The least extent that `picks` and its copies fill.
pub(super) const fn period(picks: &DynLayout) -> i64 {
    let mut period = 1;
    each!(i in 0, picks.shape.leaf_count() => { period = crate::arithmetic::max(period, picks.shape.leaf(i) * picks.stride.leaf(i)); });
    period
}

/// The same for blocks that a layout picks from each mode.
pub(super) const fn share_picked(
    layout: &DynLayout,
    picks: &Tiler,
    thread_values: &DynLayout,
) -> Result<Shares, Cause> {
    let mut periods = TupleBuilder::new();
    each!(i in 0, picks.entries.rank() => { periods.push_int(period(&picks.mode(i).entries)); });
    tri!(check_whole(layout, &tri!(periods.finish())));
    let divided = tri!(tile(
        &layout.unswizzled(),
        picks,
        Tiling::Divide,
        Grouping::Zipped
    ));
    if divided.size() != layout.size() {
        return Err(Cause::PartialBlock {
            extent: layout.size(),
            block: divided.mode(0).size(),
        });
    }
    share_blocks(&divided, thread_values)
}

const fn share_blocks(divided: &DynLayout, thread_values: &DynLayout) -> Result<Shares, Cause> {
    let shared = tri!(compose(&divided.mode(0), thread_values));
    Ok(Shares {
        threads: shared.mode(0),
        values: tri!(prepend(&shared.mode(1), &divided.mode(1))),
    })
}

impl Shares {
    /// The values of `thread`, and their offset `threads(positions(thread))` in `tile`. A swizzle
    /// takes the offset in, and with basis strides it is a coordinate.
    pub(super) const fn of_thread(
        &self,
        positions: &DynLayout,
        thread: u32,
        tile: &DynLayout,
    ) -> Result<(DynLayout, IntTuple), Error> {
        let (kind, cause) = match positions.get(thread as i64) {
            _ if !is_static(tile) || tile.offset == DynLayout::RUN_TIME_OFFSET => (
                ErrorKind::Tiling,
                text!["its offsets depend on run-time numbers"],
            ),
            None => (
                ErrorKind::Range,
                text!["the threads are 0 to ", positions.size() - 1],
            ),
            Some(position) if tile.stride.has_basis() => {
                match origin(&IntTuple::int(position), &self.threads, &tile.stride) {
                    Ok(origin) => return Ok((self.values, origin)),
                    Err(cause) => (ErrorKind::Algebra(cause), text![cause]),
                }
            }
            Some(position) => {
                let offset = self.threads.strided_offset(position);
                return Ok(match tile.swizzle {
                    Some(_) => (
                        self.values
                            .with_swizzle_unchecked(tile.swizzle, tile.offset + offset),
                        IntTuple::int(0),
                    ),
                    None => (self.values, IntTuple::int(offset)),
                });
            }
        };
        Err(Error::new(
            kind,
            &text!["cannot give thread ", thread as i64, " its part of ", tile],
            &cause,
        ))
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
                narrower: if modes.at[0].stride == 1 && !tile.stride.has_basis() { in_panels(tile, axis, panel, width) } else { None },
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
    /// The error with `narrower` as its fix. An MMA does not know the `element` of a tile.
    pub(super) const fn with_fix(
        &self,
        narrower: &DynLayout,
        element: Option<ElementType>,
    ) -> Error {
        let mut lead = text!["a ", self.width, "-wide "];
        if let Some(element) = element {
            put!(
                &mut lead,
                "(",
                self.width * element.storage_bits() / 8,
                "-byte) "
            );
        }
        put!(&mut lead, "panel divides both");
        self.error.with_fix(&lead, &text![narrower])
    }
}

/// Refuses `extents` that are below 1 or overflow.
pub(super) const fn check_extents(extents: [i64; 3]) -> Result<(), Error> {
    match triple(extents).size() {
        Ok(_) => Ok(()),
        Err(cause) => Err(Error::algebra(
            &text![&triple(extents), " is not a tile"],
            cause,
        )),
    }
}
