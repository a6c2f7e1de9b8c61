//! The same offsets under other modes, or in other units.

#[doc(hidden)]
#[macro_export]
macro_rules! rows_of_rearrangements { ($($chain:tt)*) => { $crate::with_operations! { $($chain)* {
    /// `coalesce(A)`: the fewest modes with the same offsets. With a profile, each part that one of
    /// its leaves stands for is coalesced alone. Run-time leaves are never merged.
    ///
    /// ```text
    /// pre:  rank(Profile) ≤ rank(A) at each level
    /// post: size(R) = size(A), R(i) = A(i), and depth(R) ≤ 1 without a profile
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(coalesce((2,(1,6)):(1,(6,2))), 12:1);
    /// ```
    Coalesce = coalesce(Layout, Shape) 1..=2 {
        trait HasCoalesce<Profile = ()> for Layout -> Layout;
        /// The fewest modes with the same offsets.
        fn coalesce() without Profile;
        /// Coalesces each part that a leaf of `profile` stands for.
        fn coalesce_by(profile: Profile as Tuple);
    }

    /// `filter(A)`: coalesces, and drops the modes of static stride 0.
    ///
    /// ```text
    /// pre:  as for coalesce
    /// post: R = coalesce(filter_zeros(A), Profile)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(filter((4,3,2):(1,0,4)), 8:1);
    /// ```
    Filter = filter(Layout, Shape) 1..=2 {
        trait HasFilter<Profile = ()> for Layout -> Layout;
        /// Coalesces, and drops the modes of stride 0.
        fn filter() without Profile;
        /// Filters each part that a leaf of `profile` stands for.
        fn filter_by(profile: Profile as Tuple);
    }

    /// `filter_zeros(A)`: gives extent 1 to each leaf of static stride 0.
    ///
    /// ```text
    /// pre:  none
    /// post: congruent(R, A), and R reaches the offsets of A
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(filter_zeros((4,3):(1,0)), (4,1):(1,0));
    /// ```
    FilterZeros = filter_zeros(Layout) 1..=1 {
        trait HasFilterZeros<> for Layout -> Layout;
        /// Gives extent 1 to each mode of stride 0.
        fn filter_zeros();
    }

    /// `flatten(A)`: the leaves of a layout or a tuple, without nesting.
    ///
    /// ```text
    /// pre:  none
    /// post: depth(R) ≤ 1, and R(i) = A(i)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(flatten((4,(2,3)):(6,(1,2))), (4,2,3):(6,1,2));
    /// ```
    Flatten = flatten(Shape) 1..=1 {
        trait HasFlatten<> for Tuple -> Tuple;
    }

    /// `get(A, Index)`: one mode. A tuple of indices leads down through nested modes. Its method is
    /// [`mode`](crate::Algebra::mode).
    ///
    /// ```text
    /// pre:  0 ≤ Index < rank(A), and Index is static
    /// post: R = A_Index
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(get((4,(2,3)):(6,(1,2)), 1), (2,3):(1,2));
    /// ```
    Get = get(Layout, Tuple) 2..=9 {
        trait HasGet<Index> for Layout -> Layout;
    }

    /// `select(A, Indices)`: the modes at these indices, in their order.
    ///
    /// ```text
    /// pre:  0 ≤ Indicesₖ < rank(A), and Indices is static
    /// post: Rₖ = A_Indicesₖ
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(select((2,3,5):(1,2,6), (2,0)), (5,2):(6,1));
    /// ```
    Select = select(Layout, Tuple) 2..=33 {
        trait HasSelect<Indices> for Layout -> Layout;
        /// The top-level modes at the indices in `modes`.
        fn select(indices: Indices as Tuple);
    }

    /// `take(A, Start, End)`: a range of modes.
    ///
    /// ```text
    /// pre:  0 ≤ Start < End ≤ rank(A), and both are static
    /// post: R = (A_Start,…,A_End-1)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(take((2,3,5):(1,2,6), 1, 3), (3,5):(2,6));
    /// ```
    Take = take(Layout, Int, Int) 3..=3 {
        trait HasTake<Start, End> for Layout -> Layout;
        /// The modes `start..end`.
        fn take(start: Start as Int, end: End as Int);
    }

    /// `group(A, Start, End)`: nests a range of modes into one.
    ///
    /// ```text
    /// pre:  0 ≤ Start < End ≤ rank(A), and both are static
    /// post: R = (A₀,…,take(A, Start, End),A_End,…), and R(i) = A(i)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(group((2,3,5):(1,2,6), 0, 2), ((2,3),5):((1,2),6));
    /// ```
    Group = group(Layout, Int, Int) 3..=3 {
        trait HasGroup<Start, End> for Layout -> Layout;
        /// Nests the modes `start..end` into one.
        fn group(start: Start as Int, end: End as Int);
    }

    /// `append(A, B)`: adds a last mode.
    ///
    /// ```text
    /// pre:  B is not swizzled
    /// post: R = (A₀,…,Aₖ,B)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(append(3:1, 4:3), (3,4):(1,3));
    /// ```
    Append = append(Layout, Layout) 2..=2 {
        trait HasAppend<B> for Layout -> Layout;
        /// Adds a last mode.
        fn append(mode: B as Layout);
    }

    /// `prepend(A, B)`: adds a first mode.
    ///
    /// ```text
    /// pre:  B is not swizzled
    /// post: R = (B,A₀,…,Aₖ)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(prepend(3:1, 4:3), (4,3):(3,1));
    /// ```
    Prepend = prepend(Layout, Layout) 2..=2 {
        trait HasPrepend<B> for Layout -> Layout;
        /// Adds a first mode.
        fn prepend(mode: B as Layout);
    }

    /// `upcast(A, Width)`: the same memory as elements `Width` times as wide. It never rounds.
    ///
    /// ```text
    /// pre:  Width is static, and the offsets of A fill whole aligned runs of Width
    ///       a run-time stride is a multiple of Width
    /// post: the offsets of R are those of A, divided by Width
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(upcast(Sw<3,3,3> o (8,64):(64,1), 8), Sw<3,0,3> o (8,8):(8,1));
    /// ```
    Upcast = upcast(Layout, Int) 2..=2 {
        trait HasUpcast<Width> for Layout -> Layout;
        /// The same memory as elements `width` times as wide.
        fn upcast(width: Width as Int);
    }

    /// `downcast(A, Parts)`: the same memory with each element cut into `Parts`.
    ///
    /// ```text
    /// pre:  Parts is static, and exactly one leaf has the static stride ±1
    /// post: size(R) = Parts·size(A), and upcast(R, Parts) has the offsets of A
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(downcast((8,8):(8,1), 2), (8,16):(16,1));
    /// ```
    Downcast = downcast(Layout, Int) 2..=2 {
        trait HasDowncast<Parts> for Layout -> Layout;
        /// The same memory with each element cut into `parts`.
        fn downcast(parts: Parts as Int);
    }

    /// `recast_layout(A, FromBits, ToBits)`: the same memory as elements of another width.
    ///
    /// ```text
    /// pre:  as for upcast and downcast
    /// post: R = downcast(upcast(A, ToBits / g), FromBits / g), where g = gcd(FromBits, ToBits)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(recast_layout((8,64):(64,1), 16, 32), (8,32):(32,1));
    /// ```
    RecastLayout = recast_layout(Layout, Int, Int) 3..=3 {
        trait HasRecastLayout<FromBits, ToBits> for Layout -> Layout;
        /// The same memory as elements of `to_bits` rather than `from_bits`.
        fn recast(from_bits: FromBits as Int, to_bits: ToBits as Int);
    }
}}}}
