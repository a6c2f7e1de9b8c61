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
    Coalesce = coalesce(Any, Shape) 1..=2 {
        trait HasCoalesce<Profile = ()> for Layout -> Same as CanCoalesce;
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
    Filter = filter(Any, Shape) 1..=2 {
        trait HasFilter<Profile = ()> for Layout -> Same as CanFilter;
        /// Coalesces, and drops the modes of stride 0.
        fn filter() without Profile;
        /// Filters each part that a leaf of `profile` stands for.
        fn filter_by(profile: Profile as Tuple);
    }

    /// `filter_zeros(A)`: gives extent 1 to each leaf of static stride 0. In a tuple, each 0 becomes 1.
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
    FilterZeros = filter_zeros(Any) 1..=1 {
        trait HasFilterZeros<> for Layout -> Same as CanFilterZeros;
        /// Gives extent 1 to each mode of stride 0.
        fn filter_zeros();
    }

    /// `upcast(A, Width)`: the same memory as elements `Width` times as wide. It never rounds.
    ///
    /// ```text
    /// pre:  Width is static
    ///       the static strides below Width, but for 0, have one sign and chain into whole runs of Width:
    ///       the least is ±1, and each next one is where those before it end
    ///       every other stride is a multiple of Width, as is every run-time one, unless its extent is 1
    ///       under a swizzle the offset is such a multiple too, and unless B = 0, Width is a power of
    ///       two, its runs ascend, and no bit within one changes a bit outside it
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
