//! The two tiles, and each thread's share of them.

use cute_types_core::DynLayout;
use cute_types_core::hardware::{ElementType, SwizzleMode};
use cute_types_core::internal::Text;
use cute_types_core::tiling::{Access, DynCopyAtom, DynTiledCopy, Side};

use crate::constant::{Offsets, bf16_tile, compose};

/// A tile of a row-major bf16 matrix.
pub const SOURCE: DynLayout = must!(DynLayout::flat(&[128, 64], &[4096, 1]));
/// The same tile as `wgmma` would read it.
pub const DESTINATION: DynLayout = bf16_tile(SwizzleMode::B128, &[128, 64]);

/// Rows of 8 threads, each of which moves 16 bytes at a time.
const COPY: DynTiledCopy = {
    let bits = must!(DynLayout::flat(&[1, 128], &[0, 1]));
    let atom = DynCopyAtom {
        name: Text::new(),
        thread_ids: bits.mode(0),
        source: bits,
        destination: bits,
        reference: bits,
        access: Access::Vector,
    };
    let threads = must!(DynLayout::flat(&[16, 8], &[8, 1]));
    let values = must!(DynLayout::flat(&[1, 8], &[0, 1]));
    must!(DynTiledCopy::new(
        &atom,
        ElementType::Bf16,
        &threads,
        &values
    ))
};

/// The threads of the block.
pub const THREADS: u32 = COPY.threads() as u32;
/// The vectors that each of them moves.
pub const VECTORS: u32 = (SOURCE.size() / COPY.reference_tv().size()) as u32;
/// Where a vector is read, by thread and vector.
pub const READS: Offsets<2> = vectors(Side::Source, &SOURCE);
/// Where it is written.
pub const WRITES: Offsets<2> = vectors(Side::Destination, &DESTINATION);

const fn vectors(side: Side, tile: &DynLayout) -> Offsets<2> {
    let indices = must!(DynLayout::flat(&[128, 64], &[1, 128]));
    let threads = must!(COPY.access(side, &indices)).mode(0);
    let rows = must!(COPY.partition(side, &indices, 0)).0.mode(1);
    Offsets::bytes(&compose(
        tile,
        &must!(DynLayout::from_modes(&[threads, rows])),
    ))
}
