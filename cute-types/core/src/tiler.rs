//! The second operand of a composition, divide or product.

use crate::int_tuple::TupleBuilder;
use crate::layout::LayoutBuilder;
use crate::text::Text;
use crate::{Cause, DynLayout, IntTuple};

/// What a leaf of the guide stands for, unless it is `_`.
const LAYOUT: i64 = 0;
const EXTENT: i64 = 1;

/// A layout that applies to a whole operand, or a list such as `[3:4,[2,3],_]` that applies mode by
/// mode.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tiler {
    /// Nests as the square brackets do.
    pub(crate) guide: IntTuple,
    /// The entries, with the square brackets read as parentheses.
    pub(crate) entries: DynLayout,
}

/// The outermost form of a [`Tiler`].
pub enum TilerView {
    /// `_`
    Keep,
    /// A bare integer.
    Extent(i64),
    /// A layout.
    Layout(DynLayout),
    /// A list of this many tilers.
    ByMode(usize),
}

impl Tiler {
    /// `_`, which leaves a mode as it is.
    pub const KEEP: Self = Self {
        guide: IntTuple::FREE,
        entries: DynLayout::UNIT,
    };

    /// A layout as a tiler. It must not be swizzled.
    pub const fn layout(layout: &DynLayout) -> Result<Self, Cause> {
        match layout.swizzle {
            Some(_) => Err(Cause::Swizzled),
            None => Ok(Self {
                guide: IntTuple::int(LAYOUT),
                entries: *layout,
            }),
        }
    }

    /// A shape as a tiler: `(128,64)` means `[128,64]`. It may hold `_`.
    pub const fn shape(shape: &IntTuple) -> Result<Self, Cause> {
        if shape.has_basis() {
            return Err(Cause::BasisStride);
        }
        let mut tiler = Self {
            guide: *shape,
            entries: DynLayout::from_parts(*shape, *shape),
        };
        each!(i in 0, shape.leaf_count() => {
            if shape.leaf(i) < 1 {
                return Err(Cause::ExtentBelowOne { extent: shape.leaf(i) });
            }
            if shape.is_free(i) {
                tiler.entries.shape.set_leaf(i, 1);
            } else {
                tiler.guide.set_leaf(i, EXTENT);
            }
            tiler.entries.stride.set_leaf(i, !shape.is_free(i) as i64);
        });
        Ok(tiler)
    }

    /// `[modes...]`.
    pub const fn by_mode(modes: &[Self]) -> Result<Self, Cause> {
        let mut tiler = TilerBuilder::new();
        each!(i in 0, modes.len() => { tiler.push(&modes[i]); });
        tiler.finish()
    }

    #[doc(hidden)]
    pub const fn view(&self) -> TilerView {
        if self.guide.is_tuple() {
            TilerView::ByMode(self.guide.rank())
        } else if self.guide.is_free(0) {
            TilerView::Keep
        } else if self.guide.leaf(0) == EXTENT {
            TilerView::Extent(self.entries.shape.leaf(0))
        } else {
            TilerView::Layout(self.entries)
        }
    }

    /// All entries as one layout.
    #[doc(hidden)]
    pub const fn entries(&self) -> &DynLayout {
        &self.entries
    }

    /// An entry of a by-mode tiler.
    #[doc(hidden)]
    pub const fn mode(&self, index: usize) -> Self {
        Self {
            guide: self.guide.mode(index),
            entries: self.entries.mode(index),
        }
    }

    /// The tuple of integers and `_` that this spells, if it holds no layout.
    #[doc(hidden)]
    pub const fn as_tuple(&self) -> Option<IntTuple> {
        let mut tuple = self.guide;
        each!(i in 0, tuple.leaf_count() => {
            if !tuple.is_free(i) {
                if tuple.leaf(i) == LAYOUT {
                    return None;
                }
                tuple.set_leaf(i, self.entries.shape.leaf(i));
            }
        });
        Some(tuple)
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        match self.view() {
            TilerView::Keep => put!(text, "_"),
            TilerView::Extent(_) => put!(text, &self.entries.shape),
            TilerView::Layout(layout) => put!(text, &layout),
            TilerView::ByMode(rank) => {
                each!(i in 0, rank => { put!(text, if i == 0 { "[" } else { "," }, &self.mode(i)); });
                put!(text, "]");
            }
        }
    }
}

printable!(Tiler);

/// Collects the entries of a by-mode tiler.
pub(crate) struct TilerBuilder {
    guide: TupleBuilder,
    entries: LayoutBuilder,
}

impl TilerBuilder {
    pub(crate) const fn new() -> Self {
        Self {
            guide: TupleBuilder::new(),
            entries: LayoutBuilder::new(),
        }
    }

    pub(crate) const fn push(&mut self, entry: &Tiler) {
        self.guide.push(&entry.guide);
        self.entries.push(&entry.entries);
    }

    pub(crate) const fn finish(self) -> Result<Tiler, Cause> {
        Ok(Tiler {
            guide: tri!(self.guide.finish()),
            entries: tri!(self.entries.finish()),
        })
    }
}
