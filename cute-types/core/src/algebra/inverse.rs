//! The inverses and the nullspace.

use super::swizzled;
use crate::modes::Modes;
use crate::{Cause, DynLayout};

pub(super) const fn right_inverse_modes(layout: &DynLayout) -> Modes {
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
    swizzled::inverse(layout, &tri!(right_inverse_modes(layout).layout()))
}

pub(crate) const fn left_inverse(layout: &DynLayout) -> Result<DynLayout, Cause> {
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
    swizzled::inverse(layout, &tri!(tri!(inverse.layout()).validated()))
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
