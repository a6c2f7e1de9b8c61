//! The tile sizes, and everything that the library derives from them.

use cute_types_core::DynLayout;
use cute_types_core::hardware::ElementType::Bf16;
use cute_types_core::hardware::{GmmaDescriptors, Major, SwizzleMode, TmaTile};

use crate::constant::atoms::{STMATRIX_DESTINATION, STMATRIX_SOURCE, WGMMA_64X64_C};
use crate::constant::{Offsets, allocate, bf16_tile, compose, tiler, widest_swizzle};
use crate::{BARRIER_BYTES, MAX_SHARED_BYTES, WARP, WARPGROUP};

/// M, N and K of a block's tile. Everything else follows from this line.
pub const TILE: [u32; 3] = [128, 256, 64];
/// The blocks of a cluster. They lie along M, and each loads a share of B for all of them.
pub const CLUSTER: u32 = 2;

/// The rows of one `wgmma`, and so of one consumer warpgroup.
pub const ROWS: u32 = 64;
/// The warpgroups that multiply. One more loads.
pub const CONSUMERS: u32 = TILE[0] / ROWS;
/// The threads of a block.
pub const THREADS: u32 = (CONSUMERS + 1) * WARPGROUP;
/// The rows of B that one block loads.
pub const B_SHARE: u32 = TILE[1] / CLUSTER;
/// A consumer stores its rows of C in chunks of this many columns.
pub const CHUNK: u32 = 64;
/// The chunks that a consumer may have on their way to global memory.
pub const C_BUFFERS: u32 = 2;

const SWIZZLE: SwizzleMode = widest_swizzle(TILE[2]);
/// How many tiles of A and B fit in shared memory beside C's buffers and the barriers.
pub const STAGES: u32 = {
    let stage = bf16_tile(SWIZZLE, &[TILE[0] + TILE[1], TILE[2]]);
    (MAX_SHARED_BYTES - allocate([C]).1) / (allocate([stage]).1 + 2 * BARRIER_BYTES)
};

const A: DynLayout = bf16_tile(SWIZZLE, &[TILE[0], TILE[2], STAGES]);
const B: DynLayout = bf16_tile(SWIZZLE, &[TILE[1], TILE[2], STAGES]);
const C: DynLayout = bf16_tile(SwizzleMode::B128, &[ROWS, CHUNK, CONSUMERS * C_BUFFERS]);

/// What `wgmma` reads, by consumer, K step and stage.
pub const A_DESCRIPTORS: GmmaDescriptors =
    must!(GmmaDescriptors::new(&A, Bf16, Major::K, ROWS as i64));
/// What `wgmma` reads, by K step and stage.
pub const B_DESCRIPTORS: GmmaDescriptors =
    must!(GmmaDescriptors::new(&B, Bf16, Major::K, TILE[1] as i64));

/// `(a block's share of B, which share)`.
const B_SHARES: DynLayout = must!(B.zipped_divide(&tiler(&[B_SHARE, TILE[2], STAGES])));

/// The copies of a tile of A.
pub const A_COPY: TmaTile = must!(TmaTile::staged(&A, Bf16));
/// The copies of a share of B.
pub const B_COPY: TmaTile = must!(TmaTile::staged(&B_SHARES.mode(0), Bf16));
/// The copy of a chunk of C.
pub const C_COPY: TmaTile = must!(TmaTile::staged(&C, Bf16));
/// Where each block's share begins in B's buffer.
pub const B_SHARE_STARTS: Offsets<1> =
    Offsets::bytes(&must!(B_SHARES.unswizzled().mode(1).coalesce()));
/// The bytes that fill a stage.
pub const STAGE_BYTES: u32 = A_COPY.transaction_bytes() + CLUSTER * B_COPY.transaction_bytes();

/// The accumulators of a thread that one `stmatrix` stores.
pub const STORED_TOGETHER: u32 = STMATRIX_SOURCE.mode(1).size() as u32;
/// The row that a lane names to `stmatrix`, by lane, `(warp,instruction)` and buffer.
pub const C_ROWS: Offsets<3> = {
    let stores = must!(WGMMA_64X64_C.zipped_divide(&tiler(&[WARP, STORED_TOGETHER])));
    let holders = compose(
        &must!(STMATRIX_SOURCE.right_inverse()),
        &STMATRIX_DESTINATION.mode(0),
    );
    let buffers = must!(DynLayout::flat(
        &[C.mode(2).size()],
        &[WGMMA_64X64_C.size()]
    ));
    let rows = [compose(&stores.mode(0), &holders), stores.mode(1), buffers];
    Offsets::bytes(&compose(&C, &must!(DynLayout::from_modes(&rows))))
};

const BUFFERS: ([u32; 3], u32) = allocate([A, B, C]);
/// Where the buffers of A, B and C begin in shared memory.
pub const STARTS: [u32; 3] = BUFFERS.0;
/// Where the pipeline's barriers begin.
pub const BARRIERS: u32 = BUFFERS.1;
/// The shared memory of a block.
pub const SHARED_BYTES: u32 = BARRIERS + 2 * STAGES * BARRIER_BYTES;

/// The registers of a thread at launch. The loading warpgroup then passes most of its own on.
pub const REGISTERS: u32 = 168;

const _: () = {
    assert!(
        CONSUMERS <= 2,
        "the registers suffice for a tile of 64 or 128 rows"
    );
    assert!(
        TILE[1].is_multiple_of(CHUNK),
        "the tile's N must be a multiple of 64"
    );
    assert!(
        STAGES >= 2,
        "shared memory must hold two stages; choose a smaller tile"
    );
    assert!(SHARED_BYTES <= MAX_SHARED_BYTES);
};
