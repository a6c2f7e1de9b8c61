//! A layout as the argument of a kernel.

use core::cell::Cell;
use core::fmt;
use core::marker::PhantomData;

use generic_array::sequence::GenericSequence;
use generic_array::{ArrayLength, GenericArray};

use crate::engine::algebra::parts::CountRunTimeLeaves;
use crate::engine::bridge::call::Output;
use crate::engine::numbers::run_time::Route;
use crate::operand::{Primitive, Source};
use crate::reflection::Reflected;
use crate::{DynLayout, IsLayout};

/// A layout whose run-time leaves can be counted, which every concrete one is.
pub trait Passable: IsLayout {
    /// How many it has.
    type RunTimeLeaves: ArrayLength<ArrayType<i64>: Copy>;
}

impl<L: IsLayout> Passable for L
where
    Output<CountRunTimeLeaves, L>: ArrayLength<ArrayType<i64>: Copy>,
{
    type RunTimeLeaves = Output<CountRunTimeLeaves, L>;
}

/// The layout `L` in a form that any two compilers agree on: one `i64` for each `?`, in the order in
/// which the notation has them. It is C's `struct { int64_t leaves[N]; }`.
///
/// A [`Layout`](crate::Layout) holds tuples, whose fields Rust may order as it likes. So a host program
/// gives a kernel this, and the kernel has the layout back with no check and no instruction.
///
/// ```
/// use cute_types::Argument;
/// use cute_types::prelude::*;
///
/// type Matrix = layout!((?,?):(?,1));
///
/// extern "C" fn kernel(matrix: Argument<Matrix>) -> i64 {
///     matrix.layout().at((2, 3))
/// }
///
/// let argument = Argument::new(Matrix::new((100, 60), (64, 1))?);
/// assert_eq!((argument.leaves(), kernel(argument)), (&[100, 60, 64][..], 131));
/// # Ok::<(), cute_types::Cause>(())
/// ```
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Argument<L: Passable>(GenericArray<i64, L::RunTimeLeaves>, PhantomData<L>);

impl<L: Passable> Argument<L> {
    /// The run-time leaves of `layout`.
    #[inline(always)]
    pub fn new(layout: L) -> Self {
        const {
            let count = <L::RunTimeLeaves as typenum::Unsigned>::USIZE;
            assert!(count == run_time_leaves(&Reflected::<L>::PATTERN));
        };
        let mut leaves = GenericArray::generate(|_| 0);
        let cells = Cell::from_mut(leaves.as_mut_slice()).as_slice_of_cells();
        in_order::<L>(|index, route| {
            let leaf = layout.leaf_at(route) as i64;
            cells.get(index).inspect(|cell| cell.set(leaf));
            leaf
        });
        Self(leaves, PhantomData)
    }

    /// The layout that it was made from.
    #[inline(always)]
    pub fn layout(self) -> L {
        in_order(
            #[inline(always)]
            |index, _| self.0.get(index).copied().unwrap_or(1),
        )
    }

    /// What it holds.
    #[inline(always)]
    pub fn leaves(&self) -> &[i64] {
        &self.0
    }
}

impl<L: Passable> From<L> for Argument<L> {
    #[inline(always)]
    fn from(layout: L) -> Self {
        Self::new(layout)
    }
}

impl<L: Passable> fmt::Debug for Argument<L> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Argument")
            .field(&self.layout())
            .finish()
    }
}

const fn run_time_leaves(pattern: &DynLayout) -> usize {
    let (mut count, mut leaf) = ((pattern.offset() == DynLayout::RUN_TIME_OFFSET) as usize, 0);
    while leaf < pattern.shape().leaf_count() {
        count += pattern.shape().is_run_time(leaf) as usize;
        count += pattern.stride().is_run_time(leaf) as usize;
        leaf += 1;
    }
    count
}

/// The layout whose run-time leaves `leaf` gives, from the position of each among them and its route.
#[inline(always)]
fn in_order<L: IsLayout>(leaf: impl Fn(usize, Route) -> i64) -> L {
    struct Counting<F>(Cell<usize>, F);

    impl<F: Fn(usize, Route) -> i64> Source for Counting<F> {
        #[inline(always)]
        fn run_time<N: Primitive>(&self, route: Route) -> N {
            N::truncate((self.1)(
                self.0.replace(self.0.get().wrapping_add(1)),
                route,
            ))
        }
    }

    L::build(&Counting(Cell::new(0), leaf), Route::ROOT)
}
