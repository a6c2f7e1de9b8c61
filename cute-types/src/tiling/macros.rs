//! Atoms, tilings and their checks as macros.

/// `atom!(NAME)`: the type of an [`MmaAtom`](crate::tiling::MmaAtom) or a
/// [`CopyAtom`](crate::tiling::CopyAtom), by the name that CuTe gives it. `cute atoms` lists them.
/// The other macros take such a name in the place of a type.
///
/// ```
/// # use cute_types::prelude::*;
/// type Mma = atom!(SM80_16x8x16_F32F16F16F32_TN);
/// type C = <Mma as MmaAtom>::LayoutC;
/// assert_layout_eq!(C, ((4,8),(2,2)):((32,1),(16,8)));
/// ```
#[macro_export]
macro_rules! atom {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate atom $($operands)* } };
}

/// `mma_atom!(Name, (M,N,K), thread ids, A, B, C, a, b, c)`: the type of your own MMA atom. `A`,
/// `B` and `C` map `(thread,value)` to a column-major index in the operand, and `a`, `b` and `c`
/// are their elements. A malformed atom is a compile error.
///
/// ```
/// # use cute_types::prelude::*;
/// type Pair = mma_atom!(Pair, (2,1,1), 2:1, (2,1):(1,0), (2,1):(0,0), (2,1):(1,0), f32, f32, f32);
/// assert_eq!(<tiled_mma!(Pair, (4,8))>::THREADS, 64);
/// ```
#[macro_export]
macro_rules! mma_atom {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate mma_atom $($operands)* } };
}

/// `copy_atom!(Name, access, thread ids, source, destination)`: the type of your own copy atom. The
/// two layouts map `(thread,value)` to a bit. `access` says which sides are one aligned run of
/// memory: `Vector` for both, `Load` for the source, `Store` for the destination, or `Shuffle`. A
/// malformed atom is a compile error.
///
/// ```
/// # use cute_types::prelude::*;
/// type Wide = copy_atom!(Wide, Vector, 1:0, (1,256):(0,1), (1,256):(0,1));
/// assert_eq!(<tiled_copy!(Wide, f32, 32:1, 8:1)>::THREADS, 32);
/// ```
#[macro_export]
macro_rules! copy_atom {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate copy_atom $($operands)* } };
}

/// `tiled_mma!(atom)`, `tiled_mma!(atom, warps)` or `tiled_mma!(atom, warps, permutation)`: the type of a
/// [`TiledMma`](crate::tiling::TiledMma).
///
/// `warps` maps a position along `(M,N,K)` to the number of a warp, or of whatever group issues the
/// atom, and must be a bijection. `permutation` has a layout, an extent or `_` for each of M, N and
/// K.
///
/// ```
/// # use cute_types::prelude::*;
/// type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (2,2,1), [32,32,16]);
/// assert_eq!((Mma::THREADS, Mma::TILE), (128, [32, 32, 16]));
/// ```
#[macro_export]
macro_rules! tiled_mma {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate tiled_mma $($operands)* } };
}

/// `warps!(atom, block tile, warp tile)`: the warp layout in which each warp takes that `(M,N,K)` of the
/// block's, as CUTLASS's `WarpShape` states it. It is column-major.
///
/// ```
/// # use cute_types::prelude::*;
/// type Warps = warps!(SM80_16x8x8_F32TF32TF32F32_TN, (256,128,16), (64,64,16));
/// assert_layout_eq!(Warps, (4,2,1):(1,4,0));
/// ```
#[macro_export]
macro_rules! warps {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate warps $($operands)* } };
}

/// `tiled_copy!(atom, element, threads, values)`: the type of a
/// [`TiledCopy`](crate::tiling::TiledCopy) in which the threads lie as `threads`, and each takes a
/// block laid out as `values`.
///
/// ```
/// # use cute_types::prelude::*;
/// type Load = tiled_copy!(UniversalCopy<u128>, f16, (16,8):(8,1), (1,8));
/// type Tiler = <Load as IsTiledCopy>::Tiler;
/// assert_layout_eq!(Tiler, (16,64));
/// ```
///
/// `tiled_copy!(atom, element, thread_values, tiler, tv)`, whose last operand is that word, is CuTe's
/// `make_tiled_copy_tv`: the layout maps `(thread,value)` to a column-major index in the shape `tiler`.
///
/// ```
/// # use cute_types::prelude::*;
/// type Load = tiled_copy!(UniversalCopy<u128>, f16, ((4,8),(8,2)):((64,1),(8,256)), (8,64), tv);
/// assert_eq!(Load::THREADS, 32);
/// ```
#[macro_export]
macro_rules! tiled_copy {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate tiled_copy $($operands)* } };
}

/// `mma_copy!(atom, element, mma, operand)`: the type of the tiled copy that gives each thread its
/// values of an operand of a tiled MMA, which is `A`, `B`, `C`, `SFA` or `SFB`. It is CuTe's
/// `make_tiled_copy_A` and its siblings.
///
/// ```
/// # use cute_types::prelude::*;
/// type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (2,2,1));
/// type Load = mma_copy!(SM75_U32x4_LDSM_N, f16, Mma, A);
/// assert_eq!(Load::THREADS, 128);
/// ```
#[macro_export]
macro_rules! mma_copy {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate mma_copy $($operands)* } };
}

/// `assert_tile_fits!(mma, (M,N,K))` stops compilation unless the warps divide the block tile into
/// whole atoms. With two more operands, Xe's block loads of A and B, each warp's part must be whole
/// loads too. It suggests a warp layout that fits.
///
/// ```
/// # use cute_types::prelude::*;
/// type Mma = tiled_mma!(XE_8x16x16_F32F16F16F32_TT, (4,2,1):(2,1,0));
/// assert_tile_fits!(Mma, (128,128,32), XE_2D_U8x32x32_LD_N, XE_2D_U8x32x32_LD_V);
/// ```
#[macro_export]
macro_rules! assert_tile_fits {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate assert_tile_fits $($operands)* } };
}

/// `assert_partitions!(mma, operand, tile)` stops compilation unless the tiled MMA can partition
/// that layout as `A`, `B`, `C`, `SFA` or `SFB`.
///
/// ```
/// # use cute_types::prelude::*;
/// type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (2,2,1));
/// assert_partitions!(Mma, C, (128,128):(?,1));
/// ```
#[macro_export]
macro_rules! assert_partitions {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate assert_partitions $($operands)* } };
}

/// `assert_copies!(copy, source, destination)` stops compilation unless the tiled copy can
/// partition both layouts, finds its vectors in both, and their extents agree.
///
/// ```
/// # use cute_types::prelude::*;
/// type Load = tiled_copy!(UniversalCopy<u128>, f16, (16,8):(8,1), (1,8));
/// assert_copies!(Load, (128,64):(?,1), Sw<3,3,3> o (128,64):(64,1));
/// ```
#[macro_export]
macro_rules! assert_copies {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate assert_copies $($operands)* } };
}

/// `assert_shared_fragment!(mma, operand, (M,N,K), mma, operand, (M,N,K))` stops compilation unless
/// one register fragment can serve both roles: each register of each thread must hold the same
/// element in both.
///
/// ```
/// # use cute_types::prelude::*;
/// type Mma = tiled_mma!(SM120_16x8x64_TN_VS<e2m1,e2m1,f32,ue4m3,16>, (2,2,1));
/// assert_shared_fragment!(Mma, SFA, (128,128,64), Mma, SFA, (128,64,64));
/// ```
#[macro_export]
macro_rules! assert_shared_fragment {
    ($($operands:tt)*) => { $crate::__private::expand! { $crate assert_shared_fragment $($operands)* } };
}
