//! Composition, and the complement, divides and products that are built on it.

operations! {
    /// `composition(A, B)`: `A` at the offsets of `B`. A by-mode `B` composes each mode of `A` with
    /// its entry, and drops the modes past it.
    ///
    /// ```text
    /// pre:  no step of B carries unevenly from one mode of coalesce(A) into the next
    /// post: compatible(B, R), and R(i) = A(B(i)), where the last mode of A has no end
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(composition((10,2):(16,4), (3,4):(1,5)), (3,(2,2)):(16,(80,4)));
    /// ```
    trait Compose<B> for IsLayout = Composition(A, B) -> Composition: IsLayout;

    /// `complement(A, Cotarget)`: where copies of `A` begin that cover the cotarget, which is
    /// `cosize(A)` if it is left out.
    ///
    /// ```text
    /// pre:  A is not swizzled, and its modes neither overlap nor descend
    /// post: R(i) < R(i + 1), and R(i) ≠ A(j) for i > 0
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(complement(4:2, 24), (2,3):(1,8));
    /// ```
    trait HasComplement<Cotarget = ()> for IsLayout = Complement(A, Cotarget) -> Complement: IsLayout;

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
    trait HasLogicalDivide<Tiler> for IsLayout = LogicalDivide(A, Tiler) -> LogicalDivide: IsLayout;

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
    trait HasZippedDivide<Tiler> for IsLayout = ZippedDivide(A, Tiler) -> ZippedDivide: IsLayout;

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
    trait HasTiledDivide<Tiler> for IsLayout = TiledDivide(A, Tiler) -> TiledDivide: IsLayout;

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
    trait HasFlatDivide<Tiler> for IsLayout = FlatDivide(A, Tiler) -> FlatDivide: IsLayout;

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
    trait HasLogicalProduct<Tiler> for IsLayout = LogicalProduct(A, Tiler) -> LogicalProduct: IsLayout;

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
    trait HasZippedProduct<Tiler> for IsLayout = ZippedProduct(A, Tiler) -> ZippedProduct: IsLayout;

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
    trait HasTiledProduct<Tiler> for IsLayout = TiledProduct(A, Tiler) -> TiledProduct: IsLayout;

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
    trait HasFlatProduct<Tiler> for IsLayout = FlatProduct(A, Tiler) -> FlatProduct: IsLayout;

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
    trait HasBlockedProduct<Grid> for IsLayout = BlockedProduct(A, Grid) -> BlockedProduct: IsLayout;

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
    trait HasRakedProduct<Grid> for IsLayout = RakedProduct(A, Grid) -> RakedProduct: IsLayout;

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
    trait HasTileToShape<Target, Order = ()> for IsLayout = TileToShape(A, Target, Order) -> TileToShape: IsLayout;
}
