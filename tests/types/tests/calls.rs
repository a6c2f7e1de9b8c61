//! Every call of the table gives the same on aliases and consts as on literals, and in generic code.

use cute_types::hardware::{GmmaDescriptors, TmaTile};
use cute_types::prelude::*;
use cute_types::tiling::{CopyAccess, CopyPartition, MmaPartition};

/// Compiles only if the types are one.
macro_rules! same {
    ($($left:ty, $right:ty;)*) => {$(const _: fn($left) -> $right = |it| it;)*};
}

const VECTOR: u32 = 16;
const ROWS: usize = 256;
type Half = element::F16;
type Rows = layout!((32,64):(64,1));
type Access = layout!((32,8):(64,1));
type Scaled = atom!(SM120_16x8x64_TN_VS<e2m1,e2m1,f32,ue4m3,16>);

same! {
    layout!(find_swizzle(Rows, Half, Access)), layout!(find_swizzle((32,64):(64,1), f16, (32,8):(64,1)));
    layout!(scale_chunk({VECTOR})), layout!(scale_chunk(16));
    layout!(global_scales(16, size(Rows), {ROWS})), layout!(global_scales(16, 2048, 256));
    layout!(coalesce(shared_scales(Scaled, SFA, {ROWS}, 128, {ROWS}))),
        layout!(coalesce(shared_scales(SM120_16x8x64_TN_VS<e2m1,e2m1,f32,ue4m3,16>, SFA, 256, 128, 256)));
    layout!(Layout_MN_SW64_Atom(Half)), layout!(Layout_MN_SW64_Atom(f16));
    shape!(bank_conflicts(Access, Half)), shape!(8);
}

type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (2, 2, 1));
type Load = mma_copy!(SM75_U32x4_LDSM_N, f16, Mma, A);
type Smem = layout!(Sw<3,3,3> o (32,64):(64,1));

same! {
    shape!(tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2,1))), Mma;
    mma_copy!(SM75_U32x4_LDSM_N, f16, tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2,1)), A), Load;
    layout!(partition_A(Mma, Smem)), MmaPartition<Mma, role::A, Smem>;
    layout!(partition_A(tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2,1)), Sw<3,3,3> o (32,64):(64,1))), MmaPartition<Mma, role::A, Smem>;
    layout!(partition_fragment_C(Mma, (64,64))), FragmentLayout<Mma, role::C, layout!((64,64))>;
    layout!(access_S(Load, Smem)), CopyAccess<Load, role::Source, Smem>;
    layout!(partition_S(tiled_copy(UniversalCopy<u128>, f16, (16,8):(8,1), (1,8)), (64,64,?):(?,1,?))),
        CopyPartition<tiled_copy!(UniversalCopy<u128>, f16, (16,8):(8,1), (1,8)), role::Source, layout!((64,64,?):(?,1,?))>;
}

// The branch that is not taken would be refused.
same! {
    layout!(if ROWS % 64 == 0 { Rows } else { composition(Rows, 3:5) }), Rows;
    layout!(composition(Rows, if {ROWS < 64} { [64,128:3] } else if ROWS < 128 { [4,4] } else { [8,8] })), layout!((8,8):(64,1));
    tiled_mma!(if VECTOR == 8 { SM80_16x8x8_F32F16F16F32_TN } else { SM80_16x8x16_F32F16F16F32_TN }, (2,2,1)), Mma;
    shape!(if VECTOR > 8 { Half } else { f32 }), Half;
}

#[test]
fn constants_are_reached_by_name() {
    const TMA: TmaTile = constant!(tma_tile(Smem, Half));
    assert_eq!(TMA.box_dim(), [64, 32]);
    let (part, offset) = constant!(partition_C(Mma, Rows, 37));
    let mine = Mma::thread(37)
        .unwrap()
        .partition_c(Tensor::counting(Rows::default()));
    assert_eq!(
        (part.to_dyn(), constant!(4096:1).at(offset)),
        (mine.layout().to_dyn(), mine.at(0))
    );
}

#[test]
fn generic_code_spells_tilings_and_descriptors() {
    fn threads<Atom: MmaAtom, Warps: IsLayout>() -> (u32, u32) {
        (
            <tiled_mma!(generic Atom, Warps)>::THREADS,
            <mma_copy!(generic SM75_U32x4_LDSM_N, f16, tiled_mma(Atom, Warps), A)>::THREADS,
        )
    }
    fn descriptors<Tile: IsLayout, E: Element>() -> GmmaDescriptors {
        assert_conflict_free!(generic (8,8):(8,1), E);
        gmma_descs!(generic Tile, E, K, 32)
    }
    assert_eq!(
        threads::<atom!(SM80_16x8x16_F32F16F16F32_TN), layout!((4, 2, 1))>(),
        (256, 256)
    );
    assert_eq!(descriptors::<Smem, Half>(), gmma_descs!(Smem, f16, K, 32));
}
