//! New tensors over memory: each function here shows the invariant.

use core::marker::PhantomData;

use generic_array::sequence::GenericSequence;
use generic_array::{ArrayLength, GenericArray};

use super::bounds::{check_ascending, check_injective, check_range, require_in_array};
use super::parts::written;
use super::{Borrowed, BorrowedMut, Fit, Owned, Pointer, Tensor};
use crate::algebra::HasRecastLayout;
use crate::engine::algebra::op;
use crate::engine::bridge::call::{check, evaluate};
use crate::engine::numbers::verdict::{Allowed, Holds};
use crate::layout::GivesOffsets;
use crate::tensor::{ConstRawView, RawView, Storable, View, ViewMut};
use crate::{Cause, IsLayout, Scalar};

impl<'a, T, L: IsLayout> View<'a, T, L> {
    /// Refuses a layout that reaches outside `data`.
    #[inline]
    pub fn new(data: &'a [T], layout: L) -> Result<Self, Cause> {
        let () = GivesOffsets::<L>::REQUIRED;
        Self::with_origin(data, 0, layout)
    }

    /// The same with offset 0 at `data[origin]`, which leaves room for negative strides.
    #[inline]
    pub fn with_origin(data: &'a [T], origin: usize, layout: L) -> Result<Self, Cause> {
        let () = GivesOffsets::<L>::REQUIRED;
        check_range(layout, origin, data.len())?;
        let storage = Borrowed(data.as_ptr().wrapping_add(origin), PhantomData);
        Ok(Self { storage, layout })
    }
}

impl<'a, T, L: IsLayout> ViewMut<'a, T, L> {
    /// Refuses a layout that reaches outside `data`, or that may reach an element twice.
    #[inline]
    pub fn new(data: &'a mut [T], layout: L) -> Result<Self, Cause> {
        let () = Fit::<L>::INJECTIVE;
        Self::with_origin(data, 0, layout)
    }

    /// The same with offset 0 at `data[origin]`, which leaves room for negative strides.
    #[inline]
    pub fn with_origin(data: &'a mut [T], origin: usize, layout: L) -> Result<Self, Cause> {
        let () = Fit::<L>::INJECTIVE;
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

impl<P: Pointer, L: IsLayout> Tensor<P, L> {
    /// The tensor as a safe view.
    ///
    /// # Safety
    /// For `'a`, each of its elements is an aligned, valid `T` that nothing writes.
    #[inline(always)]
    pub unsafe fn as_view<'a>(self) -> View<'a, P::Element, L> {
        Tensor {
            storage: Borrowed(self.as_ptr(), PhantomData),
            layout: self.layout,
        }
    }
}

impl<T, L: IsLayout> RawView<T, L> {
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

impl<T: Copy, N: ArrayLength, L: Storable<Length = N>> Tensor<Owned<T, N>, L> {
    /// A fragment in which every element is `value`.
    #[inline(always)]
    pub fn filled(value: T) -> Self {
        const { require_in_array::<L>(N::USIZE) };
        Self {
            storage: Owned(GenericArray::generate(|_| value)),
            layout: L::default(),
        }
    }

    /// A fragment whose bytes are all 0.
    #[inline(always)]
    pub(crate) const fn zeroed() -> Self
    where
        T: Scalar,
    {
        const {
            require_in_array::<L>(N::USIZE);
            assert!(size_of::<L>() == 0);
        };
        // SAFETY: any bits are a `Scalar`, and a layout that has no bytes has one value.
        unsafe { core::mem::zeroed() }
    }

    /// The array, in the order of offsets.
    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        &self.storage.0
    }

    /// The array, to write.
    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.storage.0
    }

    /// The elements as a view, of which parts can be taken.
    #[inline(always)]
    pub fn view(&self) -> View<'_, T, L> {
        Tensor {
            storage: Borrowed(self.storage.0.as_ptr(), PhantomData),
            layout: self.layout,
        }
    }

    /// The same, to write. It does not compile unless the layout is injective.
    #[inline(always)]
    pub fn view_mut(&mut self) -> ViewMut<'_, T, L> {
        let () = Fit::<L>::INJECTIVE;
        Tensor {
            storage: BorrowedMut(self.storage.0.as_mut_ptr(), PhantomData),
            layout: self.layout,
        }
    }
}

/// `LEN` bytes that are aligned as `Aligned` is.
#[repr(C)]
pub struct Bytes<Aligned, const LEN: usize> {
    alignment: [Aligned; 0],
    bytes: [u8; LEN],
}

impl<Aligned, const LEN: usize> Bytes<Aligned, LEN> {
    pub const fn zeroed() -> Self {
        Self {
            alignment: [],
            bytes: [0; LEN],
        }
    }

    /// Any bits are a `Scalar`, so bytes that are aligned and enough are its elements.
    const fn require_room<T: Scalar, L: IsLayout>() {
        assert!(align_of::<Aligned>() >= align_of::<T>());
        require_in_array::<L>(LEN / size_of::<T>());
    }

    #[inline(always)]
    pub fn view<T: Scalar, L: IsLayout>(&self) -> View<'_, T, L> {
        const { Self::require_room::<T, L>() };
        Tensor {
            storage: Borrowed(self.bytes.as_ptr().cast(), PhantomData),
            layout: L::default(),
        }
    }

    #[inline(always)]
    pub fn view_mut<T: Scalar, L: IsLayout>(&mut self) -> ViewMut<'_, T, L> {
        const { Self::require_room::<T, L>() };
        let () = Fit::<L>::INJECTIVE;
        Tensor {
            storage: BorrowedMut(self.bytes.as_mut_ptr().cast(), PhantomData),
            layout: L::default(),
        }
    }
}

/// The layout of the same bytes as `U`, which are whole and aligned elements of it.
#[inline(always)]
fn recast<T: Scalar, U: Scalar, L: IsLayout, R: IsLayout>(
    origin: *const T,
    layout: L,
) -> Result<R, Cause> {
    const { check::<op::RecastLayout, L, T::Bits, U::Bits>() };
    written::<op::RecastLayout, L, T::Bits, U::Bits, R>();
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
            ) -> Allowed<Verdict, Result<$view<$($life,)? U, <L as HasRecastLayout<T::Bits, U::Bits, Verdict>>::Output>, Cause>>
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
    ConstRawView: |storage| storage => storage.cast();
}
