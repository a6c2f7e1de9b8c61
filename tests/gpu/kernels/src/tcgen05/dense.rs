//! The GEMM of bf16, by a pair of blocks or by one.

#[cute_types::template(single(CTAS = 1, N = 128))]
pub mod gemm_bf16 {
    use cute_types::Cause;
    use cute_types::element::Bf16;
    use cute_types::hardware::{TmemAddress, TmemPlan};
    use cute_types::prelude::*;
    use cute_types::tensor::{DescriptorView, TmemView};
    use cute_types::tiling::{Tcgen05Mma, source};
    use cute_types_ptx::tma::TileCopy;

    use crate::tcgen05::roles::Roles;
    use crate::tcgen05::{Config, accumulator, launch};

    pub const CTAS: u32 = 2;
    pub const N: u32 = 256;
    pub const K: u32 = 64;
    pub const STAGES: usize = 4;

    /// Each block has its own rows of A and C, and its share of B.
    pub const ROWS: u32 = 128;
    const M: u32 = ROWS * CTAS;
    pub const SHARE: u32 = N / CTAS;

    pub type Instruction = Tcgen05Mma<shape!({M}), shape!({N}), Bf16, Bf16, f32, source::Shared, shape!({CTAS})>;
    pub type Mma = tiled_mma!(Instruction);

    type PanelA = layout!(sm100_smem_selector(K, bf16, {ROWS}, {K}));
    type PanelB = layout!(sm100_smem_selector(K, bf16, {SHARE}, {K}));
    pub type SmemA = layout!(tile_to_shape(PanelA, ({ROWS},{K},{STAGES})));
    pub type SmemB = layout!(tile_to_shape(PanelB, ({SHARE},{K},{STAGES})));
    pub type SmemC = layout!(tile_to_shape(sm100_smem_selector(K, bf16, {ROWS}, {N}), ({ROWS},{N})));
    /// The same stages, cut into instructions.
    pub type StepsA = layout!(tile_to_mma_shape(PanelA, partition_shape_A(Instruction, ({M},{K},{STAGES}))));
    pub type StepsB = layout!(tile_to_mma_shape(PanelB, partition_shape_B(Instruction, ({N},{K},{STAGES}))));

    pub type Sums = layout!(make_fragment_C(Instruction, partition_shape_C(Instruction, ({M},{N}))));
    pub type Matrix = layout!(get<0>(Sums));
    const PLAN: TmemPlan = TmemPlan::new().place(&Sums::VALUE, f32::TYPE);

    const A: TileCopy<2> = TileCopy::new(constant!(make_tma_copy((?,?):(?,1), SmemA, bf16, [{ROWS},{K}])));
    const B: TileCopy<2> = TileCopy::new(constant!(make_tma_copy((?,?):(?,1), SmemB, bf16, [{SHARE},{K}])));
    const C: TileCopy<2> = TileCopy::new(constant!(make_tma_copy((?,?):(?,1), SmemC, bf16)));

    #[repr(C)]
    struct Shared {
        a: buffer!(SmemA, bf16),
        b: buffer!(SmemB, bf16),
        c: buffer!(SmemC, bf16),
        roles: Roles<STAGES, { PLAN.allocation() }, CTAS>,
    }

    pub const CONFIG: Config = Config {
        tile: [M, N, K],
        copies: &[A.tma_copy(), B.tma_copy(), C.tma_copy()],
        launch: launch::<Shared>(CTAS),
    };

    /// Starts the MMAs of one stage.
    #[inline(always)]
    pub fn multiply<X: IssuesMma<Instruction>>(
        x: X,
        (a, b): (DescriptorView<Bf16, StepsA>, DescriptorView<Bf16, StepsB>),
        (base, stage, accumulate): (TmemAddress, u32, bool),
    ) -> Result<(), Cause> {
        let (a, b) = (a.slice((Free, Free, Free, stage))?, b.slice((Free, Free, Free, stage))?);
        let mut sums = TmemView::<f32, _>::at_cell(base, Sums::default());
        x.gemm_async(x.thread::<Mma>(), &a, &b, &mut sums, accumulate);
        Ok(())
    }

    /// # Safety
    /// The arguments and the launch are as [`CONFIG`] says.
    #[cfg(feature = "device")]
    #[unsafe(no_mangle)]
    #[allow(unsafe_op_in_unsafe_fn, reason = "`Roles::run` orders the accesses, and the layouts lie within `Shared`")]
    unsafe extern "ptx-kernel" fn gemm_bf16(arguments: crate::tcgen05::Arguments<3>) {
        use cute_types_ptx::{math, shared, thread, tma};

        let (smem, [map_a, map_b, map_c]) = (shared::dynamic::<Shared>(), tma::leading_maps());
        let (a, b, c) = (&raw mut (*smem).a, &raw mut (*smem).b, &raw mut (*smem).c);
        let rank = thread::rank_in_cluster();
        let tiles = (
            DescriptorView::at_address(shared::address(a), StepsA::default()),
            DescriptorView::at_address(shared::address(b), StepsB::default()),
        );
        let output = SharedView::from_pointer(c.cast(), SmemC::default());
        (*smem).roles.run(
            (arguments.size, CONFIG.tile, A.bytes() + B.bytes()),
            #[inline(always)]
            |[m, n, k], stage| {
                A.load_for::<CTAS, _>(map_a, [m + rank * ROWS, k], a, stage);
                B.load_for::<CTAS, _>(map_b, [n + rank * SHARE, k], b, stage);
            },
            #[inline(always)]
            |gpu, step| multiply(gpu, tiles, step).unwrap(),
            #[inline(always)]
            |gpu, base| accumulator::drain(gpu, TmemView::at_cell(base, Matrix::default()), output, math::round).unwrap(),
            #[inline(always)]
            |[m, n]| C.store(map_c, [m + rank * ROWS, n], c, 0, true),
        );
    }
}
