//! The tile sizes, and everything that the library derives from them.

use cute_types_core::DynLayout;
use cute_types_core::hardware::ElementType::{Bf16, F32};
use cute_types_core::hardware::{
    InstructionDescriptor, Major, SwizzleMode, TmaTile, UmmaDescriptors,
};

use crate::constant::{Offsets, allocate, bf16_tile};
use crate::{BARRIER_BYTES, MAX_SHARED_BYTES, WARP, WARPGROUP};

/// M, N and K of a block's tile.
pub const TILE: [u32; 3] = [128, 256, 64];
/// How many tiles of A and B shared memory holds.
pub const STAGES: u32 = 3;
const SWIZZLE: SwizzleMode = SwizzleMode::B128;

/// A warpgroup stores, with a thread for each row. One more warp loads and one multiplies.
pub const THREADS: u32 = WARPGROUP + 2 * WARP;

const A: DynLayout = bf16_tile(SWIZZLE, &[TILE[0], TILE[2], STAGES]);
const B: DynLayout = bf16_tile(SWIZZLE, &[TILE[1], TILE[2], STAGES]);
const C: DynLayout = bf16_tile(SWIZZLE, &[TILE[0], TILE[1]]);
const M: i64 = TILE[0] as i64;
const N: i64 = TILE[1] as i64;

/// What `tcgen05.mma` multiplies.
pub const INSTRUCTION: InstructionDescriptor = must!(InstructionDescriptor::new(
    Bf16,
    Bf16,
    F32,
    M,
    N,
    Major::K,
    Major::K
));
/// What it reads of A, by K step and stage.
pub const A_DESCRIPTORS: UmmaDescriptors = must!(UmmaDescriptors::new(&A, Bf16, Major::K, M));
/// What it reads of B, likewise.
pub const B_DESCRIPTORS: UmmaDescriptors = must!(UmmaDescriptors::new(&B, Bf16, Major::K, N));

/// The copies of a tile of A.
pub const A_COPY: TmaTile = must!(TmaTile::staged(&A, Bf16));
/// The copies of a tile of B.
pub const B_COPY: TmaTile = must!(TmaTile::staged(&B, Bf16));
/// The copies of a tile of C.
pub const C_COPY: TmaTile = must!(TmaTile::new(&C, Bf16));
/// The bytes that fill a stage.
pub const STAGE_BYTES: u32 = A_COPY.transaction_bytes() + B_COPY.transaction_bytes();

/// Each accumulator in tensor memory, whose addresses hold the row in their upper half.
pub const ACCUMULATORS: Offsets<2> =
    Offsets::plain(&must!(DynLayout::flat(&[M, N], &[1 << 16, 1])));
/// Tensor memory is allocated in powers of two, from 32 columns up.
pub const COLUMNS: u32 = if TILE[1] < 32 {
    32
} else {
    TILE[1].next_power_of_two()
};
/// Each element of C in its buffer.
pub const C_ELEMENTS: Offsets<2> = Offsets::bytes(&C);

const BUFFERS: ([u32; 3], u32) = allocate([A, B, C]);
/// Where the buffers of A, B and C begin in shared memory.
pub const STARTS: [u32; 3] = BUFFERS.0;
/// Where the pipeline's barriers begin. One more follows them, for the finished sum.
pub const BARRIERS: u32 = BUFFERS.1;
/// Where the address of the tensor memory is kept.
pub const ALLOCATION: u32 = BARRIERS + (2 * STAGES + 1) * BARRIER_BYTES;
/// The shared memory of a block.
pub const SHARED_BYTES: u32 = ALLOCATION + size_of::<u32>() as u32;

const _: () = {
    assert!(TILE[0] == WARPGROUP, "each of 128 threads stores one row");
    assert!(
        SHARED_BYTES <= MAX_SHARED_BYTES,
        "the stages overflow shared memory; use fewer"
    );
};
