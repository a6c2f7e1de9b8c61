use cute_types::prelude::*;

type Short = tiled_copy!(UniversalCopy<u128>, f32, (1,3), (4,1));
assert_copies!(Short, (4,3), (2,3));
//~ destination ... 2 is not a multiple of 4
//~ fix: (2,3) => (4,3)

type Rows = tiled_copy!(UniversalCopy<u128>, f16, (16,2):(2,1), (1,8));
assert_copies!(Rows, (16,16):(16,?), (16,16):(16,1));
//~ not a compile-time 1
//~ fix: (16,16):(16,?) => $help

type Across = tiled_copy!(UniversalCopy<u64>, f16, (32,8):(8,1), (8,1));
assert_copies!(Across, (256,64):(64,1), (256,64):(64,1));
//~ values run along mode 0 (M) and memory is contiguous along mode 1 (K)
//~ fix: (32,8):(8,1), (8,1) => $help

const _: Option<tiled_copy!(UniversalCopy<u128>, f16, (32,8):(8,1), (1,1))> = None;
//~ moves 8 values per thread, but the value layout gives 1
//~ fix: (1,1) => $help

type Mma = tiled_mma!(SM80_16x8x8_F32TF32TF32F32_TN, (2,2,1), [32,32,16]);
type Matrices = mma_copy!(SM75_U32x4_LDSM_N, tf32, Mma, A);
assert_copies!(Matrices, (32,16):(1,32), (32,16));
//~ 16 contiguous bytes ... along K ... 16-bit
//~ fix: (32,16):(1,32) => (32,16):(16,1)

const _: Option<tiled_copy!(SM80_CP_ASYNC_CACHEGLOBAL<u64>, f16, (32,8), (4,1))> = None;
//~ cp.async.cg copies 16 bytes only
//~ fix: SM80_CP_ASYNC_CACHEGLOBAL<u64> => $help

type Vectors = tiled_copy!(UniversalCopy<u128>, f16, (16,8):(8,1), (1,8));
assert_copies!(Vectors, (64,64):(?,1), Sw<3,2,3> o (64,64):(64,1));
//~ Sw<3,2,3> keeps only 4 together
//~ fix: Sw<3,2,3> o (64,64):(64,1) => $help

type Warpgroups = tiled_mma!(SM90_64x96x16_F32F16F16_SS, (1,2,1));
type Store = mma_copy!(SM90_U32x4_STSM_N, f16, Warpgroups, C);
assert_copies!(Store, (192,192), tile_to_shape(Layout_K_SW128_Atom(f16), (192,192)));
//~ owns 96 columns ... panel is 64 ... (64-byte)
//~ fix: tile_to_shape(Layout_K_SW128_Atom(f16), (192,192)) => $help

const _: Option<copy_atom!(Gap, Vector, 1:0, (1,32):(0,2), (1,32):(0,1))> = None;
//~ Gap is not a well-formed atom
//~ fix: (0,2) => (0,1)

fn main() {
    Vectors::thread(0).unwrap().partition_source(Tensor::counting(constant!((16,64):(68,1))));
    //~ 68 is not a multiple of 8
    //~ fix: (68,1) => (72,1)
}
