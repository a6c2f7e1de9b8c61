//! The shared-memory tiles of a bf16 GEMM, and everything that the hardware must be told of them.
//!
//! All of it is worked out during compilation. Change a number to an illegal one, such as `N` to 100,
//! to see an error.

use cute_types::hardware::{GmmaDescriptors, InstructionDescriptor, TmaTile, UmmaDescriptors};
use cute_types::prelude::*;

const M: usize = 128;
const N: usize = 256;
const K: usize = 64;
const STAGES: usize = 4;

/// A is contiguous along K, and B along N.
type TileA = layout!(tile_to_shape(
    Layout_K_SW128_Atom(bf16),
    ({ M }, { K }, { STAGES })
));
type TileB = layout!(tile_to_shape(
    Layout_MN_SW128_Atom(bf16),
    ({ N }, { K }, { STAGES })
));

const BLACKWELL_A: UmmaDescriptors = umma_descs!(TileA, bf16, K, { M });
const BLACKWELL_B: UmmaDescriptors = umma_descs!(TileB, bf16, MN, { N });
const INSTRUCTION: InstructionDescriptor = umma_instr_desc!(bf16, bf16, f32, { M }, { N }, K, MN);

const HOPPER_A: GmmaDescriptors = gmma_descs!(TileA, bf16, K, 64);
const HOPPER_B: GmmaDescriptors = gmma_descs!(TileB, bf16, MN, { N });

const TMA_A: TmaTile = tma_tile!(TileA, bf16, staged);
const TMA_B: TmaTile = tma_tile!(TileB, bf16, staged);

fn describe<Tile: IsLayout, Buffer>(
    name: &str,
    tma: TmaTile,
    umma: UmmaDescriptors,
    gmma: GmmaDescriptors,
) {
    println!("{name} = {}", Tile::default());
    println!(
        "  buffer  {} bytes, aligned to {}",
        size_of::<Buffer>(),
        align_of::<Buffer>()
    );
    println!("  TMA     {tma}");
    println!("  K step  tcgen05.mma         wgmma");
    for step in 0..umma.k_steps() {
        println!(
            "  {step:6}  {}  {}",
            umma.at(0, step, 0),
            gmma.at(0, step, 0)
        );
    }
    println!("  stage 1 {}  {}\n", umma.at(0, 0, 1), gmma.at(0, 0, 1));
}

fn main() {
    println!("bf16 GEMM, block tile {M}x{N}x{K}, {STAGES} stages\n");
    describe::<TileA, buffer!(TileA, bf16)>("A", TMA_A, BLACKWELL_A, HOPPER_A);
    describe::<TileB, buffer!(TileB, bf16)>("B", TMA_B, BLACKWELL_B, HOPPER_B);
    println!("tcgen05.mma instruction descriptor: {INSTRUCTION}");
}
