//! Compact layouts that follow the order of another layout's strides.

use super::coalesce::filter_zeros;
use super::construct::column_major;
use super::structure::take;
use super::tile::{Grouping, Tiling, tile};
use crate::{Cause, DynLayout, Tiler};

/// A leaf of stride 0 keeps that stride, and takes no room.
pub(crate) const fn make_layout_like(layout: &DynLayout) -> DynLayout {
    DynLayout {
        shape: layout.shape,
        ..in_stride_order(&filter_zeros(layout))
    }
}

/// Mode 0, which holds the values of one instruction, runs fastest and is column-major.
pub(crate) const fn make_fragment_like(layout: &DynLayout) -> Result<DynLayout, Cause> {
    if layout.rank() == 1 {
        return column_major(&layout.shape);
    }
    let mut values = tri!(column_major(&filter_zeros(&layout.mode(0)).shape));
    values.shape = layout.shape.mode(0);
    let rests = tri!(take(layout, 1, -1));
    let rests = tri!(Tiler::layout(&in_stride_order(&rests)));
    tile(&values, &rests, Tiling::Product, Grouping::Tiled)
}

/// Each leaf steps over those of lower stride, and over those of its own stride to its left.
const fn in_stride_order(layout: &DynLayout) -> DynLayout {
    let (shape, order) = (&layout.shape, &layout.stride);
    let mut stride = *shape;
    each!(i in 0, shape.leaf_count() => {
        let mut step = (shape.leaf(i) > 1) as i64;
        each!(j in 0, shape.leaf_count() => {
            if order.leaf(j) < order.leaf(i) || order.leaf(j) == order.leaf(i) && j < i {
                step *= shape.leaf(j);
            }
        });
        stride.set_leaf(i, step);
    });
    DynLayout::from_parts(*shape, stride)
}
