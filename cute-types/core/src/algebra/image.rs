//! Questions about the set of offsets that a layout reaches.

use super::SEARCH_LIMIT;
use crate::arithmetic::{max, min};
use crate::modes::Modes;
use crate::{Cause, DynLayout, DynSwizzle, IntTuple};

/// The distance from the least to the greatest offset, before any swizzle.
pub(crate) const fn span(layout: &DynLayout) -> i64 {
    let modes = Modes::coalesced(layout);
    modes.span(modes.len)
}

/// The least offset, before any swizzle.
pub const fn least_offset(layout: &DynLayout) -> i64 {
    let mut least = layout.offset;
    each!(i in 0, layout.shape.leaf_count() => {
        least += (layout.shape.leaf(i) - 1) * min(layout.stride.leaf(i), 0);
    });
    least
}

pub(crate) const fn cosize(layout: &DynLayout) -> Result<i64, Cause> {
    let Some(swizzle) = layout.swizzle else {
        return Ok(span(layout) + 1);
    };
    let mut search = Search::new(layout);
    let top = least_offset(layout) + span(layout);
    let block_start = top & -swizzle.block();
    Ok(tri!(search.greatest(search.modes.len, top, swizzle, block_start)) + 1)
}

/// The cosize, or with basis strides that along each axis.
pub(crate) const fn coshape(layout: &DynLayout) -> Result<IntTuple, Cause> {
    if !layout.stride.has_basis() {
        return Ok(IntTuple::int(tri!(cosize(layout))));
    }
    let mut spans = layout.shape;
    each!(i in 0, spans.leaf_count() => {
        spans.set_leaf(i, (layout.shape.leaf(i) - 1) * layout.stride.leaf(i).abs());
    });
    super::basis::total(&layout.stride, &spans, 1)
}

pub(crate) const fn is_injective(layout: &DynLayout) -> Result<bool, Cause> {
    if super::coalesce::filter_zeros(layout).size() < layout.size()
        || layout.size() > span(layout) + 1
    {
        return Ok(false);
    }
    let mut search = Search::new(layout);
    each!(i in 1, search.modes.len => {
        // Two coordinates collide if finer modes can undo some steps of this one.
        let (mode, finer_span) = (search.modes.at[i], search.modes.span(i));
        each!(steps in 1, min(mode.extent - 1, finer_span / mode.stride) + 1 => {
            if tri!(search.bridges(i, steps * mode.stride)) {
                return Ok(false);
            }
        });
    });
    Ok(true)
}

/// Whether the offsets are `0..size`, each once.
pub(crate) const fn is_bijective(layout: &DynLayout) -> Result<bool, Cause> {
    if layout.swizzle.is_none() {
        return Ok(least_offset(layout) == 0
            && span(layout) + 1 == layout.size()
            && tri!(is_injective(layout)));
    }
    // A swizzle keeps signs, and `size` distinct offsets in `0..size` are all of them.
    Ok(least_offset(layout) >= 0
        && tri!(cosize(layout)) == layout.size()
        && tri!(is_injective(layout)))
}

/// A depth-first search from the coarsest mode down. Modes that nest leave one branch a level.
struct Search {
    modes: Modes,
    steps: usize,
}

impl Search {
    const fn new(layout: &DynLayout) -> Self {
        Self {
            modes: Modes::filtered(layout).ascending().sorted(),
            steps: 0,
        }
    }

    const fn step(&mut self) -> Result<(), Cause> {
        self.steps += 1;
        if self.steps > SEARCH_LIMIT {
            Err(Cause::SearchLimit)
        } else {
            Ok(())
        }
    }

    /// Whether two coordinates of the `count` finest modes lie `distance` apart.
    const fn bridges(&mut self, count: usize, distance: i64) -> Result<bool, Cause> {
        tri!(self.step());
        if count == 0 {
            return Ok(distance == 0);
        }
        let (mode, finer_span) = (self.modes.at[count - 1], self.modes.span(count - 1));
        let fewest = max(
            1 - mode.extent,
            -(finer_span - distance).div_euclid(mode.stride),
        );
        let most = min(
            mode.extent - 1,
            distance.saturating_add(finer_span) / mode.stride,
        );
        each!(steps in fewest, most + 1 => {
            if tri!(self.bridges(count - 1, (distance - steps * mode.stride).abs())) {
                return Ok(true);
            }
        });
        Ok(false)
    }

    /// The greatest swizzled offset among those that the `count` finest modes reach down from
    /// `top`. Offsets below `block_start` stay below it, so they cannot be the greatest.
    const fn greatest(
        &mut self,
        count: usize,
        top: i64,
        swizzle: DynSwizzle,
        block_start: i64,
    ) -> Result<i64, Cause> {
        tri!(self.step());
        let run = 1 << swizzle.base();
        let run_start = top & -run;
        let mut best = swizzle.apply(top);
        if count == 0 || top - self.modes.span(count) >= run_start {
            return Ok(best);
        }
        let (mode, finer_span) = (self.modes.at[count - 1], self.modes.span(count - 1));
        let most = min(mode.extent - 1, (top - block_start) / mode.stride);
        let mut steps = 0;
        while steps <= most {
            let from = top - steps * mode.stride;
            best = max(
                best,
                tri!(self.greatest(count - 1, from, swizzle, block_start)),
            );
            // Further steps that stay wholly inside this run reach only smaller offsets of it.
            steps += 1 + max(0, (from & (run - 1)) - finer_span) / mode.stride;
        }
        Ok(best)
    }
}
