use cute_types::prelude::*;

type Instruction = atom!(SM80_16x8x16_F32F16F16F32_TN);
type Mma = tiled_mma!(Instruction);
type Values<T> = Fragment<T, layout!((4,1,1))>;

fn kernel<X: IssuesMma<Instruction>>(executor: X, a: &Fragment<element::F16, layout!((8,1,1))>) {
    let (b, mut c) = (Values::<element::Bf16>::default(), Values::<f32>::default());
    executor.gemm(executor.thread::<Mma>(), a, &b, &mut c);
    //~ this call needs elements of ... F16 ... a tensor has ... Bf16
    //~ fix: element::Bf16 => element::F16
}

fn both_factors(x: impl IssuesMma<Instruction>, c: &mut Values<f32>) {
    type In = element::Bf16;
    x.gemm_async(x.thread::<Mma>(), &Fragment::<In, layout!((8,1,1))>::default(), &Values::<In>::default(), c, true);
    //~ this call needs elements of ... F16 ... a tensor has ... Bf16
    //~ fix: element::Bf16 => element::F16
}

fn unbounded<X: Executor>(executor: X, a: &Fragment<element::F16, layout!((8,1,1))>) {
    let (b, mut c) = (Values::<element::F16>::default(), Values::<f32>::default());
    executor.gemm(executor.thread::<Mma>(), a, &b, &mut c);
    //~ not known to have the instruction of this MMA
    //~ fix: X: Executor => X: IssuesMma<Instruction>
}

type Vector = atom!(UniversalCopy<u128>);
type Ldmatrix = atom!(SM75_U32x4_LDSM_N);
type Halves<L> = Fragment<element::F16, L>;
type Flags<L> = Fragment<bool, L>;

fn copies(x: impl IssuesCopy<Vector> + IssuesCopy<Ldmatrix>, from: &Halves<layout!((8,2,4))>, to: &mut Halves<layout!((8,2,4))>) {
    x.copy_with::<Vector, _, _, _>(from, &mut Halves::<layout!((8,2,2))>::default());
    //~ the source takes 8 instructions, and the destination 4
    //~ fix: (8,2,2) => (8,2,4)
    x.copy_with::<Vector, _, _, _>(from, &mut Halves::<layout!((8,2,4):(8,1,2))>::default());
    //~ runs of length 1 do not fill whole vectors of 8
    //~ fix: (8,1,2) => (1,32,8)
    x.copy_if(x.thread::<tiled_copy!(Vector, f16, (16,8):(8,1), (1,8))>(), &Flags::<layout!(64:1)>::default(), from, to);
    //~ the predicate has 64 elements, and this copy needs 8
    //~ fix: 64:1 => 8:1
    x.copy_if(x.thread::<tiled_copy!(Ldmatrix, f16, (16,8):(8,1), (1,8))>(), &Flags::<layout!(8:1)>::default(), from, to);
    //~ 32 lanes issue this instruction together
    //~ fix: Ldmatrix, => Vector,
}

fn elements(x: impl IssuesCopy<Vector>) {
    let mut halves = Halves::<layout!((8,1,1))>::default();
    let from = Fragment::<u16, layout!((8,1,1))>::default();
    x.copy(x.thread::<tiled_copy!(Vector, f16, (16,8):(8,1), (1,8))>(), &from, &mut from.clone());
    //~ this call needs elements of ... F16 ... a tensor has `u16`
    //~ fix: u16 => element::F16
    x.copy_with::<Vector, _, _, _>(&Fragment::<i16, layout!((8,1,1))>::default(), &mut halves);
    //~ this call needs elements of `i16` ... a tensor has ... F16
    //~ fix: i16 => element::F16
}

type Warpgroup = cute_types::tiling::Wgmma<shape!(8), element::F16, element::F16, f32, cute_types::tiling::source::Registers>;
type Tile = layout!(tile_to_shape(Layout_K_SW32_Atom(f16), (8,16)));

fn places(x: impl IssuesMma<Warpgroup>, a: &Halves<layout!((8,1,1))>, b: SharedView<element::F16, Tile>, c: &mut Values<f32>) {
    let (mma, described) = (x.thread::<tiled_mma!(Warpgroup)>(), b.descriptors(x));
    x.gemm(mma, a, &mma.partition_b(b), c);
    //~ no tensor of descriptors
    //~ fix: partition_b(b) => partition_b(described)
    x.gemm(mma, &mma.partition_b(described), &mma.partition_b(described), c);
    //~ has an operand in registers
    //~ fix: &mma.partition_b(described), &mma => a, &mma
}

fn main() {}
