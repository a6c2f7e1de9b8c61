//! Tensors: a layout over memory, over registers, or over coordinates.
//!
//! | Alias | Over | Checked |
//! |---|---|---|
//! | [`View`] | `&[T]` | its whole range, once |
//! | [`ViewMut`] | `&mut [T]` | that, and that no two coordinates share an element |
//! | [`Fragment`] | its own `GenericArray` | the same, during compilation |
//! | [`RawView`] | `*mut T`, such as device memory | not at all: reading and writing are `unsafe` |
//! | [`Identity`] | nothing: its elements are coordinates | its extents |
//!
//! ```
//! use cute_types::prelude::*;
//!
//! let mut data = [0; 100 * 60];
//! let layout = <layout!((?,?):(?,1))>::new((100, 60), (60, 1))?;
//! let mut matrix = ViewMut::new(&mut data, layout)?;
//! matrix.view_mut().local_tile(constant!([32,16]), (1, 2))?.fill(7);
//! assert_eq!(matrix.get((32, 32)), Some(7));
//!
//! // The last tile overhangs, so its coordinates mask it.
//! let edge = Tensor::identity([100, 60])?.local_tile(constant!([32,16]), (3, 3))?;
//! assert_eq!(edge.iter().filter_map(|at| matrix.get(at)).count(), 4 * 12);
//! # Ok::<(), cute_types::Cause>(())
//! ```

mod access;
mod bounds;
mod coordinates;
mod fragment;
mod parts;
mod storage;
mod view;

pub(crate) use bounds::require_injective;
pub use coordinates::{Coordinates, Identity, Offsets};
pub use fragment::{Fragment, Owned, Storable};
pub(crate) use parts::Carved;
pub use parts::{LocalPartition, LocalTile, ThreadsOver, Tiles};
pub use storage::{Borrowed, BorrowedMut, Readable, Viewing, Writable};
pub use view::{RawView, View, ViewMut};

use crate::IsLayout;

/// The elements of `Storage` at the offsets of `L`.
#[derive(Clone, Copy, Debug)]
pub struct Tensor<Storage, L> {
    // If the storage is `Readable`, every offset of the layout may be read from it. If it is a
    // `BorrowedMut`, the layout is injective too. Each constructor shows both.
    storage: Storage,
    layout: L,
}

impl<Storage, L> crate::operand::sealed::Sealed for Tensor<Storage, L> {}

impl<Storage, L: IsLayout> Tensor<Storage, L> {
    /// The layout.
    #[inline(always)]
    pub fn layout(&self) -> L {
        self.layout
    }

    /// The size of each top-level mode. `RANK` must be the rank.
    #[inline(always)]
    pub fn extents<const RANK: usize>(&self) -> [i64; RANK] {
        self.layout.extents()
    }

    /// The number of elements.
    #[inline(always)]
    pub fn size(&self) -> i64 {
        crate::layout::size_of(self.layout)
    }
}
