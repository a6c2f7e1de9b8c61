//! Composition, and the complement, divides and products that are built on it.

#[doc(hidden)]
#[macro_export]
macro_rules! rows_of_tilings { ($($chain:tt)*) => { $crate::with_operations! { $($chain)* {
    /// `composition(A, B)`: `A` at the offsets of `B`. A by-mode `B` composes each mode of `A` with
    /// its entry, and drops the modes past it.
    ///
    /// ```text
    /// pre:  no step of B carries unevenly from one mode of coalesce(A) into the next
    ///       a swizzled B is static, as A then is, and has the offset 0 and no negative stride; A carries
    ///       each bit field of its swizzle to bits that nothing else reaches, and has that swizzle or none
    /// post: compatible(B, R), and R(i) = A(B(i)), where the last mode of A has no end
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(composition((10,2):(16,4), (3,4):(1,5)), (3,(2,2)):(16,(80,4)));
    /// ```
    Composition = composition(Layout, Tiler) 2..=2 {
        trait Compose<B> for Layout -> Layout;
        /// `R(i) = self(tiler(i))`.
        fn composition(other: B as Tiler);
    }

    /// `complement(A, Cotarget)`: where copies of `A` begin that fill its gaps and then repeat over
    /// the cotarget, which is `cosize(A)` if it is left out.
    ///
    /// ```text
    /// pre:  A is not swizzled; of its leaves with an extent above 1 and a stride other than 0, none
    ///       descends, each has a stride of at least extent·stride of the next finer one, and if there are
    ///       several, their strides are static
    /// post: R(i) < R(i + 1), and the copies A + R(i) are disjoint; they leave holes unless each such
    ///       stride is a multiple of that product
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(complement(4:2, 24), (2,3):(1,8));
    /// ```
    Complement = complement(Layout, Shape) 1..=2 {
        trait HasComplement<Cotarget = ()> for Layout -> Layout;
        /// Where copies of `self` begin that fill its own gaps.
        fn complement() without Cotarget;
        /// Where copies of `self` begin that cover `cotarget`.
        fn complement_in(cotarget: Cotarget as Tuple);
    }

    /// `logical_divide(A, Tiler)`: splits `A`, or each tiled mode, into `(tile,rest)`. The last
    /// tile may overhang.
    ///
    /// ```text
    /// pre:  every element of A lies in a tile
    /// post: R = composition(A, (Tiler, complement(Tiler, shape(coalesce(A)))))
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(logical_divide((8,6):(1,8), [4,2]), ((4,2),(2,3)):((1,4),(8,16)));
    /// ```
    LogicalDivide = logical_divide(Layout, Tiler) 2..=2 {
        trait HasLogicalDivide<Tiler> for Layout -> Layout;
        /// Splits each tiled mode into `(tile,rest)`.
        fn logical_divide(tiler: Tiler as Tiler);
    }

    /// `zipped_divide(A, Tiler)`: a logical divide with all tile modes first.
    ///
    /// ```text
    /// pre:  as for logical_divide
    /// post: R = ((tile₀,tile₁,…),(rest₀,rest₁,…,untiled…))
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(zipped_divide((8,6):(1,8), [4,2]), ((4,2),(2,3)):((1,8),(4,16)));
    /// ```
    ZippedDivide = zipped_divide(Layout, Tiler) 2..=2 {
        trait HasZippedDivide<Tiler> for Layout -> Layout;
        /// `((tile modes),(rest modes))`.
        fn zipped_divide(tiler: Tiler as Tiler);
    }

    /// `tiled_divide(A, Tiler)`: a zipped divide with its rest modes spread out.
    ///
    /// ```text
    /// pre:  as for logical_divide
    /// post: R = ((tile₀,tile₁,…),rest₀,rest₁,…,untiled…)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(tiled_divide((8,6):(1,8), [4,2]), ((4,2),2,3):((1,8),4,16));
    /// ```
    TiledDivide = tiled_divide(Layout, Tiler) 2..=2 {
        trait HasTiledDivide<Tiler> for Layout -> Layout;
        /// `((tile modes),rest modes...)`.
        fn tiled_divide(tiler: Tiler as Tiler);
    }

    /// `flat_divide(A, Tiler)`: a zipped divide with both halves spread out.
    ///
    /// ```text
    /// pre:  as for logical_divide
    /// post: R = (tile₀,tile₁,…,rest₀,rest₁,…,untiled…)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(flat_divide((8,6):(1,8), [4,2]), (4,2,2,3):(1,8,4,16));
    /// ```
    FlatDivide = flat_divide(Layout, Tiler) 2..=2 {
        trait HasFlatDivide<Tiler> for Layout -> Layout;
        /// `(tile modes...,rest modes...)`.
        fn flat_divide(tiler: Tiler as Tiler);
    }

    /// `logical_product(A, Tiler)`: pairs `A`, or each tiled mode, with its copies.
    ///
    /// ```text
    /// pre:  the copies overlap only where the offsets of Tiler do
    /// post: R = (A, composition(complement(A, size(A)·cosize(Tiler)), Tiler))
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(logical_product((2,2):(4,1), 6:1), ((2,2),(2,3)):((4,1),(2,8)));
    /// ```
    LogicalProduct = logical_product(Layout, Tiler) 2..=2 {
        trait HasLogicalProduct<Tiler> for Layout -> Layout;
        /// Pairs each tiled mode with its copies: `(block,copies)`.
        fn logical_product(tiler: Tiler as Tiler);
    }

    /// `zipped_product(A, Tiler)`: a logical product with all block modes first.
    ///
    /// ```text
    /// pre:  as for logical_product
    /// post: R = ((A₀,A₁,…),(copies₀,copies₁,…,untiled…))
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(zipped_product((2,5):(5,1), [3,4]), ((2,5),(3,4)):((5,1),(1,5)));
    /// ```
    ZippedProduct = zipped_product(Layout, Tiler) 2..=2 {
        trait HasZippedProduct<Tiler> for Layout -> Layout;
        /// `((block modes),(copy modes))`.
        fn zipped_product(tiler: Tiler as Tiler);
    }

    /// `tiled_product(A, Tiler)`: a zipped product with its copy modes spread out.
    ///
    /// ```text
    /// pre:  as for logical_product
    /// post: R = ((A₀,A₁,…),copies₀,copies₁,…,untiled…)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(tiled_product(4:1, (2,3):(1,2)), (4,2,3):(1,4,8));
    /// ```
    TiledProduct = tiled_product(Layout, Tiler) 2..=2 {
        trait HasTiledProduct<Tiler> for Layout -> Layout;
        /// `((block modes),copy modes...)`.
        fn tiled_product(tiler: Tiler as Tiler);
    }

    /// `flat_product(A, Tiler)`: a zipped product with both halves spread out.
    ///
    /// ```text
    /// pre:  as for logical_product
    /// post: R = (A₀,A₁,…,copies₀,copies₁,…,untiled…)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(flat_product((2,2):(1,2), (2,3):(1,2)), (2,2,2,3):(1,2,4,8));
    /// ```
    FlatProduct = flat_product(Layout, Tiler) 2..=2 {
        trait HasFlatProduct<Tiler> for Layout -> Layout;
        /// `(block modes...,copy modes...)`.
        fn flat_product(tiler: Tiler as Tiler);
    }

    /// `blocked_product(A, Grid)`: copies of `A` side by side. The lower rank is padded with `1:0`.
    ///
    /// ```text
    /// pre:  as for logical_product
    /// post: Rₖ = (Aₖ, copiesₖ), where (A, copies) = logical_product(A, Grid)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(blocked_product((2,2):(1,2), (2,3):(1,2)), ((2,2),(2,3)):((1,4),(2,8)));
    /// ```
    BlockedProduct = blocked_product(Layout, Layout) 2..=2 {
        trait HasBlockedProduct<Grid> for Layout -> Layout;
        /// Copies of `self` side by side, arranged as `grid`.
        fn blocked_product(grid: Grid as Layout);
    }

    /// `raked_product(A, Grid)`: copies of `A` that interleave. The lower rank is padded with
    /// `1:0`.
    ///
    /// ```text
    /// pre:  as for logical_product
    /// post: Rₖ = (copiesₖ, Aₖ), where (A, copies) = logical_product(A, Grid)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(raked_product((2,2):(1,2), (2,3):(1,2)), ((2,2),(3,2)):((4,1),(8,2)));
    /// ```
    RakedProduct = raked_product(Layout, Layout) 2..=2 {
        trait HasRakedProduct<Grid> for Layout -> Layout;
        /// Copies of `self` interleaved, arranged as `grid`.
        fn raked_product(grid: Grid as Layout);
    }

    /// `tile_to_shape(A, Target, Order)`: repeats `A` to fill a shape, along the modes of lower
    /// order first, or along the first mode first.
    ///
    /// ```text
    /// pre:  rank(A) ≤ rank(Target), and size(Aₖ) divides size(Targetₖ)
    /// post: size(Rₖ) = size(Targetₖ), and R = blocked_product(A, the compact layout of the counts)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(tile_to_shape((8,64):(64,1), (32,64)), ((8,4),(64,1)):((64,512),(1,0)));
    /// ```
    TileToShape = tile_to_shape(Layout, Shape, Tuple) 2..=3 {
        trait HasTileToShape<Target, Order = ()> for Layout -> Layout;
        /// Repeats `self` to fill `shape`, along the first mode first.
        fn tile_to_shape(target: Target as Tuple) without Order;
        /// Repeats `self` to fill `shape`, along the modes of lower `order` first.
        fn tile_to_shape_ordered(target: Target as Tuple, order: Order as Tuple);
    }
}}}}
