//! Arithmetic and predicates on shapes.

use super::fits;
use crate::arithmetic::{ceil_div, mul};
use crate::int_tuple::TupleBuilder;
use crate::{Cause, IntTuple};

/// `shape_div` if `strict`, else `ceil_div`.
pub(crate) const fn divide(
    shape: &IntTuple,
    divisor: &IntTuple,
    strict: bool,
) -> Result<IntTuple, Cause> {
    tri!(shape.size());
    let mut rest = tri!(divisor.size());
    if shape.is_tuple() && divisor.is_tuple() {
        if strict && shape.rank() != divisor.rank() {
            return Err(Cause::NotCongruent);
        }
        tri!(fits(divisor.rank(), shape.rank()));
        let mut result = TupleBuilder::new();
        each!(i in 0, divisor.rank() => { result.push(&tri!(divide(&shape.mode(i), &divisor.mode(i), strict))); });
        each!(i in divisor.rank(), shape.rank() => { result.push(&shape.mode(i)); });
        return result.finish();
    }
    let mut result = *shape;
    each!(i in 0, shape.leaf_count() => {
        let extent = shape.leaf(i);
        if strict && extent % rest != 0 && rest % extent != 0 {
            return Err(Cause::Indivisible { extent, divisor: rest });
        }
        result.set_leaf(i, ceil_div(extent, rest));
        rest = ceil_div(rest, extent);
    });
    Ok(result)
}

/// The size of each top-level mode.
pub(crate) const fn product_each(shape: &IntTuple) -> Result<IntTuple, Cause> {
    tri!(shape.size());
    let mut sizes = TupleBuilder::new();
    each!(i in 0, shape.rank() => { sizes.push_int(tri!(shape.mode(i).size())); });
    sizes.finish()
}

/// Rounds each extent up to a multiple of its `unit`. Modes past the unit stay as they are.
pub(crate) const fn round_up(shape: &IntTuple, unit: &IntTuple) -> Result<IntTuple, Cause> {
    let (extent, step) = (tri!(shape.size()), tri!(unit.size()));
    if shape.is_tuple() != unit.is_tuple() {
        return Err(Cause::NotCongruent);
    }
    if !shape.is_tuple() {
        return Ok(IntTuple::int(tri!(mul(ceil_div(extent, step), step))));
    }
    tri!(fits(unit.rank(), shape.rank()));
    let mut result = TupleBuilder::new();
    each!(i in 0, unit.rank() => { result.push(&tri!(round_up(&shape.mode(i), &unit.mode(i)))); });
    each!(i in unit.rank(), shape.rank() => { result.push(&shape.mode(i)); });
    result.finish()
}

/// Whether `fine` only splits leaves of `coarse`; with `same_sizes`, each into its own size.
pub(crate) const fn refines(coarse: &IntTuple, fine: &IntTuple, same_sizes: bool) -> bool {
    if !coarse.is_tuple() {
        return !same_sizes || matches!(fine.size(), Ok(size) if size == coarse.leaf(0));
    }
    let mut all = fine.is_tuple() && coarse.rank() == fine.rank();
    each!(i in 0, coarse.rank() => { all = all && refines(&coarse.mode(i), &fine.mode(i), same_sizes); });
    all
}
