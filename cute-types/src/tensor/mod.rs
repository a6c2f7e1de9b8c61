//! Tensors: a layout over memory, over registers, or over coordinates.
//!
//! | Alias | Over | Checked |
//! |---|---|---|
//! | [`View`] | `&[T]` | its whole range, once |
//! | [`ViewMut`] | `&mut [T]` | that, and that no two coordinates share an element |
//! | [`Fragment`] | its own `GenericArray` | the same, during compilation |
//! | [`PackedView`], [`PackedViewMut`] | bytes, as elements of 1, 4 or 6 bits | as for `View` and `ViewMut` |
//! | [`Tensor::masked`] | any of the others, whose tiles may then overhang | each access |
//! | [`SharedView`] | memory that threads use together | its whole range; on the host, also races |
//! | [`RawView`], [`ConstRawView`] | a pointer, such as to device memory | not at all: reading and writing are `unsafe` |
//! | [`Identity`], [`Tensor::coordinates`] | nothing: the elements are coordinates | the extents |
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
//! // The last tile overhangs, so it is masked.
//! let mut edge = matrix.masked().local_tile(constant!([32,16]), (3, 3))?;
//! edge.fill(1);
//! assert_eq!(edge.iter().sum::<i32>(), 4 * 12);
//! # Ok::<(), cute_types::Cause>(())
//! ```

mod access;
mod coordinates;
mod descriptors;
mod fragment;
mod offset;
mod parts;
pub(crate) mod product;
mod rearrange;
mod standard;
mod tensor_memory;
mod trusted;

pub use coordinates::{CoordinateOf, Coordinates, Identity, Offsets, Origin, elem_less};
pub use descriptors::{Described, DescriptorView};
pub use fragment::{Fragment, Storable};
pub use parts::{
    LocalPartition, LocalPartitionBy, LocalTile, LocalTileBy, Shifted, ThreadsOver, Tiles,
};
pub use product::Done;
pub use tensor_memory::{InTensorMemory, TmemView};
#[doc(hidden)]
pub use trusted::selection;
pub use trusted::{
    Addressable, Admits, Borrowed, BorrowedMut, Iter, IterMut, Masked, MaskedLayout, Narrow, Owned,
    Packed, Pointer, Readable, Settable, Shared, Tensor, Viewing, Writable,
};
pub(crate) use trusted::{Bytes, Carved, Fit, Selection};

use crate::IsLayout;

/// A tensor over `&[T]`.
pub type View<'a, T, L> = Tensor<Borrowed<'a, T>, L>;

/// A tensor over `&mut [T]`. Taking a part consumes it, so call [`view_mut`](Tensor::view_mut) first to
/// keep the whole.
pub type ViewMut<'a, T, L> = Tensor<BorrowedMut<'a, T>, L>;

/// A tensor over memory that the threads of a block or a grid use together. It is `Copy`, and is read
/// and written through `get` and `set`.
pub type SharedView<'a, T, L> = Tensor<Shared<'a, T>, L>;

/// A tensor of 1-, 4- or 6-bit elements that lie in `&[u8]` without gaps, the first in the lowest bits.
///
/// ```
/// use cute_types::element::Int4;
/// use cute_types::prelude::*;
/// use cute_types::tensor::PackedView;
///
/// let matrix = PackedView::<Int4, _>::new(&[0x21, 0xf3], constant!((2,2):(2,1)))?;
/// assert!(matrix.iter().eq([1, 3, 2, -1]));
/// # Ok::<(), cute_types::Cause>(())
/// ```
pub type PackedView<'a, E, L> = Tensor<Packed<Borrowed<'a, u8>, E>, L>;

/// The same over `&mut [u8]`. It is written through [`set`](Tensor::set), as its elements have no address.
pub type PackedViewMut<'a, E, L> = Tensor<Packed<BorrowedMut<'a, u8>, E>, L>;

/// A tensor over a pointer, for memory that threads share. Its tiles may overhang.
pub type RawView<T, L> = Tensor<*mut T, L>;

/// The same over memory that is only read.
pub type ConstRawView<T, L> = Tensor<*const T, L>;

/// The body of a method that takes a part of a `Tensor<Storage, L>`. It names the check itself, so that
/// the error names the method's caller.
macro_rules! select {
    ($how:ident, $whole:expr $(, $value:ident: $operand:ty)*) => {{
        use $crate::tensor::{Selection, selection::$how as How};
        let () = <How as Selection<Storage, L, ($($operand,)*)>>::REQUIRED;
        <How as Selection<Storage, L, ($($operand,)*)>>::select($whole, ($($value,)*))
    }};
}

pub(crate) use select;

impl<Storage, L> crate::operand::sealed::Sealed for Tensor<Storage, L> {}

impl<Storage, L: IsLayout> Tensor<Storage, L> {
    /// The size of each top-level mode. `RANK` must be the rank.
    #[inline(always)]
    pub fn extents<const RANK: usize>(&self) -> [i64; RANK] {
        self.layout().extents()
    }

    /// The number of elements.
    #[inline(always)]
    pub fn size(&self) -> i64 {
        crate::layout::size_of(self.layout())
    }
}
