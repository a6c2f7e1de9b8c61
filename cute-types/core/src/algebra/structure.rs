//! Rearranging the top-level modes of a layout.

use super::plain;
use crate::layout::LayoutBuilder;
use crate::{Cause, DynLayout, IntTuple};

const fn below(index: i64, end: usize) -> Result<usize, Cause> {
    if index < 0 || index >= end as i64 {
        return Err(Cause::OutOfRange {
            index,
            extent: end as i64,
        });
    }
    Ok(index as usize)
}

/// Follows `path` down through nested modes.
pub(crate) const fn get(layout: &DynLayout, path: &IntTuple) -> Result<DynLayout, Cause> {
    let mut mode = *layout;
    each!(i in 0, path.leaf_count() => { mode = mode.mode(tri!(below(path.leaf(i), mode.rank()))); });
    Ok(mode)
}

pub(crate) const fn select(layout: &DynLayout, modes: &IntTuple) -> Result<DynLayout, Cause> {
    let mut result = LayoutBuilder::new();
    each!(i in 0, modes.leaf_count() => { result.push(&layout.mode(tri!(below(modes.leaf(i), layout.rank())))); });
    tri!(result.finish()).under(layout)
}

pub(crate) const fn take(layout: &DynLayout, start: i64, end: i64) -> Result<DynLayout, Cause> {
    let mut result = LayoutBuilder::new();
    result.push_modes(
        layout,
        tri!(below(start, layout.rank())),
        tri!(below(end, layout.rank() + 1)),
    );
    tri!(result.finish()).under(layout)
}

pub(crate) const fn group(layout: &DynLayout, start: i64, end: i64) -> Result<DynLayout, Cause> {
    let grouped = tri!(take(layout, start, end));
    let mut result = LayoutBuilder::new();
    result.push_modes(layout, 0, start as usize);
    result.push(&grouped);
    result.push_modes(layout, end as usize, layout.rank());
    tri!(result.finish()).under(layout)
}

/// `append`, or `prepend` if `in_front`.
pub(crate) const fn extend(
    layout: &DynLayout,
    mode: &DynLayout,
    in_front: bool,
) -> Result<DynLayout, Cause> {
    tri!(plain(mode));
    let mut result = LayoutBuilder::new();
    if in_front {
        result.push(mode);
    }
    result.push_modes(layout, 0, layout.rank());
    if !in_front {
        result.push(mode);
    }
    tri!(result.finish()).under(layout)
}

pub(crate) const fn flatten(layout: &DynLayout) -> DynLayout {
    DynLayout {
        shape: layout.shape.flatten(),
        stride: layout.stride.flatten(),
        ..*layout
    }
}
