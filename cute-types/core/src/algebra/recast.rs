//! The same memory seen as wider or narrower elements.

use crate::arithmetic::{ceil_div, min, mul};
use crate::modes::Modes;
use crate::{Cause, DynLayout, DynSwizzle};

const fn factor(width: i64) -> Result<(), Cause> {
    if width < 1 {
        Err(Cause::ExtentBelowOne { extent: width })
    } else {
        Ok(())
    }
}

pub(crate) const fn upcast(layout: &DynLayout, width: i64) -> Result<DynLayout, Cause> {
    tri!(factor(width));
    let (mut result, mut inside) = (*layout, Modes::new());
    each!(i in 0, layout.shape.leaf_count() => {
        let (extent, stride) = (layout.shape.leaf(i), layout.stride.leaf(i));
        if extent > 1 && stride != 0 && stride.abs() < width {
            if width % stride != 0 {
                return Err(Cause::Misaligned { stride, unit: width });
            }
            inside.push(extent, stride);
            result.shape.set_leaf(i, ceil_div(extent, width / stride.abs()));
        } else if extent > 1 && stride % width != 0 {
            return Err(Cause::Misaligned { stride, unit: width });
        }
        result.stride.set_leaf(i, ceil_div(stride, width));
    });
    tri!(fills_vectors(&inside, width));
    if let Some(swizzle) = layout.swizzle {
        result.swizzle = Some(tri!(upcast_swizzle(swizzle, width)));
        if layout.offset % width != 0 {
            return Err(Cause::Misaligned {
                stride: layout.offset,
                unit: width,
            });
        }
        result.offset /= width;
        if inside.len > 0 {
            tri!(ascends_under(swizzle, inside.at[0].stride));
        }
    }
    Ok(result)
}

/// A vector that is read downwards straddles two of the swizzle's runs.
const fn ascends_under(swizzle: DynSwizzle, stride: i64) -> Result<(), Cause> {
    if swizzle.bits() > 0 && stride < 0 {
        return Err(Cause::NegativeStride { stride });
    }
    Ok(())
}

/// The modes that step inside a vector must chain, in one direction, into whole vectors.
const fn fills_vectors(inside: &Modes, width: i64) -> Result<(), Cause> {
    let direction = if inside.len > 0 {
        inside.at[0].stride.signum()
    } else {
        1
    };
    let mut aligned = *inside;
    each!(i in 0, aligned.len => { aligned.at[i].stride *= direction; });
    let sorted = aligned.sorted();
    let mut filled = 1;
    each!(i in 0, sorted.len => {
        let stride = sorted.at[i].stride;
        if stride < filled {
            return Err(Cause::Interleaved { stride, span: filled });
        }
        if stride > filled {
            return Err(Cause::PartialVector { filled, width });
        }
        filled *= sorted.at[i].extent;
    });
    if filled % width != 0 {
        Err(Cause::PartialVector { filled, width })
    } else {
        Ok(())
    }
}

/// Bits that change inside a vector only reorder it, so they drop out. Bits that are read inside
/// a vector would send its elements to different places.
const fn upcast_swizzle(swizzle: DynSwizzle, width: i64) -> Result<DynSwizzle, Cause> {
    let levels = width.trailing_zeros() as i64;
    let lost_bits = min(swizzle.bits(), levels - min(levels, swizzle.base()));
    let reads_inside = lost_bits > 0 && swizzle.shift() < 0 && swizzle.block() > width;
    if swizzle.bits() > 0 && (width.count_ones() > 1 || reads_inside) {
        return Err(Cause::SwizzleTearsVector {
            run: 1 << swizzle.base(),
            width,
        });
    }
    DynSwizzle::new(
        swizzle.bits() - lost_bits,
        swizzle.base() - min(levels, swizzle.base()),
        swizzle.shift(),
    )
}

pub(crate) const fn downcast(layout: &DynLayout, parts: i64) -> Result<DynLayout, Cause> {
    tri!(factor(parts));
    let (mut result, mut count, mut direction) = (*layout, 0, 1);
    each!(i in 0, layout.shape.leaf_count() => {
        if layout.stride.leaf(i).abs() == 1 {
            (count, direction) = (count + 1, layout.stride.leaf(i));
            result.shape.set_leaf(i, tri!(mul(layout.shape.leaf(i), parts)));
        } else {
            result.stride.set_leaf(i, tri!(mul(layout.stride.leaf(i), parts)));
        }
    });
    if parts > 1 && count != 1 {
        return Err(Cause::UnitStrides { count });
    }
    if let Some(swizzle) = layout.swizzle {
        if swizzle.bits() > 0 && parts.count_ones() > 1 {
            return Err(Cause::SwizzleTearsVector {
                run: 1 << swizzle.base(),
                width: parts,
            });
        }
        let base = swizzle.base() + parts.trailing_zeros() as i64;
        result.swizzle = Some(tri!(DynSwizzle::new(swizzle.bits(), base, swizzle.shift())));
        result.offset = tri!(mul(layout.offset, parts));
        if parts > 1 {
            tri!(ascends_under(swizzle, direction));
        }
    }
    result.validated()
}

pub(crate) const fn recast(
    layout: &DynLayout,
    from_bits: i64,
    to_bits: i64,
) -> Result<DynLayout, Cause> {
    tri!(factor(from_bits));
    tri!(factor(to_bits));
    let (mut common, mut rest) = (from_bits, to_bits);
    while rest > 0 {
        (common, rest) = (rest, common % rest);
    }
    downcast(&tri!(upcast(layout, to_bits / common)), from_bits / common)
}
