//! Inverses, and what two layouts have in common.

#[doc(hidden)]
#[macro_export]
macro_rules! rows_of_inverses { ($($chain:tt)*) => { $crate::with_operations! { $($chain)* {
    /// `right_inverse(A)`: from the offsets 0, 1, 2, … that `A` reaches without a gap, to their
    /// indices.
    ///
    /// ```text
    /// pre:  the strides of A are static; a swizzled A is static and has the offset 0,
    ///       and R carries the bit fields of its swizzle as in composition
    /// post: A(R(i)) = i
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(right_inverse((4,8):(8,1)), (8,4):(4,1));
    /// assert_layout_eq!(right_inverse(Sw<3,3,3> o (8,64):(64,1)), Sw<3,0,-6> o (64,8):(8,1));
    /// ```
    RightInverse = right_inverse(Layout) 1..=1 {
        trait HasRightInverse<> for Layout -> Layout;
        /// `self(R(i)) = i`.
        fn right_inverse();
    }

    /// `left_inverse(A)`: from every offset of `A` to its index.
    ///
    /// ```text
    /// pre:  as for right_inverse, and the modes of A do not overlap, those of stride 0 aside
    /// post: A(R(A(i))) = A(i)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(left_inverse((4,8):(8,1)), (8,4):(4,1));
    /// ```
    LeftInverse = left_inverse(Layout) 1..=1 {
        trait HasLeftInverse<> for Layout -> Layout;
        /// `self(R(self(i))) = self(i)`.
        fn left_inverse();
    }

    /// `nullspace(A)`: the indices along the modes of stride 0.
    ///
    /// ```text
    /// pre:  the strides of A are static
    /// post: A(R(i)) = A(0), and size(R) = size(A) / size(filter_zeros(A))
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(nullspace((4,3):(1,0)), 3:4);
    /// ```
    Nullspace = nullspace(Layout) 1..=1 {
        trait HasNullspace<> for Layout -> Layout;
        /// The indices along the modes of stride 0: `self(R(i)) = 0`.
        fn nullspace();
    }

    /// `max_common_vector(A, B)`: the widest vector with which one layout can be copied to the other.
    /// Where both have one swizzle, it may reorder a vector, if it does so alike in both.
    ///
    /// ```text
    /// pre:  both are static
    /// post: the indices that both have fall into runs of R, each of which is adjacent in A and in B
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(max_common_vector((4,8):(1,4), (4,8):(1,8)), 4);
    /// ```
    MaxCommonVector = max_common_vector(Layout, Layout) 2..=2 {
        trait HasMaxCommonVector<B> for Layout -> Count;
        /// The widest vector with which one layout can be copied to the other.
        fn max_common_vector(other: B as Layout);
    }

    /// `max_common_layout(A, B)`: the indices of the first such vector, or of a part of it if a swizzle
    /// reorders it or its indices are no layout.
    ///
    /// ```text
    /// pre:  both are static
    /// post: A(R(i)) - A(0) = B(R(i)) - B(0) = i
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(max_common_layout((4,8):(8,1), (4,8):(16,1)), 8:4);
    /// ```
    MaxCommonLayout = max_common_layout(Layout, Layout) 2..=2 {
        trait HasMaxCommonLayout<B> for Layout -> Layout;
        /// `self(R(i)) = other(R(i)) = i`.
        fn max_common_layout(other: B as Layout);
    }
}}}}
