//! Composition, by mixed-radix arithmetic that never lets a carry go unseen.
//!
//! The extents of the coalesced `A`, but for the last, are the radices of its index. A run of steps
//! by `d` is linear under `A` until a digit carries, so each leaf of `B` is cut at its carries, and
//! the digits that all the pieces use must add up without one.

use super::fits;
use crate::arithmetic::{add, ceil_div, mul};
use crate::layout::LayoutBuilder;
use crate::modes::Modes;
use crate::tiler::TilerView;
use crate::{Axis, Cause, DynLayout, IntTuple, MAX_LEAVES, Tiler};

pub(crate) const fn composition(a: &DynLayout, tiler: &Tiler) -> Result<DynLayout, Cause> {
    match tiler.view() {
        TilerView::Keep => Ok(*a),
        TilerView::Extent(_) | TilerView::Layout(_) => tri!(compose(a, &tiler.entries)).under(a),
        TilerView::ByMode(rank) => {
            tri!(fits(rank, a.rank()));
            let mut result = LayoutBuilder::new();
            each!(i in 0, rank => { result.push(&tri!(composition(&a.mode(i), &tiler.mode(i)))); });
            tri!(result.finish()).under(a)
        }
    }
}

/// `a ∘ b`, ignoring any swizzle.
pub(crate) const fn compose(a: &DynLayout, b: &DynLayout) -> Result<DynLayout, Cause> {
    let result = tri!(compose_step(a, b));
    tri!(result.shape.within_depth());
    Ok(result)
}

/// The same at any depth.
pub(super) const fn compose_step(a: &DynLayout, b: &DynLayout) -> Result<DynLayout, Cause> {
    if b.stride.has_basis() {
        return super::basis::compose_by_axis(a, b);
    }
    let mut composer = Composer::new(a);
    let result = tri!(composer.tree(b));
    tri!(composer.finish());
    result.validated()
}

/// A run of steps that does not carry.
#[derive(Clone, Copy)]
pub struct ComposedPiece {
    /// How many steps the run has.
    pub extent: i64,
    /// `A(step)`.
    pub stride: i64,
    /// The extent of the mode of `A` whose carry ends the run, or 0 if none does.
    pub radix: i64,
}

/// Composes the leaves of `B`, one at a time, with a fixed `A`.
pub struct Composer {
    modes: Modes,
    /// For each radix, the greatest digit that the pieces so far can add up to.
    used: [i64; MAX_LEAVES],
}

impl Composer {
    /// Starts with no digits used.
    pub const fn new(a: &DynLayout) -> Self {
        Self {
            modes: Modes::unbounded(a),
            used: [0; MAX_LEAVES],
        }
    }

    /// How many modes of `A` can carry.
    pub const fn radices(&self) -> usize {
        self.modes.len - 1
    }

    /// The extent of one such mode, and the greatest digit used in it so far.
    pub const fn radix(&self, index: usize) -> (i64, i64) {
        (self.modes.at[index].extent, self.used[index])
    }

    /// `A(index)`, with the last mode unbounded.
    pub const fn offset(&self, mut index: i64) -> Result<i64, Cause> {
        let mut offset = 0;
        each!(j in 0, self.radices() => {
            let mode = &self.modes.at[j];
            offset += index % mode.extent * mode.stride;
            index /= mode.extent;
        });
        add(
            offset,
            tri!(mul(index, self.modes.at[self.radices()].stride)),
        )
    }

    /// The one axis along which `A(step)` lies.
    const fn axis(&self, step: i64) -> Result<Axis, Cause> {
        let (mut axis, mut rest) = (Axis::NONE, step);
        each!(j in 0, self.modes.len => {
            let mode = &self.modes.at[j];
            let digit = if j == self.radices() { rest } else { rest % mode.extent };
            if digit != 0 && !mode.axis.is_none() {
                if !axis.is_none() && axis.code != mode.axis.code {
                    return Err(Cause::TwoAxes { step });
                }
                axis = mode.axis;
            }
            rest /= mode.extent;
        });
        Ok(axis)
    }

    /// Takes the longest run of at most `count` steps by `step` that does not carry. With
    /// `beside_earlier`, it must not carry on top of the earlier pieces either.
    pub const fn piece(
        &mut self,
        count: i64,
        step: i64,
        beside_earlier: bool,
    ) -> Result<ComposedPiece, Cause> {
        let mut piece = ComposedPiece {
            extent: count,
            stride: tri!(self.offset(step)),
            radix: 0,
        };
        let mut rest = step;
        each!(j in 0, self.radices() => {
            let radix = self.modes.at[j].extent;
            let room = if beside_earlier { radix - self.used[j] } else { radix };
            if rest % radix > 0 && ceil_div(room, rest % radix) < piece.extent {
                (piece.extent, piece.radix) = (ceil_div(room, rest % radix), radix);
            }
            rest /= radix;
        });
        rest = step;
        each!(j in 0, self.radices() => {
            let radix = self.modes.at[j].extent;
            self.used[j] = self.used[j].saturating_add((piece.extent - 1) * (rest % radix));
            rest /= radix;
        });
        Ok(piece)
    }

    /// `A ∘ count:step`.
    pub const fn leaf(&mut self, mut count: i64, mut step: i64) -> Result<DynLayout, Cause> {
        if count == 1 || self.radices() == 0 {
            // A single element has no meaningful stride; this is the one that C++ CuTe prints.
            each!(j in 0, self.radices() => { step = ceil_div(step, self.modes.at[j].extent); });
            let last = &self.modes.at[self.radices()];
            let stride = IntTuple::basis(tri!(mul(step, last.stride)), last.axis);
            return Ok(DynLayout::from_parts(IntTuple::int(count), stride));
        }
        if step < 0 {
            return Err(Cause::NegativeStride { stride: step });
        }
        let mut pieces = Modes::new();
        loop {
            let piece = tri!(self.piece(count, step, false));
            if count % piece.extent != 0 {
                return Err(Cause::UnevenStep {
                    step,
                    extent: piece.radix,
                });
            }
            pieces.push_along(piece.extent, piece.stride, tri!(self.axis(step)));
            count /= piece.extent;
            if count == 1 {
                return pieces.layout();
            }
            step = tri!(mul(step, piece.extent));
        }
    }

    pub(crate) const fn tree(&mut self, b: &DynLayout) -> Result<DynLayout, Cause> {
        if !b.shape.is_tuple() {
            return self.leaf(b.shape.leaf(0), b.stride.leaf(0));
        }
        let mut result = LayoutBuilder::new();
        each!(i in 0, b.rank() => { result.push(&tri!(self.tree(&b.mode(i)))); });
        result.finish_step()
    }

    /// Refuses if the pieces so far would carry into each other.
    pub const fn finish(&self) -> Result<(), Cause> {
        each!(j in 0, self.radices() => {
            let (extent, reach) = self.radix(j);
            if reach >= extent {
                return Err(Cause::Carry { reach, extent });
            }
        });
        Ok(())
    }
}
