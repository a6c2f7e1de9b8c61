//! What is built on `get` and `set`, and the addresses of elements. Nothing here panics.

use cute_types_core::text;

use super::{Addressable, Fit, Iter, IterMut, Pointer, Readable, Settable, Tensor, Writable};
use crate::coordinate::CoordinateCheck;
use crate::engine::numbers::boolean::Bool;
use crate::layout::{Indexed, require_own_values};
use crate::reflection::Reflected;
use crate::{Cause, Checked, Coordinate, Error, ErrorKind, IsLayout, Operand, accept};

impl<Storage: Readable, L: IsLayout> Tensor<Storage, L> {
    /// The element at a coordinate, or `fill` where [`get`](Self::get) gives `None`.
    #[inline(always)]
    pub fn get_or<C: Coordinate<L::Profile>>(
        &self,
        coordinate: C,
        fill: Storage::Item,
    ) -> after!(CoordinateCheck<C, L> => Storage::Item) {
        let () = Indexed::<L, C>::REQUIRED;
        self.get(coordinate).unwrap_or(fill)
    }
}

impl<Storage: Settable, L: IsLayout> Tensor<Storage, L> {
    /// Sets every element to `value`.
    #[inline(always)]
    pub fn fill(&mut self, value: Storage::Item) {
        for index in 0..self.size() {
            self.set(index, value);
        }
    }

    /// Sets each element to the one of `source` with the same index, or to zero where a mask hides that.
    /// The sizes must agree, which is checked during compilation where both are static.
    #[inline(always)]
    pub fn copy_from<From: Readable<Item = Storage::Item>, M: IsLayout>(
        &mut self,
        source: &Tensor<From, M>,
    ) -> Checked<(L, M), ()> {
        const { require_copy::<M, L>() };
        let status = check_same_size(source.size(), self.size());
        if status.is_ok() {
            let mut values = source.iter();
            for index in 0..self.size() {
                if let Some(value) = values.next() {
                    self.set(index, value);
                }
            }
        }
        <(L, M) as Operand>::Static::checked((), status)
    }
}

#[inline(always)]
pub(crate) fn check_same_size(source: i64, destination: i64) -> Result<(), Cause> {
    match source == destination {
        true => Ok(()),
        false => Err(Cause::SizesDiffer {
            source,
            destination,
        }),
    }
}

/// Stops compilation unless one thread can pair the elements of these layouts index by index.
pub(crate) const fn require_copy<From: IsLayout, To: IsLayout>() {
    require_own_values::<From, To>();
    let (source, destination) = (&Reflected::<From>::PATTERN, &Reflected::<To>::PATTERN);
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

impl<Storage: Addressable, L: IsLayout> Tensor<Storage, L> {
    /// Where offset 0 is, which is CuTe's `data()`. It is null if a mask hides that element.
    ///
    /// The part of a swizzled tensor keeps the pointer of the whole, and has its start in its layout.
    #[inline(always)]
    pub fn as_ptr(&self) -> *const Storage::Element {
        self.storage().address(0).unwrap_or(core::ptr::null())
    }
}

impl<P: Pointer, L: IsLayout> Tensor<P, L> {
    /// The tensor with offset 0 at `origin`.
    #[inline(always)]
    pub fn from_raw(origin: P, layout: L) -> Self {
        Self::unbounded(origin, layout)
    }

    /// Where the element at a coordinate is.
    #[inline(always)]
    pub fn pointer<C: Coordinate<L::Profile>>(
        &self,
        coordinate: C,
    ) -> after!(CoordinateCheck<C, L> => P) {
        const {
            assert!(
                P::ELEMENT_BITS.is_some(),
                "an element that is narrower than a byte has no address\nhelp: `Tensor::counting` gives \
                 its offset"
            );
        };
        let () = Indexed::<L, C>::REQUIRED;
        self.storage().advanced(self.layout().at(coordinate))
    }
}

impl<Storage: Readable, L: IsLayout> IntoIterator for &Tensor<Storage, L> {
    type Item = Storage::Item;
    type IntoIter = Iter<Self>;

    #[inline(always)]
    fn into_iter(self) -> Iter<Self> {
        self.iter()
    }
}

impl<'a, Storage: Writable, L: IsLayout> IntoIterator for &'a mut Tensor<Storage, L> {
    type Item = &'a mut Storage::Item;
    type IntoIter = IterMut<'a, Storage::Item, L>;

    #[inline(always)]
    fn into_iter(self) -> IterMut<'a, Storage::Item, L> {
        let () = Fit::<L>::INJECTIVE;
        self.iter_mut()
    }
}
