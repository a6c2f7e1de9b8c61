//! Coordinates, indices, slices and tiles.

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
    /// offset. Of a tuple or a tiler, the numbers of `At` only drop modes.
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
    Slice = slice(Tuple, Any) 2..=2 {
        trait HasSlice<At> for Layout second -> Same as CanSlice;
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

    /// `domain_offset(At, A)`: the pair of `A` and the offset of a coordinate, in which `_` counts as 0.
    ///
    /// ```text
    /// pre:  At lies in shape(A)
    /// post: R₀(i) + R₁ = A(At + i), and R₁ = 0 under a swizzle
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(domain_offset((3,0), (64,8):(8,1)), [(64,8):(8,1),24]);
    /// ```
    DomainOffset = domain_offset(Tuple, Layout) 2..=2 {
        trait HasDomainOffset<At> for Layout second -> Sliced;
        /// The same layout, and the offset of `coordinate`, which is 0 if a swizzle takes it in.
        fn domain_offset(coordinate: At as Tuple);
    }

    /// `local_tile(A, Tiler, At)`: the pair of one tile and its offset. Each mode of the grid of tiles
    /// that `At` leaves out, or gives a `_`, follows those of the tile. In the notation, a fourth operand
    /// is a projection, which dices `Tiler` and `At` first.
    ///
    /// ```text
    /// pre:  as for zipped_divide, and At lies in the grid
    /// post: R = slice_and_offset(((_,…), (At…,_,…)), zipped_divide(A, Tiler))
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(local_tile((512,64):(64,1), (128,256,16), (1,7,_), (1,X,1)), [(128,16,4):(64,1,16),8192]);
    /// ```
    TileAndOffset = local_tile(Layout, Tiler, Tuple, Tuple) 3..=4 {
        trait HasTileAndOffset<Tiler, At> for Layout -> Sliced;
        /// The tile at `coordinate` in the grid of tiles, and its offset.
        fn local_tile(tiler: Tiler as Tiler, coordinate: At as Tuple);
    }

    /// `local_partition(A, Threads, Index)`: the pair of one thread's elements and their offset, when
    /// `Threads` is laid over `A` again and again. `Index` may be the pair of the index and a projection,
    /// which drops modes of `Threads`. In the notation that is a fourth operand.
    ///
    /// ```text
    /// pre:  Threads is a static bijection, and 0 ≤ Index < size(Threads)
    /// post: R = slice_and_offset((right_inverse(Threads)(Index), (_,…)), zipped_divide(A, product_each(Threads)))
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(local_partition((128,8):(1,128), (16,16):(1,16), 200, (1,X)), [(8,8):(16,128),8]);
    /// ```
    PartitionAndOffset = local_partition(Layout, Layout, Int, Tuple) 3..=4 {
        trait HasPartitionAndOffset<Threads, Index> for Layout -> Sliced;
        /// The elements of the thread `index` of `threads`, and their offset.
        fn local_partition(threads: Threads as Layout, index: Index as Int);
    }
}}}}
