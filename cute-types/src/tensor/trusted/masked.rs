//! A view whose tiles may overhang it.
//!
//! Its layout is an identity, so each of its parts gives coordinates of the whole view. Each access checks
//! one against that view's shape, and so asks nothing of the part.

use super::{
    Addressable, BorrowedMut, Computed, Packed, Readable, Sealed, Settable, Tensor, Viewing,
};
use super::{Borrowed, Narrow};
use crate::IsLayout;
use crate::engine::algebra::op::MakeIdentityLayout;
use crate::engine::bridge::call::{LayoutOutput, check, evaluate};
use crate::engine::numbers::boolean::False;
use crate::reflection::Reflected;
use crate::tensor::offset::{Element, Offset};
use crate::tensor::{CoordinateOf, Origin};
use crate::tiling::{Side, Unaddressed};

/// The layout of [`Tensor::masked`]: the identity of `L`'s shape.
pub type MaskedLayout<L> = LayoutOutput<MakeIdentityLayout, L>;

type Place<Whole> = CoordinateOf<MaskedLayout<Whole>>;

/// The storage of a part of a `Tensor<Storage, Whole>` that may overhang it. See [`Tensor::masked`].
#[derive(Clone, Copy)]
pub struct Masked<Storage, Whole: IsLayout> {
    whole: Tensor<Storage, Whole>,
    origin: Origin<Place<Whole>>,
}

impl<Storage: core::fmt::Debug, Whole: IsLayout> core::fmt::Debug for Masked<Storage, Whole> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_tuple("Masked").field(&self.whole).finish()
    }
}

impl<Storage: Viewing, L: IsLayout> Tensor<Storage, L> {
    /// The same elements as a view whose tiles may overhang it, for ragged edges.
    ///
    /// It is tiled and partitioned like any other. Outside this tensor [`get`](Self::get) gives `None`,
    /// [`set`](Self::set) drops its value, and [`iter`](Self::iter) and copies read zeros.
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// let mut data = [1; 10 * 6];
    /// let matrix = ViewMut::new(&mut data, constant!((10,6):(6,1)))?;
    /// let mut edge = matrix.masked().local_tile(constant!([4,4]), (2, 1))?;
    /// assert_eq!((edge.get((1, 1)), edge.get((2, 1))), (Some(1), None));
    /// edge.fill(0);
    /// assert_eq!(data.iter().sum::<i32>(), 56);
    /// # Ok::<(), cute_types::Cause>(())
    /// ```
    #[inline(always)]
    pub fn masked(self) -> Tensor<Masked<Storage, L>, MaskedLayout<L>> {
        const { check::<MakeIdentityLayout, L, (), ()>() };
        // An identity reaches no further than its size, which this tensor's layout has shown to fit.
        let (identity, _) =
            evaluate::<MakeIdentityLayout, _, _, _, MaskedLayout<L>>((self.layout, (), ()));
        let origin = Tensor::coordinates(identity).storage;
        Tensor::unbounded(
            Masked {
                whole: self,
                origin,
            },
            identity,
        )
    }
}

impl<Storage, Whole: IsLayout> Masked<Storage, Whole> {
    /// The offset in the whole, if the element lies in its shape.
    #[inline(always)]
    fn inside(&self, offset: impl Offset) -> Option<Element<Whole, Place<Whole>>> {
        self.whole.checked_offset(self.origin.item(offset))
    }
}

/// Declares `view` and `view_mut` for a mask over each mutable view.
macro_rules! reborrows {
    ($([$($generics:tt)*] $storage:ty => $shared:ty, $mutable:ty;)*) => {$(
        impl<$($generics)*, Whole: IsLayout, L: IsLayout> Tensor<Masked<$storage, Whole>, L> {
            /// The same elements, to read for a while.
            #[inline(always)]
            pub fn view(&self) -> Tensor<Masked<$shared, Whole>, L> {
                let (whole, origin) = (self.storage.whole.view(), self.storage.origin);
                Tensor::unbounded(Masked { whole, origin }, self.layout)
            }

            /// The same elements, to write for a while.
            #[inline(always)]
            pub fn view_mut(&mut self) -> Tensor<Masked<$mutable, Whole>, L> {
                let (whole, origin) = (self.storage.whole.view_mut(), self.storage.origin);
                Tensor::unbounded(Masked { whole, origin }, self.layout)
            }
        }
    )*};
}

reborrows! {
    [T] BorrowedMut<'_, T> => Borrowed<'_, T>, BorrowedMut<'_, T>;
    [E: Narrow] Packed<BorrowedMut<'_, u8>, E> => Packed<Borrowed<'_, u8>, E>, Packed<BorrowedMut<'_, u8>, E>;
}

impl<Storage, Whole: IsLayout> Sealed for Masked<Storage, Whole> {}

impl<Storage: Viewing, Whole: IsLayout> Viewing for Masked<Storage, Whole> {
    type Bounded = False;
    type Exclusive = False;

    const ELEMENT_BITS: Option<usize> = Storage::ELEMENT_BITS;

    type Side<S: Side> = Unaddressed<S>;

    #[inline(always)]
    fn advanced(self, offset: impl Offset) -> Self {
        Self {
            origin: self.origin.advanced(offset),
            ..self
        }
    }
}

impl<Storage: Readable<Item: Default>, Whole: IsLayout> Readable for Masked<Storage, Whole> {
    type Item = Storage::Item;

    #[inline(always)]
    fn holds(&self, offset: impl Offset) -> bool {
        matches!(self.inside(offset), Some(offset) if self.whole.storage.holds(offset))
    }

    #[inline(always)]
    unsafe fn read(&self, offset: impl Offset) -> Storage::Item {
        match self.inside(offset) {
            // SAFETY: `inside` gives only offsets of the whole's layout.
            Some(offset) => unsafe { self.whole.storage.read(offset) },
            None => Default::default(),
        }
    }
}

impl<Storage: Settable<Item: Default>, Whole: IsLayout> Settable for Masked<Storage, Whole> {
    #[inline(always)]
    unsafe fn write(&mut self, offset: impl Offset, value: Storage::Item) {
        if let Some(offset) = self.inside(offset) {
            // SAFETY: `inside` gives only offsets of the whole's layout.
            unsafe { self.whole.storage.write(offset, value) }
        }
    }
}

impl<Storage: Addressable, Whole: IsLayout> Addressable for Masked<Storage, Whole> {
    type Element = Storage::Element;

    const MASKED: bool = true;
    const PACKED: bool = Storage::PACKED;
    const LINEAR: bool = Storage::LINEAR && Reflected::<Whole>::PATTERN.swizzle().is_none();

    #[inline(always)]
    fn address(&self, offset: impl Offset) -> Option<*const Storage::Element> {
        self.whole.storage.address(self.inside(offset)?)
    }

    #[inline(always)]
    fn address_mut(&mut self, offset: impl Offset) -> Option<*mut Storage::Element> {
        let offset = self.inside(offset)?;
        self.whole.storage.address_mut(offset)
    }
}
