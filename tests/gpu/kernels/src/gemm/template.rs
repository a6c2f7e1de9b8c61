//! Persistent blocks in which one thread loads with TMA and the warpgroups multiply with `wgmma`.
//!
//! Each `unsafe fn` here is a part of the kernel and relies on its contract. A stage is written only
//! between `acquire` and its barrier's end, and read only between `wait` and `release`.
#![allow(unsafe_op_in_unsafe_fn, reason = "one proof, above, covers the module")]

#[cute_types::template(
    medium(N = 192),
    square(N = 128),
    narrow(N = 64, CLUSTER_M = 1, SPLITS = true),
    small(M = 64, N = 64, CLUSTER_M = 1, SPLITS = true),
    thin(M = 64, N = 64, CLUSTER_M = 1, CLUSTER_N = 1, ROWS = 16, SPLITS = true),
    f16(In = element::F16, Out = element::F16),
    f16_medium(In = element::F16, Out = element::F16, N = 192),
    f16_narrow(In = element::F16, Out = element::F16, N = 64, CLUSTER_M = 1, SPLITS = true),
    e4m3(In = element::E4m3),
    e4m3_medium(In = element::E4m3, N = 192),
    e4m3_narrow(In = element::E4m3, N = 64, CLUSTER_M = 1, SPLITS = true),
)]
pub mod gemm {
    use core::cell::UnsafeCell;

    use cute_types::hardware::Buffer;
    use cute_types::prelude::*;
    use cute_types::tiling::Wgmma;
    use cute_types_ptx::pipeline::Pipeline;
    use cute_types_ptx::tma::{self, TileCopy};
    use cute_types_ptx::{Gpu, math, mma, shared, thread};

    use crate::gemm::schedule::{Job, Schedule};
    use crate::gemm::{Arguments, Config};
    use crate::hopper::epilogue::{COLUMNS, Epilogue, Staging};
    use crate::hopper::{self, GROUP_WARPS};

    /// The format of A and B, and that of C.
    pub type In = element::Bf16;
    pub type Out = element::Bf16;
    /// A block's tile.
    pub const M: u32 = 128;
    pub const N: u32 = 256;
    pub const K: u32 = 128 / size_of::<In>() as u32;
    /// The slices of K that shared memory holds, beside a chunk of C.
    pub const STAGES: usize = (226 * 1024 - 256 * M as usize) / ((M + N) * K) as usize / size_of::<In>();
    /// The blocks of a cluster. Those along M share the loads of B, or those along N the loads of A.
    pub const CLUSTER_M: u32 = 2;
    pub const CLUSTER_N: u32 = 2 / CLUSTER_M;
    /// The rows of a tile that are loaded. TMA is slow to fill in zeros, so a thin A takes fewer than M.
    pub const ROWS: u32 = M;
    /// Whether several blocks can share the sum along K.
    pub const SPLITS: bool = false;

    const CLUSTER: u32 = CLUSTER_M * CLUSTER_N;
    const GROUPS: u32 = M / 64;
    const WARPS: u32 = GROUPS * GROUP_WARPS;
    const CHUNKS: u32 = N / COLUMNS;
    const _: () = {
        assert!(CLUSTER_M == 1 || CLUSTER_N == 1, "a cluster lies along M or along N");
        assert!(N.is_multiple_of(COLUMNS), "C leaves in chunks of 64 columns");
        assert!(STAGES >= 2, "a stage is released only once the next is being multiplied");
    };

    type SmemA = layout!(tile_to_shape(Layout_K_SW128_Atom(In), ({M},{K},{STAGES})));
    type SmemB = layout!(tile_to_shape(Layout_K_SW128_Atom(In), ({N},{K},{STAGES})));

    const LOAD_A: TileCopy<2> = TileCopy::new(constant!(make_tma_copy((?,?):(?,1), composition(SmemA, [{ROWS},_,_]), In, ({ROWS},{K}), {CLUSTER_N})));
    const LOAD_B: TileCopy<2> = TileCopy::new(constant!(make_tma_copy((?,?):(?,1), SmemB, In, ({N},{K}), {CLUSTER_M})));

    type Atom = Wgmma<shape!({N}), In, In, f32>;
    type Mma = tiled_mma!(Atom, ({GROUPS},1,1));
    type PartA = layout!(partition_A(Mma, SmemA));
    type PartB = layout!(partition_B(Mma, SmemB));
    type Sums = layout!(partition_fragment_C(Mma, ({M},{N})));

    #[repr(C)]
    struct Shared {
        a: UnsafeCell<buffer!(SmemA, In)>,
        b: UnsafeCell<buffer!(SmemB, In)>,
        staging: UnsafeCell<[Staging; WARPS as usize]>,
        pipeline: Pipeline<STAGES, CLUSTER>,
    }

    pub const CONFIG: Config = Config {
        elements: [In::TYPE, Out::TYPE],
        tile: [M, N, K],
        cluster: [CLUSTER_M, CLUSTER_N],
        splits: SPLITS,
        rows: ROWS,
        copies: [LOAD_A.tma_copy(), LOAD_B.tma_copy()],
        launch: hopper::launch::<Shared>(GROUPS, CLUSTER),
    };

    /// TMA reads zeros past an edge and stores nothing there, so any size works.
    ///
    /// # Safety
    /// The launch, the maps and the split are those of [`CONFIG`].
    #[cfg(feature = "device")]
    #[unsafe(no_mangle)]
    unsafe extern "ptx-kernel" fn gemm(arguments: Arguments) {
        let smem = &*shared::dynamic::<Shared>();
        let gpu = hopper::begin::<CLUSTER>(tma::leading_maps::<3>(), || smem.pipeline.init(WARPS));
        if gpu.warp() < WARPS {
            hopper::claim_registers::<GROUPS>();
            multiply(gpu, &arguments, smem);
        } else if hopper::become_loader::<GROUPS>(gpu) {
            load(&arguments, smem);
        }
    }

    /// This block's jobs, each with the first row and column of its own tile.
    #[cfg(feature = "device")]
    #[inline(always)]
    fn jobs(arguments: &Arguments) -> impl Iterator<Item = (Job, [u32; 2])> {
        let ways = if SPLITS { arguments.split.ways } else { 1 };
        let schedule = Schedule::new(arguments.product.size, [M * CLUSTER_M, N * CLUSTER_N, K], ways);
        let rank = thread::rank_in_cluster();
        core::iter::successors(Some(thread::cluster()), |number| Some(number + thread::clusters()))
            .take_while(move |&number| number < schedule.jobs())
            .map(move |number| schedule.job(number))
            .map(move |job @ Job { tile: [m, n], .. }| (job, [(m * CLUSTER_M + rank % CLUSTER_M) * M, (n * CLUSTER_N + rank % CLUSTER_N) * N]))
    }

    #[cfg(feature = "device")]
    #[inline(always)]
    unsafe fn load(arguments: &Arguments, smem: &Shared) {
        let [a, b, _] = tma::leading_maps();
        let (mut pipeline, mut backwards) = (smem.pipeline.producer(), false);
        for (Job { slices, .. }, [m, n]) in jobs(arguments) {
            // All that this block reads or writes comes after its first load, and all else may come before.
            thread::follow_previous_kernel();
            for slice in slices.clone() {
                let k = K * if backwards { slices.start + slices.end - 1 - slice } else { slice };
                let stage = pipeline.acquire(LOAD_A.bytes() + LOAD_B.bytes());
                LOAD_A.load(a, [m, k], smem.a.get(), stage);
                LOAD_B.load(b, [n, k], smem.b.get(), stage);
            }
            // The next tile begins with the slices that L2 saw last.
            backwards = !backwards;
        }
        if CLUSTER > 1 {
            pipeline.finish();
        }
    }

    #[cfg(feature = "device")]
    #[inline(always)]
    unsafe fn multiply(gpu: Gpu, arguments: &Arguments, smem: &Shared) {
        let (mma, mut pipeline) = (gpu.thread::<Mma>(), smem.pipeline.consumer());
        let a = part!(partition_A(mma as Mma, Buffer::shared_view(smem.a.get()).descriptors(gpu) as SmemA));
        let b = part!(partition_B(mma as Mma, Buffer::shared_view(smem.b.get()).descriptors(gpu) as SmemB));
        let add = #[inline(always)] |stage: u32, sums: &mut Fragment<f32, Sums>, accumulate| {
            let (a, b) = (part!(slice((_,_,_,stage), a as PartA)), part!(slice((_,_,_,stage), b as PartB)));
            gpu.gemm_async(mma, &a.unwrap(), &b.unwrap(), sums, accumulate);
        };
        let mut epilogue = Epilogue::new(gpu, &tma::leading_maps::<3>()[2], smem.staging.get());
        let (mut sums, mut rounded) = (Fragment::<f32, Sums>::default(), Fragment::<Out, Sums>::default());
        let mut finished = None;
        for (job, [m, n]) in jobs(arguments) {
            let mut stage = pipeline.wait();
            add(stage.index(), &mut sums, false);
            // The previous tile leaves while this one is multiplied, in evenly spaced chunks.
            for chunk in 0..CHUNKS {
                if let Some(origin) = finished {
                    epilogue.send(&rounded, chunk, origin);
                }
                for _ in 0..(job.slices.end - job.slices.start - 1 + chunk) / CHUNKS {
                    let next = pipeline.wait();
                    add(next.index(), &mut sums, true);
                    mma::wait::<1>();
                    pipeline.release(core::mem::replace(&mut stage, next));
                }
            }
            gpu.wait_for_gemms::<0, _, _>(mma, &mut sums);
            pipeline.release(stage);

            let warp = (job.index * CLUSTER + thread::rank_in_cluster()) * WARPS + gpu.warp();
            let is_whole = !SPLITS || arguments.split.ways == 1 || arguments.split.combine(&mut sums, warp, job.split);
            (rounded, finished) = (math::round(&sums), is_whole.then_some([m, n, 0]));
        }
        if let Some(origin) = finished {
            for chunk in 0..CHUNKS {
                epilogue.send(&rounded, chunk, origin);
            }
        }
    }
}
