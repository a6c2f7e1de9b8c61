//! The tile sizes, and everything that the library derives from them.

use cute_types::hardware::{InstructionDescriptor, UmmaDescriptors};
use cute_types::prelude::*;
use cute_types_ptx::barrier::Barrier;
use cute_types_ptx::pipeline::Pipeline;
use cute_types_ptx::shared;
use cute_types_ptx::tma::TileCopy;
use cute_types_ptx::thread::{WARP, WARPGROUP};

/// M, N and K of a block's tile, and how many tiles of A and B shared memory holds.
const TILE: [u32; 4] = [128, 256, 64, 3];

pub const M: u32 = TILE[0];
pub const N: u32 = TILE[1];
pub const K: u32 = TILE[2];
pub const STAGES: u32 = TILE[3];

/// A warpgroup stores, with a thread for each row. One more warp loads and one multiplies.
pub const THREADS: u32 = WARPGROUP + 2 * WARP;

type Atom = layout!(Layout_K_SW128_Atom(bf16));
pub type SmemA = layout!(tile_to_shape(Atom, ({M},{K},{STAGES})));
pub type SmemB = layout!(tile_to_shape(Atom, ({N},{K},{STAGES})));
pub type SmemC = layout!(tile_to_shape(Atom, ({M},{N})));

/// C in tensor memory, whose addresses hold the row in their upper half.
pub type Accumulators = layout!(({M},{N}):(65536,1));
/// Tensor memory is allocated in powers of two.
pub const COLUMNS: u32 = N.next_power_of_two();

/// The shared memory of a block.
#[repr(C)]
pub struct Shared {
    pub a: buffer!(SmemA, bf16),
    pub b: buffer!(SmemB, bf16),
    pub c: buffer!(SmemC, bf16),
    pub pipeline: Pipeline<{ STAGES as usize }>,
    /// The barrier for the finished sum.
    pub summed: Barrier,
    /// The address of the tensor memory.
    pub allocation: u32,
}

pub const A_COPY: TileCopy<2> = TileCopy::new(constant!(make_tma_copy((?,?):(?,1), SmemA, bf16, ({M},{K}))));
pub const B_COPY: TileCopy<2> = TileCopy::new(constant!(make_tma_copy((?,?):(?,1), SmemB, bf16, ({N},{K}))));
pub const C_COPY: TileCopy<2> = TileCopy::new(constant!(make_tma_copy((?,?):(?,1), SmemC, bf16)));
pub const STAGE_BYTES: u32 = A_COPY.bytes() + B_COPY.bytes();

/// What `tcgen05.mma` multiplies, and what it reads by K step and stage.
pub const INSTRUCTION: InstructionDescriptor = umma_instr_desc!(bf16, bf16, f32, {M}, {N}, K, K);
pub const A_DESCRIPTORS: UmmaDescriptors = umma_descs!(SmemA, bf16, K, {M});
pub const B_DESCRIPTORS: UmmaDescriptors = umma_descs!(SmemB, bf16, K, {N});

const _: () = {
    assert!(M == WARPGROUP, "each of 128 threads stores one row");
    assert!(
        size_of::<Shared>() <= shared::MAX_BYTES,
        "the stages overflow shared memory; use fewer"
    );
};
