use cute_types::hardware::{ElementType, InstructionDescriptor, TmemPlan};
use cute_types::prelude::*;

type Stages = layout!(make_fragment_C(SM100_MMA_F16BF16_SS<f16,f16,f32,128,256,K,K>, ((128,256),1,1,3)));
//~ 768 columns ... has 512 ... 2 fit
//~ fix: 1,1,3 => 1,1,2

type Accumulator = layout!((128,256):(65536,1));
type Scales = layout!((128,16):(262144,1));
const FIRST: TmemPlan = TmemPlan::new().place(&Accumulator::VALUE, ElementType::F32);

const FULL: TmemPlan = FIRST.place_at(0, 260, &Accumulator::VALUE, ElementType::F32);
//~ 256 columns would bring the total to 516 ... give up 4
//~ fix: 260 => 256

const OVERLAPPING: TmemPlan = FIRST.place_at(0, 128, &Scales::VALUE, ElementType::Ue8m0);
//~ columns 128 to 131 overlap tile 0 ... first free column is 256
//~ fix: 128 => 256

const ALLOCATED: TmemPlan = FIRST.allocate(384);
//~ cannot allocate 384 ... a power of two
//~ fix: 384 => $help

type Load = layout!(make_tmem_copy(SM100_TMEM_LOAD_32dp32b32x, (128,64):(65536,1), f32));
type Lanes = layout!(partition_S(Load, ((32,2,2),64):((65536,4194304,2097152),1)));
//~ warp 1 would begin at lane 64
//~ fix: ((32,2,2),64):((65536,4194304,2097152),1) => (128,64):(65536,1)
const LANES: i64 = Lanes::VALUE.size();

type Halved = layout!(make_tmem_copy(SM100_TMEM_LOAD_32dp32b32x, ((16,4),64):((65536,2097152),1), f32));
//~ reads 32 lanes a warp ... only 16 of each 32
//~ fix: SM100_TMEM_LOAD_32dp32b32x => $help

type Ragged = layout!(make_tmem_copy(SM100_TMEM_LOAD_32dp32b32x, (128,48):(65536,1), f32));
//~ 32 columns a copy do not divide 48
//~ fix: SM100_TMEM_LOAD_32dp32b32x => $help

type Blocks = atom!(SM100_MMA_MXF4_SS<e2m1,e2m1,f32,ue4m3,128,128,32,K,K>);
//~ a ue4m3 factor scales 16 elements, not 32
//~ fix: 128,32 => 128,16

const FORMAT: InstructionDescriptor = umma_instr_desc_block_scaled!(e4m3, e4m3, ue4m3, 128, 128, K, K);
//~ kind mxf8f6f4 ... must be ue8m0
//~ fix: ue4m3 => ue8m0

const MIXED: InstructionDescriptor = umma_instr_desc_block_scaled!(e2m1, e2m1_unpacksmem, ue8m0, 128, 128, K, K);
//~ one operand is packed and one is padded
//~ fix: e2m1_unpacksmem => e2m1

type A = layout!(tile_to_shape(Layout_K_SW128_Atom(f16), (128,64)));
type B = layout!(tile_to_shape(Layout_MN_SW128_Atom(f16), (256,64)));

const ROWS: () = constant!(assert_instr_desc(umma_instr_desc(f16, f16, f32, 128, 128, K, MN), A, B));
//~ disagrees with its tiles ... N = 128 ... B has 256
//~ fix: 128, 128 => 128, 256

const INTEGERS: InstructionDescriptor = umma_instr_desc!(i8, i8, i32, 128, 128, K, K).with_negation(true, false);
//~ kind i8 has no negation
//~ fix: true => false

type Narrow = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN);
assert_shared_fragment!(Narrow, C, (32,16,16), Narrow, A, (32,16,16));
//~ in another order ... ((2,2,2),2,1):((1,2,8),4,0)
//~ fix: Narrow, A => Narrow, C

fn main() {}
