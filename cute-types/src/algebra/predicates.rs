//! Questions with the answer `True` or `False`, and bounds that hold where it is `True`.

use crate::engine::algebra::op::{self, Affirmed, Demanded};
use crate::engine::bridge::call::{ImplVerdict, Output};
use crate::engine::numbers::verdict::Reported;

macro_rules! predicates {
    ($(
        $(#[$doc:meta])*
        trait $bound:ident<$($operand:ident)?> for $this:ident = $op:ident -> $alias:ident;
    )*) => {$(
        $(#[$doc])*
        pub trait $bound<$($operand,)? Verdict = crate::Valid>:
            crate::$this $(+ super::Implies<$operand, Is: crate::Operand>)?
        {
        }

        impl<'any, A: crate::$this, $($operand: crate::Operand)?>
            $bound<$($operand,)? Reported<ImplVerdict<'any, Demanded<op::$op>, A $(, $operand)?>>> for A
        {
        }

        #[doc = concat!("`True` if [`", stringify!($bound), "`] holds, and `False` if it does not or if static leaves cannot tell.")]
        pub type $alias<A $(, $operand)?> = Output<Affirmed<op::$op>, A $(, $operand)?>;
    )*};
}

predicates! {
    /// `congruent(A, B)`: both nest in the same way. A layout stands for its shape.
    ///
    /// ```text
    /// pre:  none
    /// post: both are integers, or rank(A) = rank(B) and congruent(Aₖ, Bₖ)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// fn takes<S: Congruent<D>, D>() {}
    /// takes::<shape!((4,(2,3))), shape!((6,(1,?)))>();
    /// ```
    trait Congruent<B> for Operand = Congruent -> IsCongruent;

    /// `weakly_congruent(A, B)`: `B` nests as `A` does, but may split its leaves.
    ///
    /// ```text
    /// pre:  none
    /// post: A is an integer, or rank(A) = rank(B) and weakly_congruent(Aₖ, Bₖ)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert!(constant!((4,5)).weakly_congruent(constant!((4,(2,3)))));
    /// ```
    trait WeaklyCongruent<B> for Operand = WeaklyCongruent -> IsWeaklyCongruent;

    /// `compatible(A, B)`: the sizes agree, and every coordinate of `A` is one of `B`.
    ///
    /// ```text
    /// pre:  the extents are static
    /// post: A = size(B), or rank(A) = rank(B) and compatible(Aₖ, Bₖ)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert!(constant!((4,6)).compatible(constant!((4,(2,3)))));
    /// ```
    trait Compatible<B> for Operand = Compatible -> IsCompatible;

    /// `evenly_divides(A, Tiler)`: whole tiles cover the shape `A` exactly.
    ///
    /// ```text
    /// pre:  the extents of A and the tiler are static
    /// post: zipped_divide(make_layout(A), Tiler) is a bijection onto 0..size(A)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert!(!constant!((128,100)).evenly_divides(constant!([32,32])));
    /// ```
    trait EvenlyDivides<Tiler> for Operand = EvenlyDivides -> IsEvenlyDivided;

    /// `is_injective(A)`: no two coordinates share an offset.
    ///
    /// ```text
    /// pre:  shape and stride are static
    /// post: A(i) = A(j) only if i = j
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert!(!constant!((8,4):(2,1)).is_injective());
    /// ```
    trait Injective<> for IsLayout = IsInjective -> IsInjective;

    /// `is_bijective(A)`: the offsets are `0..size(A)`, each once.
    ///
    /// ```text
    /// pre:  A is static
    /// post: is_injective(A), and 0 ≤ A(i) < size(A)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert!(constant!((8,4):(4,1)).is_bijective());
    /// ```
    trait Bijective<> for IsLayout = IsBijective -> IsBijective;
}
