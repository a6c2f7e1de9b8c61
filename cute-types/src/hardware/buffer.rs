//! Storage with the size and the alignment that a tile needs.

use core::marker::PhantomData;

use super::BufferSize;
use crate::tensor::{Bytes, Fit, Fragment, RawView, SharedView, Storable, View, ViewMut};
use crate::{Element, IsLayout, Scalar, Static, accept};

/// The bytes of a tile `L` of `E`, aligned for TMA and tensor cores. [`buffer!`](crate::buffer!)
/// writes the type.
#[repr(C)]
pub struct Buffer<E, L, const BYTES: usize, const ALIGNMENT: usize>
where
    Alignment<ALIGNMENT>: Aligns,
{
    bytes: Bytes<<Alignment<ALIGNMENT> as Aligns>::Marker, BYTES>,
    tile: PhantomData<(E, L)>,
}

pub struct Alignment<const BYTES: usize>;

pub trait Aligns {
    type Marker;
}

macro_rules! alignments {
    ($($bytes:literal),*) => {$(
        const _: () = {
            #[repr(align($bytes))]
            pub struct Marker;

            impl Aligns for Alignment<$bytes> {
                type Marker = Marker;
            }
        };
    )*};
}

alignments!(128, 256, 512, 1024);

impl<E: Element, L: IsLayout + Static, const BYTES: usize, const ALIGNMENT: usize>
    Buffer<E, L, BYTES, ALIGNMENT>
where
    Alignment<ALIGNMENT>: Aligns,
{
    /// What the tile needs, which the type has.
    pub const SIZE: BufferSize = {
        let size = accept(BufferSize::of(&L::VALUE, E::TYPE));
        assert!(
            size.bytes() == BYTES && size.alignment() == ALIGNMENT,
            "the size or the alignment is not the tile's: write the type with `buffer!`"
        );
        size
    };

    /// A buffer whose bytes are all 0.
    pub const fn zeroed() -> Self {
        let _ = Self::SIZE;
        Self {
            bytes: Bytes::zeroed(),
            tile: PhantomData,
        }
    }

    /// The tile in a buffer that other threads, or TMA, may be using.
    #[inline(always)]
    pub fn raw_view(buffer: *mut Self) -> RawView<E, L> {
        let _ = Self::SIZE;
        RawView::from_raw(buffer.cast(), L::default())
    }

    /// The same, for an [`Executor`](crate::Executor) to read and write.
    ///
    /// # Safety
    /// As for [`SharedView::from_pointer`], of all the buffer.
    #[inline(always)]
    #[allow(unsafe_code, reason = "it passes on the caller's promise")]
    pub unsafe fn shared_view<'a>(buffer: *mut Self) -> SharedView<'a, E, L>
    where
        E: Scalar,
    {
        let _ = Self::SIZE;
        // SAFETY: `SIZE` shows that the tile lies in the buffer, for which the caller vouches.
        unsafe { SharedView::from_pointer(buffer.cast(), L::default()) }
    }

    /// The tile, to read.
    #[inline(always)]
    pub fn view(&self) -> View<'_, E, L>
    where
        E: Scalar,
    {
        self.bytes.view()
    }

    /// The tile, to write.
    #[inline(always)]
    pub fn view_mut(&mut self) -> ViewMut<'_, E, L>
    where
        E: Scalar,
    {
        let () = Fit::<L>::INJECTIVE;
        self.bytes.view_mut()
    }
}

/// A [`Buffer`] for generic code, which cannot compute the numbers in that type. It is aligned to 1024
/// bytes, the most that any tile needs, and so its size is a multiple of that.
///
/// ```
/// use cute_types::hardware::GenericBuffer;
/// use cute_types::prelude::*;
///
/// fn ones<Tile: Storable>() -> GenericBuffer<f32, Tile> {
///     let mut buffer = GenericBuffer::zeroed();
///     buffer.view_mut().fill(1.0);
///     buffer
/// }
///
/// assert_eq!(ones::<layout!(Sw<3,2,3> o (8,32):(32,1))>().view().iter().sum::<f32>(), 256.0);
/// ```
#[repr(C, align(1024))]
pub struct GenericBuffer<E, L: Storable>(Fragment<E, L>);

impl<E: Scalar, L: Storable> GenericBuffer<E, L> {
    /// What the tile needs, which the type has at least.
    pub const SIZE: BufferSize = accept(BufferSize::of(&L::VALUE, E::TYPE));

    /// A buffer whose bytes are all 0.
    pub const fn zeroed() -> Self {
        let _ = Self::SIZE;
        Self(Fragment::<E, L>::zeroed())
    }

    /// The tile in a buffer that other threads, or TMA, may be using.
    #[inline(always)]
    pub fn raw_view(buffer: *mut Self) -> RawView<E, L> {
        let _ = Self::SIZE;
        RawView::from_raw(buffer.cast(), L::default())
    }

    /// The tile, to read.
    #[inline(always)]
    pub fn view(&self) -> View<'_, E, L> {
        self.0.view()
    }

    /// The tile, to write.
    #[inline(always)]
    pub fn view_mut(&mut self) -> ViewMut<'_, E, L> {
        let () = Fit::<L>::INJECTIVE;
        self.0.view_mut()
    }
}
