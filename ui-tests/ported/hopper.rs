// From ports of CUTLASS's Hopper GEMM, FlashAttention-3 and the traits of a Blackwell GEMM.
#[cute_types::template(tall(M = 256))]
pub mod kernel {
    use cute_types::hardware::TmaCopy;
    use cute_types::prelude::*;
    use cute_types::tiling::{Tcgen05Mma, Wgmma};

    pub const M: u32 = 128;
    type In = element::F16;
    type Gmem = layout!((?,?):(?,1));
    type Smem = layout!(tile_to_shape(Layout_K_SW128_Atom(In), ({M},64)));
    type Staged = layout!(tile_to_shape(Layout_K_SW128_Atom(In), ({M},64,2)));
    type Square = layout!(tile_to_shape(Layout_K_SW128_Atom(In), (64,64)));
    type Op = atom!(SM90_64x64x16_F32F16F16_SS<K, K>);
    type OpRs = atom!(SM90_64x64x16_F32F16F16_RS<K, MN>);
    type Stsm = atom!(SM90_U32x4_STSM_N);
    type Mma = tiled_mma!(Op);
    type MmaRs = tiled_mma!(OpRs);
    type Store = mma_copy!(Stsm, In, Mma, C);
    type Sums = layout!(partition_fragment_C(Mma, ({M},64)));
    type Weights = layout!(partition_fragment_A(MmaRs, ({M},80)));
    type Values = layout!(tile_to_shape(Layout_K_SW128_Atom(In), (80,64)));
    type Transposed = layout!(composition(Values, make_ordered_layout((64,80), (2,1))));
    type Umma = Tcgen05Mma<shape!(128), shape!(64), In, In, f32>;
    type UmmaA = layout!(tile_to_mma_shape(Layout_K_SW128_Atom(In), partition_shape_A(Umma, ({M},64))));
    type UmmaB = layout!(tile_to_mma_shape(Layout_K_SW128_Atom(In), partition_shape_B(Umma, (64,64))));
    type Tmem = layout!(make_fragment_C(Umma, partition_shape_C(Umma, ({M},64))));
    const TMA: TmaCopy = constant!(make_tma_copy(Gmem, Smem, In));

    const WHOLE_K: u64 = gmma_desc!(Smem, In, K).bits();
    //~ one dense instruction reads 32 bytes ... in every configuration
    //~ fix: (Smem, => ($help,

    const THREADS: u32 = Mma::SIZE;
    //~ no associated item named `SIZE`
    //~ fix: SIZE => THREADS

    const WIDE_THREADS: usize = Mma::THREADS;
    //~ expected `usize`, found `u32`
    //~ fix: usize => u32

    const BYTES: usize = constant!(size(Smem)) * size_of::<In>();
    //~ cannot multiply
    //~ fix: constant!(size(Smem)) => Smem::SIZE

    type CopyC = tiled_copy!(make_tiled_copy_C(Copy_Atom<SM90_U32x4_STSM_N, In>, Mma));
    //~ unknown function ... that is `mma_copy`
    //~ fix: tiled_copy!(make_tiled_copy_C(Copy_Atom<SM90_U32x4_STSM_N, In>, Mma)) => mma_copy!(Stsm, In, Mma, C)

    type WithElement = mma_copy!(Copy_Atom<SM90_U32x4_STSM_N, In>, Mma, C);
    //~ takes (atom, element, mma, operand)
    //~ fix: Copy_Atom<SM90_U32x4_STSM_N, In> => Stsm, In

    type TmaLoad = make_tma_copy!(SM90_TMA_LOAD, Gmem, Smem, ({M},64), 1);
    //~ cannot find macro `make_tma_copy`
    //~ fix: type TmaLoad = make_tma_copy!(SM90_TMA_LOAD, Gmem, Smem, ({M},64), 1) => const LOAD: TmaCopy = constant!(make_tma_copy(Gmem, Smem, In))

    const OTHER_MAJOR: TmaCopy = constant!(make_tma_copy((?,?):(1,?), Smem, In));
    //~ TMA cannot copy between ... an atom of the other major
    //~ fix: :(1,?) => :(?,1)

    const TRANSACTION: u32 = TMA.transaction_bytes();
    //~ no method named `transaction_bytes`
    //~ fix: TMA. => TMA.tile().

    type Boxes = layout!(tma_partition(TMA, 0, group_modes<0,2>(Staged)));
    //~ a TMA copy is no type
    //~ fix: TMA, => make_tma_copy(Gmem, Smem, In),

    type Selected = atom!(ss_op_selector(In, In, f32, ({M},64,64)));
    //~ unknown function ... `tiling::Wgmma`
    //~ fix: atom!(ss_op_selector(In, In, f32, ({M},64,64))) => Wgmma<shape!(64), In, In, f32>

    type FromRegisters = Wgmma<shape!(64), In, In, f32, RS>;
    //~ cannot find type `RS`
    //~ fix: RS> => cute_types::tiling::source::Registers>

    type SumsShape = layout!(partition_shape_C(Mma, ({M},64)));
    //~ expected an MMA atom, found a tiled MMA
    //~ fix: partition_shape_C => partition_fragment_C

    type ConstExtent = Tcgen05Mma<128, shape!(64), In, In, f32>;
    //~ constant provided when a type was expected
    //~ fix: <128 => <shape!(128)

    type NoBraces = shape!(append((64,64), M));
    //~ is a const, and a name here is a type
    //~ fix: , M) => , $help)

    type TmemLoad = tiled_copy!(make_tmem_copy(SM100_TMEM_LOAD_32dp32b1x, Tmem));
    //~ not 1 operand
    //~ fix: tiled_copy!(make_tmem_copy(SM100_TMEM_LOAD_32dp32b1x, Tmem)) => layout!(make_tmem_copy(SM100_TMEM_LOAD_32dp32b1x, Tmem, f32))

    const ONE_MODE: u64 = umma_desc!(UmmaA(_,0,0), In, K).bits();
    //~ one instruction reads a tile of 2 modes
    //~ fix: (_,0,0) => ((_,_),0,0)

    const NO_MAJORS: u32 = constant!(make_runtime_instr_desc(Umma, 0)).bits();
    //~ add the tiles of A and B
    //~ fix: 0) => 0, UmmaA, UmmaB)

    type Cluster = layout!(tiled_divide(make_layout((2,1,1)), make_tile(Mma::AtomThrID)));
    //~ ambiguous associated type
    //~ fix: Mma::AtomThrID => size(<Umma as MmaAtom>::ThreadIds)

    fn no_rows() {
        let _ = gmma_descs!(Smem, In, K);
        //~ takes (tile, element, major, instruction_rows)
        //~ fix: K) => K, 64)
    }

    fn underscore(s: View<In, Staged>) {
        let _ = s.slice((_, Free, 0));
        //~ `_` can only be used on the left-hand side
        //~ fix: (_, => (Free,
    }

    fn bound_on_the_tiling<X: IssuesMma<Mma>>(_: X) {}
    //~ this is not an MMA atom ... that of a tiled MMA is
    //~ fix: <Mma> => <Op>

    fn wait(x: impl IssuesMma<Op>, sums: &mut Fragment<f32, Sums>) {
        x.warpgroup_wait::<0>();
        //~ no method named `warpgroup_wait`
        //~ fix: warpgroup_wait::<0>() => wait_for_gemms::<0, _, _>(x.thread::<Mma>(), sums)
    }

    fn stage_is_a_result(x: impl IssuesMma<Op>, a: SharedView<In, Staged>, b: SharedView<In, Square>, sums: &mut Fragment<f32, Sums>, stage: u32) {
        let mma = x.thread::<Mma>();
        let (a, b) = (mma.partition_a(a.descriptors(x)), mma.partition_b(b.descriptors(x)));
        x.gemm_async(mma, &a.slice((Free, Free, Free, stage)), &b, sums, true);
        //~ an atom cannot read this ... is a `Result`
        //~ fix: stage)) => stage)).unwrap()
    }

    fn conversion(sums: &Fragment<f32, Sums>, round: fn(f32) -> In) -> Fragment<In, Sums> {
        sums.map(In::from_f32)
        //~ no function or associated item named `from_f32`
        //~ fix: In::from_f32 => round
    }

    fn retile_a_fragment(x: impl IssuesCopy<Stsm>, out: Fragment<In, Sums>, s: SharedView<In, Smem>) {
        let store = x.thread::<Store>();
        x.copy(store, &store.retile(out), &mut store.partition_destination(s));
        //~ this tensor owns its elements
        //~ fix: (out) => (out.view())
    }

    fn lay_out_a_fragment(sums: Fragment<f32, Sums>) {
        let _ = sums.with_layout(Sums::default());
        //~ this tensor owns its elements
        //~ fix: sums. => sums.view().
    }

    fn untransposed(x: impl IssuesMma<OpRs>, p: Fragment<In, Weights>, v: SharedView<In, Values>, sums: &mut Fragment<f32, Sums>) {
        let mma = x.thread::<MmaRs>();
        let v = mma.partition_b(v.descriptors(x));
        //~ the extent 80 is not a multiple of
        //~ fix: v.descriptors => v.with_layout(Transposed::default()).descriptors
        x.gemm_async(mma, &p, &v, sums, true);
    }

    fn unrounded(x: impl IssuesMma<OpRs>, p: Fragment<f32, Weights>, v: SharedView<In, Transposed>, sums: &mut Fragment<f32, Sums>, round: fn(f32) -> In) {
        let mma = x.thread::<MmaRs>();
        x.gemm_async(mma, &p, &mma.partition_b(v.descriptors(x)), sums, true);
        //~ and a tensor has `f32`
        //~ fix: &p, => &p.map(round),
    }
}

fn main() {}
