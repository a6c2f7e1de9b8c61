//! The widest vector that two layouts share.
//!
//! A vector of `n` must serve a whole copy: the coordinates that both layouts have fall into runs of
//! `n`, and every run is adjacent in both.

use super::compose::compose;
use super::inverse::right_inverse_modes;
use crate::arithmetic::{gcd, max, min};
use crate::modes::Modes;
use crate::{Cause, DynLayout};

/// A limit that every number divides.
const UNLIMITED: i64 = 0;

pub(crate) const fn max_common_vector(a: &DynLayout, b: &DynLayout) -> Result<i64, Cause> {
    let (a, b) = (&tri!(shared(a, b)), &tri!(shared(b, a)));
    let whole = common_run(a, b, UNLIMITED);
    let in_order = gcd(whole, gcd(intact_run(a), intact_run(b)));
    let swizzle = match (a.swizzle, b.swizzle) {
        (Some(swizzle), Some(other)) if swizzle.equals(other) => swizzle,
        _ => return Ok(in_order),
    };
    // One swizzle may shuffle a run, if it does so alike in both.
    let period = 1 << (swizzle.bits() + swizzle.base() + swizzle.shift().abs());
    let aligned = alignment(a, alignment(b, gcd(whole, period)));
    Ok(if aligned == period {
        whole
    } else if swizzle.shift() < 0 || !a.equals(b) {
        in_order
    } else if aligned % swizzle.block() == 0 {
        whole
    } else {
        max(in_order, aligned)
    })
}

pub(crate) const fn max_common_layout(a: &DynLayout, b: &DynLayout) -> Result<DynLayout, Cause> {
    let (a, b) = (&tri!(shared(a, b)), &tri!(shared(b, a)));
    match common_run(a, b, gcd(intact_run(a), intact_run(b))) {
        1 => Ok(DynLayout::UNIT),
        run => compose(
            &tri!(right_inverse_modes(b).layout()),
            &DynLayout::leaf(run, 1),
        ),
    }
}

/// `layout` coalesced, and cut to the indices that `other` has if those are a layout.
const fn shared(layout: &DynLayout, other: &DynLayout) -> Result<DynLayout, Cause> {
    let (modes, mut kept, mut rest) = (Modes::coalesced(layout), Modes::new(), other.size());
    each!(i in 0, modes.len => {
        let extent = if rest > 0 { min(modes.at[i].extent, rest) } else { modes.at[i].extent };
        kept.merge(extent, modes.at[i].stride);
        rest = if rest % extent == 0 { rest / extent } else { 0 };
    });
    tri!(kept.layout()).under(layout)
}

/// The longest runs before any swizzle that are a layout, and whose length divides `limit`. It follows
/// the right inverse of `b` for as long as `a` takes the same steps.
const fn common_run(a: &DynLayout, b: &DynLayout, limit: i64) -> i64 {
    let (modes, inverse, mut run) = (Modes::coalesced(a), right_inverse_modes(b), 1);
    each!(i in 0, inverse.len => {
        let (count, step) = (inverse.at[i].extent, inverse.at[i].stride);
        let extent = gcd(gcd(count, limit / run), whole_steps(&modes, step, run));
        run *= extent;
        if extent < count {
            break;
        }
    });
    run
}

/// How many steps by the index `step` make up one of `modes`, if each moves by `distance`, and else 1.
const fn whole_steps(modes: &Modes, mut step: i64, distance: i64) -> i64 {
    each!(i in 0, modes.len => {
        let (extent, stride) = (modes.at[i].extent, modes.at[i].stride);
        if step % extent != 0 {
            let fits = extent % step == 0 && step * stride == distance;
            return if fits { extent / step } else { 1 };
        }
        step /= extent;
    });
    1
}

/// The longest runs that the swizzle moves whole, wherever one begins.
const fn intact_run(layout: &DynLayout) -> i64 {
    if let Some(swizzle) = layout.swizzle {
        each!(bit in swizzle.base(), swizzle.base() + swizzle.bits() => {
            if may_set(layout, 1 << (bit + max(swizzle.shift(), 0))) {
                return alignment(layout, 1 << bit);
            }
        });
    }
    UNLIMITED
}

/// False only if no offset has `bit` before the swizzle.
const fn may_set(layout: &DynLayout, bit: i64) -> bool {
    let mut reach = layout.offset.rem_euclid(2 * bit);
    each!(i in 0, layout.shape.leaf_count() => {
        let step = layout.stride.leaf(i).rem_euclid(2 * bit);
        reach = reach.saturating_add(step.saturating_mul(layout.shape.leaf(i) - 1));
    });
    reach >= bit
}

/// The greatest divisor of `unit` that divides the start of every contiguous run.
const fn alignment(layout: &DynLayout, unit: i64) -> i64 {
    let sorted = Modes::coalesced(layout).sorted();
    let (mut alignment, mut reached) = (gcd(layout.offset.abs(), unit), 1);
    each!(i in 0, sorted.len => {
        if sorted.at[i].stride == reached {
            reached *= sorted.at[i].extent;
        } else {
            alignment = gcd(sorted.at[i].stride.abs(), alignment);
        }
    });
    alignment
}
