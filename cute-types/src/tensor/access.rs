//! Reading and writing elements. Nothing here panics.

use cute_types_core::text;

use super::{Readable, Tensor, Writable, require_injective};
use crate::engine::numbers::boolean::Bool;
use crate::reflection::Reflected;
use crate::{Cause, Checked, Coordinate, DynLayout, Error, ErrorKind, IsLayout, Operand, accept};

impl<Storage: Readable, L: IsLayout> Tensor<Storage, L> {
    /// The element at a coordinate, or `None` if that lies outside the shape.
    #[inline(always)]
    pub fn get<C: Coordinate<L::Profile>>(&self, coordinate: C) -> Option<Storage::Item> {
        let offset = self.layout.get(coordinate)?;
        // SAFETY: `get` gives only offsets of the layout.
        Some(unsafe { self.storage.read(offset) })
    }

    /// Every element, with the first mode running fastest.
    #[inline(always)]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Storage::Item> {
        // SAFETY: an index below the size gives an offset of the layout.
        (0..self.size()).map(
            #[inline(always)]
            |index| unsafe { self.storage.read(self.layout.at(index)) },
        )
    }
}

impl<Storage: Writable, L: IsLayout> Tensor<Storage, L> {
    /// The element at a coordinate, or `None` if that lies outside the shape.
    #[inline(always)]
    pub fn get_mut<C: Coordinate<L::Profile>>(
        &mut self,
        coordinate: C,
    ) -> Option<&mut Storage::Item> {
        let offset = self.layout.get(coordinate)?;
        // SAFETY: an offset of the layout lies in the storage, and the result borrows all of `self`.
        Some(unsafe { borrow(self.storage.origin(), offset) })
    }

    /// Every element, with the first mode running fastest.
    #[inline(always)]
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Storage::Item> {
        const { require_injective::<L>() };
        let (origin, layout) = (self.storage.origin(), self.layout);
        // SAFETY: each index gives an offset in the storage, and no two give the same: a static layout
        // was checked just above, and any other is a mutable view's.
        (0..self.size()).map(
            #[inline(always)]
            move |index| unsafe { borrow(origin, layout.at(index)) },
        )
    }

    /// Sets every element to `value`.
    #[inline(always)]
    pub fn fill(&mut self, value: Storage::Item) {
        for index in 0..self.size() {
            if let Some(element) = self.get_mut(index) {
                *element = value;
            }
        }
    }

    /// Sets each element to the one of `source` with the same index. The sizes must agree, which is
    /// checked during compilation where both are static.
    #[inline(always)]
    pub fn copy_from<From: Readable<Item = Storage::Item>, M: IsLayout>(
        &mut self,
        source: &Tensor<From, M>,
    ) -> Checked<(L, M), ()> {
        const { require_same_size(&Reflected::<M>::PATTERN, &Reflected::<L>::PATTERN) };
        let (given, fixed) = (source.size(), self.size());
        let status = if given == fixed {
            Ok(())
        } else {
            Err(Cause::SizesDiffer {
                source: given,
                destination: fixed,
            })
        };
        if status.is_ok() {
            for index in 0..fixed {
                if let (Some(element), Some(value)) = (self.get_mut(index), source.get(index)) {
                    *element = value;
                }
            }
        }
        <(L, M) as Operand>::Static::checked((), status)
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

const fn require_same_size(source: &DynLayout, destination: &DynLayout) {
    if source.shape().is_known()
        && destination.shape().is_known()
        && source.size() != destination.size()
    {
        let cause = Cause::SizesDiffer {
            source: source.size(),
            destination: destination.size(),
        };
        accept::<()>(Err(Error::new(
            ErrorKind::Algebra(cause),
            &text!["cannot copy ", source, " to ", destination],
            &text![cause],
        )));
    }
}
