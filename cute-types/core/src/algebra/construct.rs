//! Compact layouts for a shape.

use crate::int_tuple::TupleBuilder;
use crate::{Cause, DynLayout, IntTuple};

/// A mode of extent 1 gets stride 0.
const fn compact(shape: &IntTuple, mut step: i64, last_fastest: bool) -> IntTuple {
    let mut stride = *shape;
    each!(n in 0, shape.leaf_count() => {
        let i = if last_fastest { shape.leaf_count() - 1 - n } else { n };
        stride.set_leaf(i, if shape.leaf(i) == 1 { 0 } else { step });
        step = step.saturating_mul(shape.leaf(i));
    });
    stride
}

pub(crate) const fn column_major(shape: &IntTuple) -> Result<DynLayout, Cause> {
    DynLayout::from_parts(*shape, compact(shape, 1, false)).validated()
}

pub(crate) const fn row_major(shape: &IntTuple) -> Result<DynLayout, Cause> {
    DynLayout::from_parts(*shape, compact(shape, 1, true)).validated()
}

/// Modes of lower `order` run faster. One integer of `order` may stand for a nested mode.
pub(crate) const fn ordered(shape: &IntTuple, order: &IntTuple) -> Result<DynLayout, Cause> {
    tri!(shape.size());
    if !order.is_known() {
        return Err(Cause::WrongOperand);
    }
    let sizes = tri!(sizes_like(shape, order));
    DynLayout::from_parts(*shape, tri!(ordered_stride(shape, order, &sizes, order))).validated()
}

/// The size of the part of `shape` under each leaf of `profile`.
const fn sizes_like(shape: &IntTuple, profile: &IntTuple) -> Result<IntTuple, Cause> {
    if !profile.is_tuple() {
        return Ok(IntTuple::int(tri!(shape.size())));
    }
    if !shape.is_tuple() || shape.rank() != profile.rank() {
        return Err(Cause::NotCongruent);
    }
    let mut sizes = TupleBuilder::new();
    each!(i in 0, profile.rank() => { sizes.push(&tri!(sizes_like(&shape.mode(i), &profile.mode(i)))); });
    sizes.finish()
}

const fn ordered_stride(
    shape: &IntTuple,
    order: &IntTuple,
    sizes: &IntTuple,
    orders: &IntTuple,
) -> Result<IntTuple, Cause> {
    if order.is_tuple() {
        let mut stride = TupleBuilder::new();
        each!(i in 0, order.rank() => {
            stride.push(&tri!(ordered_stride(&shape.mode(i), &order.mode(i), sizes, orders)));
        });
        return stride.finish();
    }
    let (order, size) = (order.leaf(0), tri!(shape.size()));
    let (mut faster, mut tied) = (1, 1);
    each!(i in 0, orders.leaf_count() => {
        if orders.leaf(i) < order {
            faster *= sizes.leaf(i);
        } else if orders.leaf(i) == order {
            tied *= sizes.leaf(i);
        }
    });
    if size > 1 && tied > size {
        return Err(Cause::RepeatedOrder { order });
    }
    Ok(compact(shape, faster, false))
}
