//! Numbers and tuples that describe a layout or a shape.

#[doc(hidden)]
#[macro_export]
macro_rules! rows_of_measures { ($($chain:tt)*) => { $crate::with_operations! { $($chain)* {
    /// `size(A)`: the number of coordinates. A layout was checked when it was made, but the method takes a
    /// bare tuple of run-time numbers on trust.
    ///
    /// ```text
    /// pre:  every extent ≥ 1, and Π extent < 2^63
    /// post: R = Π extent
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(size((4,(2,3)):(6,(1,2))), 24);
    /// ```
    Size = size(Shape) 1..=1 {
        trait HasSize<> for Tuple -> Count;
    }

    /// `cosize(A)`: how many elements a buffer needs. A swizzled `A` must be static.
    ///
    /// ```text
    /// pre:  none
    /// post: R = 1 + Σ (extent - 1)·|stride|, or under a swizzle R = 1 + max A(i)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(cosize((4,2):(1,8)), 12);
    /// ```
    Cosize = cosize(Layout) 1..=1 {
        trait HasCosize<> for Layout -> Count;
        /// The span of the offsets plus one; when swizzled, the greatest offset plus one.
        fn cosize();
    }

    /// `coshape(A)`: the shape of what `A` gives. For offsets that is its [cosize](HasCosize).
    ///
    /// ```text
    /// pre:  as for cosize
    /// post: R = cosize(A), or with basis strides the cosize along each axis
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(coshape((128,64):(72,1)), 9208);
    /// ```
    Coshape = coshape(Layout) 1..=1 {
        trait HasCoshape<> for Layout -> Tuple;
        /// The cosize, or with basis strides that along each axis.
        fn coshape();
    }

    /// `product_each(A)`: the size of each top-level mode.
    ///
    /// ```text
    /// pre:  every extent ≥ 1
    /// post: R = (size(A₀),…,size(Aₖ))
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(product_each(((8,16),(64,2),3)), (128,128,3));
    /// ```
    ProductEach = product_each(Shape) 1..=1 {
        trait HasProductEach<> for Tuple -> Tuple;
        /// The size of each top-level mode.
        fn product_each();
    }

    /// `rank(A)`: the number of top-level modes.
    ///
    /// ```text
    /// pre:  none
    /// post: rank(n) = 1, and rank((A₀,…,Aₖ)) = k + 1
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(rank((4,(2,3))), 2);
    /// ```
    Rank = rank(Shape) 1..=1 {
        trait HasRank<> for Tuple -> Count;
    }

    /// `depth(A)`: the levels of nesting.
    ///
    /// ```text
    /// pre:  none
    /// post: depth(n) = 0, and depth((A₀,…,Aₖ)) = 1 + max depth(Aⱼ)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(depth((4,(2,3))), 2);
    /// ```
    Depth = depth(Shape) 1..=1 {
        trait HasDepth<> for Tuple -> Count;
    }

    /// `shape(A)`: the extents.
    ///
    /// ```text
    /// pre:  none
    /// post: shape(S:D) = S, and shape(S) = S
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(shape((4,2):(1,8)), (4,2));
    /// ```
    Shape = shape(Shape) 1..=1 {
        trait HasShape<> for Tuple -> Tuple;
    }

    /// `stride(A)`: the strides.
    ///
    /// ```text
    /// pre:  none
    /// post: stride(S:D) = D
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(stride((4,2):(1,8)), (1,8));
    /// ```
    Stride = stride(Layout) 1..=1 {
        trait HasStride<> for Layout -> Tuple;
    }

    /// `shape_div(A, B)`: what is left of a shape after dividing `B` out of it, first leaf first.
    /// Two tuples divide mode by mode.
    ///
    /// ```text
    /// pre:  at each leaf, the extent divides what is left of B, or the reverse
    /// post: congruent(R, A), and size(R) = ⌈size(A) / size(B)⌉ for an integer B
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(shape_div((6,2), 2), (3,2));
    /// ```
    ShapeDiv = shape_div(Shape, Shape) 2..=2 {
        trait HasShapeDiv<B> for Tuple -> Tuple;
        /// Divides the shape, where at each step one side must divide the other.
        fn shape_div(divisor: B as Tuple);
    }

    /// `ceil_div(A, B)`: as [`HasShapeDiv`], but it rounds up, so it counts the tiles that cover a
    /// shape.
    ///
    /// ```text
    /// pre:  rank(B) ≤ rank(A)
    /// post: Rⱼ = ⌈Aⱼ / Bⱼ⌉
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(ceil_div((100,60), (32,32)), (4,2));
    /// ```
    CeilDiv = ceil_div(Shape, Shape) 2..=2 {
        trait HasCeilDiv<B> for Tuple -> Tuple;
        /// Divides the shape, rounding up.
        fn ceil_div(divisor: B as Tuple);
    }

    /// `round_up(A, B)`: each extent as the next multiple of that of `B`. Modes past `B` stay.
    ///
    /// ```text
    /// pre:  B nests as A does, but may lack the last modes
    /// post: Rⱼ = ⌈Aⱼ / Bⱼ⌉·Bⱼ
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(round_up((1000,500,3), (128,64)), (1024,512,3));
    /// ```
    RoundUp = round_up(Shape, Shape) 2..=2 {
        trait HasRoundUp<B> for Tuple -> Tuple;
        /// Each extent as the next multiple of that of `unit`.
        fn round_up(unit: B as Tuple);
    }
}}}}
