//! The tensors that an atom can read and write.

use super::Place;
use crate::hardware::TmemAddress;
use crate::operand::sealed::Sealed;
use crate::reflection::Reflected;
use crate::tensor::{Addressable, DescriptorView, Readable, Settable, Tensor, TmemView};
use crate::tiling::source;
use crate::{DynLayout, Element, IsLayout, Scalar, element};

/// An element that an atom of the format `E` takes: `E` itself, `f32` for `Tf32`, or the same format
/// from the crate `half` or `float8`.
#[diagnostic::on_unimplemented(
    message = "this call needs elements of `{E}`, and a tensor has `{Self}`",
    label = "refused here",
    note = "convert the values first, or choose an atom or a tiled copy of `{Self}`"
)]
pub trait SameFormat<E>: Element {
    #[doc(hidden)]
    type Check;
}

#[diagnostic::do_not_recommend]
impl<T: IsFormat<E>, E> SameFormat<E> for T {
    type Check = ();
}

/// The impls of [`SameFormat`], which has only the one that `after!` needs.
pub trait IsFormat<E>: Element {}

impl<E: Element> IsFormat<E> for E {}

macro_rules! same_formats {
    ($($one:ty = $other:ty;)*) => {$(
        impl IsFormat<$one> for $other {}
        impl IsFormat<$other> for $one {}
    )*};
}

same_formats! { f32 = element::Tf32; }

#[cfg(feature = "half")]
same_formats! {
    half::f16 = element::F16;
    half::bf16 = element::Bf16;
}

#[cfg(feature = "float8")]
same_formats! {
    float8::F8E4M3 = element::E4m3;
    float8::F8E5M2 = element::E5m2;
}

/// A tensor that an atom can read: a view, a fragment, a tensor of descriptors, or a tile in tensor
/// memory.
#[diagnostic::on_unimplemented(
    message = "an atom cannot read this",
    label = "expected a view, a fragment, a `DescriptorView` or a `TmemView`",
    note = "a part that was taken by a run-time number is a `Result`, and needs `?` or `.unwrap()`",
    note = "a raw view gives no safe access: make a `View` or a `SharedView` of that memory"
)]
pub trait Source: Sealed {
    /// Its format.
    type Element: Element;
    /// Its layout.
    type Layout: IsLayout;

    #[doc(hidden)]
    type In: source::Source;

    #[doc(hidden)]
    const PLACE: Place = Place::of(<Self::In as source::Source>::VALUE);
    #[doc(hidden)]
    const MASKED: bool = false;
    #[doc(hidden)]
    const PACKED: bool = false;

    #[doc(hidden)]
    fn layout(&self) -> Self::Layout;

    #[doc(hidden)]
    #[inline(always)]
    fn size(&self) -> i64 {
        crate::layout::size_of(self.layout())
    }

    /// Where the element with this index is, or null if a mask hides it.
    #[doc(hidden)]
    #[inline(always)]
    fn pointer(&self, _index: i64) -> *const u8 {
        core::ptr::null()
    }

    /// Whether a mask leaves the `count` elements from `first` on, a multiple of `count`, as one aligned
    /// run of memory. Without a mask, the layout says that.
    #[doc(hidden)]
    #[inline(always)]
    fn is_vector(&self, _first: i64, _count: i64) -> bool {
        true
    }

    /// The bits of the element with this index, or 0 if there is none.
    #[doc(hidden)]
    #[inline(always)]
    fn bits(&self, _index: i64) -> u128 {
        0
    }

    /// The address in shared memory that its strides count from, and the user's own descriptor.
    #[doc(hidden)]
    #[inline(always)]
    fn start(&self) -> (u32, Option<u64>) {
        (0, None)
    }

    /// The cell of tensor memory that has the element with this index, and its byte there.
    #[doc(hidden)]
    #[inline(always)]
    fn cell(&self, _index: i64) -> (TmemAddress, u32) {
        Default::default()
    }
}

/// A tensor that an atom can write.
#[diagnostic::on_unimplemented(
    message = "an atom cannot write this",
    label = "expected a fragment, a `ViewMut`, a `SharedView` or a `TmemView`"
)]
pub trait Destination: Source {
    #[doc(hidden)]
    #[inline(always)]
    fn pointer_mut(&mut self, _index: i64) -> *mut u8 {
        core::ptr::null_mut()
    }

    #[doc(hidden)]
    #[inline(always)]
    fn set_bits(&mut self, _index: i64, _bits: u128) {}
}

/// The first extent above 1, or 1 if that is a run-time number.
pub const fn first_extent(layout: &DynLayout) -> i64 {
    let (shape, mut leaf) = (layout.shape(), 0);
    while leaf + 1 < shape.leaf_count() && !shape.is_run_time(leaf) && shape.leaf(leaf) == 1 {
        leaf += 1;
    }
    if shape.is_run_time(leaf) {
        1
    } else {
        shape.leaf(leaf)
    }
}

/// The bits of a value, in the low end.
#[inline(always)]
pub fn to_bits<T: Scalar>(value: T) -> u128 {
    let mut bytes = [0; 16];
    // SAFETY: a `Scalar` has at most 16 bytes, and no padding.
    unsafe { bytes.as_mut_ptr().cast::<T>().write_unaligned(value) };
    u128::from_le_bytes(bytes)
}

/// The inverse of [`to_bits`].
#[inline(always)]
pub fn from_bits<T: Scalar>(bits: u128) -> T {
    let bytes = bits.to_le_bytes();
    // SAFETY: a `Scalar` has at most 16 bytes, and any bits are one.
    unsafe { bytes.as_ptr().cast::<T>().read_unaligned() }
}

#[diagnostic::do_not_recommend]
impl<S, L: IsLayout> Source for Tensor<S, L>
where
    S: Readable<Item: Scalar> + Addressable<Element: Element>,
{
    type Element = S::Element;
    type Layout = L;
    type In = source::Registers;

    const MASKED: bool = S::MASKED;
    const PACKED: bool = S::PACKED;

    #[inline(always)]
    fn layout(&self) -> L {
        Tensor::layout(self)
    }

    #[inline(always)]
    fn pointer(&self, index: i64) -> *const u8 {
        let address = self.storage().address(self.offset(index));
        address.map_or(core::ptr::null(), <*const _>::cast)
    }

    #[inline(always)]
    fn is_vector(&self, first: i64, count: i64) -> bool {
        if !S::MASKED {
            return true;
        }
        // Along one leaf the steps are equal. A mask is a box, so the two ends speak for all between.
        let run = const { first_extent(&Reflected::<L>::PATTERN) };
        let (size, count) = (size_of::<S::Element>(), count.max(1));
        let [start, end] = [first, first + count - 1].map(
            #[inline(always)]
            |index| {
                self.storage()
                    .address(self.offset(index))
                    .map(<*const _>::addr)
            },
        );
        matches!((start, end), (Some(start), Some(end))
            if !S::PACKED
                && (count == 1 || S::LINEAR && run % count == 0)
                && end.wrapping_sub(start) == (count as usize - 1) * size
                && start.checked_rem(count as usize * size) == Some(0))
    }

    #[inline(always)]
    fn bits(&self, index: i64) -> u128 {
        self.get(index).map_or(0, to_bits)
    }
}

#[diagnostic::do_not_recommend]
impl<S, L: IsLayout> Destination for Tensor<S, L>
where
    S: Settable<Item: Scalar> + Addressable<Element: Element>,
{
    #[inline(always)]
    fn pointer_mut(&mut self, index: i64) -> *mut u8 {
        self.address_mut(self.offset(index)).cast()
    }

    #[inline(always)]
    fn set_bits(&mut self, index: i64, bits: u128) {
        self.set(index, from_bits(bits));
    }
}

#[diagnostic::do_not_recommend]
impl<E: Element, L: IsLayout> Source for DescriptorView<E, L> {
    type Element = E;
    type Layout = L;
    type In = source::Shared;

    #[inline(always)]
    fn layout(&self) -> L {
        Tensor::layout(self)
    }

    #[inline(always)]
    fn start(&self) -> (u32, Option<u64>) {
        self.unswizzled_start()
    }
}

#[diagnostic::do_not_recommend]
impl<E: Element, L: IsLayout> Source for TmemView<E, L> {
    type Element = E;
    type Layout = L;
    type In = source::TensorMemory;

    #[inline(always)]
    fn layout(&self) -> L {
        Tensor::layout(self)
    }

    #[inline(always)]
    fn cell(&self, index: i64) -> (TmemAddress, u32) {
        TmemView::cell(self, index)
    }
}

#[diagnostic::do_not_recommend]
impl<E: Element, L: IsLayout> Destination for TmemView<E, L> {}
