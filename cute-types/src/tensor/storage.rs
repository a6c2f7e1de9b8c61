//! What a tensor's offsets lead into.

use core::marker::PhantomData;

use crate::tiling::Side;
use crate::{Cause, IsLayout};

pub(super) mod sealed {
    pub trait Sealed {}
}

use sealed::Sealed;

/// Storage that a part of a tensor can share: any but a [`Fragment`](super::Fragment)'s own.
#[diagnostic::on_unimplemented(
    message = "parts are taken from a view, and this tensor owns its elements",
    label = "call `.view()` or `.view_mut()` on it first"
)]
pub trait Viewing: Sealed {
    /// Whether a part must stay inside the whole.
    #[doc(hidden)]
    const BOUNDED: bool;

    /// The side `S` of a copy, with its demand for vectors dropped if there is no memory.
    #[doc(hidden)]
    type Side<S: Side>: Side;

    #[doc(hidden)]
    fn advanced(self, offset: i64) -> Self;

    /// Refuses a tile so large that the storage cannot tell its elements apart.
    #[doc(hidden)]
    #[inline(always)]
    fn check_reach(_tile: impl IsLayout) -> Result<(), Cause> {
        Ok(())
    }
}

/// Storage that safe code can read.
pub trait Readable: Sealed {
    /// What it gives.
    type Item: Copy;

    /// # Safety
    /// `offset` is one of the layout of a tensor over this storage.
    #[doc(hidden)]
    unsafe fn read(&self, offset: i64) -> Self::Item;
}

/// Storage that safe code can write.
pub trait Writable: Readable {
    /// Where offset 0 is.
    #[doc(hidden)]
    fn origin(&mut self) -> *mut Self::Item;
}

/// The storage of a [`View`](super::View).
#[derive(Debug)]
pub struct Borrowed<'a, T>(pub(super) *const T, pub(super) PhantomData<&'a [T]>);

/// The storage of a [`ViewMut`](super::ViewMut).
#[derive(Debug)]
pub struct BorrowedMut<'a, T>(pub(super) *mut T, pub(super) PhantomData<&'a mut [T]>);

impl<T> Clone for Borrowed<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Borrowed<'_, T> {}

// SAFETY: it gives the access of a `&[T]`, which is `Send` if `T` is `Sync`.
unsafe impl<T: Sync> Send for Borrowed<'_, T> {}
// SAFETY: it gives the access of a `&[T]`, which is `Sync` if `T` is.
unsafe impl<T: Sync> Sync for Borrowed<'_, T> {}
// SAFETY: it gives the access of a `&mut [T]`, which is `Send` if `T` is.
unsafe impl<T: Send> Send for BorrowedMut<'_, T> {}
// SAFETY: it gives the access of a `&mut [T]`, which is `Sync` if `T` is.
unsafe impl<T: Sync> Sync for BorrowedMut<'_, T> {}

macro_rules! borrows {
    ($($storage:ident),*) => {$(
        impl<T> Sealed for $storage<'_, T> {}

        impl<T> Viewing for $storage<'_, T> {
            const BOUNDED: bool = true;

            type Side<S: Side> = S;

            #[inline(always)]
            fn advanced(self, offset: i64) -> Self {
                Self(self.0.wrapping_offset(offset as isize), PhantomData)
            }
        }

        impl<T: Copy> Readable for $storage<'_, T> {
            type Item = T;

            #[inline(always)]
            unsafe fn read(&self, offset: i64) -> T {
                // SAFETY: a tensor's offsets lie within the slice that it borrows.
                unsafe { *self.0.wrapping_offset(offset as isize) }
            }
        }
    )*};
}

borrows!(Borrowed, BorrowedMut);

impl<T: Copy> Writable for BorrowedMut<'_, T> {
    #[inline(always)]
    fn origin(&mut self) -> *mut T {
        self.0
    }
}

impl<T> Sealed for *mut T {}

impl<T> Viewing for *mut T {
    const BOUNDED: bool = false;

    type Side<S: Side> = S;

    #[inline(always)]
    fn advanced(self, offset: i64) -> Self {
        self.wrapping_offset(offset as isize)
    }
}
