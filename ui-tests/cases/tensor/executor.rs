use cute_types::prelude::*;

type Instruction = atom!(SM80_16x8x16_F32F16F16F32_TN);
type Mma = tiled_mma!(Instruction);
type Values<T> = Fragment<T, layout!((4,1,1))>;

fn kernel<X: IssuesMma<Instruction>>(executor: X, a: &Fragment<element::F16, layout!((8,1,1))>) {
    let (b, mut c) = (Values::<element::Bf16>::default(), Values::<f32>::default());
    executor.gemm(executor.thread::<Mma>(), a, &b, &mut c);
    //~ the atom takes elements of ... F16 ... this tensor has ... Bf16
    //~ fix: element::Bf16 => element::F16
}

fn unbounded<X: Executor>(executor: X, a: &Fragment<element::F16, layout!((8,1,1))>) {
    let (b, mut c) = (Values::<element::F16>::default(), Values::<f32>::default());
    executor.gemm(executor.thread::<Mma>(), a, &b, &mut c);
    //~ not known to have the instruction of this MMA
    //~ fix: X: Executor => X: IssuesMma<Instruction>
}

fn main() {}
