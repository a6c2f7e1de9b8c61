//! Memory that the threads of a block or of a grid use together.

use core::cell::Cell;
use core::marker::PhantomData;

use super::{Addressable, Readable, Sealed, Settable, Viewing};
use crate::engine::numbers::boolean::{False, True};
use crate::tensor::SharedView;
use crate::tensor::offset::Offset;
use crate::tiling::Side;
use crate::{IsLayout, Scalar};

/// The storage of a [`SharedView`].
#[derive(Debug)]
#[repr(transparent)]
pub struct Shared<'a, T>(*mut T, PhantomData<&'a [Cell<T>]>);

impl<T> Clone for Shared<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Shared<'_, T> {}

// SAFETY: with the feature `host` each access is atomic. Without it, only `from_pointer` makes one, and
// its caller rules out races.
unsafe impl<T: Scalar> Send for Shared<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Scalar> Sync for Shared<'_, T> {}

impl<'a, T: Scalar, L: IsLayout> SharedView<'a, T, L> {
    /// The tensor with offset 0 at `origin`, in shared or global memory.
    ///
    /// # Safety
    /// For `'a`, each of its elements is an aligned `T` that may be read and written, and to which there
    /// is no reference. No thread uses an element while another writes it.
    #[inline(always)]
    pub unsafe fn from_pointer(origin: *mut T, layout: L) -> Self {
        Self {
            storage: Shared(origin, PhantomData),
            layout,
        }
    }

    /// Global memory for a kernel on the host. It refuses a layout that reaches outside `data`.
    #[cfg(feature = "host")]
    pub fn new(data: &'a mut [T], layout: L) -> Result<Self, crate::Cause> {
        super::bounds::check_range(layout, 0, data.len())?;
        // SAFETY: the elements lie in `data`, which it borrows. On the host a race is no undefined behaviour.
        Ok(unsafe { Self::from_pointer(data.as_mut_ptr(), layout) })
    }
}

impl<T> Sealed for Shared<'_, T> {}

impl<T> Viewing for Shared<'_, T> {
    type Bounded = True;
    type Exclusive = False;

    const ELEMENT_BITS: Option<usize> = <*mut T>::ELEMENT_BITS;

    type Side<S: Side> = S;

    #[inline(always)]
    fn advanced(self, offset: impl Offset) -> Self {
        Self(self.0.advanced(offset), PhantomData)
    }
}

impl<T> Addressable for Shared<'_, T> {
    type Element = T;

    #[inline(always)]
    fn address(&self, offset: impl Offset) -> Option<*const T> {
        self.0.address(offset)
    }
}

impl<T: Scalar> Readable for Shared<'_, T> {
    type Item = T;

    #[inline(always)]
    unsafe fn read(&self, offset: impl Offset) -> T {
        let element = self.0.advanced(offset);
        #[cfg(feature = "host")]
        {
            let mut value = T::default();
            // SAFETY: by the invariant an element lies there, and any bits are a `Scalar`.
            unsafe { crate::host::load(element.cast(), (&raw mut value).cast(), size_of::<T>()) };
            value
        }
        #[cfg(not(feature = "host"))]
        // SAFETY: by the invariant an element lies there, and no thread is writing it.
        unsafe {
            *element
        }
    }
}

impl<T: Scalar> Settable for Shared<'_, T> {
    #[inline(always)]
    unsafe fn write(&mut self, offset: impl Offset, value: T) {
        let element = self.0.advanced(offset);
        #[cfg(feature = "host")]
        // SAFETY: by the invariant an element lies there.
        unsafe {
            crate::host::store((&raw const value).cast(), element.cast(), size_of::<T>());
        }
        #[cfg(not(feature = "host"))]
        // SAFETY: by the invariant an element lies there, and no other thread is using it.
        unsafe {
            *element = value;
        }
    }
}
