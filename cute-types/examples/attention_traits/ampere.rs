//! FlashAttention-2, which runs on `mma.sync`, `ldmatrix` and `cp.async`.

/// The traits of the forward pass, and how one thread of it sees its tiles.
#[rustfmt::skip]
#[cute_types::template(
    d96(D = 96, N = 64),
    d128(D = 128, N = 64),
    d192(D = 192, N = 64, WARPS = 8),
    d256(D = 256, N = 64, WARPS = 8)
)]
pub mod flash2 {
    use cute_types::prelude::*;

    pub const D: u32 = 64;
    pub const M: u32 = 128;
    pub const N: u32 = 128;
    pub const WARPS: u32 = 4;
    pub type In = element::F16;

    const ROW: u32 = if D % 64 == 0 { 64 } else { 32 };
    type Atom = layout!(Sw<{ROW.ilog2() - 3},3,3> o (8,{ROW}):({ROW},1));
    pub type SmemQ = layout!(tile_to_shape(Atom, ({M},{D})));
    pub type SmemKv = layout!(tile_to_shape(Atom, ({N},{D})));
    pub type SmemVt = layout!(composition(SmemKv, row_major(({D},{N}))));
    pub type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, ({WARPS},1,1), [{16 * WARPS},16,16]);
    type Threads = layout!(row_major(({Mma::THREADS * 8 / ROW},{ROW / 8})));
    pub type Load = tiled_copy!(SM80_CP_ASYNC_CACHEGLOBAL<u128>, In, Threads, (1,8));
    pub type Store = tiled_copy!(UniversalCopy<u128>, In, Threads, (1,8));
    pub type ReadQ = mma_copy!(SM75_U32x4_LDSM_N, In, Mma, A);
    pub type ReadK = mma_copy!(SM75_U32x4_LDSM_N, In, Mma, B);
    pub type ReadV = mma_copy!(SM75_U16x8_LDSM_T, In, Mma, B);
    pub type WriteO = mma_copy!(UniversalCopy<u32>, In, Mma, C);
    pub const SHARED_BYTES: usize = (SmemQ::SIZE + 2 * SmemKv::SIZE) * size_of::<In>();

    /// The rows of one head.
    pub type Head = layout!((?,{D}):(?,1));
    type GlobalQ = layout!(({M},{D}):(?,1));
    type GlobalKv = layout!(({N},{D},?):(?,1,?));
    type RegistersQ = layout!(partition_fragment_A(Mma, SmemQ));
    type RegistersK = layout!(partition_fragment_B(Mma, SmemKv));
    type RegistersV = layout!(partition_fragment_B(Mma, SmemVt));
    type Scores = layout!(partition_fragment_C(Mma, ({M},{N})));
    type Output = layout!(partition_fragment_C(Mma, ({M},{D})));

    /// Where one thread's first element lies in each part that the forward pass takes.
    pub fn first_offsets(head: Head, block: u32, index: u32) -> Option<[i64; 15]> {
        let head = Tensor::counting(head);
        let global_q = part!(local_tile(head as Head, [{M},{D}], (block,0))).ok()?;
        let global_kv = part!(local_tile(head as Head, [{N},{D}], (_,0))).ok()?;
        let shared_q = Tensor::counting(SmemQ::default());
        let shared_kv = Tensor::counting(SmemKv::default());
        let shared_vt = Tensor::counting(SmemVt::default());

        let loader = Load::thread(index)?;
        let q_from = part!(partition_S(loader as Load, global_q as GlobalQ));
        let q_to = part!(partition_D(loader as Load, shared_q as SmemQ));
        let kv_from = part!(partition_S(loader as Load, global_kv as GlobalKv));
        let kv_to = part!(partition_D(loader as Load, shared_kv as SmemKv));

        let (read_q, read_k, read_v) = (
            ReadQ::thread(index)?,
            ReadK::thread(index)?,
            ReadV::thread(index)?,
        );
        let q_rows = part!(partition_S(read_q as ReadQ, shared_q as SmemQ));
        let k_rows = part!(partition_S(read_k as ReadK, shared_kv as SmemKv));
        let v_rows = part!(partition_S(read_v as ReadV, shared_vt as SmemVt));
        let (q, k, v) = (
            Fragment::<i64, RegistersQ>::filled(0),
            Fragment::<i64, RegistersK>::filled(0),
            Fragment::<i64, RegistersV>::filled(0),
        );
        let q = part!(retile(read_q as ReadQ, q.view() as RegistersQ));
        let k = part!(retile(read_k as ReadK, k.view() as RegistersK));
        let v = part!(retile(read_v as ReadV, v.view() as RegistersV));
        let (scores, output) = (
            Fragment::<i64, Scores>::filled(0),
            Fragment::<i64, Output>::filled(0),
        );

        let (writer, storer) = (WriteO::thread(index)?, Store::thread(index)?);
        let o = part!(retile(writer as WriteO, output.view() as Output));
        let o_to = part!(partition_D(writer as WriteO, shared_q as SmemQ));
        let o_from = part!(partition_S(storer as Store, shared_q as SmemQ));
        let o_out = part!(partition_D(storer as Store, global_q as GlobalQ));
        Some([
            q_from.at(0),
            q_to.at(0),
            kv_from.at(0),
            kv_to.at(0),
            q_rows.at(0),
            k_rows.at(0),
            v_rows.at(0),
            q.get(0)?,
            k.get(0)?,
            v.get(0)?,
            scores.get(0)?,
            o.get(0)?,
            o_to.at(0),
            o_from.at(0),
            o_out.at(0),
        ])
    }
}
