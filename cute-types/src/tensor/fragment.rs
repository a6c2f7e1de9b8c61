//! Tensors that own their elements.

use core::marker::PhantomData;

use cute_types_core::internal::least_offset;
use cute_types_core::text;
use generic_array::sequence::GenericSequence;
use generic_array::{ArrayLength, GenericArray};

use super::storage::sealed::Sealed;
use super::{Borrowed, BorrowedMut, Readable, Tensor, View, ViewMut, Writable, require_injective};
use crate::engine::algebra::parts::ArraySize;
use crate::engine::bridge::call::{CallVerdict, Output};
use crate::engine::numbers::verdict::Reported;
use crate::{DynLayout, Error, ErrorKind, IsLayout, Valid, accept};

/// A static layout, whose cosize is the length of an array.
pub trait Storable<Verdict = Valid>: IsLayout {
    /// Its cosize.
    type Length: ArrayLength;
}

impl<L: IsLayout> Storable<Reported<CallVerdict<ArraySize, L>>> for L
where
    Output<ArraySize, L>: ArrayLength,
{
    type Length = Output<ArraySize, L>;
}

/// A tensor with its own elements: registers in a kernel, or a small tile on the stack.
///
/// ```
/// # use cute_types::prelude::*;
/// let mut accumulators = Fragment::<f32, layout!((4,2,8))>::filled(0.0);
/// accumulators.view_mut().slice((Free, 1, 0))?.fill(1.0);
/// assert_eq!(accumulators.as_slice()[3..5], [0.0, 1.0]);
/// # Ok::<(), cute_types::Cause>(())
/// ```
pub type Fragment<T, L> = Tensor<Owned<T, <L as Storable>::Length>, L>;

/// The storage of a [`Fragment`]. It is aligned to 16 bytes, so that recasting it to vectors cannot
/// fail, and leaves it in registers.
#[derive(Clone, Debug)]
#[repr(align(16))]
pub struct Owned<T, N: ArrayLength>(GenericArray<T, N>);

impl<T: Copy, N: ArrayLength> Copy for Owned<T, N> where GenericArray<T, N>: Copy {}

const fn require_ascending(layout: &DynLayout) {
    let least = least_offset(layout);
    if least < 0 {
        accept::<()>(Err(Error::new(
            ErrorKind::Range,
            &text![layout, " is not the layout of a fragment"],
            &text![
                "it reaches the offset ",
                least,
                ", and an array begins at 0"
            ],
        )));
    }
}

impl<T: Copy, N: ArrayLength, L: Storable<Length = N>> Tensor<Owned<T, N>, L> {
    /// A fragment in which every element is `value`.
    #[inline(always)]
    pub fn filled(value: T) -> Self {
        // A swizzle keeps the sign of an offset, and `N` is past the greatest.
        const { require_ascending(&L::VALUE) };
        Self {
            storage: Owned(GenericArray::generate(|_| value)),
            layout: L::default(),
        }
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
        const { require_injective::<L>() };
        Tensor {
            storage: BorrowedMut(self.storage.0.as_mut_ptr(), PhantomData),
            layout: self.layout,
        }
    }
}

impl<T: Copy + Default, N: ArrayLength, L: Storable<Length = N>> Default
    for Tensor<Owned<T, N>, L>
{
    #[inline(always)]
    fn default() -> Self {
        Self::filled(T::default())
    }
}

impl<T, N: ArrayLength> Sealed for Owned<T, N> {}

impl<T: Copy, N: ArrayLength> Readable for Owned<T, N> {
    type Item = T;

    #[inline(always)]
    unsafe fn read(&self, offset: i64) -> T {
        // SAFETY: `filled` shows that a fragment's offsets lie in `0..N`.
        unsafe { *self.0.get_unchecked(offset as usize) }
    }
}

impl<T: Copy, N: ArrayLength> Writable for Owned<T, N> {
    #[inline(always)]
    fn origin(&mut self) -> *mut T {
        self.0.as_mut_ptr()
    }
}
