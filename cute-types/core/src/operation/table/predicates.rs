//! Questions with the answer `True` or `False`, and bounds that hold where it is `True`.

#[doc(hidden)]
#[macro_export]
macro_rules! rows_of_predicates { ($($chain:tt)*) => { $crate::with_operations! { $($chain)* {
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
    Congruent = congruent(Shape, Shape) 2..=2 {
        trait Congruent<B> for Tuple -> Bool as IsCongruent;
    }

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
    WeaklyCongruent = weakly_congruent(Shape, Shape) 2..=2 {
        trait WeaklyCongruent<B> for Tuple -> Bool as IsWeaklyCongruent;
    }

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
    Compatible = compatible(Shape, Shape) 2..=2 {
        trait Compatible<B> for Tuple -> Bool as IsCompatible;
    }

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
    EvenlyDivides = evenly_divides(Shape, Tiler) 2..=2 {
        trait EvenlyDivides<Tiler> for Tuple -> Bool as IsEvenlyDivided;
        /// Whether whole tiles cover this shape exactly.
        fn evenly_divides(tiler: Tiler as Tiler);
    }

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
    IsInjective = is_injective(Layout) 1..=1 {
        trait Injective<> for Layout -> Bool as IsInjective;
        /// Whether no two coordinates share an offset.
        fn is_injective();
    }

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
    IsBijective = is_bijective(Layout) 1..=1 {
        trait Bijective<> for Layout -> Bool as IsBijective;
        /// Whether the offsets are `0..size`, each once.
        fn is_bijective();
    }
}}}}
