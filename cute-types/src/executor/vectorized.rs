//! A copy by one thread that finds its own vectors.

use core::marker::PhantomData;

use super::instruction::leading_run;
use super::operand::first_extent;
use super::unroll::{Count, each};
use super::{Copies, Destination, OneThread, Source};
use crate::engine::numbers::verdict::{Allowed, Holds};
use crate::layout::strided_offset;
use crate::reflection::Reflected;
use crate::tensor::{Addressable, Readable, Settable, Tensor, product};
use crate::{Cause, IsLayout, Scalar};

/// The most elements, up to `most`, that the static leaves keep together in aligned runs.
const fn widest<T: Source>(most: i64) -> i64 {
    let layout = &Reflected::<T::Layout>::PATTERN;
    if T::MASKED {
        return 1 << (most | first_extent(layout)).trailing_zeros();
    }
    let (run, mut leaf) = leading_run(layout);
    let mut steps = most | run;
    while leaf < layout.shape().leaf_count() {
        let is_single = !layout.shape().is_run_time(leaf) && layout.shape().leaf(leaf) == 1;
        if !is_single && !layout.stride().is_run_time(leaf) {
            steps |= layout.stride().leaf(leaf);
        }
        leaf += 1;
    }
    if let Some(swizzle) = layout.swizzle() {
        steps |= 1 << swizzle.base();
    }
    1 << steps.trailing_zeros()
}

/// The vectors of a copy of `T` between two tensors.
struct Vectors<T, From, To>(PhantomData<(T, From, To)>);

impl<T, From: Source, To: Source> Vectors<T, From, To> {
    const WIDTH: i64 = widest::<To>(widest::<From>(16 / size_of::<T>() as i64));
}

impl<T, From: Source, To: Source> Count for Vectors<T, From, To> {
    const COUNT: usize =
        super::gemm::known_size(&Reflected::<From::Layout>::PATTERN) / Self::WIDTH as usize;
}

impl<T: Scalar, S: Settable<Item = T> + Addressable<Element = T>, L: IsLayout> Tensor<S, L> {
    /// As [`copy_from`](Self::copy_from), in the widest vectors of up to 16 bytes that the static leaves
    /// of both layouts allow. It is CuTe's `AutoVectorizingCopy`.
    ///
    /// If an address or a run-time stride takes a vector off its alignment, it refuses and copies nothing.
    /// Under a mask, what is no whole and aligned vector is copied an element at a time.
    #[inline(always)]
    pub fn copy_vectors_from<From, M: IsLayout, Verdict: Holds>(
        &mut self,
        source: &Tensor<From, M>,
    ) -> Allowed<Verdict, Result<(), Cause>>
    where
        OneThread: Copies<M, L, Verdict>,
        From: Readable<Item = T> + Addressable<Element = T>,
    {
        const {
            assert!(
                !S::PACKED && !From::PACKED,
                "packed elements have no vectors of their own: use `copy_from`"
            );
            product::require_copy::<M, L>();
        };
        product::check_same_size(source.size(), self.size())?;
        let width = Vectors::<T, Tensor<From, M>, Self>::WIDTH;
        let (count, bytes) = (
            (self.size() / width) as usize,
            width as usize * size_of::<T>(),
        );

        let mut excess = 0;
        each::<Vectors<T, Tensor<From, M>, Self>>(
            count,
            #[inline(always)]
            |vector| {
                excess |= misalignment(source, vector as i64 * width)
                    | misalignment(self, vector as i64 * width)
            },
        );
        if excess % bytes != 0 {
            return Err(Cause::Misaligned {
                stride: (excess % bytes) as i64,
                unit: bytes as i64,
            });
        }
        each::<Vectors<T, Tensor<From, M>, Self>>(
            count,
            #[inline(always)]
            |vector| {
                let (first, last) = (vector as i64 * width, (vector as i64 + 1) * width - 1);
                if source.is_vector(first, width) && self.is_vector(first, width) {
                    // SAFETY: both are aligned runs of the tensors' elements, for which any bits are values.
                    unsafe {
                        move_vector(
                            Source::pointer(source, first),
                            self.pointer_mut(first),
                            bytes,
                        )
                    };
                } else {
                    for index in first..last + 1 {
                        self.set(index, source.get_or(index, T::default()));
                    }
                }
            },
        );
        Ok(())
    }
}

/// Its low bits are 0 if the vector at `index` is aligned, in memory and under any swizzle.
#[inline(always)]
fn misalignment<T: Source>(tensor: &T, index: i64) -> usize {
    if T::MASKED {
        return 0;
    }
    let layout = tensor.layout();
    let offset = match const { Reflected::<T::Layout>::PATTERN.swizzle().is_some() } {
        true => crate::layout::swizzle_offset(layout).wrapping_add(strided_offset(layout, index)),
        false => 0,
    };
    tensor.pointer(index).addr() | (offset as usize).wrapping_mul(size_of::<T::Element>())
}

/// # Safety
/// Both are aligned to `bytes`, a power of two up to 16, and can be read and written for so many.
#[inline(always)]
unsafe fn move_vector(from: *const u8, to: *mut u8, bytes: usize) {
    #[cfg(feature = "host")]
    // SAFETY: the caller's promise.
    unsafe {
        let mut vector = [0; 16];
        crate::host::load(from, vector.as_mut_ptr(), bytes);
        crate::host::store(vector.as_ptr(), to, bytes);
    }
    #[cfg(not(feature = "host"))]
    // SAFETY: the caller's promise.
    unsafe {
        match bytes {
            16 => *to.cast::<u128>() = *from.cast(),
            8 => *to.cast::<u64>() = *from.cast(),
            4 => *to.cast::<u32>() = *from.cast(),
            2 => *to.cast::<u16>() = *from.cast(),
            _ => *to = *from,
        }
    }
}
