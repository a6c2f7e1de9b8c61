//! Coordinates, indices and slices. The layout or shape comes first here, and last in the notation.

#[doc(hidden)]
#[macro_export]
macro_rules! rows_of_coordinates { ($($chain:tt)*) => { $crate::with_operations! { $($chain)* {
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
    Crd2idx = crd2idx(Tuple, Layout, Tuple) 2..=3 {
        trait HasCrd2idx<At> for Layout second -> Offset;
        /// The offset of a `coordinate`, which must lie in the shape.
        fn crd2idx(coordinate: At as Tuple);
    }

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
    Idx2crd = idx2crd(Tuple, Shape) 2..=2 {
        trait HasIdx2crd<Index> for Tuple second -> Tuple;
        /// The coordinate in this shape that `index` stands for.
        fn idx2crd(index: Index as Tuple);
    }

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
    Slice = slice(Tuple, Layout) 2..=2 {
        trait HasSlice<At> for Layout second -> Layout;
        /// The modes under each `_` of `coordinate`.
        fn slice(coordinate: At as Tuple);
    }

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
    SliceAndOffset = slice_and_offset(Tuple, Layout) 2..=2 {
        trait HasSliceAndOffset<At> for Layout second -> Sliced;
        /// The slice, and the offset of the fixed part, which is 0 if a swizzle takes it in.
        fn slice_and_offset(coordinate: At as Tuple);
    }
}}}}
