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
/// What a thread reads.
pub const READS: Partition = Partition::new(Side::Source, &SOURCE);
/// What it writes.
pub const WRITES: Partition = Partition::new(Side::Destination, &DESTINATION);

/// The byte offset of a vector is the sum of these two.
pub struct Partition {
    /// Where each thread begins.
    pub threads: Offsets<1>,
    /// Its vectors from there, the same for every thread.
    pub vectors: Offsets<1>,
}

impl Partition {
    const fn new(side: Side, tile: &DynLayout) -> Self {
        let (threads, vectors) = (
            must!(COPY.access(side, tile)),
            must!(COPY.partition(side, &tile.unswizzled(), 0)).0.mode(1),
        );
        if let Some(swizzle) = tile.swizzle() {
            let period = 1 << (swizzle.base() + swizzle.shift() + swizzle.bits());
            assert!(vectors.stride().leaf(0) % period == 0, "the sum needs whole periods");
        }
        let first = must!(DynLayout::flat(&[COPY.threads()], &[1]));
        Self {
            threads: Offsets::bytes(&compose(&threads, &first)),
            vectors: Offsets::bytes(&vectors),
        }
    }
}
