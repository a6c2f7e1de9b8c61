//! Tensors that own their elements.

use generic_array::ArrayLength;

use super::{Fit, Owned, Tensor};
use crate::engine::algebra::parts::ArraySize;
use crate::engine::bridge::call::{CallVerdict, Output};
use crate::engine::numbers::verdict::Reported;
use crate::{IsLayout, Valid};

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

impl<T: Copy + Default, N: ArrayLength, L: Storable<Length = N>> Default
    for Tensor<Owned<T, N>, L>
{
    #[inline(always)]
    fn default() -> Self {
        let () = Fit::<L>::FROM_ZERO;
        Self::filled(T::default())
    }
}

impl<T: Copy, N: ArrayLength, L: Storable<Length = N>> Tensor<Owned<T, N>, L> {
    /// The fragment with `convert` of each element, as when an accumulator is rounded.
    #[inline(always)]
    pub fn map<U: Copy + Default>(&self, mut convert: impl FnMut(T) -> U) -> Fragment<U, L> {
        let mut converted = Fragment::<U, L>::default();
        for (to, &from) in converted.as_mut_slice().iter_mut().zip(self.as_slice()) {
            *to = convert(from);
        }
        converted
    }
}
