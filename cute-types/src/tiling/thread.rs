//! One thread of a tiling.

use core::fmt;
use core::marker::PhantomData;

use crate::Valid;
use crate::operand::sealed::Sealed;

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
