//! Moves a swizzle from the index of a layout to its offset: `A ∘ Sw = Sw' ∘ A`.
//!
//! That holds if `A` carries each of the swizzle's two bit fields to bits of the offset that nothing
//! else reaches. `Sw'` then has those fields.

use super::compose::compose;
use super::image::span;
use crate::arithmetic::{ceil_div, max, min, mul};
use crate::modes::Modes;
use crate::{Cause, DynLayout, DynSwizzle};

/// `a ∘ b`, where `b` is swizzled. Two equal swizzles cancel.
pub(crate) const fn composition(a: &DynLayout, b: &DynLayout) -> Result<DynLayout, Cause> {
    if a.stride.has_basis() {
        return Err(Cause::BasisStride);
    }
    each!(i in 0, b.shape.leaf_count() => {
        if b.stride.leaf(i) < 0 {
            return Err(Cause::NegativeStride { stride: b.stride.leaf(i) });
        }
    });
    let (moved, mut result) = (tri!(moved(a, b, span(b) + 1)), tri!(compose(a, b)));
    match (a.swizzle, moved) {
        (_, None) => return result.under(a),
        (Some(own), Some(moved)) if own.equals(moved) && a.offset == 0 => {}
        (Some(own), _) if own.bits() > 0 || a.offset != 0 => return Err(Cause::SwizzleScattered),
        _ => result.swizzle = moved,
    }
    result.validated()
}

/// An inverse of `layout`, from the same `inverse` of its part after the last `o`.
pub(super) const fn inverse(layout: &DynLayout, inverse: &DynLayout) -> Result<DynLayout, Cause> {
    let Some(swizzle) = layout.swizzle else {
        return Ok(*inverse);
    };
    // The swizzle must not lead out of the inverse's indices.
    if inverse.size() % swizzle.block() != 0 && !is_idle(swizzle, inverse.size()) {
        return Err(Cause::SwizzleScattered);
    }
    let mut result = *inverse;
    result.swizzle = tri!(moved(inverse, layout, inverse.size()));
    result.validated()
}

/// Whether it changes none of the first `count` offsets.
const fn is_idle(swizzle: DynSwizzle, count: i64) -> bool {
    swizzle.bits() == 0 || count <= 1 << (swizzle.base() + max(swizzle.shift(), 0))
}

/// What the swizzle of `source` becomes behind the first `count` indices of `a`.
const fn moved(a: &DynLayout, source: &DynLayout, count: i64) -> Result<Option<DynSwizzle>, Cause> {
    let (Some(swizzle), 0) = (source.swizzle, source.offset) else {
        return Err(Cause::SwizzleScattered);
    };
    match carried(a, swizzle, count) {
        Some(moved) if swizzle.bits() > 0 => Ok(Some(moved)),
        _ if is_idle(swizzle, count) => Ok(None),
        _ => Err(Cause::SwizzleScattered),
    }
}

const fn carried(a: &DynLayout, swizzle: DynSwizzle, count: i64) -> Option<DynSwizzle> {
    let (bits, base, shift) = (swizzle.bits(), swizzle.base(), swizzle.shift());
    let period = 1 << (bits + base + shift.abs());
    let Ok(mut rest) = mul(ceil_div(count, period), period) else {
        return None;
    };
    let mut modes = Modes::unbounded(a);
    each!(i in 0, modes.len => {
        let extent = if i + 1 < modes.len { min(modes.at[i].extent, rest) } else { rest };
        (modes.at[i].extent, rest) = (extent, ceil_div(rest, extent));
    });
    let (Some(read), Some(changed)) = (
        field(&modes, base + max(shift, 0), bits),
        field(&modes, base + max(-shift, 0), bits),
    ) else {
        return None;
    };
    match DynSwizzle::new(bits, min(read, changed), read - changed) {
        Ok(moved) => Some(moved),
        Err(_) => None,
    }
}

/// The lowest bit of the offset at which the `bits` bits of an index from bit `lowest` up stand alone.
const fn field(modes: &Modes, lowest: i64, bits: i64) -> Option<i64> {
    let (mut own, mut step) = (0, 1 << lowest);
    while step % modes.at[own].extent == 0 {
        (step, own) = (step / modes.at[own].extent, own + 1);
        if own == modes.len {
            return None;
        }
    }
    let (extent, stride) = (modes.at[own].extent, modes.at[own].stride);
    let Ok(end) = mul(stride, step << bits) else {
        return None;
    };
    if extent % (step << bits) != 0 || stride < 1 || stride.count_ones() > 1 {
        return None;
    }
    // The other modes must stay in the bits below those of this one.
    let mut reach: i64 = 0;
    each!(i in 0, modes.len => {
        if i != own {
            let mode = &modes.at[i];
            reach = reach.saturating_add(mode.stride.rem_euclid(end).saturating_mul(mode.extent - 1));
        }
    });
    if reach < stride {
        Some(end.trailing_zeros() as i64 - bits)
    } else {
        None
    }
}
