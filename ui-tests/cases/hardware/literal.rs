use cute_types::prelude::*;

const STRIDE: u64 = umma_desc!((128,16):(16,1), f16, K).bits();
//~ wrong stride ... 16 bytes (8 elements) ... 32 bytes (16 elements)
//~ fix: (128,16):(16,1) => $help

const PROFILE: u64 = umma_desc!(Sw<3,3,3> o ((4,2,8),16):((64,2048,256),1), f16, K).bits();
//~ wrong profile ... runs of 4
//~ fix: Sw<3,3,3> o ((4,2,8),16):((64,2048,256),1) => $help

const DEPTH: u64 = umma_desc!(Sw<3,3,3> o (128,64):(64,1), f16, K).bits();
//~ K extent is 128 bytes (64 elements)
//~ fix: Sw<3,3,3> o (128,64):(64,1) => $help

const ROWS: u64 = gmma_desc!(Sw<3,3,3> o (60,16):(64,1), bf16, K).bits();
//~ 60 is not a multiple of 8
//~ fix: Sw<3,3,3> o (60,16):(64,1) => $help

const BYTE_SWIZZLE: u64 = umma_desc!(Sw<3,4,3> o (128,16):(64,1), f16, K).bits();
//~ is a byte swizzle
//~ fix: Sw<3,4,3> o (128,16):(64,1) => $help

const NO_SUCH_SWIZZLE: u64 = gmma_desc!(Sw<3,3,4> o (64,16):(64,1), f16, K).bits();
//~ must be 3
//~ fix: Sw<3,3,4> o (64,16):(64,1) => $help

const RANGE: u64 = umma_desc!(Sw<3,3,3> o ((8,2),16):((64,131072),1), f16, K).bits();
//~ overflows its 14-bit field
//~ fix: Sw<3,3,3> o ((8,2),16):((64,131072),1) => $help

const OTHER_MAJOR: u64 = gmma_desc!(Sw<3,3,3> o (64,16):(1,64), f16, K).bits();
//~ MN-major but was declared K-major
//~ fix: Sw<3,3,3> o (64,16):(1,64) => $help

const TRANSPOSED: u64 = gmma_desc!(Sw<3,4,3> o (128,32):(1,128), e4m3, MN).bits();
//~ 8-bit operands K-major only
//~ fix: Sw<3,4,3> o (128,32):(1,128) => $help
//~ fix: e4m3, MN => e4m3, K

const UNREAD: u64 = umma_desc!(Sw<3,2,3> o (128,8):(32,1), f32, K).bits();
//~ as tf32
//~ fix: f32 => tf32

const STAGED: u64 = umma_desc!(Sw<3,3,3> o (128,16,2):(64,1,8192), f16, K).bits();
//~ 2 modes
//~ fix: Sw<3,3,3> o (128,16,2):(64,1,8192) => $help

fn main() {}
