//! One thread of a tiling, and its part of a tensor.

use core::fmt;
use core::marker::PhantomData;

use crate::engine::algebra::op::Op;
use crate::engine::algebra::parts::Values;
use crate::engine::bridge::call::{LayoutOutput, evaluate};
use crate::operand::{blank, sealed::Sealed};
use crate::tensor::{Tensor, Viewing};
use crate::{IsLayout, Operand, Valid};

/// A tiled MMA or a tiled copy.
pub trait Tiling: Sealed + Sized + 'static {
    /// The number of threads.
    const THREADS: u32;

    /// The thread with this index, or `None` if there are not so many. It is CuTe's `get_slice`.
    #[inline(always)]
    fn thread(index: u32) -> Option<Thread<Self>> {
        if index < Self::THREADS {
            Some(Thread(index, PhantomData))
        } else {
            None
        }
    }

    /// Every thread in order, for running a kernel on the CPU.
    fn threads() -> impl Iterator<Item = Thread<Self>> {
        (0..Self::THREADS).filter_map(Self::thread)
    }
}

/// A tiling that can partition the layout `L` as an operand or a side `R`, as a bound that fails under
/// `cargo check`.
pub trait Partitions<R, L, Verdict = Valid>: Tiling {}

/// One thread of the tiling `T`. It is CuTe's `ThrMMA` and `ThrCopy`.
pub struct Thread<T>(u32, PhantomData<fn() -> T>);

impl<T> Thread<T> {
    /// Its index among the threads of the tiling.
    #[inline(always)]
    pub fn index(self) -> u32 {
        self.0
    }
}

impl<T> Clone for Thread<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Thread<T> {}

impl<T> Sealed for Thread<T> {}

impl<T> fmt::Debug for Thread<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Thread").field(&self.0).finish()
    }
}

/// The values at `position` of `O(tensor's layout, B, C)`, which is `(threads,values)`.
///
/// The caller has checked that `O` is not refused, that `position` is below the number of threads, and
/// that one thread's values are distinct coordinates of the tensor. Nothing can overflow then, so no
/// check is left for run time.
#[inline(always)]
pub(super) fn share<
    O: Op,
    B: Operand,
    C: Operand,
    Storage: Viewing,
    L: IsLayout,
    Part: IsLayout,
>(
    tensor: Tensor<Storage, L>,
    position: i64,
) -> Tensor<Storage, Part> {
    let operands = (tensor.layout(), blank::<B>(), blank::<C>());
    let (shares, _) = evaluate::<O, L, B, C, LayoutOutput<O, L, B, C>>(operands);
    tensor
        .carve::<Values, _, _, _, Part>((shares, position, ()))
        .0
}
