//! Storage with the size and the alignment that a tile needs.

use core::marker::PhantomData;

use super::BufferSize;
use crate::tensor::{RawView, View, ViewMut};
use crate::{Element, IsLayout, Scalar, Static, accept};

/// The bytes of a tile `L` of `E`, aligned for TMA and tensor cores. [`buffer!`](crate::buffer!)
/// writes the type.
#[repr(C)]
pub struct Buffer<E, L, const BYTES: usize, const ALIGNMENT: usize>
where
    Alignment<ALIGNMENT>: Aligns,
{
    alignment: [<Alignment<ALIGNMENT> as Aligns>::Marker; 0],
    bytes: [u8; BYTES],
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
            alignment: [],
            bytes: [0; BYTES],
            tile: PhantomData,
        }
    }

    /// The tile in a buffer that other threads, or TMA, may be using.
    #[inline(always)]
    pub fn raw_view(buffer: *mut Self) -> RawView<E, L> {
        let _ = Self::SIZE;
        RawView::from_raw(buffer.cast(), L::default())
    }

    /// The tile, to read.
    #[inline(always)]
    pub fn view(&self) -> View<'_, E, L>
    where
        E: Scalar,
    {
        // SAFETY: `SIZE` shows that every offset of `L` lies within the bytes, which are aligned to at
        // least 128 and are values of a `Scalar` whatever they are. `&self` keeps writers away.
        unsafe { Self::raw_view((&raw const *self).cast_mut()).as_view() }
    }

    /// The tile, to write.
    #[inline(always)]
    pub fn view_mut(&mut self) -> ViewMut<'_, E, L>
    where
        E: Scalar,
    {
        const { crate::tensor::require_injective::<L>() };
        // SAFETY: as in `view`. `&mut self` excludes every other path, and `L` is injective.
        unsafe { Self::raw_view(self).as_view_mut() }
    }
}
