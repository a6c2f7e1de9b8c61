//! Layouts as constants of a kernel.

use cute_types_core::hardware::{BufferSize, ElementType, Major, SwizzleMode};
use cute_types_core::{DynLayout, DynSwizzle, IntTuple, Tiler, each};

/// The value of a `Result` in a constant. A refusal fails the build with the library's message.
macro_rules! must {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => panic!("{}", error.message()),
        }
    };
}

const fn tuple(extents: &[u32]) -> IntTuple {
    let mut wide = [0; 3];
    each!(i in 0, extents.len() => { wide[i] = extents[i] as i64; });
    match IntTuple::flat(wide.split_at(extents.len()).0) {
        Ok(tuple) => tuple,
        Err(_) => panic!("three leaves are within the limits"),
    }
}

/// The tiler that takes the first `extents` of each mode.
pub const fn tiler(extents: &[u32]) -> Tiler {
    match Tiler::shape(&tuple(extents)) {
        Ok(tiler) => tiler,
        Err(_) => panic!("a tile's extents must be at least 1"),
    }
}

/// `outer ∘ inner`.
pub const fn compose(outer: &DynLayout, inner: &DynLayout) -> DynLayout {
    match Tiler::layout(inner) {
        Ok(inner) => must!(outer.composition(&inner)),
        Err(_) => panic!("the inner layout must not be swizzled"),
    }
}

/// A tile of bf16 whose second mode is contiguous.
pub const fn bf16_tile(mode: SwizzleMode, shape: &[u32]) -> DynLayout {
    must!(
        mode.atom(ElementType::Bf16, Major::K)
            .tile_to_shape(&tuple(shape))
    )
}

/// The widest swizzle whose rows divide `k` elements of bf16.
pub const fn widest_swizzle(k: u32) -> SwizzleMode {
    let modes = [SwizzleMode::B128, SwizzleMode::B64, SwizzleMode::B32];
    each!(i in 0, modes.len() => {
        if k as i64 % modes[i].atom(ElementType::Bf16, Major::K).mode(1).size() == 0 {
            return modes[i];
        }
    });
    SwizzleMode::None
}

/// Where buffers for `tiles` of bf16 begin in shared memory, and where the last one ends.
pub const fn allocate<const N: usize>(tiles: [DynLayout; N]) -> ([u32; N], u32) {
    let (mut starts, mut end) = ([0; N], 0_usize);
    each!(i in 0, N => {
        let buffer = must!(BufferSize::of(&tiles[i], ElementType::Bf16));
        end = end.next_multiple_of(buffer.alignment());
        starts[i] = end as u32;
        end += buffer.bytes();
    });
    (starts, end as u32)
}

const LEAVES: usize = 6;

/// A layout of `RANK` modes in a form whose indexing folds into 32-bit arithmetic.
pub struct Offsets<const RANK: usize> {
    /// The extent and stride of each leaf of each mode.
    modes: [[(u32, u32); LEAVES]; RANK],
    swizzle: Option<DynSwizzle>,
}

impl<const RANK: usize> Offsets<RANK> {
    /// The offsets of `layout` in bytes, if they count bf16 elements.
    pub const fn bytes(layout: &DynLayout) -> Self {
        let size = ElementType::Bf16.bits() / 8;
        let mut offsets = Self::scaled(layout, size);
        if let Some(swizzle) = layout.swizzle() {
            let base = swizzle.base() + size.ilog2() as i64;
            if let Ok(on_bytes) = DynSwizzle::new(swizzle.bits(), base, swizzle.shift()) {
                offsets.swizzle = Some(on_bytes);
            }
        }
        offsets
    }

    /// The offsets of an unswizzled `layout`.
    pub const fn plain(layout: &DynLayout) -> Self {
        assert!(layout.swizzle().is_none());
        Self::scaled(layout, 1)
    }

    const fn scaled(layout: &DynLayout, scale: i64) -> Self {
        assert!(layout.rank() == RANK && layout.offset() == 0);
        let mut modes = [[(1, 0); LEAVES]; RANK];
        each!(i in 0, RANK => {
            let mode = must!(layout.unswizzled().mode(i).coalesce());
            each!(leaf in 0, mode.shape().leaf_count() => {
                let stride = mode.stride().leaf(leaf) * scale;
                modes[i][leaf] = (mode.shape().leaf(leaf) as u32, stride as u32);
            });
        });
        Self {
            modes,
            swizzle: None,
        }
    }

    /// The offset of a coordinate.
    #[inline(always)]
    pub fn at(&self, coordinate: [u32; RANK]) -> u32 {
        let mut offset = 0;
        // On this target, loops that count fold and loops over a slice's iterator do not.
        each!(mode in 0, RANK => {
            let mut index = coordinate[mode];
            each!(leaf in 0, LEAVES => {
                let (extent, stride) = self.modes[mode][leaf];
                offset += index % extent * stride;
                index /= extent;
            });
        });
        self.swizzle
            .map_or(offset, |swizzle| swizzle.apply(offset.into()) as u32)
    }
}

/// Thread-value layouts from the library's table of atoms, which `build.rs` looks up.
pub mod atoms {
    use cute_types_core::{DynLayout, Error, tri};

    const fn thread_values(modes: [[&[i64]; 2]; 2]) -> Result<DynLayout, Error> {
        let [threads, values] = modes;
        DynLayout::from_modes(&[
            tri!(DynLayout::flat(threads[0], threads[1])),
            tri!(DynLayout::flat(values[0], values[1])),
        ])
    }

    include!(concat!(env!("OUT_DIR"), "/layouts.rs"));
}
