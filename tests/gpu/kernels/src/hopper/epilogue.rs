//! The way of a finished tile: each warp sends its rows through shared memory, a chunk at a time.

pub use chunks::{COLUMNS, Epilogue, STORE, Staging};

#[cute_types::template]
mod chunks {
    use cute_types::hardware::Buffer;
    use cute_types::prelude::*;
    use cute_types_ptx::math::Half;
    use cute_types_ptx::tma::{self, TensorMap, TileCopy};
    use cute_types_ptx::{Gpu, shared, thread};

    /// The rows and columns of a chunk.
    const ROWS: u32 = 16;
    pub const COLUMNS: u32 = 64;
    /// One is written while TMA reads the other.
    const BUFFERS: u32 = 2;

    type Smem = layout!(tile_to_shape(Layout_K_SW128_Atom(u16), ({ROWS},{COLUMNS},{BUFFERS})));
    /// The shared memory of one warp.
    pub type Staging = buffer!(Smem, u16);
    /// How TMA stores a chunk of any 16-bit format. It drops what lies past an edge.
    pub const STORE: TileCopy<3> = TileCopy::new(constant!(make_tma_copy((?,?,?):(?,1,?), Smem, u16, ({ROWS},{COLUMNS}))));

    // Each warp of a `wgmma` holds its rows as if it had multiplied them alone.
    assert_shared_fragment!(
        tiled_mma(SM90_64x128x16_F32BF16BF16_SS, (2,1,1)), C, (128,128,16),
        tiled_mma(SM80_16x8x16_F32BF16BF16F32_TN, (8,1,1)), C, (128,128,16)
    );
    type WarpMma = tiled_mma!(SM80_16x8x16_F32BF16BF16F32_TN, (1,1,1), [16,16,16]);
    type Store = mma_copy!(SM90_U32x4_STSM_N, u16, WarpMma, C);
    /// A thread's values of a chunk, as `Store` takes them.
    type Chunk = layout!(retile(Store, partition_fragment_C(WarpMma, ({ROWS},{COLUMNS}))));
    /// The rows whose addresses it gives, in each buffer.
    type Rows = layout!(partition_D(Store, Smem));
    assert_conflict_free!(access_D(Store, Smem), u16);

    /// One thread's share in storing its warp's rows.
    pub struct Epilogue<'a> {
        gpu: Gpu,
        map: &'a TensorMap,
        staging: *mut Staging,
        /// Counts chunks, which take the buffers in turn.
        sent: u32,
    }

    impl<'a> Epilogue<'a> {
        /// # Safety
        /// `map` is one of [`STORE`], and `staging` lies in shared memory and has room for this warp. The
        /// whole warp makes each call.
        #[inline(always)]
        pub unsafe fn new<const WARPS: usize>(gpu: Gpu, map: &'a TensorMap, staging: *mut [Staging; WARPS]) -> Self {
            let staging = staging.cast::<Staging>().wrapping_add(gpu.warp() as usize);
            Self { gpu, map, staging, sent: 0 }
        }

        /// Sends one chunk of the accumulators of the block's tile, which begins at `origin`.
        #[inline(always)]
        pub fn send<E: Half, L: Storable>(&mut self, tile: &Fragment<E, L>, chunk: u32, [row, column, matrix]: [u32; 3]) {
            let origin = [row + self.gpu.warp() * ROWS, column + chunk * COLUMNS, matrix];
            let buffer = self.sent % BUFFERS;
            self.sent += 1;
            let values = &tile.as_slice()[chunk as usize * Chunk::SIZE..][..Chunk::SIZE];
            // SAFETY: the promise of `new`, and a `Half` is 16 bits. Lane 0 waits until TMA has read a buffer
            // before the warp writes there again.
            unsafe {
                let values = View::new(core::slice::from_raw_parts(values.as_ptr().cast::<u16>(), Chunk::SIZE), Chunk::default());
                let store = self.gpu.thread::<Store>();
                let rows = part!(partition_D(store as Store, Buffer::shared_view(self.staging) as Smem));
                tma::wait_for_stores::<{ BUFFERS - 1 }>();
                thread::sync_warp();
                self.gpu.copy(store, &values.unwrap(), &mut part!(slice((_,_,_,buffer), rows as Rows)).unwrap());
                shared::fence();
                thread::sync_warp();
                STORE.store(self.map, origin, self.staging, buffer, thread::lane() == 0);
            }
        }
    }

    impl Drop for Epilogue<'_> {
        /// A block must not give up its shared memory while TMA reads it.
        #[inline(always)]
        fn drop(&mut self) {
            tma::wait_for_stores::<0>();
        }
    }
}
