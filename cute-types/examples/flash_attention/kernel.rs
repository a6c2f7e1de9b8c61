//! FlashAttention-2's forward pass for one head: `O = softmax(Q·Kᵀ / √HEAD)·V`.
//!
//! A block keeps `M` rows of Q in shared memory, and goes through K and V in blocks of `N` rows, from the
//! last to the first. Each warp has its own rows of the scores, so their softmax stays in its registers.

#[cute_types::template(
    full(HEAD = 32, M = 128, N = 32, CAUSAL = false),
    brain(HEAD = 96, N = 32, WARPS = 2, In = half::bf16, Instruction = atom!(SM80_16x8x16_F32BF16BF16F32_TN))
)]
pub mod attention {
    use cute_types::Cause;
    use cute_types::prelude::*;

    use crate::softmax::Softmax;

    pub const HEAD: u32 = 64;
    pub const M: u32 = 64;
    pub const N: u32 = 64;
    pub const WARPS: u32 = 4;
    pub const CAUSAL: bool = true;
    pub type In = half::f16;
    pub type Instruction = atom!(SM80_16x8x16_F32F16F16F32_TN);

    pub const THREADS: u32 = 32 * WARPS;
    /// The columns of one swizzled panel of shared memory.
    const PANEL: u32 = if HEAD % 64 == 0 { 64 } else { 32 };

    /// A sequence in global memory, with a row for each token.
    pub type Sequence = layout!((?,{HEAD}):(?,1));
    type Panel = layout!(Sw<{PANEL / 32 + 1},3,3> o (8,{PANEL}):({PANEL},1));
    pub type SmemQ = layout!(tile_to_shape(Panel, ({M},{HEAD})));
    pub type SmemKv = layout!(tile_to_shape(Panel, ({N},{HEAD})));
    type SmemVt = layout!(select<1,0>(SmemKv));

    type CpAsync = atom!(SM80_CP_ASYNC_CACHEGLOBAL<u128>);
    type Ldmatrix = atom!(SM75_U32x4_LDSM_N);
    type LdmatrixT = atom!(SM75_U16x8_LDSM_T);
    type Pair = atom!(UniversalCopy<u32>);
    type Vector = atom!(UniversalCopy<u128>);

    type Mma = tiled_mma!(Instruction, ({WARPS},1,1), [{16 * WARPS},16,16]);
    type Threads = layout!(make_ordered_layout(({THREADS * 8 / PANEL},{PANEL / 8}), (1,0)));
    type Fetch = tiled_copy!(CpAsync, In, Threads, (1,8));
    type LoadQ = mma_copy!(Ldmatrix, In, Mma, A);
    type LoadK = mma_copy!(Ldmatrix, In, Mma, B);
    type LoadV = mma_copy!(LdmatrixT, In, Mma, B);
    type StoreO = mma_copy!(Pair, In, Mma, C);
    type WriteO = tiled_copy!(Vector, In, Threads, (1,8));

    type RegsQ = layout!(partition_fragment_A(Mma, SmemQ));
    type RegsK = layout!(partition_fragment_B(Mma, SmemKv));
    type RegsV = layout!(partition_fragment_B(Mma, SmemVt));
    type RegsS = layout!(partition_fragment_C(Mma, ({M},{N})));
    type RegsO = layout!(partition_fragment_C(Mma, SmemQ));
    /// An accumulator, `((column,row),rows,columns)`, as a matrix.
    type RowsS = layout!(make_layout(make_layout(get<0,1>(RegsS), get<1>(RegsS)), make_layout(get<0,0>(RegsS), get<2>(RegsS))));
    type RowsO = layout!(make_layout(make_layout(get<0,1>(RegsO), get<1>(RegsO)), make_layout(get<0,0>(RegsO), get<2>(RegsO))));
    /// The scores as the next product's A: two of their tiles, side by side, are one of its.
    type Pairs = layout!(logical_divide(RegsS, [_,_,2]));
    type RegsP = layout!(make_layout(make_layout(get<0>(Pairs), get<2,0>(Pairs)), get<1>(Pairs), get<2,1>(Pairs)));
    const ROWS: usize = RowsS::VALUE.mode(0).size() as usize;

    /// Writes the rows of `o` that belong to `block`.
    pub fn forward<X>(
        x: X,
        block: i64,
        [q, k, v]: [View<In, Sequence>; 3],
        o: SharedView<In, Sequence>,
        (s_q, [s_k, s_v]): (SharedView<In, SmemQ>, [SharedView<In, SmemKv>; 2]),
    ) -> Result<(), Cause>
    where
        X: IssuesMma<Instruction> + IssuesCopy<Ldmatrix> + IssuesCopy<LdmatrixT>,
        X: IssuesCopy<CpAsync> + IssuesCopy<Pair> + IssuesCopy<Vector>,
    {
        let [length, _] = q.extents();
        let seen = if CAUSAL { length.min((block + 1) * M as i64) } else { length };
        let last = (seen - 1) / N as i64;

        // Past the end of the sequence, a masked tile reads as zeros and takes no writes.
        let g_q = q.masked().local_tile(constant!([{M},{HEAD}]), (block, 0))?;
        let g_o = o.masked().local_tile(constant!([{M},{HEAD}]), (block, 0))?;
        let fetcher = x.thread::<Fetch>();
        let fetch = |from: View<In, Sequence>, step: i64, to: SharedView<In, SmemKv>| {
            let from = from.masked().local_tile(constant!([{N},{HEAD}]), (step, 0))?;
            x.copy(fetcher, &fetcher.partition_source(from), &mut fetcher.partition_destination(to));
            x.commit_copies();
            Ok(())
        };

        let mma = x.thread::<Mma>();
        let (load_q, load_k, load_v) = (x.thread::<LoadQ>(), x.thread::<LoadK>(), x.thread::<LoadV>());
        let mut r_q = Fragment::<In, RegsQ>::default();
        let mut r_k = Fragment::<In, RegsK>::default();
        let mut r_v = Fragment::<In, RegsV>::default();
        let mut acc_o = Fragment::<f32, RegsO>::default();
        let mut softmax = Softmax::<ROWS>::new(1.0 / (HEAD as f32).sqrt());

        x.copy(fetcher, &fetcher.partition_source(g_q), &mut fetcher.partition_destination(s_q));
        fetch(k, last, s_k)?;
        x.wait_for_copies::<0>();
        x.sync();
        x.copy(load_q, &load_q.partition_source(s_q), &mut load_q.retile(r_q.view_mut()));

        for step in (0..=last).rev() {
            // S = Q·Kᵀ, while V is on its way.
            fetch(v, step, s_v)?;
            let mut acc_s = Fragment::<f32, RegsS>::default();
            x.copy(load_k, &load_k.partition_source(s_k), &mut load_k.retile(r_k.view_mut()));
            x.gemm(mma, &r_q, &r_k, &mut acc_s);

            let places = Tensor::identity([length, length])?.local_tile(constant!([{M},{N}]), (block, step))?;
            for (score, [query, key]) in acc_s.iter_mut().zip(mma.partition_c(places)) {
                if key >= length || CAUSAL && key > query {
                    *score = f32::NEG_INFINITY;
                }
            }

            // O += softmax(S)·V, while the next K is on its way.
            x.wait_for_copies::<0>();
            x.sync();
            if step > 0 {
                fetch(k, step - 1, s_k)?;
            }
            softmax.update(x, acc_s.view_mut().with_layout(RowsS::default()), acc_o.view_mut().with_layout(RowsO::default()));
            let r_p = acc_s.map(In::from_f32);
            let s_vt = s_v.with_layout(SmemVt::default());
            x.copy(load_v, &load_v.partition_source(s_vt), &mut load_v.retile(r_v.view_mut()));
            x.gemm(mma, &r_p.view().with_layout(RegsP::default()), &r_v, &mut acc_o);
            x.wait_for_copies::<0>();
            x.sync();
        }

        // O leaves through Q's tile, so that each thread writes whole vectors.
        softmax.normalize(x, acc_o.view_mut().with_layout(RowsO::default()));
        let (r_o, store, write) = (acc_o.map(In::from_f32), x.thread::<StoreO>(), x.thread::<WriteO>());
        x.copy(store, &store.retile(r_o.view()), &mut store.partition_destination(s_q));
        x.sync();
        x.copy(write, &write.partition_source(s_q), &mut write.partition_destination(g_o));
        Ok(())
    }
}
