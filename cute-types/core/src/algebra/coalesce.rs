//! Simplifying a layout: coalesce and filter.

use super::fits;
use crate::layout::LayoutBuilder;
use crate::modes::Modes;
use crate::{Cause, DynLayout, IntTuple};

/// Coalesces each part of `layout` that a leaf of `profile` stands for.
pub(crate) const fn coalesce(layout: &DynLayout, profile: &IntTuple) -> Result<DynLayout, Cause> {
    tri!(simplify(layout, profile, false)).under(layout)
}

/// As `coalesce`, also dropping the modes of stride 0.
pub(crate) const fn filter(layout: &DynLayout, profile: &IntTuple) -> Result<DynLayout, Cause> {
    tri!(simplify(layout, profile, true)).under(layout)
}

const fn simplify(
    layout: &DynLayout,
    profile: &IntTuple,
    drop_zeros: bool,
) -> Result<DynLayout, Cause> {
    if !profile.is_tuple() {
        return if drop_zeros {
            Modes::filtered(layout)
        } else {
            Modes::coalesced(layout)
        }
        .layout();
    }
    tri!(fits(profile.rank(), layout.rank()));
    let mut result = LayoutBuilder::new();
    each!(i in 0, profile.rank() => {
        result.push(&tri!(simplify(&layout.mode(i), &profile.mode(i), drop_zeros)));
    });
    result.push_modes(layout, profile.rank(), layout.rank());
    result.finish()
}

pub(crate) const fn filter_zeros(layout: &DynLayout) -> DynLayout {
    let mut result = *layout;
    each!(i in 0, layout.shape.leaf_count() => {
        if layout.stride.leaf(i) == 0 {
            result.shape.set_leaf(i, 1);
        }
    });
    result
}

/// What `filter_zeros` makes of a tuple.
pub(crate) const fn zeros_as_ones(tuple: &IntTuple) -> Result<IntTuple, Cause> {
    if !tuple.is_known_stride() {
        return Err(Cause::WrongOperand);
    }
    let mut result = *tuple;
    each!(i in 0, tuple.leaf_count() => {
        if tuple.leaf(i) == 0 {
            result.set_leaf(i, 1);
        }
    });
    Ok(result)
}
