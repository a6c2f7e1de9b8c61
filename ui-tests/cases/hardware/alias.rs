use cute_types::prelude::*;

type Stride = layout!((128,16):(16,1));
const STRIDE: u64 = umma_desc!(Stride, f16, K).bits();
//~ wrong stride ... 16 bytes (8 elements) ... 32 bytes (16 elements)
//~ fix: (128,16):(16,1) => $help

type Profile = layout!(Sw<3,3,3> o ((4,2,8),16):((64,2048,256),1));
const PROFILE: u64 = umma_desc!(Profile, f16, K).bits();
//~ wrong profile ... runs of 4
//~ fix: Sw<3,3,3> o ((4,2,8),16):((64,2048,256),1) => $help

type Depth = layout!(Sw<3,3,3> o (128,64):(64,1));
const DEPTH: u64 = umma_desc!(Depth, f16, K).bits();
//~ K extent is 128 bytes (64 elements)
//~ fix: Sw<3,3,3> o (128,64):(64,1) => $help

type Rows = layout!(Sw<3,3,3> o (60,16):(64,1));
const ROWS: u64 = gmma_desc!(Rows, bf16, K).bits();
//~ 60 is not a multiple of 8
//~ fix: Sw<3,3,3> o (60,16):(64,1) => $help

type ByteSwizzle = layout!(Sw<3,4,3> o (128,16):(64,1));
const BYTE_SWIZZLE: u64 = umma_desc!(ByteSwizzle, f16, K).bits();
//~ is a byte swizzle
//~ fix: Sw<3,4,3> o (128,16):(64,1) => $help

type NoSuchSwizzle = layout!(Sw<3,3,4> o (64,16):(64,1));
const NO_SUCH_SWIZZLE: u64 = gmma_desc!(NoSuchSwizzle, f16, K).bits();
//~ must be 3
//~ fix: Sw<3,3,4> o (64,16):(64,1) => $help

type Range = layout!(Sw<3,3,3> o ((8,2),16):((64,131072),1));
const RANGE: u64 = umma_desc!(Range, f16, K).bits();
//~ overflows its 14-bit field
//~ fix: Sw<3,3,3> o ((8,2),16):((64,131072),1) => $help

type OtherMajor = layout!(Sw<3,3,3> o (64,16):(1,64));
const OTHER_MAJOR: u64 = gmma_desc!(OtherMajor, f16, K).bits();
//~ MN-major but was declared K-major
//~ fix: Sw<3,3,3> o (64,16):(1,64) => $help

type Transposed = layout!(Sw<3,4,3> o (128,32):(1,128));
const TRANSPOSED: u64 = gmma_desc!(Transposed, e4m3, MN).bits();
//~ 8-bit operands K-major only
//~ fix: Sw<3,4,3> o (128,32):(1,128) => $help
//~ fix: e4m3, MN => e4m3, K

type Unread = layout!(Sw<3,2,3> o (128,8):(32,1));
const UNREAD: u64 = umma_desc!(Unread, f32, K).bits();
//~ as tf32
//~ fix: f32 => tf32

type Staged = layout!(Sw<3,3,3> o (128,16,2):(64,1,8192));
const STAGED: u64 = umma_desc!(Staged, f16, K).bits();
//~ 2 modes
//~ fix: Sw<3,3,3> o (128,16,2):(64,1,8192) => $help

fn main() {}
