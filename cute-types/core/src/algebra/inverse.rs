//! Inverses, and what is built on them: the common layout and the nullspace.

use super::compose::{Composer, compose};
use super::plain;
use crate::arithmetic::{max, min};
use crate::modes::Modes;
use crate::{Cause, DynLayout};

const fn right_inverse_modes(layout: &DynLayout) -> Modes {
    let sorted = Modes::coalesced(layout).sorted();
    let (mut inverse, mut reached) = (Modes::new(), 1);
    each!(i in 0, sorted.len => {
        let mode = sorted.at[i];
        if mode.stride == reached {
            inverse.merge(mode.extent, mode.weight);
            reached *= mode.extent;
        }
    });
    inverse
}

pub(crate) const fn right_inverse(layout: &DynLayout) -> Result<DynLayout, Cause> {
    tri!(plain(layout));
    right_inverse_modes(layout).layout()
}

pub(crate) const fn left_inverse(layout: &DynLayout) -> Result<DynLayout, Cause> {
    tri!(plain(layout));
    let sorted = Modes::coalesced(layout).sorted();
    // The extent of each mode of the inverse is known once the next stride is.
    let (mut inverse, mut unit, mut weight, mut span, mut last_extent) = (Modes::new(), 1, 0, 1, 1);
    each!(i in 0, sorted.len => {
        let (extent, stride) = (sorted.at[i].extent, sorted.at[i].stride);
        last_extent = extent;
        if stride < 0 {
            return Err(Cause::NegativeStride { stride });
        }
        if stride == 0 {
            continue;
        }
        if stride < span {
            return Err(Cause::Interleaved { stride, span });
        }
        if stride % unit != 0 {
            return Err(Cause::Misaligned { stride, unit });
        }
        inverse.merge(stride / unit, weight);
        (unit, weight, span) = (stride, sorted.at[i].weight, extent.saturating_mul(stride));
    });
    inverse.merge(last_extent, weight);
    tri!(inverse.layout()).validated()
}

/// How many offsets from 0 up both layouts reach at the same coordinates.
pub(crate) const fn max_common_vector(a: &DynLayout, b: &DynLayout) -> Result<i64, Cause> {
    if let (Some(swizzle), Some(other), 0, 0) = (a.swizzle, b.swizzle, a.offset, b.offset) {
        // One swizzle shuffles both alike, which does no harm if it stays within the vector.
        let common = tri!(common_run(a, b, i64::MAX));
        let unread = 1 << (swizzle.base() + max(swizzle.shift(), 0));
        if swizzle.equals(other) && (common % swizzle.block() == 0 || common <= unread) {
            return Ok(common);
        }
    }
    common_run(a, b, min(unswizzled_run(a), unswizzled_run(b)))
}

/// How many offsets from 0 up, at most `limit`, both reach alike before any swizzle.
const fn common_run(a: &DynLayout, b: &DynLayout, limit: i64) -> Result<i64, Cause> {
    let (inverse, mut composer) = (right_inverse_modes(b), Composer::new(a));
    let mut common = 1;
    each!(i in 0, inverse.len => {
        let (mut count, mut step) = (inverse.at[i].extent, inverse.at[i].stride);
        while count > 1 {
            let piece = tri!(composer.piece(count, step, true));
            if piece.stride != common || piece.extent == 1 {
                return Ok(common);
            }
            let extent = min(piece.extent, limit / common);
            common *= extent;
            if extent < piece.extent || count % extent != 0 {
                return Ok(common);
            }
            (count, step) = (count / extent, step * extent);
        }
    });
    Ok(common)
}

/// How many offsets from 0 up stay adjacent and in order under the swizzle.
const fn unswizzled_run(layout: &DynLayout) -> i64 {
    match layout.swizzle {
        Some(swizzle) if swizzle.bits() > 0 => {
            let run = 1 << swizzle.base();
            run - (layout.offset & (run - 1))
        }
        _ => i64::MAX,
    }
}

pub(crate) const fn max_common_layout(a: &DynLayout, b: &DynLayout) -> Result<DynLayout, Cause> {
    match tri!(common_run(a, b, min(unswizzled_run(a), unswizzled_run(b)))) {
        1 => Ok(DynLayout::UNIT),
        common => compose(
            &tri!(right_inverse_modes(b).layout()),
            &DynLayout::leaf(common, 1),
        ),
    }
}

pub(crate) const fn nullspace(layout: &DynLayout) -> Result<DynLayout, Cause> {
    let indices = tri!(super::construct::column_major(&layout.shape));
    let mut zeros = Modes::new();
    each!(i in 0, layout.shape.leaf_count() => {
        if layout.stride.leaf(i) == 0 {
            zeros.push(layout.shape.leaf(i), indices.stride.leaf(i));
        }
    });
    zeros.layout()
}
