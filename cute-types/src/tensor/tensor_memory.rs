//! Tiles in Blackwell's tensor memory.

use core::marker::PhantomData;

use super::offset::Offset;
use super::trusted::Sealed;
use super::{Tensor, Viewing};
use crate::engine::numbers::boolean::False;
use crate::hardware::TmemAddress;
use crate::tiling::{Side, Unaddressed};
use crate::{Element, IsLayout};

/// A tile of `E` in tensor memory: an accumulator, an A or scale factors. Only an atom reads and writes
/// it, through [`Executor::gemm`](crate::Executor::gemm) and [`Executor::copy`](crate::Executor::copy).
pub type TmemView<E, L> = Tensor<InTensorMemory<E>, L>;

/// The storage of a [`TmemView`].
#[derive(Clone, Copy, Debug)]
pub struct InTensorMemory<E> {
    /// 32 times the address of a cell, and a bit of that cell.
    bit: u32,
    element: PhantomData<E>,
}

impl<E: Element, L: IsLayout> TmemView<E, L> {
    /// The tile that begins in this cell.
    #[inline(always)]
    pub fn at_cell(address: TmemAddress, layout: L) -> Self {
        let storage = InTensorMemory {
            bit: address.bits() << 5,
            element: PhantomData,
        };
        Self::unbounded(storage, layout)
    }

    /// The cell of the element with this index, and its byte there.
    #[inline(always)]
    pub(crate) fn cell(&self, index: i64) -> (TmemAddress, u32) {
        let bit = self.storage().advanced(self.layout().at(index)).bit;
        (TmemAddress::from_bits(bit >> 5), bit % 32 / 8)
    }
}

impl<E> Sealed for InTensorMemory<E> {}

impl<E: Element> Viewing for InTensorMemory<E> {
    // It is no memory of the program's. The card faults outside the allocation, and the host panics.
    type Bounded = False;
    type Exclusive = False;

    type Side<S: Side> = Unaddressed<S>;

    #[inline(always)]
    fn advanced(self, offset: impl Offset) -> Self {
        let bits = (offset.index() as u32).wrapping_mul(E::TYPE.storage_bits() as u32);
        Self {
            bit: self.bit.wrapping_add(bits),
            ..self
        }
    }
}
