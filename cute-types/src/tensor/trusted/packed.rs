//! Elements that are narrower than a byte and lie without gaps, the first in the lowest bits.

use core::marker::PhantomData;

use super::bounds::{check_injective, check_range};
use super::{Addressable, Borrowed, BorrowedMut, Fit, Readable, Sealed, Settable, Tensor, Viewing};
use crate::element::{B1, E2m1, E2m3, E3m2, Int4, Uint4};
use crate::engine::numbers::boolean::True;
use crate::tensor::offset::Offset;
use crate::tensor::{PackedView, PackedViewMut};
use crate::tiling::Side;
use crate::{Cause, Element, IsLayout};

/// A format of fewer than 8 bits.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not narrower than a byte",
    note = "`View` and `ViewMut` take elements of whole bytes"
)]
pub trait Narrow: Element {
    /// Its bits in memory.
    const WIDTH: u32;

    /// What a view gives and takes. Only its low [`WIDTH`](Self::WIDTH) bits are stored.
    type Value: Copy + Default;

    #[doc(hidden)]
    fn from_bits(bits: u8) -> Self::Value;

    #[doc(hidden)]
    fn to_bits(value: Self::Value) -> u8;
}

macro_rules! narrow {
    ($($format:ident: $width:literal, $value:ty, |$bits:ident| $from:expr, |$held:ident| $to:expr;)*) => {$(
        impl Narrow for $format {
            const WIDTH: u32 = $width;

            type Value = $value;

            #[inline(always)]
            fn from_bits($bits: u8) -> $value {
                $from
            }

            #[inline(always)]
            fn to_bits($held: $value) -> u8 {
                $to
            }
        }
    )*};
}

narrow! {
    B1: 1, u8, |bits| bits, |value| value;
    E2m1: 4, u8, |bits| bits, |value| value;
    Uint4: 4, u8, |bits| bits, |value| value;
    Int4: 4, i8, |bits| (bits << 4) as i8 >> 4, |value| value as u8;
    E2m3: 6, Self, |bits| Self(bits), |value| value.0;
    E3m2: 6, Self, |bits| Self(bits), |value| value.0;
}

/// The storage of a [`PackedView`] or a [`PackedViewMut`].
#[derive(Clone, Copy, Debug)]
pub struct Packed<Bytes, E> {
    /// It stays at the start of the slice.
    bytes: Bytes,
    /// The element at offset 0.
    first: i64,
    format: PhantomData<E>,
}

impl<Bytes, E: Narrow> Packed<Bytes, E> {
    const MASK: u16 = (1 << E::WIDTH) - 1;

    #[inline(always)]
    fn over<L: IsLayout>(bytes: Bytes, len: usize, layout: L) -> Result<Tensor<Self, L>, Cause> {
        // No slice is this long, and below it no count of bits overflows.
        let elements = (len as u64).min(1 << 59) * 8 / u64::from(E::WIDTH);
        check_range(layout, 0, elements.try_into().unwrap_or(usize::MAX))?;
        let storage = Self {
            bytes,
            first: 0,
            format: PhantomData,
        };
        Ok(Tensor { storage, layout })
    }

    #[inline(always)]
    fn over_same<Other>(&self, bytes: Other) -> Packed<Other, E> {
        Packed {
            bytes,
            first: self.first,
            format: PhantomData,
        }
    }

    /// The byte in which an element begins, its first bit there, and whether it goes on in the next.
    #[inline(always)]
    fn place(&self, offset: i64) -> (i64, u32, bool) {
        let bit = self
            .first
            .wrapping_add(offset)
            .wrapping_mul(E::WIDTH.into());
        let shift = bit as u32 % 8;
        (bit >> 3, shift, shift + E::WIDTH > 8)
    }
}

impl<'a, E: Narrow, L: IsLayout> PackedView<'a, E, L> {
    /// Refuses a layout that reaches outside the whole elements in `bytes`.
    #[inline]
    pub fn new(bytes: &'a [u8], layout: L) -> Result<Self, Cause> {
        Packed::over(Borrowed(bytes.as_ptr(), PhantomData), bytes.len(), layout)
    }
}

impl<'a, E: Narrow, L: IsLayout> PackedViewMut<'a, E, L> {
    /// Refuses a layout that reaches outside the whole elements in `bytes`, or that may reach one twice.
    #[inline]
    pub fn new(bytes: &'a mut [u8], layout: L) -> Result<Self, Cause> {
        let () = Fit::<L>::INJECTIVE;
        let len = bytes.len();
        let view = Packed::over(BorrowedMut(bytes.as_mut_ptr(), PhantomData), len, layout)?;
        check_injective(layout).map(|()| view)
    }

    /// The same elements, to read for a while.
    #[inline(always)]
    pub fn view(&self) -> PackedView<'_, E, L> {
        Tensor {
            storage: (self.storage).over_same(Borrowed(self.storage.bytes.0, PhantomData)),
            layout: self.layout,
        }
    }

    /// The same elements, to write for a while.
    #[inline(always)]
    pub fn view_mut(&mut self) -> PackedViewMut<'_, E, L> {
        Tensor {
            storage: (self.storage).over_same(BorrowedMut(self.storage.bytes.0, PhantomData)),
            layout: self.layout,
        }
    }
}

impl<Bytes, E> Sealed for Packed<Bytes, E> {}

impl<Bytes: Viewing, E: Narrow> Viewing for Packed<Bytes, E> {
    type Bounded = True;
    type Exclusive = Bytes::Exclusive;

    const ELEMENT_BITS: Option<usize> = Some(E::WIDTH as usize);

    type Side<S: Side> = S;

    #[inline(always)]
    fn advanced(self, offset: impl Offset) -> Self {
        Self {
            first: self.first.wrapping_add(offset.index()),
            ..self
        }
    }
}

impl<Bytes: Addressable<Element = u8>, E: Narrow> Addressable for Packed<Bytes, E> {
    type Element = E;

    const PACKED: bool = true;

    #[inline(always)]
    fn address(&self, offset: impl Offset) -> Option<*const E> {
        self.bytes
            .address(self.place(offset.index()).0)
            .map(<*const u8>::cast)
    }
}

impl<Bytes: Readable<Item = u8>, E: Narrow> Readable for Packed<Bytes, E> {
    type Item = E::Value;

    #[inline(always)]
    unsafe fn read(&self, offset: impl Offset) -> E::Value {
        let (byte, shift, straddles) = self.place(offset.index());
        // SAFETY: by the invariant all bits of the element lie in the slice, and so do their bytes.
        let pair = unsafe {
            let next = if straddles {
                self.bytes.read(byte + 1)
            } else {
                0
            };
            u16::from_le_bytes([self.bytes.read(byte), next])
        };
        E::from_bits(((pair >> shift) & Self::MASK) as u8)
    }
}

impl<E: Narrow> Settable for Packed<BorrowedMut<'_, u8>, E> {
    #[inline(always)]
    unsafe fn write(&mut self, offset: impl Offset, value: E::Value) {
        let (byte, shift, straddles) = self.place(offset.index());
        let own = (Self::MASK << shift).to_le_bytes();
        let bits = ((u16::from(E::to_bits(value)) & Self::MASK) << shift).to_le_bytes();
        // SAFETY: as in `read`. The other bits of those bytes are this view's too, as it borrows the slice.
        unsafe {
            self.bytes
                .write(byte, (self.bytes.read(byte) & !own[0]) | bits[0]);
            if straddles {
                self.bytes
                    .write(byte + 1, (self.bytes.read(byte + 1) & !own[1]) | bits[1]);
            }
        }
    }
}
