//! The complement: where the copies of a layout go.

use super::plain;
use crate::arithmetic::{ceil_div, mul};
use crate::modes::Modes;
use crate::{Cause, DynLayout, IntTuple};

pub(crate) struct Complement {
    pub(crate) layout: DynLayout,
    /// The least offset that no copy reaches, where padding leaves one.
    pub(crate) first_hole: Option<i64>,
    /// Whether the last mode steps over the whole layout, so that it can go on for ever.
    pub(crate) repeats: bool,
}

pub(crate) const fn complement(
    layout: &DynLayout,
    cotarget: Option<&IntTuple>,
) -> Result<DynLayout, Cause> {
    tri!(plain(layout));
    let cotarget = match cotarget {
        Some(cotarget) => *cotarget,
        None => IntTuple::int(super::image::span(layout) + 1),
    };
    Ok(tri!(complement_within(layout, &cotarget)).layout)
}

pub(crate) const fn complement_within(
    layout: &DynLayout,
    cotarget: &IntTuple,
) -> Result<Complement, Cause> {
    tri!(cotarget.size());
    let sorted = Modes::filtered(layout).sorted();
    let (mut gaps, mut span, mut first_hole) = (Modes::new(), 1, None);
    each!(i in 0, sorted.len => {
        let (extent, stride) = (sorted.at[i].extent, sorted.at[i].stride);
        if stride < 0 {
            return Err(Cause::NegativeStride { stride });
        }
        if stride < span {
            return Err(Cause::Interleaved { stride, span });
        }
        if stride % span != 0 && first_hole.is_none() {
            first_hole = Some(stride - stride % span);
        }
        gaps.merge(stride / span, span);
        span = extent.saturating_mul(stride);
    });
    let (mut repeats, mut divisor) = (1, span);
    each!(i in 0, cotarget.leaf_count() => {
        repeats = tri!(mul(repeats, ceil_div(cotarget.leaf(i), divisor)));
        divisor = ceil_div(divisor, cotarget.leaf(i));
    });
    gaps.merge(repeats, span);
    let layout = tri!(tri!(gaps.layout()).validated());
    Ok(Complement {
        layout,
        first_hole,
        repeats: repeats > 1,
    })
}
