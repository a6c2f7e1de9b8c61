//! Tiles in shared memory as a tensor core reads them.

use core::marker::PhantomData;

use super::trusted::Sealed;
use super::{SharedView, Tensor, Viewing};
use crate::engine::numbers::boolean::False;
use crate::hardware::{Descriptor, TensorCore};
use crate::layout::swizzle_offset;
use crate::tensor::offset::Offset;
use crate::tiling::Side;
use crate::{Element, Executor, IsLayout, Scalar};

/// A tile of `E` in shared memory, as an operand of `wgmma` or `tcgen05.mma`.
///
/// It has the tile's layout, and is partitioned and sliced as the tile would be. From the first mode of
/// a partition, [`Executor::gemm`] works out each instruction's descriptor during compilation.
pub type DescriptorView<E, L> = Tensor<Described<E>, L>;

/// The storage of a [`DescriptorView`].
#[derive(Clone, Copy, Debug)]
pub struct Described<E> {
    address: u32,
    own: Option<u64>,
    element: PhantomData<E>,
}

impl<E: Element, L: IsLayout> DescriptorView<E, L> {
    /// The tile whose buffer begins at this address in shared memory, a multiple of its swizzle's period.
    #[inline(always)]
    pub fn at_address(address: u32, layout: L) -> Self {
        let storage = Described {
            address,
            own: None,
            element: PhantomData,
        };
        Self::unbounded(storage, layout)
    }

    /// The same, where the first instruction at address 0 has this descriptor and not the computed one.
    /// On the host executor, that tests a descriptor that was written by hand.
    #[inline(always)]
    #[must_use]
    pub fn with_descriptor<C: TensorCore>(self, first: Descriptor<C>) -> Self {
        let storage = Described {
            own: Some(first.bits()),
            ..*self.storage()
        };
        Self::unbounded(storage, self.layout())
    }

    /// The address that the strides count from, as the hardware applies the swizzle itself.
    #[inline(always)]
    pub(crate) fn unswizzled_start(&self) -> (u32, Option<u64>) {
        let start = self.storage().advanced(swizzle_offset(self.layout()));
        (start.address, start.own)
    }
}

impl<T: Scalar, L: IsLayout> SharedView<'_, T, L> {
    /// This tile, which is in shared memory, as an operand of `wgmma` or `tcgen05.mma`.
    #[inline(always)]
    #[track_caller]
    pub fn descriptors(self, executor: impl Executor) -> DescriptorView<T, L> {
        DescriptorView::at_address(executor.shared_address(self.as_ptr().cast()), self.layout())
    }
}

impl<E> Sealed for Described<E> {}

impl<E: Element> Viewing for Described<E> {
    // A descriptor that leads out of its tile gives wrong numbers.
    type Bounded = False;
    type Exclusive = False;

    type Side<S: Side> = crate::tiling::Unaddressed<S>;

    #[inline(always)]
    fn advanced(self, offset: impl Offset) -> Self {
        let bytes = (offset.index() as i32).wrapping_mul(E::TYPE.storage_bits() as i32) >> 3;
        Self {
            address: self.address.wrapping_add_signed(bytes),
            ..self
        }
    }
}
