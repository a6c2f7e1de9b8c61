//! Reading and writing elements, which is what the invariant is for. Nothing here panics.

use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::ops::Range;

use super::{Addressable, Fit, Readable, Settable, Tensor, Writable};
use crate::coordinate::CoordinateCheck;
use crate::layout::Indexed;
use crate::tensor::offset::Offset;
use crate::{Coordinate, IsLayout};

impl<Storage: Readable, L: IsLayout> Tensor<Storage, L> {
    /// The element at a coordinate, or `None` if that lies outside the shape or a mask hides it.
    #[inline(always)]
    pub fn get<C: Coordinate<L::Profile>>(
        &self,
        coordinate: C,
    ) -> after!(CoordinateCheck<C, L> => Option<Storage::Item>) {
        let () = Indexed::<L, C>::REQUIRED;
        let offset = self.checked_offset(coordinate)?;
        match self.storage.holds(offset) {
            // SAFETY: `checked_offset` gives only offsets of the layout.
            true => Some(unsafe { self.storage.read(offset) }),
            false => None,
        }
    }

    /// Every element, with the first mode running fastest. It gives zero where a mask hides one.
    #[inline(always)]
    pub fn iter(&self) -> Iter<&Self> {
        Iter::new(self.size(), self)
    }
}

impl<Storage: Settable, L: IsLayout> Tensor<Storage, L> {
    /// Replaces the element at a coordinate. If that lies outside the shape or a mask hides it, the
    /// value is dropped and the result is false.
    #[inline(always)]
    pub fn set<C: Coordinate<L::Profile>>(
        &mut self,
        coordinate: C,
        value: Storage::Item,
    ) -> after!(CoordinateCheck<C, L> => bool) {
        let () = Indexed::<L, C>::REQUIRED;
        match self.checked_offset(coordinate) {
            Some(offset) if self.storage.holds(offset) => {
                // SAFETY: `checked_offset` gives only offsets of the layout.
                unsafe { self.storage.write(offset, value) };
                true
            }
            _ => false,
        }
    }
}

impl<Storage: Writable, L: IsLayout> Tensor<Storage, L> {
    /// The element at a coordinate, or `None` if that lies outside the shape.
    #[inline(always)]
    pub fn get_mut<C: Coordinate<L::Profile>>(
        &mut self,
        coordinate: C,
    ) -> after!(CoordinateCheck<C, L> => Option<&mut Storage::Item>) {
        let () = Indexed::<L, C>::REQUIRED;
        let offset = self.layout.get(coordinate)?;
        // SAFETY: an offset of the layout lies in the storage, and the result borrows all of `self`.
        Some(unsafe { borrow(self.storage.origin(), offset) })
    }

    /// Every element, with the first mode running fastest.
    #[inline(always)]
    pub fn iter_mut(&mut self) -> IterMut<'_, Storage::Item, L> {
        // A fragment's layout is static and may repeat. Any other here is an exclusive view's.
        let () = Fit::<L>::INJECTIVE;
        IterMut {
            indices: 0..self.size(),
            origin: self.storage.origin(),
            layout: self.layout,
            borrow: PhantomData,
        }
    }
}

/// # Safety
/// The element at `offset` is valid, and nothing else uses it for `'a`.
#[inline(always)]
unsafe fn borrow<'a, T>(origin: *mut T, offset: i64) -> &'a mut T {
    let element = origin.wrapping_offset(offset as isize);
    // SAFETY: the caller's promise, and a valid element is not at null. Unless the compiler is told
    // so, it tests the pointer to tell `Some` from `None`.
    unsafe {
        core::hint::assert_unchecked(!element.is_null());
        &mut *element
    }
}

/// The elements of `Whole`, which is a tensor or a reference to one.
#[derive(Clone, Debug)]
pub struct Iter<Whole> {
    indices: Range<i64>,
    whole: Whole,
}

impl<Whole> Iter<Whole> {
    /// Only this file may choose the size.
    #[inline(always)]
    fn new(size: i64, whole: Whole) -> Self {
        Self {
            indices: 0..size,
            whole,
        }
    }
}

/// The elements of a tensor with the layout `L`, to write.
#[derive(Debug)]
pub struct IterMut<'a, T, L> {
    indices: Range<i64>,
    origin: *mut T,
    layout: L,
    borrow: PhantomData<&'a mut T>,
}

// SAFETY: it gives the access of a `&mut [T]`, which is `Send` if `T` is.
unsafe impl<T: Send, L: Send> Send for IterMut<'_, T, L> {}

macro_rules! iterators {
    ($([$($generics:tt)*] $iterator:ty => $item:ty, |$this:ident, $index:ident| $element:expr;)*) => {$(
        impl<$($generics)*> Iterator for $iterator {
            type Item = $item;

            #[inline(always)]
            fn next(&mut self) -> Option<$item> {
                let ($index, $this) = (self.indices.next()?, self);
                // SAFETY: an index below the size gives an offset of the layout. Each index comes
                // once, and `iter_mut` shows that no two give the same offset.
                Some(unsafe { $element })
            }

            #[inline(always)]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.indices.size_hint()
            }

            // For a GPU, LLVM does not unroll a loop that tests a reference for `None`. This has no test.
            #[inline(always)]
            fn fold<B, F: FnMut(B, $item) -> B>(self, mut sum: B, mut step: F) -> B {
                let $this = &self;
                for $index in self.indices.clone() {
                    // SAFETY: as in `next`.
                    sum = step(sum, unsafe { $element });
                }
                sum
            }
        }

        impl<$($generics)*> DoubleEndedIterator for $iterator {
            #[inline(always)]
            fn next_back(&mut self) -> Option<$item> {
                let ($index, $this) = (self.indices.next_back()?, self);
                // SAFETY: as in `next`.
                Some(unsafe { $element })
            }
        }

        impl<$($generics)*> FusedIterator for $iterator {}
    )*};
}

iterators! {
    [Storage: Readable, L: IsLayout] Iter<Tensor<Storage, L>> => Storage::Item,
    |it, index| it.whole.storage.read(it.whole.offset(index));
    [Storage: Readable, L: IsLayout] Iter<&Tensor<Storage, L>> => Storage::Item,
    |it, index| it.whole.storage.read(it.whole.offset(index));
    ['a, T, L: IsLayout] IterMut<'a, T, L> => &'a mut T,
    |it, index| borrow(it.origin, it.layout.at(index));
}

impl<Storage: Readable, L: IsLayout> IntoIterator for Tensor<Storage, L> {
    type Item = Storage::Item;
    type IntoIter = Iter<Self>;

    #[inline(always)]
    fn into_iter(self) -> Iter<Self> {
        Iter::new(self.size(), self)
    }
}

impl<Storage: Addressable, L: IsLayout> Tensor<Storage, L> {
    /// [`as_ptr`](Self::as_ptr), which may be written through if the tensor may be written.
    #[inline(always)]
    pub fn as_mut_ptr(&mut self) -> *mut Storage::Element {
        self.address_mut(0)
    }

    /// The same for the element at an offset.
    #[inline(always)]
    pub(crate) fn address_mut(&mut self, offset: impl Offset) -> *mut Storage::Element {
        self.storage
            .address_mut(offset)
            .unwrap_or(core::ptr::null_mut())
    }
}
