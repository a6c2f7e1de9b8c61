//! What a tensor's offsets lead into.

use core::marker::PhantomData;

use generic_array::{ArrayLength, GenericArray};

use crate::engine::numbers::boolean::{Bool, False, True};
use crate::tensor::offset::Offset;
use crate::tiling::Side;

pub(super) mod sealed {
    pub trait Sealed {}
}

use sealed::Sealed;

/// Storage that a part of a tensor can share: any but a [`Fragment`](crate::tensor::Fragment)'s own.
#[diagnostic::on_unimplemented(
    message = "parts are taken from a view, and this tensor owns its elements",
    label = "call `.view()` or `.view_mut()` on it first"
)]
pub trait Viewing: Sealed {
    /// Whether a part must stay inside the whole.
    #[doc(hidden)]
    type Bounded: Bool;
    #[doc(hidden)]
    const BOUNDED: bool = Self::Bounded::VALUE;

    /// Whether it lends its elements mutably, so that none may have two coordinates.
    #[doc(hidden)]
    type Exclusive: Bool;
    #[doc(hidden)]
    const EXCLUSIVE: bool = Self::Exclusive::VALUE;

    /// The width of an element in memory, if there is any.
    #[doc(hidden)]
    const ELEMENT_BITS: Option<usize> = None;

    /// The side `S` of a copy, with its demand for vectors dropped if offsets are no addresses.
    #[doc(hidden)]
    type Side<S: Side>: Side;

    /// The same with its offset 0 at `offset`. Nothing is read until it is in a tensor again.
    #[doc(hidden)]
    fn advanced(self, offset: impl Offset) -> Self;
}

/// Storage that safe code can read.
pub trait Readable: Sealed {
    /// What it gives.
    type Item: Copy;

    /// False where a mask hides the element.
    #[doc(hidden)]
    #[inline(always)]
    fn holds(&self, _offset: impl Offset) -> bool
    where
        Self: Sized,
    {
        true
    }

    /// The element, or zero where a mask hides it.
    ///
    /// # Safety
    /// `offset` is one of the layout of a tensor over this storage.
    #[doc(hidden)]
    unsafe fn read(&self, offset: impl Offset) -> Self::Item
    where
        Self: Sized;
}

/// Storage whose elements safe code can replace.
pub trait Settable: Readable {
    /// # Safety
    /// `offset` is one of the layout of a tensor over this storage.
    #[doc(hidden)]
    unsafe fn write(&mut self, offset: impl Offset, value: Self::Item)
    where
        Self: Sized;
}

/// Storage whose elements safe code can also borrow mutably.
pub trait Writable: Readable + Settable {
    /// Where offset 0 is.
    #[doc(hidden)]
    fn origin(&mut self) -> *mut Self::Item;
}

/// Storage whose elements have addresses.
pub trait Addressable: Sealed {
    /// What lies there.
    type Element;

    /// Whether a mask may hide an element.
    #[doc(hidden)]
    const MASKED: bool = false;

    /// Whether equal steps of an offset are equal steps in memory, which a swizzle under a mask breaks.
    #[doc(hidden)]
    const LINEAR: bool = true;

    /// Whether elements share bytes, so that an address is not one of an `Element`.
    #[doc(hidden)]
    const PACKED: bool = false;

    /// Where the element at `offset` begins, unless a mask hides it.
    #[doc(hidden)]
    fn address(&self, offset: impl Offset) -> Option<*const Self::Element>;

    /// The same, which may be written through if the storage may.
    #[doc(hidden)]
    #[inline(always)]
    fn address_mut(&mut self, offset: impl Offset) -> Option<*mut Self::Element> {
        self.address(offset).map(<*const _>::cast_mut)
    }
}

/// Storage whose items safe code works out, from any offset.
pub trait Computed: Sealed {
    type Item: Copy;

    fn item(&self, offset: impl Offset) -> Self::Item;
}

#[diagnostic::do_not_recommend]
impl<Storage: Computed> Readable for Storage {
    type Item = <Storage as Computed>::Item;

    #[inline(always)]
    unsafe fn read(&self, offset: impl Offset) -> Self::Item {
        self.item(offset)
    }
}

/// `*const T` or `*mut T`: the storage of a raw view.
pub trait Pointer: Viewing + Addressable + Copy {}

impl<T> Pointer for *const T {}
impl<T> Pointer for *mut T {}

/// The storage of a [`View`](crate::tensor::View).
#[derive(Debug)]
#[repr(transparent)]
pub struct Borrowed<'a, T>(pub(super) *const T, pub(super) PhantomData<&'a [T]>);

/// The storage of a [`ViewMut`](crate::tensor::ViewMut).
#[derive(Debug)]
#[repr(transparent)]
pub struct BorrowedMut<'a, T>(pub(super) *mut T, pub(super) PhantomData<&'a mut [T]>);

/// The storage of a [`Fragment`](crate::tensor::Fragment). It is aligned to 16 bytes, so that recasting
/// it to vectors cannot fail, and leaves it in registers.
#[derive(Clone, Debug)]
#[repr(C, align(16))]
pub struct Owned<T, N: ArrayLength>(pub(super) GenericArray<T, N>);

impl<T> Clone for Borrowed<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Borrowed<'_, T> {}

impl<T: Copy, N: ArrayLength> Copy for Owned<T, N> where GenericArray<T, N>: Copy {}

// SAFETY: it gives the access of a `&[T]`, which is `Send` if `T` is `Sync`.
unsafe impl<T: Sync> Send for Borrowed<'_, T> {}
// SAFETY: it gives the access of a `&[T]`, which is `Sync` if `T` is.
unsafe impl<T: Sync> Sync for Borrowed<'_, T> {}
// SAFETY: it gives the access of a `&mut [T]`, which is `Send` if `T` is.
unsafe impl<T: Send> Send for BorrowedMut<'_, T> {}
// SAFETY: it gives the access of a `&mut [T]`, which is `Sync` if `T` is.
unsafe impl<T: Sync> Sync for BorrowedMut<'_, T> {}

/// Declares the storages that are one pointer: how to get it, and how to put it back.
macro_rules! pointers {
    ($($storage:ty: $bounded:ty, $exclusive:ty, |$this:ident| $get:expr, |$pointer:ident| $put:expr;)*) => {$(
        impl<T> Sealed for $storage {}

        impl<T> Viewing for $storage {
            type Bounded = $bounded;
            type Exclusive = $exclusive;

            // A format that is narrower than a byte has no size.
            const ELEMENT_BITS: Option<usize> = match size_of::<T>() {
                0 => None,
                bytes => Some(bytes.saturating_mul(8)),
            };

            type Side<S: Side> = S;

            #[inline(always)]
            fn advanced(self, offset: impl Offset) -> Self {
                let $this = &self;
                let $pointer = $get.wrapping_offset(offset.index() as isize);
                $put
            }
        }

        impl<T> Addressable for $storage {
            type Element = T;

            #[inline(always)]
            fn address(&self, offset: impl Offset) -> Option<*const T> {
                let $this = self;
                Some($get.wrapping_offset(offset.index() as isize))
            }
        }
    )*};
}

pointers! {
    Borrowed<'_, T>: True, False, |it| it.0, |pointer| Self(pointer, PhantomData);
    BorrowedMut<'_, T>: True, True, |it| it.0, |pointer| Self(pointer, PhantomData);
    *const T: False, False, |it| it, |pointer| pointer;
    *mut T: False, False, |it| it, |pointer| pointer;
}

impl<T, N: ArrayLength> Sealed for Owned<T, N> {}

impl<T, N: ArrayLength> Addressable for Owned<T, N> {
    type Element = T;

    #[inline(always)]
    fn address(&self, offset: impl Offset) -> Option<*const T> {
        Some(self.0.as_ptr().wrapping_offset(offset.index() as isize))
    }

    #[inline(always)]
    fn address_mut(&mut self, offset: impl Offset) -> Option<*mut T> {
        Some(self.0.as_mut_ptr().wrapping_offset(offset.index() as isize))
    }
}

macro_rules! borrows {
    ($($storage:ident),*) => {$(
        impl<T: Copy> Readable for $storage<'_, T> {
            type Item = T;

            #[inline(always)]
            unsafe fn read(&self, offset: impl Offset) -> T {
                // SAFETY: by the invariant, an element lies at each offset of the layout.
                unsafe { *self.0.wrapping_offset(offset.index() as isize) }
            }
        }
    )*};
}

borrows!(Borrowed, BorrowedMut);

impl<T: Copy, N: ArrayLength> Readable for Owned<T, N> {
    type Item = T;

    #[inline(always)]
    unsafe fn read(&self, offset: impl Offset) -> T {
        // SAFETY: by the invariant, each offset of the layout lies in `0..N`.
        unsafe { *self.0.get_unchecked(offset.index() as usize) }
    }
}

impl<T: Copy> Settable for BorrowedMut<'_, T> {
    #[inline(always)]
    unsafe fn write(&mut self, offset: impl Offset, value: T) {
        // SAFETY: by the invariant an element lies there, and `&mut self` excludes every other path.
        unsafe { *self.0.wrapping_offset(offset.index() as isize) = value }
    }
}

impl<T: Copy, N: ArrayLength> Settable for Owned<T, N> {
    #[inline(always)]
    unsafe fn write(&mut self, offset: impl Offset, value: T) {
        // SAFETY: by the invariant, each offset of the layout lies in `0..N`.
        unsafe { *self.0.get_unchecked_mut(offset.index() as usize) = value }
    }
}

impl<T: Copy> Writable for BorrowedMut<'_, T> {
    #[inline(always)]
    fn origin(&mut self) -> *mut T {
        self.0
    }
}

impl<T: Copy, N: ArrayLength> Writable for Owned<T, N> {
    #[inline(always)]
    fn origin(&mut self) -> *mut T {
        self.0.as_mut_ptr()
    }
}
