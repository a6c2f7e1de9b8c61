//! Tensors over memory that something else owns.

use core::marker::PhantomData;

use super::bounds::{check_ascending, check_injective, check_range};
use super::{Borrowed, BorrowedMut, Tensor};
use crate::algebra::HasRecastLayout;
use crate::engine::algebra::op;
use crate::engine::bridge::call::evaluate;
use crate::engine::numbers::verdict::Holds;
use crate::{Cause, Coordinate, IsLayout, Scalar};

/// A tensor over `&[T]`.
pub type View<'a, T, L> = Tensor<Borrowed<'a, T>, L>;

/// A tensor over `&mut [T]`. Taking a part consumes it, so call [`view_mut`](Tensor::view_mut) first to
/// keep the whole.
pub type ViewMut<'a, T, L> = Tensor<BorrowedMut<'a, T>, L>;

/// A tensor over a pointer, for memory that threads share. Its tiles may overhang.
pub type RawView<T, L> = Tensor<*mut T, L>;

impl<'a, T, L: IsLayout> View<'a, T, L> {
    /// Refuses a layout that reaches outside `data`.
    #[inline]
    pub fn new(data: &'a [T], layout: L) -> Result<Self, Cause> {
        Self::with_origin(data, 0, layout)
    }

    /// The same with offset 0 at `data[origin]`, which leaves room for negative strides.
    #[inline]
    pub fn with_origin(data: &'a [T], origin: usize, layout: L) -> Result<Self, Cause> {
        check_range(layout, origin, data.len())?;
        let storage = Borrowed(data.as_ptr().wrapping_add(origin), PhantomData);
        Ok(Self { storage, layout })
    }
}

impl<'a, T, L: IsLayout> ViewMut<'a, T, L> {
    /// Refuses a layout that reaches outside `data`, or that may reach an element twice.
    #[inline]
    pub fn new(data: &'a mut [T], layout: L) -> Result<Self, Cause> {
        Self::with_origin(data, 0, layout)
    }

    /// The same with offset 0 at `data[origin]`, which leaves room for negative strides.
    #[inline]
    pub fn with_origin(data: &'a mut [T], origin: usize, layout: L) -> Result<Self, Cause> {
        check_range(layout, origin, data.len())?;
        check_injective(layout)?;
        let storage = BorrowedMut(data.as_mut_ptr().wrapping_add(origin), PhantomData);
        Ok(Self { storage, layout })
    }

    /// The same elements, to read for a while.
    #[inline(always)]
    pub fn view(&self) -> View<'_, T, L> {
        Tensor {
            storage: Borrowed(self.storage.0, PhantomData),
            layout: self.layout,
        }
    }

    /// The same elements, to write for a while.
    #[inline(always)]
    pub fn view_mut(&mut self) -> ViewMut<'_, T, L> {
        Tensor {
            storage: BorrowedMut(self.storage.0, PhantomData),
            layout: self.layout,
        }
    }
}

impl<T, L: IsLayout> RawView<T, L> {
    /// The tensor with offset 0 at `origin`.
    #[inline(always)]
    pub fn from_raw(origin: *mut T, layout: L) -> Self {
        Self {
            storage: origin,
            layout,
        }
    }

    /// Where the element at a coordinate is.
    #[inline(always)]
    pub fn pointer<C: Coordinate<L::Profile>>(&self, coordinate: C) -> *mut T {
        self.storage
            .wrapping_offset(self.layout.at(coordinate) as isize)
    }

    /// The tensor as a safe view.
    ///
    /// # Safety
    /// For `'a`, each of its elements is an aligned, valid `T` that nothing writes.
    #[inline(always)]
    pub unsafe fn as_view<'a>(self) -> View<'a, T, L> {
        Tensor {
            storage: Borrowed(self.storage, PhantomData),
            layout: self.layout,
        }
    }

    /// The tensor as a safe mutable view.
    ///
    /// # Safety
    /// The layout is injective. For `'a`, each of its elements is an aligned, valid `T` that nothing
    /// else reads or writes.
    #[inline(always)]
    pub unsafe fn as_view_mut<'a>(self) -> ViewMut<'a, T, L> {
        Tensor {
            storage: BorrowedMut(self.storage, PhantomData),
            layout: self.layout,
        }
    }
}

/// The layout of the same bytes as `U`, which are whole and aligned elements of it.
#[inline(always)]
fn recast<T: Scalar, U: Scalar, L: IsLayout, R: IsLayout>(
    origin: *const T,
    layout: L,
) -> Result<R, Cause> {
    // A descending run of elements begins below the offset that `upcast` gives it.
    check_ascending(layout)?;
    let (recast, status) =
        evaluate::<op::RecastLayout, _, _, _, R>((layout, T::Bits::default(), U::Bits::default()));
    status?;
    match origin.addr() % size_of::<U>() {
        0 => Ok(recast),
        excess => Err(Cause::Misaligned {
            stride: excess as i64,
            unit: size_of::<U>() as i64,
        }),
    }
}

macro_rules! recasts {
    ($($view:ident $(<$life:lifetime>)?: |$storage:ident| $origin:expr => $recast:expr;)*) => {$(
        impl<$($life,)? T: Scalar, L: IsLayout> $view<$($life,)? T, L> {
            /// The same bytes as elements of `U`, such as `u128` for vectors. Call it as
            /// `recast::<U, _>()`.
            ///
            /// It refuses a negative stride, and an address or a run-time stride that is no multiple of
            /// `U`'s size.
            #[inline(always)]
            #[allow(clippy::type_complexity)]
            pub fn recast<U: Scalar, Verdict: Holds>(
                self,
            ) -> Result<$view<$($life,)? U, <L as HasRecastLayout<T::Bits, U::Bits, Verdict>>::Output>, Cause>
            where
                L: HasRecastLayout<T::Bits, U::Bits, Verdict>,
            {
                let $storage = self.storage;
                Ok(Tensor { layout: recast::<T, U, _, _>($origin, self.layout)?, storage: $recast })
            }
        }
    )*};
}

recasts! {
    View<'a>: |storage| storage.0 => Borrowed(storage.0.cast(), PhantomData);
    ViewMut<'a>: |storage| storage.0 => BorrowedMut(storage.0.cast(), PhantomData);
    RawView: |storage| storage => storage.cast();
}
