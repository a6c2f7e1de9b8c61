//! Flat lists of `extent:stride`, on which most of the algebra works.

use crate::arithmetic::mul;
use crate::layout::LayoutBuilder;
use crate::{Axis, Cause, DynLayout, IntTuple, MAX_LEAVES};

#[derive(Clone, Copy)]
pub(crate) struct Mode {
    pub(crate) extent: i64,
    pub(crate) stride: i64,
    pub(crate) axis: Axis,
    /// The index step of this mode: the product of the extents before it.
    pub(crate) weight: i64,
}

/// Extents above 1 multiply to less than 2^63, so there are never more than 62 of them.
const CAPACITY: usize = 2 * MAX_LEAVES;

#[derive(Clone, Copy)]
pub(crate) struct Modes {
    pub(crate) at: [Mode; CAPACITY],
    pub(crate) len: usize,
}

impl Modes {
    pub(crate) const fn new() -> Self {
        Self {
            at: [Mode {
                extent: 1,
                stride: 0,
                axis: Axis::NONE,
                weight: 1,
            }; CAPACITY],
            len: 0,
        }
    }

    /// The fewest modes that give the same offsets.
    pub(crate) const fn coalesced(layout: &DynLayout) -> Self {
        let mut modes = Self::new();
        each!(i in 0, layout.shape.leaf_count() => {
            modes.merge_along(layout.shape.leaf(i), layout.stride.leaf(i), layout.stride.axis(i));
        });
        modes
    }

    /// As `coalesced`, without the modes of stride 0.
    pub(crate) const fn filtered(layout: &DynLayout) -> Self {
        let mut modes = Self::new();
        each!(i in 0, layout.shape.leaf_count() => {
            if layout.stride.leaf(i) != 0 {
                modes.merge_along(layout.shape.leaf(i), layout.stride.leaf(i), layout.stride.axis(i));
            }
        });
        modes
    }

    /// As `coalesced`, for a layout whose last mode goes on for ever, whatever its extent.
    pub(crate) const fn unbounded(layout: &DynLayout) -> Self {
        let last = layout.shape.leaf_count() - 1;
        let mut modes = Self::coalesced(layout);
        if layout.shape.leaf(last) == 1 {
            modes.merge_along(2, layout.stride.leaf(last), layout.stride.axis(last));
        }
        modes
    }

    pub(crate) const fn push(&mut self, extent: i64, stride: i64) {
        self.push_along(extent, stride, Axis::NONE);
    }

    pub(crate) const fn push_along(&mut self, extent: i64, stride: i64, axis: Axis) {
        let weight = match self.len {
            0 => 1,
            len => self.at[len - 1]
                .weight
                .saturating_mul(self.at[len - 1].extent),
        };
        self.at[self.len] = Mode {
            extent,
            stride,
            axis,
            weight,
        };
        self.len += 1;
    }

    /// Pushes a mode, unless it has extent 1 or continues the last one.
    pub(crate) const fn merge(&mut self, extent: i64, stride: i64) {
        self.merge_along(extent, stride, Axis::NONE);
    }

    pub(crate) const fn merge_along(&mut self, extent: i64, stride: i64, axis: Axis) {
        if extent == 1 {
            return;
        }
        if self.len > 0 {
            let last = &mut self.at[self.len - 1];
            if matches!(mul(last.extent, last.stride), Ok(end) if end == stride && last.axis.code == axis.code)
            {
                last.extent = last.extent.saturating_mul(extent);
                return;
            }
        }
        self.push_along(extent, stride, axis);
    }

    /// By ascending stride. An exchange sort orders equal strides as C++ CuTe does, which shows in
    /// the right inverse of a layout that repeats a stride.
    pub(crate) const fn sorted(mut self) -> Self {
        each!(i in 0, self.len => {
            each!(j in i + 1, self.len => {
                if self.at[j].stride < self.at[i].stride {
                    (self.at[i], self.at[j]) = (self.at[j], self.at[i]);
                }
            });
        });
        self
    }

    /// With every stride made positive, which mirrors the offsets of a mode but keeps their gaps.
    pub(crate) const fn ascending(mut self) -> Self {
        each!(i in 0, self.len => { self.at[i].stride = self.at[i].stride.abs(); });
        self
    }

    /// The distance from the least to the greatest offset of the first `count` modes.
    pub(crate) const fn span(&self, count: usize) -> i64 {
        let mut span = 0;
        each!(i in 0, count => { span += (self.at[i].extent - 1) * self.at[i].stride.abs(); });
        span
    }

    /// `1:0` for no mode, a bare leaf for one, and otherwise a flat tuple.
    pub(crate) const fn layout(&self) -> Result<DynLayout, Cause> {
        match self.len {
            0 => Ok(DynLayout::UNIT),
            1 => Ok(DynLayout::from_parts(
                IntTuple::int(self.at[0].extent),
                IntTuple::basis(self.at[0].stride, self.at[0].axis),
            )),
            _ => {
                let mut layout = LayoutBuilder::new();
                each!(i in 0, self.len => { layout.push_basis(self.at[i].extent, self.at[i].stride, self.at[i].axis); });
                layout.finish()
            }
        }
    }
}
