//! Inverses, and what two layouts have in common.

operations! {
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
    trait HasRightInverse<> for IsLayout = RightInverse(A) -> RightInverse: IsLayout;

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
    trait HasLeftInverse<> for IsLayout = LeftInverse(A) -> LeftInverse: IsLayout;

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
    trait HasNullspace<> for IsLayout = Nullspace(A) -> Nullspace: IsLayout;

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
    trait HasMaxCommonVector<B> for IsLayout = MaxCommonVector(A, B) -> MaxCommonVector: Operand;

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
    trait HasMaxCommonLayout<B> for IsLayout = MaxCommonLayout(A, B) -> MaxCommonLayout: IsLayout;
}
