//! Moving, dropping and adding the modes of a layout, a tuple or a tiler.

#[doc(hidden)]
#[macro_export]
macro_rules! rows_of_modes { ($($chain:tt)*) => { $crate::with_operations! { $($chain)* {
    /// `flatten(A)`: the leaves of a layout, a tuple or a tiler, without nesting.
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
    Flatten = flatten(Any) 1..=1 {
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
    Get = get(Any, Tuple) 2..=9 {
        trait HasGet<Index> for Layout -> Same as CanGet;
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
    Select = select(Any, Tuple) 2..=33 {
        trait HasSelect<Indices> for Layout -> Same as CanSelect;
        /// The top-level modes at these `indices`.
        fn select(indices: Indices as Tuple);
    }

    /// `take(A, Start, End)`: a range of modes.
    ///
    /// ```text
    /// pre:  0 ≤ Start < End ≤ rank(A), and both are static; an End of -1 is the rank
    /// post: R = (A_Start,…,A_End-1)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(take((2,3,5):(1,2,6), 1, 3), (3,5):(2,6));
    /// ```
    Take = take(Any, Int, Int) 3..=3 {
        trait HasTake<Start, End> for Layout -> Same as CanTake;
        /// The modes `start..end`, where an `end` of -1 is the rank.
        fn take(start: Start as Int, end: End as Int);
    }

    /// `group(A, Start, End)`: nests a range of modes into one.
    ///
    /// ```text
    /// pre:  0 ≤ Start < End ≤ rank(A), and both are static; an End of -1 is the rank
    /// post: R = (A₀,…,take(A, Start, End),A_End,…), and R(i) = A(i)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(group((2,3,5):(1,2,6), 0, 2), ((2,3),5):((1,2),6));
    /// ```
    Group = group(Any, Int, Int) 3..=3 {
        trait HasGroup<Start, End> for Layout -> Same as CanGroup;
        /// Nests the modes `start..end` into one.
        fn group(start: Start as Int, end: End as Int);
    }

    /// `append(A, B, Rank)`: adds a last mode, or as many as make up `Rank`. `append<Rank>(A)` adds
    /// modes of one element.
    ///
    /// ```text
    /// pre:  B is not swizzled, Rank is static, and rank(A) ≤ Rank
    /// post: R = (A₀,…,Aₖ,B)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(append(3:1, 4:3), (3,4):(1,3));
    /// ```
    Append = append(Any, Any, Int) 2..=3 {
        trait HasAppend<B, Rank = ()> for Layout -> Same as CanAppend;
        /// Adds a last mode.
        fn append(mode: B as Same) without Rank;
        /// Adds `mode` as the last one until there are `rank`.
        fn append_up_to(mode: B as Same, rank: Rank as Int);
    }

    /// `prepend(A, B, Rank)`: adds a first mode, or as many as make up `Rank`. `prepend<Rank>(A)` adds
    /// modes of one element.
    ///
    /// ```text
    /// pre:  B is not swizzled, Rank is static, and rank(A) ≤ Rank
    /// post: R = (B,A₀,…,Aₖ)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(prepend(3:1, 4:3), (4,3):(3,1));
    /// ```
    Prepend = prepend(Any, Any, Int) 2..=3 {
        trait HasPrepend<B, Rank = ()> for Layout -> Same as CanPrepend;
        /// Adds a first mode.
        fn prepend(mode: B as Same) without Rank;
        /// Adds `mode` as the first one until there are `rank`.
        fn prepend_up_to(mode: B as Same, rank: Rank as Int);
    }

    /// `replace(A, B, Index)`: puts `B` in the place of one mode.
    ///
    /// ```text
    /// pre:  0 ≤ Index < rank(A), Index is static, and B is not swizzled
    /// post: R = (A₀,…,B,A_Index+1,…), or B if A is a bare leaf
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(replace<1>((128,64):(64,1), (8,8):(1,8)), (128,(8,8)):(64,(1,8)));
    /// ```
    Replace = replace(Any, Any, Int) 3..=3 {
        trait HasReplace<B, Index> for Layout -> Same as CanReplace;
        /// Puts `mode` in the place of the mode at `index`.
        fn replace(mode: B as Same, index: Index as Int);
    }

    /// `insert(A, B, Index)`: adds a mode at an index.
    ///
    /// ```text
    /// pre:  0 ≤ Index ≤ rank(A), Index is static, and B is not swizzled
    /// post: R = (A₀,…,B,A_Index,…)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(insert<1>((128,64), 96), (128,96,64));
    /// ```
    Insert = insert(Any, Any, Int) 3..=3 {
        trait HasInsert<B, Index> for Layout -> Same as CanInsert;
        /// Adds `mode` before the mode at `index`.
        fn insert(mode: B as Same, index: Index as Int);
    }

    /// `remove(A, Index)`: drops one mode.
    ///
    /// ```text
    /// pre:  0 ≤ Index < rank(A), Index is static, and a mode is left
    /// post: R = (A₀,…,A_Index-1,A_Index+1,…)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(remove<1>((128,96,64)), (128,64));
    /// ```
    Remove = remove(Any, Int) 2..=2 {
        trait HasRemove<Index> for Layout -> Same as CanRemove;
        /// Drops the mode at `index`.
        fn remove(index: Index as Int);
    }

    /// `reverse(A)`: the top-level modes from last to first. Its method is
    /// [`reversed`](crate::Algebra::reversed), since an array has a `reverse` of its own.
    ///
    /// ```text
    /// pre:  none
    /// post: R = (Aₖ,…,A₀)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(reverse((128,(8,26),64)), (64,(8,26),128));
    /// ```
    Reverse = reverse(Any) 1..=1 {
        trait HasReverse<> for Layout -> Same as CanReverse;
        /// The top-level modes from last to first.
        fn reversed();
    }

    /// `zip(A)`: the transpose of the first two levels. `zip(A, B)` is that of the pair, and so pairs
    /// their modes.
    ///
    /// ```text
    /// pre:  all modes of A have one rank
    /// post: (Rⱼ)ₖ = (Aₖ)ⱼ
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(zip((128,64), (8,16)), ((128,8),(64,16)));
    /// ```
    Zip = zip(Any, Any) 1..=2 {
        trait HasZip<B = ()> for Layout -> Same as CanZip;
        /// The transpose of the first two levels.
        fn zip() without B;
        /// Pairs each mode with the same mode of `other`.
        fn zip_with(other: B as Same);
    }

    /// `dice(Projection, A)`: the modes under each number of a projection. Its [`X`](const@crate::X), which is
    /// `_`, drops a mode.
    ///
    /// ```text
    /// pre:  Projection nests as A does, but may stop early, and has a number
    /// post: R has the modes that slice(Projection, A) lacks
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(dice((1,X,1), (128,96,64)), (128,64));
    /// ```
    Dice = dice(Tuple, Any) 2..=2 {
        trait HasDice<Projection> for Layout second -> Same as CanDice;
        /// The modes under each number of `projection`.
        fn dice(projection: Projection as Tuple);
    }
}}}}
