//! The rest of the algebra on a tensor: the same elements, or some of them, under other modes.

use super::{Tensor, Viewing, select};
use crate::algebra::{
    Compose, HasCoalesce, HasFilter, HasFilterZeros, HasFlatten, HasGet, HasGroup, HasSelect,
    HasTake,
};
use crate::engine::numbers::verdict::{Allowed, Holds};
use crate::{Checked, IsLayout, Operand};

macro_rules! rearrangements {
    ($($(#[$doc:meta])* fn $name:ident($($value:ident: $operand:ident),*): $trait:ident<$($parameter:ty),*>;)*) => {
        impl<Storage, L: IsLayout> Tensor<Storage, L> {$(
            $(#[$doc])*
            #[doc = concat!("\nSee [`", stringify!($trait), "`].")]
            #[inline(always)]
            #[allow(clippy::type_complexity)]
            pub fn $name<$($operand: Operand,)* Verdict: Holds>(
                self,
                $($value: $operand),*
            ) -> Allowed<Verdict, Checked<(L, $($operand),*), Tensor<Storage, <L as $trait<$($parameter,)* Verdict>>::Output>>>
            where
                Storage: Viewing,
                L: $trait<$($parameter,)* Verdict>,
            {
                select!($name, self $(, $value: $operand)*)
            }
        )*}
    };
}

rearrangements! {
    /// The elements at the indices that `tiler` gives. A safe view refuses an index outside it, and a
    /// mutable one an index that comes twice. A static tiler is checked for that during compilation.
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// let matrix = View::new(&[1, 2, 3, 4, 5, 6], constant!((2,3):(3,1)))?;
    /// let transposed = matrix.composition(constant!((3,2):(2,1)));
    /// assert_eq!(transposed.get((2, 0)), matrix.get((0, 2)));
    /// # Ok::<(), cute_types::Cause>(())
    /// ```
    fn composition(tiler: Tiler): Compose<Tiler>;
    /// The same elements in the fewest modes.
    fn coalesce(): HasCoalesce<()>;
    /// The same elements, with each part that a leaf of `profile` stands for in the fewest modes.
    fn coalesce_by(profile: Profile): HasCoalesce<Profile>;
    /// The same elements in the fewest modes, without those of static stride 0.
    fn filter(): HasFilter<()>;
    /// The same elements, with extent 1 for each leaf of static stride 0.
    fn filter_zeros(): HasFilterZeros<>;
    /// The same elements with a range of modes nested into one: CuTe's `group_modes`.
    fn group(start: Start, end: End): HasGroup<Start, End>;
    /// One mode, at coordinate 0 of the others: CuTe's `tensor<I>`.
    fn mode(index: Index): HasGet<Index>;
    /// These modes, at coordinate 0 of the others. A safe view refuses to take one twice.
    fn select(indices: Indices): HasSelect<Indices>;
    /// A range of modes, at coordinate 0 of the others.
    fn take(start: Start, end: End): HasTake<Start, End>;
}

impl<Storage, L: IsLayout> Tensor<Storage, L> {
    /// The same elements without nesting. See [`HasFlatten`].
    #[inline(always)]
    #[allow(clippy::type_complexity)]
    pub fn flatten<Verdict: Holds>(
        self,
    ) -> Allowed<
        Verdict,
        Checked<(L,), Tensor<Storage, L::Marking<<L as HasFlatten<Verdict>>::Output>>>,
    >
    where
        Storage: Viewing,
        L: HasFlatten<Verdict, Output: IsLayout>,
    {
        select!(flatten, self)
    }
}
