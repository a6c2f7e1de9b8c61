// Slips in the body of a GEMM, which `copy` and `gemm` refuse.
#[cute_types::template]
mod gemm {
    use cute_types::element::F16;
    use cute_types::prelude::*;
    use cute_types::tiling::Thread;

    pub const M: u32 = 64;
    pub const K: u32 = 64;
    type Smem = layout!(tile_to_shape(Layout_K_SW128_Atom(f16), ({M},{K})));
    type Staged = layout!(tile_to_shape(Layout_K_SW128_Atom(f16), ({M},{K},2)));
    type Instruction = atom!(SM80_16x8x16_F32F16F16F32_TN);
    type Ldmatrix = atom!(SM75_U32x4_LDSM_N);
    type Mma = tiled_mma!(Instruction, (2,2,1), [32,32,16]);
    type ReadA = mma_copy!(Ldmatrix, f16, Mma, A);
    type ReadB = mma_copy!(Ldmatrix, f16, Mma, B);
    type A = Fragment<F16, layout!(partition_fragment_A(Mma, ({M},{K})))>;
    type B = Fragment<F16, layout!(partition_fragment_B(Mma, ({M},{K})))>;
    type C = Fragment<f32, layout!(partition_fragment_C(Mma, ({M},{M})))>;
    type Wide = Fragment<f32, layout!(partition_fragment_C(Mma, ({M},128)))>;

    fn no_retile(x: impl IssuesCopy<Ldmatrix>, read: Thread<ReadB>, tile: SharedView<F16, Smem>, mut b: B) {
        x.copy(read, &read.partition_source(tile), &mut b);
        //~ has 4 values ... moves 8 ... `retile`
        //~ fix: &mut b => &mut read.retile(b.view_mut())
    }

    fn other_operand(x: impl IssuesCopy<Ldmatrix>, read: Thread<ReadA>, tile: SharedView<F16, Smem>, mut b: B) {
        x.copy(read, &read.partition_source(tile), &mut read.retile(b.view_mut()));
        //~ the copy for its operand
        //~ fix: Thread<ReadA> => Thread<ReadB>
    }

    fn all_stages(x: impl IssuesCopy<Ldmatrix>, read: Thread<ReadA>, tile: SharedView<F16, Staged>, mut a: A) {
        x.copy(read, &read.partition_source(tile), &mut read.retile(a.view_mut()));
        //~ the source takes 16 instructions, and the destination 8
        //~ fix: source(tile) => source(tile).slice((Free, Free, Free, 1)).unwrap()
    }

    fn other_partition(x: impl IssuesCopy<Ldmatrix>, read: Thread<ReadA>, tile: SharedView<F16, Smem>, mut a: A) {
        x.copy(read, &x.thread::<Mma>().partition_a(tile), &mut read.retile(a.view_mut()));
        //~ runs of length 2 do not fill whole vectors of 8
        //~ fix: x.thread::<Mma>().partition_a => read.partition_source
    }

    fn too_few_entries(read: Thread<ReadA>, tile: SharedView<F16, Staged>) {
        let _ = read.partition_source(tile).slice((Free, Free, 1));
        //~ not congruent ... a `Free` or an index for each
        //~ fix: (Free, Free, 1) => (Free, Free, Free, 1)
    }

    fn swapped(x: impl IssuesMma<Instruction>, a: &A, b: &B, c: &mut C) {
        x.gemm(x.thread::<Mma>(), b, a, c);
        //~ has 4 values ... this instruction 8 ... A, B and C in that order
        //~ fix: b, a, c => a, b, c
    }

    fn other_tile(x: impl IssuesMma<Instruction>, a: &A, b: &B, c: &mut Wide) {
        x.gemm(x.thread::<Mma>(), a, b, c);
        //~ the extents 4 and 8
        //~ fix: &mut Wide => &mut C
    }

    fn one_step(x: impl IssuesMma<Instruction>, a: &A, b: &B, c: &mut C) {
        x.gemm(x.thread::<Mma>(), &a.view().slice((Free, Free, 0)).unwrap(), b, c);
        //~ A has 2 modes and B has 3
        //~ fix: , b, c => , &b.view().slice((Free, Free, 0)).unwrap(), c
    }

    // No slip: generic operands need one bound.
    fn generic<LA: IsLayout, LB: IsLayout, LC: IsLayout>(x: impl IssuesMma<Instruction>, a: View<F16, LA>, b: View<F16, LB>, mut c: ViewMut<f32, LC>)
    where
        Mma: cute_types::executor::Multiplies<LA, LB, LC>,
    {
        let _ = x.gemm(x.thread::<Mma>(), &a, &b, &mut c);
    }
}

fn main() {}
