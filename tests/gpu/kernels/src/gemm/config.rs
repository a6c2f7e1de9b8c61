//! The tile sizes, and everything that the library derives from them.

use cute_types::element::Bf16;
use cute_types::hardware::{GmmaDescriptors, TmaTile};
use cute_types::prelude::*;
use cute_types::tiling::{CopyAccess, Wgmma};

use crate::{MAX_SHARED_BYTES, WARPGROUP};

/// M, N and K of a block's tile, and how many tiles of A and B shared memory holds.
const TILE: [u32; 4] = [128, 256, 64, 4];

pub const M: u32 = TILE[0];
pub const N: u32 = TILE[1];
pub const K: u32 = TILE[2];
pub const STAGES: u32 = TILE[3];

/// The blocks of a cluster. They lie along M, and each loads a share of B for all of them.
pub const CLUSTER: u32 = 2;
pub const B_SHARE: u32 = N / CLUSTER;
/// The rows of one `wgmma`, and so of one consumer warpgroup.
pub const ROWS: u32 = 64;
/// The warpgroups that multiply. One more loads.
pub const CONSUMERS: u32 = M.div_ceil(ROWS);
pub const THREADS: u32 = Mma::THREADS + WARPGROUP;
/// The registers of a thread at launch. The loading warpgroup then passes most of its own on.
pub const REGISTERS: u32 = 168;
/// C leaves in chunks of this many columns, through a ring of buffers.
pub const CHUNK: u32 = 64;
pub const CHUNKS: u32 = N / CHUNK;
pub const C_BUFFERS: u32 = 2;

type Atom = layout!(Layout_K_SW128_Atom(bf16));
pub type SmemA = layout!(tile_to_shape(Atom, ({M},{K},{STAGES})));
pub type SmemB = layout!(tile_to_shape(Atom, ({N},{K},{STAGES})));
pub type SmemC = layout!(tile_to_shape(Atom, ({M},{CHUNK},{C_BUFFERS})));

/// The shared memory of a block.
#[repr(C)]
pub struct Shared {
    pub a: buffer!(SmemA, bf16),
    pub b: buffer!(SmemB, bf16),
    pub c: buffer!(SmemC, bf16),
    pub pipeline: [[u64; STAGES as usize]; 2],
}

/// What TMA moves at once: a block's tile of A, its share of B, and a consumer's chunk of C.
pub const A_COPY: TmaTile = tma_tile!(SmemA, bf16, staged);
pub const B_COPY: TmaTile = tma_tile!(composition(SmemB, [{B_SHARE},_,_]), bf16, staged);
pub const C_COPY: TmaTile = tma_tile!(composition(SmemC, [{ROWS},_,_]), bf16, staged);
pub const STAGE_BYTES: u32 = A_COPY.transaction_bytes() + CLUSTER * B_COPY.transaction_bytes();

/// What `wgmma` reads, by consumer, K step and stage.
pub const A_DESCRIPTORS: GmmaDescriptors = gmma_descs!(SmemA, bf16, K, {ROWS});
pub const B_DESCRIPTORS: GmmaDescriptors = gmma_descs!(SmemB, bf16, K, {N});

pub type Instruction = Wgmma<shape!({N}), Bf16, Bf16, f32>;
type Mma = tiled_mma!(Instruction, ({CONSUMERS},1,1));

/// The same product a chunk at a time, which groups the same registers by chunk.
type ChunkInstruction = Wgmma<shape!({CHUNK}), Bf16, Bf16, f32>;
type ChunkMma = tiled_mma!(ChunkInstruction, ({CONSUMERS},1,1));
/// A thread's registers of C: `(value,1,chunk)`.
pub type Accumulators = FragmentLayout<ChunkMma, role::C, layout!(({M},{N}))>;
/// From those registers to `SmemC`.
pub type Store = mma_copy!(SM90_U32x4_STSM_N, bf16, ChunkMma, C);
type StoreAccess = CopyAccess<Store, role::Destination, SmemC>;

assert_tile_fits!(Mma, ({M},{N},{K}));
assert_shared_fragment!(Mma, C, ({M},{N},{K}), ChunkMma, C, ({M},{N},{K}));
assert_conflict_free!(StoreAccess, bf16);

const _: () = {
    assert!(CONSUMERS <= 2, "the registers hold at most 128 rows");
    assert!(STAGES >= 2, "the pipeline needs two stages");
    assert!(
        size_of::<Shared>() <= MAX_SHARED_BYTES,
        "the stages overflow shared memory; use fewer"
    );
};
