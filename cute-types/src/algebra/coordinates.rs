//! Coordinates, indices and slices. The layout or shape comes first here, and last in the notation.

operations! {
    /// `crd2idx(At, A)`: the offset of a coordinate, which is static if both operands are. For
    /// indexing, [`at`](crate::IsLayout::at) is the same without the check.
    ///
    /// ```text
    /// pre:  At lies in shape(A)
    /// post: R = A(At)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(crd2idx((1,5), (4,(2,3)):(6,(1,2))), 11);
    /// ```
    trait HasCrd2idx<At> for IsLayout = Crd2idx(At, A) -> Crd2idx: Operand;

    /// `idx2crd(Index, A)`: the coordinate in a shape that an index stands for.
    ///
    /// ```text
    /// pre:  Index lies in A
    /// post: congruent(R, A), and crd2idx(R, make_layout(A)) = crd2idx(Index, make_layout(A))
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(idx2crd(21, (4,(2,3))), (1,(1,2)));
    /// ```
    trait HasIdx2crd<Index> for Operand = Idx2crd(Index, A) -> Idx2crd: Operand;

    /// `slice(At, A)`: the modes under each `_`. A swizzled layout takes the fixed part into its
    /// offset.
    ///
    /// ```text
    /// pre:  the fixed parts of At lie in shape(A), and At has a `_`
    /// post: A(At with i for its `_`) = R(i) + offset, with the offset of slice_and_offset
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(slice((_,3), (4,8):(8,1)), (4):(8));
    /// ```
    trait HasSlice<At> for IsLayout = Slice(At, A) -> Slice: IsLayout;

    /// `slice_and_offset(At, A)`: the pair of the slice and the offset of its fixed part, which is
    /// 0 under a swizzle.
    ///
    /// ```text
    /// pre:  as for slice
    /// post: A(At with i for its `_`) = R₀(i) + R₁
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(slice_and_offset((_,3), (4,8):(8,1)), [(4):(8),3]);
    /// ```
    trait HasSliceAndOffset<At> for IsLayout = SliceAndOffset(At, A) -> SliceAndOffset: Operand;
}
