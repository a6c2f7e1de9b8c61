//! A sum along K that several blocks share.

use cute_types::prelude::*;
use cute_types_ptx::thread;

/// How a sum along K is shared among several blocks.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Split {
    /// The blocks that share it: 1 unless the configuration `splits`, and at most K's slices.
    pub ways: u32,
    /// Room for a tile of `f32` for each block of each job, aligned to 16 bytes.
    pub sums: *mut f32,
    /// A `u32` for each warp of each tile. They begin as 0, and each launch leaves them so.
    pub arrivals: *mut u32,
}

impl Split {
    /// Leaves a warp's `part` of a sum in global memory. The last warp to do so gets the whole sum in its
    /// place, and `true`. It adds the parts in order, so the result does not depend on which is last.
    ///
    /// # Safety
    /// The whole warp calls it. `warp` numbers the warps of all tiles, and each `way` is called once for it.
    #[inline(always)]
    pub unsafe fn combine<L: Storable>(
        self,
        part: &mut Fragment<f32, L>,
        warp: u32,
        way: u32,
    ) -> bool {
        #[derive(Clone, Copy)]
        #[repr(align(16))]
        struct Vector([f32; 4]);

        let (vectors, _) = part.as_mut_slice().as_chunks_mut();
        // `(lane,vector,part)`, so that a warp's accesses are contiguous.
        let slot = |index: usize, way: u32| {
            let part = (warp * self.ways + way) as usize * L::COSIZE / 4;
            let lanes = self
                .sums
                .cast::<Vector>()
                .wrapping_add(thread::lane() as usize);
            lanes.wrapping_add((part + index) * thread::WARP as usize)
        };
        // SAFETY: the slots lie in `sums`. Each has one writer, whose arrival comes before its reader's.
        unsafe {
            for (index, vector) in vectors.iter_mut().enumerate() {
                *slot(index, way) = Vector(core::mem::take(vector));
            }
            let is_last = thread::arrives_last(self.arrivals.add(warp as usize), self.ways);
            for way in 0..if is_last { self.ways } else { 0 } {
                for (index, vector) in vectors.iter_mut().enumerate() {
                    let Vector(terms) = *slot(index, way);
                    *vector = core::array::from_fn(|value| vector[value] + terms[value]);
                }
            }
            is_last
        }
    }
}
