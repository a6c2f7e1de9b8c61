//! `C = A·Bᵀ` on tensor cores. The same code runs on the GPU and, in `cargo test`, on the CPU.
#![no_std]
#![cfg_attr(target_arch = "nvptx64", feature(abi_ptx, stdarch_nvptx))]

// rustfmt would space out the notation.
#[rustfmt::skip]
#[cute_types::template(small(M = 64, N = 32))]
pub mod gemm {
    use cute_types::element::F16;
    use cute_types::hardware::Buffer;
    use cute_types::prelude::*;
    use cute_types::tensor::ConstRawView;
    use cute_types::{Argument, Cause};
    use cute_types_ptx::{Gpu, shared, thread};

    /// A block's tile of C, and the slice of K that it takes at a time.
    pub const M: u32 = 128;
    pub const N: u32 = 64;
    pub const K: u32 = 32;

    /// A row-major matrix.
    pub type Matrix = layout!((?,?):(?,1));
    /// Two stages: one is filled while the other is multiplied.
    pub type SmemA = layout!(tile_to_shape(Sw<2,3,3> o (8,32):(32,1), ({M},{K},2)));
    pub type SmemB = layout!(tile_to_shape(Sw<2,3,3> o (8,32):(32,1), ({N},{K},2)));

    type CpAsync = atom!(SM80_CP_ASYNC_CACHEGLOBAL<u128>);
    type Ldmatrix = atom!(SM75_U32x4_LDSM_N);
    type MmaSync = atom!(SM80_16x8x16_F32F16F16F32_TN);

    type Mma = tiled_mma!(MmaSync, (2,2,1), [32,32,16]);
    /// From global to shared memory, and from there to registers.
    type Load = tiled_copy!(CpAsync, f16, (32,4):(4,1), (1,8));
    type ReadA = mma_copy!(Ldmatrix, f16, Mma, A);
    type ReadB = mma_copy!(Ldmatrix, f16, Mma, B);
    pub const THREADS: u32 = Mma::THREADS;

    assert_tile_fits!(Mma, ({M},{N},{K}));
    assert_conflict_free!(access_S(ReadA, SmemA), f16);
    assert_conflict_free!(access_D(Load, SmemA), f16);

    /// The shared memory of a block.
    #[repr(C)]
    pub struct Shared {
        a: buffer!(SmemA, f16),
        b: buffer!(SmemB, f16),
    }

    /// How many blocks cover a C of `m` by `n`.
    pub fn blocks(m: u32, n: u32) -> u32 {
        m.div_ceil(M) * n.div_ceil(N)
    }

    /// One thread's share of the tile of C with the number `block`.
    #[inline(always)]
    pub fn multiply<X: IssuesCopy<CpAsync> + IssuesCopy<Ldmatrix> + IssuesMma<MmaSync>>(
        x: X,
        block: u32,
        [a, b]: [View<F16, Matrix>; 2],
        c: SharedView<f32, Matrix>,
        (shared_a, shared_b): (SharedView<F16, SmemA>, SharedView<F16, SmemB>),
    ) -> Result<(), Cause> {
        let [rows, depth] = a.extents().map(|extent| extent as u32);
        let (tiles, slices) = (rows.div_ceil(M).max(1), depth.div_ceil(K));
        let (m, n) = (block % tiles, block / tiles);
        let (load, read_a, read_b) = (x.thread::<Load>(), x.thread::<ReadA>(), x.thread::<ReadB>());

        let mut of_a = Fragment::<F16, layout!(partition_fragment_A(Mma, ({M},{K}):({K},1)))>::default();
        let mut of_b = Fragment::<F16, layout!(partition_fragment_B(Mma, ({N},{K}):({K},1)))>::default();
        let mut sums = Fragment::<f32, layout!(partition_fragment_C(Mma, ({M},{N})))>::default();
        // Each round starts to load one slice, and multiplies the slice before it.
        for slice in 0..slices + 1 {
            if slice < slices {
                // Past an edge, a masked view reads as zeros.
                let from_a = load.partition_source(a.masked().local_tile(constant!([{M},{K}]), (m, slice))?);
                let from_b = load.partition_source(b.masked().local_tile(constant!([{N},{K}]), (n, slice))?);
                let stage = (Free, Free, Free, slice % 2);
                x.copy(load, &from_a, &mut load.partition_destination(shared_a).slice(stage)?);
                x.copy(load, &from_b, &mut load.partition_destination(shared_b).slice(stage)?);
            }
            x.commit_copies();
            if slice > 0 {
                x.wait_for_copies::<1>();
                x.sync();
                let stage = (Free, Free, Free, (slice - 1) % 2);
                x.copy(read_a, &read_a.partition_source(shared_a).slice(stage)?, &mut read_a.retile(of_a.view_mut()));
                x.copy(read_b, &read_b.partition_source(shared_b).slice(stage)?, &mut read_b.retile(of_b.view_mut()));
                x.gemm(x.thread::<Mma>(), &of_a, &of_b, &mut sums);
                x.sync();
            }
        }
        let tile = c.masked().local_tile(constant!([{M},{N}]), (m, n))?;
        x.thread::<Mma>().partition_c(tile).copy_from(&sums);
        Ok(())
    }

    /// # Safety
    /// The launch has [`blocks`] of [`THREADS`], with [`Shared`]. Each layout is that of its matrix, and C
    /// overlaps nothing.
    #[cfg(target_arch = "nvptx64")]
    #[unsafe(no_mangle)]
    unsafe extern "ptx-kernel" fn gemm(
        a: *const F16, of_a: Argument<Matrix>,
        b: *const F16, of_b: Argument<Matrix>,
        c: *mut f32, of_c: Argument<Matrix>,
    ) {
        // SAFETY: the caller's promise. The host test shows that the threads do not race.
        let status = unsafe {
            let a = ConstRawView::from_raw(a, of_a.layout()).as_view();
            let b = ConstRawView::from_raw(b, of_b.layout()).as_view();
            let smem = shared::dynamic::<Shared>();
            let stages = (Buffer::shared_view(&raw mut (*smem).a), Buffer::shared_view(&raw mut (*smem).b));
            multiply(Gpu::new(), thread::block(), [a, b], SharedView::from_pointer(c, of_c.layout()), stages)
        };
        // Only a block that the matrices have no tile for fails, and it has nothing to do.
        status.unwrap_or_default();
    }
}

#[cfg(target_arch = "nvptx64")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: `trap` has no precondition.
    unsafe { core::arch::nvptx::trap() }
}
