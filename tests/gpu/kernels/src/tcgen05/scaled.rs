//! The GEMM of NVFP4: packed e2m1, with a ue4m3 factor for each 16 elements along K.

#[cute_types::template(pair(CTAS = 2, N = 256))]
pub mod gemm_nvfp4 {
    use cute_types::Cause;
    use cute_types::element::{E2m1, Ue4m3};
    use cute_types::hardware::{TmaCopy, TmemAddress, TmemPlan};
    use cute_types::prelude::*;
    use cute_types::tensor::{DescriptorView, TmemView};
    use cute_types::tiling::{Tcgen05Mma, source};
    use cute_types_ptx::tma::TileCopy;

    use crate::tcgen05::roles::Roles;
    use crate::tcgen05::{Config, accumulator, launch};

    pub const CTAS: u32 = 1;
    pub const N: u32 = 128;
    pub const K: u32 = 256;
    pub const STAGES: usize = 4;

    /// Each block has its own rows of A and C, its share of B, and all of B's factors.
    pub const ROWS: u32 = 128;
    const M: u32 = ROWS * CTAS;
    pub const SHARE: u32 = N / CTAS;

    pub type Instruction = Tcgen05Mma<shape!({M}), shape!({N}), E2m1, E2m1, f32, source::Shared, shape!({CTAS}), (Ue4m3, shape!(16))>;
    pub type Mma = tiled_mma!(Instruction);

    type PanelA = layout!(sm100_smem_selector(K, e2m1, {ROWS}, {K}));
    type PanelB = layout!(sm100_smem_selector(K, e2m1, {SHARE}, {K}));
    pub type SmemA = layout!(tile_to_shape(PanelA, ({ROWS},{K},{STAGES})));
    pub type SmemB = layout!(tile_to_shape(PanelB, ({SHARE},{K},{STAGES})));
    pub type SmemC = layout!(tile_to_shape(sm100_smem_selector(K, bf16, {ROWS}, {N}), ({ROWS},{N})));
    /// The same stages, cut into instructions.
    pub type StepsA = layout!(tile_to_mma_shape(PanelA, partition_shape_A(Instruction, ({M},{K},{STAGES}))));
    pub type StepsB = layout!(tile_to_mma_shape(PanelB, partition_shape_B(Instruction, ({N},{K},{STAGES}))));

    /// The factors: a chunk, the chunks of global memory, a stage by instruction, all stages by row and
    /// column, and a stage in tensor memory.
    type Chunk = layout!(scale_chunk(16));
    pub type Scales = layout!(tile_to_shape(Chunk, (?,?), (1,0)));
    type StageSfa = layout!(shared_scales(Instruction, SFA, {M}, {N}, {K}));
    type StageSfb = layout!(shared_scales(Instruction, SFB, {M}, {N}, {K}));
    pub type SmemSfa = layout!(make_layout(get<0,0>(StageSfa), make_layout(get<0,1>(StageSfa), get<2>(StageSfa)), make_layout({STAGES}, cosize(StageSfa))));
    pub type SmemSfb = layout!(make_layout(get<0,0>(StageSfb), make_layout(get<0,1>(StageSfb), get<2>(StageSfb)), make_layout({STAGES}, cosize(StageSfb))));
    type TmemSfa = layout!(make_fragment_SFA(Instruction, shape(StageSfa)));
    type TmemSfb = layout!(make_fragment_SFB(Instruction, shape(StageSfb)));

    /// Each distinct factor goes from shared to tensor memory once.
    pub type Utccp = atom!(if {CTAS == 2} { SM100_UTCCP_4x32dp128bit_2cta } else { SM100_UTCCP_4x32dp128bit_1cta });
    type CellsA = layout!(filter_zeros(TmemSfa));
    type CellsB = layout!(filter_zeros(TmemSfb));
    pub type FromSfa = layout!(append(partition_S(make_utccp_copy(Utccp, CellsA, ue4m3), filter_zeros(StageSfa)), get<2>(SmemSfa)));
    pub type FromSfb = layout!(append(partition_S(make_utccp_copy(Utccp, CellsB, ue4m3), filter_zeros(StageSfb)), get<2>(SmemSfb)));
    type ToSfa = layout!(partition_D(make_utccp_copy(Utccp, CellsA, ue4m3), CellsA));
    type ToSfb = layout!(partition_D(make_utccp_copy(Utccp, CellsB, ue4m3), CellsB));

    pub type Sums = layout!(make_fragment_C(Instruction, partition_shape_C(Instruction, ({M},{N}))));
    pub type Matrix = layout!(get<0>(Sums));
    const PLAN: TmemPlan = TmemPlan::new()
        .place(&Sums::VALUE, f32::TYPE)
        .place(&TmemSfa::VALUE, Ue4m3::TYPE)
        .place(&TmemSfb::VALUE, Ue4m3::TYPE);

    const A: TileCopy<2> = TileCopy::new(constant!(make_tma_copy((?,?):(?,1), SmemA, e2m1, [{ROWS},{K}])));
    const B: TileCopy<2> = TileCopy::new(constant!(make_tma_copy((?,?):(?,1), SmemB, e2m1, [{SHARE},{K}])));
    const C: TileCopy<2> = TileCopy::new(constant!(make_tma_copy((?,?):(?,1), SmemC, bf16)));
    const SFA: TileCopy<6, 3> = TileCopy::new(constant!(make_tma_copy(Scales, SmemSfa, ue4m3, [{ROWS},{K}])));
    /// With more than one chunk along N, the box has a further dimension.
    const SFB_COPY: TmaCopy = constant!(make_tma_copy(Scales, SmemSfb, ue4m3, [{N},{K}]));
    const SFB: TileCopy<6, { SFB_COPY.box_dim().len() }> = TileCopy::new(SFB_COPY);

    #[repr(C)]
    struct Shared {
        a: buffer!(SmemA, e2m1),
        b: buffer!(SmemB, e2m1),
        c: buffer!(SmemC, bf16),
        sfa: buffer!(SmemSfa, ue4m3),
        sfb: buffer!(SmemSfb, ue4m3),
        roles: Roles<STAGES, { PLAN.allocation() }, CTAS>,
    }

    pub const CONFIG: Config = Config {
        tile: [M, N, K],
        copies: &[A.tma_copy(), B.tma_copy(), C.tma_copy(), SFA.tma_copy(), SFB.tma_copy()],
        launch: launch::<Shared>(CTAS),
    };

    /// The leaves of [`Scales`] at which the chunk of a row and a column begins.
    #[inline(always)]
    pub fn chunk_of(row: u32, k: u32) -> [u32; 6] {
        let [rows, columns] = Chunk::default().extents();
        [0, 0, row / rows as u32, 0, 0, k / columns as u32]
    }

    /// Starts the copies of one stage's factors, and its MMAs. The card runs them in order, so one place
    /// in tensor memory serves every stage.
    #[inline(always)]
    pub fn multiply<X: IssuesMma<Instruction> + IssuesCopy<Utccp>>(
        x: X,
        (a, b): (DescriptorView<E2m1, StepsA>, DescriptorView<E2m1, StepsB>),
        (sfa, sfb): (DescriptorView<Ue4m3, FromSfa>, DescriptorView<Ue4m3, FromSfb>),
        (base, stage, accumulate): (TmemAddress, u32, bool),
    ) -> Result<(), Cause> {
        let [of_a, of_b] = const { [PLAN.address(1), PLAN.address(2)] }.map(|cell| cell.add_address(base));
        let at = (Free, Free, Free, Free, stage);
        x.copy_with::<Utccp, _, _, _>(&sfa.slice(at)?, &mut TmemView::<Ue4m3, _>::at_cell(of_a, ToSfa::default()));
        x.copy_with::<Utccp, _, _, _>(&sfb.slice(at)?, &mut TmemView::<Ue4m3, _>::at_cell(of_b, ToSfb::default()));

        let a = (&a.slice((Free, Free, Free, stage))?, &TmemView::<Ue4m3, _>::at_cell(of_a, TmemSfa::default()));
        let b = (&b.slice((Free, Free, Free, stage))?, &TmemView::<Ue4m3, _>::at_cell(of_b, TmemSfb::default()));
        let mut sums = TmemView::<f32, _>::at_cell(base, Sums::default());
        x.gemm_async(x.thread::<Mma>(), a, b, &mut sums, accumulate);
        Ok(())
    }

    /// # Safety
    /// The arguments and the launch are as [`CONFIG`] says.
    #[cfg(feature = "device")]
    #[unsafe(no_mangle)]
    #[allow(unsafe_op_in_unsafe_fn, reason = "`Roles::run` orders the accesses, and the layouts lie within `Shared`")]
    unsafe extern "ptx-kernel" fn gemm_nvfp4(arguments: crate::tcgen05::Arguments<5>) {
        use cute_types_ptx::{math, shared, thread, tma};

        let (smem, [map_a, map_b, map_c, map_sfa, map_sfb]) = (shared::dynamic::<Shared>(), tma::leading_maps());
        let (a, b, c) = (&raw mut (*smem).a, &raw mut (*smem).b, &raw mut (*smem).c);
        let (sfa, sfb, rank) = (&raw mut (*smem).sfa, &raw mut (*smem).sfb, thread::rank_in_cluster());
        let tiles = (
            DescriptorView::at_address(shared::address(a), StepsA::default()),
            DescriptorView::at_address(shared::address(b), StepsB::default()),
        );
        let scales = (
            DescriptorView::at_address(shared::address(sfa), FromSfa::default()),
            DescriptorView::at_address(shared::address(sfb), FromSfb::default()),
        );
        let output = SharedView::from_pointer(c.cast(), SmemC::default());
        (*smem).roles.run(
            (arguments.size, CONFIG.tile, A.bytes() + B.bytes() + SFA.bytes() + SFB.bytes()),
            #[inline(always)]
            |[m, n, k], stage| {
                A.load_for::<CTAS, _>(map_a, [m + rank * ROWS, k], a, stage);
                B.load_for::<CTAS, _>(map_b, [n + rank * SHARE, k], b, stage);
                SFA.load_for::<CTAS, _>(map_sfa, chunk_of(m + rank * ROWS, k), sfa, stage);
                SFB.load_for::<CTAS, _>(map_sfb, chunk_of(n, k), sfb, stage);
            },
            #[inline(always)]
            |gpu, step| multiply(gpu, tiles, scales, step).unwrap(),
            #[inline(always)]
            |gpu, base| accumulator::drain(gpu, TmemView::at_cell(base, Matrix::default()), output, math::round).unwrap(),
            #[inline(always)]
            |[m, n]| C.store(map_c, [m + rank * ROWS, n], c, 0, true),
        );
    }
}
