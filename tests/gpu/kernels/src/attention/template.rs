//! `softmax(scale·Q·Kᵀ)·V` in persistent blocks: one thread loads, and the warpgroups take turns to multiply.
//!
//! Each `unsafe fn` here is a part of the kernel and relies on its contract. A stage is written only
//! between `acquire` and its barrier's end, and read only between `wait` and `release`.
#![allow(unsafe_op_in_unsafe_fn, reason = "one proof, above, covers the module")]

#[cute_types::template(
    causal(CAUSAL = true),
    d64(D = 64),
    d64_causal(D = 64, CAUSAL = true),
    d256(D = 256),
    d256_causal(D = 256, CAUSAL = true),
)]
pub mod attention {
    use core::cell::UnsafeCell;

    use cute_types::element::Bf16;
    use cute_types::hardware::Buffer;
    use cute_types::prelude::*;
    use cute_types::tiling::{Wgmma, source};
    use cute_types_ptx::pipeline::Pipeline;
    use cute_types_ptx::tma::{self, TileCopy};
    use cute_types_ptx::{Gpu, math, shared, thread};

    use crate::attention::schedule::Schedule;
    #[cfg(feature = "device")]
    use crate::attention::softmax::{Softmax, rescale};
    use crate::attention::{Arguments, Config};
    use crate::hopper::epilogue::{COLUMNS, Epilogue, Staging};
    use crate::hopper::{self, GROUP_WARPS, Turns};

    /// The head dimension.
    pub const D: u32 = 128;
    /// Whether a query sees only the keys up to its own.
    pub const CAUSAL: bool = false;
    /// The queries of a block's tile, and the keys that it takes in one step.
    pub const M: u32 = if D == 64 { 192 } else { 128 };
    pub const N: u32 = if D == 256 { 64 } else { 128 };
    /// The steps whose keys and values shared memory holds.
    pub const STAGES: usize = 2;
    /// The blocks of a cluster. They have adjacent tiles, and share the loads of keys and values.
    pub const CLUSTER: u32 = if CAUSAL { 1 } else { 2 };

    const GROUPS: u32 = M / 64;
    const WARPS: u32 = GROUPS * GROUP_WARPS;

    type SmemQ = layout!(tile_to_shape(Layout_K_SW128_Atom(bf16), ({M},{D})));
    type SmemK = layout!(tile_to_shape(Layout_K_SW128_Atom(bf16), ({N},{D},{STAGES})));
    /// Values arrive as keys do, and are read transposed.
    type SmemV = layout!(select<1,0,2>(SmemK));

    const LOAD_Q: TileCopy<3> = TileCopy::new(constant!(make_tma_copy((?,?,?):(?,1,?), SmemQ, bf16)));
    const LOAD_KV: TileCopy<3> = TileCopy::new(constant!(make_tma_copy((?,?,?):(?,1,?), SmemK, bf16, ({N},{D}), {CLUSTER})));

    /// Scores are `Q·Kᵀ`. Their weights `P` stay in registers, and the output is `P·V`.
    type QkAtom = Wgmma<shape!({N}), Bf16, Bf16, f32>;
    type PvAtom = Wgmma<shape!({D}), Bf16, Bf16, f32, source::Registers>;
    type Qk = tiled_mma!(QkAtom, ({GROUPS},1,1));
    type Pv = tiled_mma!(PvAtom, ({GROUPS},1,1));
    type Keys = layout!(partition_B(Qk, SmemK));
    type Values = layout!(partition_B(Pv, SmemV));
    type Scores = layout!(partition_fragment_C(Qk, ({M},{N})));
    type Weights = layout!(partition_fragment_A(Pv, ({M},{N})));
    type Output = layout!(partition_fragment_C(Pv, ({M},{D})));
    assert_shared_fragment!(Qk, C, ({M},{N},{D}), Pv, A, ({M},{D},{N}));

    /// The same accumulators as `(row,column)`.
    type ScoreRows = layout!(group<1,3>(select<1,0,2>(get<0>(Scores))));
    type OutputRows = layout!(group<1,3>(select<1,0,2>(get<0>(Output))));
    /// The query and the key of each score.
    type Places = layout!(make_identity_layout(({M},{N})));

    #[repr(C)]
    struct Shared {
        q: UnsafeCell<buffer!(SmemQ, bf16)>,
        k: UnsafeCell<buffer!(SmemK, bf16)>,
        v: UnsafeCell<buffer!(SmemV, bf16)>,
        staging: UnsafeCell<[Staging; WARPS as usize]>,
        queries: Pipeline<1>,
        keys: Pipeline<STAGES, CLUSTER>,
        values: Pipeline<STAGES, CLUSTER>,
    }

    pub const CONFIG: Config = Config {
        dimension: D,
        causal: CAUSAL,
        queries: M * CLUSTER,
        copies: [LOAD_Q.tma_copy(), LOAD_KV.tma_copy()],
        launch: hopper::launch::<Shared>(GROUPS, CLUSTER),
    };

    /// # Safety
    /// The launch and the maps are those of [`CONFIG`].
    #[cfg(feature = "device")]
    #[unsafe(no_mangle)]
    unsafe extern "ptx-kernel" fn attention(arguments: Arguments) {
        let smem = &*shared::dynamic::<Shared>();
        let gpu = hopper::begin::<CLUSTER>(tma::leading_maps::<4>(), || {
            smem.queries.init(WARPS);
            smem.keys.init(WARPS);
            smem.values.init(WARPS);
        });
        if gpu.warp() < WARPS {
            hopper::claim_registers::<GROUPS>();
            attend(gpu, &arguments, smem);
        } else if hopper::become_loader::<GROUPS>(gpu) {
            load(&arguments, smem);
        }
    }

    /// Where each of this block's tiles of queries begins, and how many steps its keys take.
    #[cfg(feature = "device")]
    #[inline(always)]
    fn tiles(&Arguments { heads, tokens, .. }: &Arguments) -> impl Iterator<Item = ([u32; 3], u32)> {
        let schedule = Schedule::new(heads, tokens.div_ceil(M * CLUSTER), CAUSAL);
        schedule.tiles_of(thread::cluster(), thread::clusters()).map(move |[head, tile]| {
            let keys = if CAUSAL { tokens.min((tile + 1) * M * CLUSTER) } else { tokens };
            ([(tile * CLUSTER + thread::rank_in_cluster() % CLUSTER) * M, 0, head], keys.div_ceil(N).max(1))
        })
    }

    /// A step takes its own keys and the values of the step before, from one tile into the next. So that
    /// all steps are alike, the first gets values and the last announces keys that count for nothing.
    #[cfg(feature = "device")]
    #[inline(always)]
    unsafe fn load(arguments: &Arguments, smem: &Shared) {
        let [q, k, v, _] = tma::leading_maps();
        let (mut queries, mut keys, mut values) = (smem.queries.producer(), smem.keys.producer(), smem.values.producer());
        let mut before = [0; 3];
        thread::follow_previous_kernel();
        for (origin @ [_, _, head], steps) in tiles(arguments) {
            for step in 0..steps {
                LOAD_KV.load(k, [step * N, 0, head], smem.k.get(), keys.acquire(LOAD_KV.bytes()));
                LOAD_KV.load(v, before, smem.v.get(), values.acquire(LOAD_KV.bytes()));
                if step == 0 {
                    LOAD_Q.load(q, origin, smem.q.get(), queries.acquire(LOAD_Q.bytes()));
                }
                before = [step * N, 0, head];
            }
        }
        keys.acquire(0);
        LOAD_KV.load(v, before, smem.v.get(), values.acquire(LOAD_KV.bytes()));
        values.finish();
    }

    #[cfg(feature = "device")]
    #[inline(always)]
    unsafe fn attend(gpu: Gpu, arguments: &Arguments, smem: &Shared) {
        let (mut queries, mut keys, mut values) = (smem.queries.consumer(), smem.keys.consumer(), smem.values.consumer());
        let (qk, pv) = (gpu.thread::<Qk>(), gpu.thread::<Pv>());
        let q = || part!(partition_A(qk as Qk, Buffer::shared_view(smem.q.get()).descriptors(gpu) as SmemQ));
        let k = part!(partition_B(qk as Qk, Buffer::shared_view(smem.k.get()).descriptors(gpu) as SmemK));
        let v = part!(partition_B(pv as Pv, Buffer::shared_view(smem.v.get()).descriptors(gpu) as SmemV));
        let k = |stage: u32| part!(slice((_,_,_,stage), k as Keys)).unwrap();
        let v = |stage: u32| part!(slice((_,_,_,stage), v as Values)).unwrap();
        let (mut s, mut o) = (Fragment::<f32, Scores>::default(), Fragment::<f32, Output>::default());
        let mut p = Fragment::<Bf16, Scores>::default();

        let mut epilogue = Epilogue::new(gpu, &tma::leading_maps::<4>()[3], smem.staging.get());
        let mut store = #[inline(always)] |o: &Fragment<f32, Output>, (origin, softmax): ([u32; 3], Softmax)| {
            let mut o = *o;
            rescale(o.view_mut().with_layout(OutputRows::default()), softmax.normalizers());
            let rounded = math::round::<Bf16, _>(&o);
            for chunk in 0..D / COLUMNS {
                epilogue.send(&rounded, chunk, origin);
            }
        };

        let turns = Turns::<GROUPS>::new(gpu);
        let (mut key_stage, mut accumulate) = (keys.wait(), false);
        // The tile before the first lies past the end, where TMA stores nothing.
        let mut finished = ([arguments.tokens, 0, 0], Softmax::new(gpu, 0.0));
        for (origin @ [first, ..], steps) in tiles(arguments) {
            let (query_stage, mut softmax) = (queries.wait(), Softmax::new(gpu, arguments.scale));
            for step in 0..steps {
                turns.take();
                gpu.gemm_async(qk, &q(), &k(key_stage.index()), &mut s, false);
                let value_stage = values.wait();
                let weights = p.view().with_layout(Weights::default());
                gpu.gemm_async(pv, &weights, &v(value_stage.index()), &mut o, accumulate);
                turns.pass();

                // This step's softmax runs while the tensor cores finish the step before.
                gpu.wait_for_gemms::<1, _, _>(qk, &mut s);
                keys.release(key_stage);
                if step == steps - 1 {
                    queries.release(query_stage);
                }
                if (step + 1) * N > if CAUSAL { first } else { arguments.tokens } {
                    let places = Tensor::starting_at([first as i32, (step * N) as i32], Places::default());
                    let places = part!(partition_C(gpu.thread::<Qk>() as Qk, places as Places));
                    s.iter_mut().enumerate().for_each(|(index, score)| {
                        let [query, key] = places.at(index);
                        let is_visible = if CAUSAL { key <= query } else { key < arguments.tokens as i32 };
                        *score = if is_visible { *score } else { f32::NEG_INFINITY };
                    });
                }
                let factors = softmax.weigh(s.view_mut().with_layout(ScoreRows::default()));
                // A wait here also keeps `ptxas` from moving the next one above the softmax.
                key_stage = keys.wait();

                gpu.wait_for_gemms::<0, _, _>(pv, &mut o);
                values.release(value_stage);
                (p, accumulate) = (math::round(&s), step > 0);
                if step == 0 {
                    store(&o, finished);
                } else if thread::any(factors != [1.0; 2]) {
                    rescale(o.view_mut().with_layout(OutputRows::default()), factors);
                }
            }
            finished = (origin, softmax);
        }
        let (value_stage, weights) = (values.wait(), p.view().with_layout(Weights::default()));
        gpu.gemm_async(pv, &weights, &v(value_stage.index()), &mut o, accumulate);
        gpu.wait_for_gemms::<0, _, _>(pv, &mut o);
        values.release(value_stage);
        store(&o, finished);
    }
}
