use cute_types::prelude::*;
use cute_types::tiling::Wgmma;

type Colliding = tiled_mma!(XE_8x16x16_F32F16F16F32_TT, (8,4,1):(2,1,0));
//~ positions (1,0,0) and (0,2,0) collide ... (8,4,1):(4,1,0)
//~ fix: (8,4,1):(2,1,0) => $help
const _: u32 = Colliding::THREADS;

type Xe = tiled_mma!(XE_8x16x16_F32F16F16F32_TT, (8,4,1):(4,1,0));
assert_tile_fits!(Xe, (128,128,32), XE_2D_U8x32x32_LD_N, XE_2D_U8x32x32_LD_V);
//~ 16 rows of A ... 32 ... (4,2,1):(2,1,0)
//~ fix: (8,4,1):(4,1,0) => $help

type Twelve = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (1,12,1));
assert_tile_fits!(Twelve, (16,104,16));
//~ 104 is not a multiple of 12 warps x 8 = 96
//~ fix: (1,12,1) => $help

const _: Option<warps!(SM80_16x8x8_F32TF32TF32F32_TN, (256,128,16), (4,2,1))> = None;
//~ smaller than ... (4,2,1) would be the warp count ... (64,64,16)
//~ fix: (4,2,1) => $help

type Scaled = tiled_mma!(SM120_16x8x64_TN_VS<e2m1,e2m1,f32,ue4m3,16>, (2,2,1));
assert_shared_fragment!(Scaled, SFA, (128,128,64), Scaled, SFB, (128,128,64));
//~ cannot be both SFA and SFB ... thread 1 ... separate fragment ... shared memory
//~ fix: SFB => SFA

type Warpgroups = tiled_mma!(SM90_64x96x16_F32F16F16_SS, (1,2,1));
type Panels = layout!(tile_to_shape(Layout_K_SW128_Atom(f16), (192,192)));
assert_partitions!(Warpgroups, C, Panels);
//~ owns 96 columns ... panel is 64
//~ fix: tile_to_shape(Layout_K_SW128_Atom(f16), (192,192)) => $help

const _: Option<atom!(SM80_16x8x15_F32F16F16F32_TN)> = None;
//~ no atom is named
//~ fix: SM80_16x8x15_F32F16F16F32_TN => $help

type Odd = Wgmma<shape!(100), i8, i8, i32>;
const _: Option<tiled_mma!(Odd, (1,1,1))> = None;
//~ N = 100 ... multiple of 16
//~ fix: shape!(100) => shape!($help)

const _: Option<mma_atom!(Pair, (2,1,1), 2:1, (2,1):(0,0), (2,1):(0,0), (2,1):(1,0), f32, f32, f32)> = None;
//~ Pair is not a well-formed atom ... covers 1 of the 2
//~ fix: 2:1, (2,1):(0,0) => 2:1, (2,1):(1,0)

fn main() {
    type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (2,2,1));
    Mma::thread(0).unwrap().partition_c(Tensor::counting(constant!((128,104):(104,1))));
    //~ the extent 104 is not a multiple of the block's 16
    //~ fix: (128,104):(104,1) => (128,112):(112,1)
}
