use cute_types::hardware::{InstructionDescriptor, TmaTile, UmmaDescriptors};
use cute_types::prelude::*;

const N: usize = 100;
const ILLEGAL_N: InstructionDescriptor = umma_instr_desc!(f16, f16, f32, 128, {N}, K, K);
//~ N ... 100
//~ fix: {N} => $help

const MIXED: InstructionDescriptor = umma_instr_desc!(bf16, bf16, f16, 128, 128, K, K);
//~ f32
//~ fix: bf16, f16 => bf16, f32

const WIDE_BOX: TmaTile = tma_tile!(Sw<1,3,3> o (64,48):(48,1), f16);
//~ 96 bytes ... 32
//~ fix: Sw<1,3,3> o (64,48):(48,1) => $help

const TMA: TmaTile = tma_tile!(Sw<3,3,3> o (64,64):(64,1), f16);
const _: () = cute_types::accept(TMA.check_address(128));
//~ 1024
//~ fix: 128 => 1024

const STAGES: UmmaDescriptors = umma_descs!(Sw<3,3,3> o (8,64,2):(64,1,576), f16, K, 8);
//~ 1024
//~ fix: Sw<3,3,3> o (8,64,2):(64,1,576) => $help

const UNKNOWN: u64 = umma_desc!(Sw<3,3,3> o (8,16):(64,1), f17, K).bits();
//~ `f17` is not an element type
//~ fix: f17 => f16

const RUN_TIME: u64 = umma_desc!(Sw<3,3,3> o (8,16):(?,1), f16, K).bits();
//~ has a run-time leaf
//~ fix: ? => 64

type Rows = layout!((32,8):(64,1));
assert_conflict_free!(Rows, f16);
//~ 8-way ... lanes
//~ fix: (32,8):(64,1) => $help

assert_coalesced!((32,1):(2,0), f32);
//~ 8 sectors
//~ fix: (2,0) => (1,0)

const _: Option<buffer!((8,8):(-8,1), f16)> = None;
//~ before its base
//~ fix: -8 => 8

fn main() {}
