//! Layouts whose strides are basis vectors, and which therefore give coordinates.
//!
//! Such a layout is one integer layout for each axis, all with one shape. Operations that only move,
//! merge or scale leaves carry each leaf's axis along; the rest is here.

use super::compose::Composer;
use super::coordinate::idx2crd;
use super::fits;
pub(crate) use crate::axis::total;
use crate::int_tuple::TupleBuilder;
use crate::layout::LayoutBuilder;
use crate::{Axis, Cause, DynLayout, IntTuple};

/// `R(c) = c` for each natural coordinate `c` of `shape`.
pub(crate) const fn identity(shape: &IntTuple) -> Result<DynLayout, Cause> {
    tri!(shape.size());
    DynLayout::from_parts(*shape, tri!(unit_vectors(shape))).validated()
}

const fn unit_vectors(shape: &IntTuple) -> Result<IntTuple, Cause> {
    if !shape.is_tuple() {
        return Ok(IntTuple::int(1));
    }
    let mut stride = TupleBuilder::new();
    each!(i in 0, shape.rank() => {
        stride.push(&tri!(tri!(unit_vectors(&shape.mode(i))).inside(i as i64)));
    });
    stride.finish()
}

/// `layout(at)`, where a `_` of `at` counts as 0.
pub(crate) const fn image(at: &IntTuple, layout: &DynLayout) -> Result<IntTuple, Cause> {
    let mut fixed = *at;
    each!(i in 0, at.leaf_count() => {
        if at.is_free(i) {
            fixed.set_leaf(i, 0);
        }
    });
    let mut amounts = tri!(idx2crd(&fixed, &layout.shape));
    each!(i in 0, amounts.leaf_count() => { amounts.set_leaf(i, amounts.leaf(i) * layout.stride.leaf(i)); });
    total(&layout.stride, &amounts, 0)
}

/// `part(at)` as a whole coordinate of the layout with `stride` that `part` was cut from. The part
/// alone may have lost some axes. Without basis strides it is the offset before any swizzle.
pub(crate) const fn origin(
    at: &IntTuple,
    part: &DynLayout,
    stride: &IntTuple,
) -> Result<IntTuple, Cause> {
    let moved = tri!(image(at, part));
    if !stride.has_basis() {
        return Ok(moved);
    }
    let mut amounts = *stride;
    each!(i in 0, stride.leaf_count() => {
        let mut is_first = true;
        each!(j in 0, i => { is_first &= stride.axis(j).code != stride.axis(i).code; });
        amounts.set_leaf(i, if is_first { entry(&moved, stride.axis(i)) } else { 0 });
    });
    total(stride, &amounts, 0)
}

/// The integer of `coordinate` at `axis`, or 0 if it has none there.
pub(crate) const fn entry(coordinate: &IntTuple, axis: Axis) -> i64 {
    match (axis.split(), coordinate.is_tuple()) {
        (None, false) => coordinate.leaf(0),
        (Some((mode, inner)), true) if mode < coordinate.rank() => {
            entry(&coordinate.mode(mode), inner)
        }
        _ => 0,
    }
}

/// The integer layout that gives the entry of `layout`'s coordinates at `axis`.
pub(crate) const fn along(layout: &DynLayout, axis: Axis) -> DynLayout {
    let mut entry = *layout;
    each!(i in 0, layout.stride.leaf_count() => {
        if layout.stride.axis(i).code == axis.code {
            entry.stride.set_axis(i, Axis::NONE);
        } else {
            entry.stride.set_leaf(i, 0);
        }
    });
    entry
}

/// `a ∘ b`, where a stride `k@i` of `b` steps through mode `i` of `a`.
pub(super) const fn compose_by_axis(a: &DynLayout, b: &DynLayout) -> Result<DynLayout, Cause> {
    // The leaves of one axis share a mode of `a`, so together they must not carry in it.
    each!(i in 0, b.stride.leaf_count() => {
        let axis = b.stride.axis(i);
        let mut composer = Composer::new(&tri!(mode_at(a, axis)));
        tri!(composer.tree(&along(b, axis)));
        tri!(composer.finish());
    });
    tri!(compose_leaves(a, b)).validated()
}

const fn compose_leaves(a: &DynLayout, b: &DynLayout) -> Result<DynLayout, Cause> {
    if !b.shape.is_tuple() {
        let mode = tri!(mode_at(a, b.stride.axis(0)));
        return Composer::new(&mode).leaf(b.shape.leaf(0), b.stride.leaf(0));
    }
    let mut result = LayoutBuilder::new();
    each!(i in 0, b.rank() => { result.push(&tri!(compose_leaves(a, &b.mode(i)))); });
    result.finish_step()
}

const fn mode_at(layout: &DynLayout, axis: Axis) -> Result<DynLayout, Cause> {
    let Some((mode, inner)) = axis.split() else {
        return Ok(*layout);
    };
    tri!(fits(mode + 1, layout.rank()));
    mode_at(&layout.mode(mode), inner)
}
