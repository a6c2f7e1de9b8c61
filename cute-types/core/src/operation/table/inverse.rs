//! Inverses, and what two layouts have in common.

#[doc(hidden)]
#[macro_export]
macro_rules! rows_of_inverses { ($($chain:tt)*) => { $crate::with_operations! { $($chain)* {
    /// `right_inverse(A)`: from the offsets 0, 1, 2, … that `A` reaches without a gap, to their
    /// indices.
    ///
    /// ```text
    /// pre:  A is not swizzled, and its strides are static
    /// post: A(R(i)) = i
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(right_inverse((4,8):(8,1)), (8,4):(4,1));
    /// ```
    RightInverse = right_inverse(Layout) 1..=1 {
        trait HasRightInverse<> for Layout -> Layout;
        /// `self(R(i)) = i`.
        fn right_inverse();
    }

    /// `left_inverse(A)`: from every offset of `A` to its index.
    ///
    /// ```text
    /// pre:  A is not swizzled, its strides are static, and its modes do not overlap, those of stride 0 aside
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

    /// `max_common_vector(A, B)`: how many offsets from 0 up both layouts reach at the same
    /// coordinates, and so the widest copy between them.
    ///
    /// ```text
    /// pre:  both are static
    /// post: for each k < R there is an i with A(i) = B(i) = k
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(max_common_vector((4,8):(1,4), (4,8):(1,8)), 4);
    /// ```
    MaxCommonVector = max_common_vector(Layout, Layout) 2..=2 {
        trait HasMaxCommonVector<B> for Layout -> Count;
        /// How many offsets from 0 up both layouts reach at the same coordinates.
        fn max_common_vector(other: B as Layout);
    }

    /// `max_common_layout(A, B)`: the coordinates of that common vector.
    ///
    /// ```text
    /// pre:  both are static
    /// post: A(R(i)) = B(R(i)) = i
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
