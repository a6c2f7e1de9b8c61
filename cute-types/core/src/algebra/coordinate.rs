//! Coordinates: to offsets, from indices, and slicing.

use super::basis::image;
use crate::int_tuple::TupleBuilder;
use crate::layout::LayoutBuilder;
use crate::{Cause, DynLayout, IntTuple};

const fn in_range(index: i64, shape: &IntTuple) -> Result<(), Cause> {
    let extent = tri!(shape.size());
    if index < 0 || index >= extent {
        return Err(Cause::OutOfRange { index, extent });
    }
    Ok(())
}

pub(super) const fn same_rank(coordinate: &IntTuple, shape: &IntTuple) -> Result<usize, Cause> {
    if !shape.is_tuple() || coordinate.rank() != shape.rank() {
        return Err(Cause::NotCongruent);
    }
    Ok(shape.rank())
}

/// Pushes the modes under each `_` and returns the offset of the fixed part.
const fn split(
    coordinate: &IntTuple,
    layout: &DynLayout,
    kept: &mut LayoutBuilder,
) -> Result<i64, Cause> {
    if coordinate.is_tuple() {
        let mut offset = 0;
        each!(i in 0, tri!(same_rank(coordinate, &layout.shape)) => {
            offset += tri!(split(&coordinate.mode(i), &layout.mode(i), kept));
        });
        Ok(offset)
    } else if coordinate.is_free(0) {
        kept.push(layout);
        Ok(0)
    } else {
        tri!(in_range(coordinate.leaf(0), &layout.shape));
        Ok(layout.strided_offset(coordinate.leaf(0)))
    }
}

/// An offset, or with basis strides a coordinate.
pub(crate) const fn crd2idx(coordinate: &IntTuple, layout: &DynLayout) -> Result<IntTuple, Cause> {
    if !coordinate.is_known() {
        return Err(Cause::WrongOperand);
    }
    if layout.stride.has_basis() {
        return image(coordinate, layout);
    }
    let strided = tri!(split(coordinate, layout, &mut LayoutBuilder::new()));
    Ok(IntTuple::int(layout.swizzle_offset(strided)))
}

pub(crate) const fn idx2crd(index: &IntTuple, shape: &IntTuple) -> Result<IntTuple, Cause> {
    if !index.is_known() {
        return Err(Cause::WrongOperand);
    }
    if index.is_tuple() {
        let mut coordinate = TupleBuilder::new();
        each!(i in 0, tri!(same_rank(index, shape)) => {
            coordinate.push(&tri!(idx2crd(&index.mode(i), &shape.mode(i))));
        });
        return coordinate.finish();
    }
    let (mut rest, mut coordinate) = (index.leaf(0), *shape);
    tri!(in_range(rest, shape));
    each!(i in 0, shape.leaf_count() => {
        coordinate.set_leaf(i, rest % shape.leaf(i));
        rest /= shape.leaf(i);
    });
    Ok(coordinate)
}

/// A swizzled layout takes the fixed part into its own offset, and the returned offset is 0. With basis
/// strides the offset is a coordinate.
pub(crate) const fn slice_and_offset(
    coordinate: &IntTuple,
    layout: &DynLayout,
) -> Result<(DynLayout, IntTuple), Cause> {
    let (slice, offset) = tri!(slice(coordinate, layout));
    if layout.stride.has_basis() {
        return Ok((slice, tri!(image(coordinate, layout))));
    }
    Ok((slice, IntTuple::int(offset)))
}

const fn slice(coordinate: &IntTuple, layout: &DynLayout) -> Result<(DynLayout, i64), Cause> {
    if !coordinate.is_tuple() && coordinate.is_free(0) {
        return Ok((*layout, 0));
    }
    let mut kept = LayoutBuilder::new();
    let offset = tri!(split(coordinate, layout, &mut kept));
    let kept = tri!(kept.finish());
    Ok(match layout.swizzle {
        Some(_) => (
            kept.with_swizzle_unchecked(layout.swizzle, layout.offset + offset),
            0,
        ),
        None => (kept, offset),
    })
}
