use cute_types::prelude::*;

type Atom = layout!(Sw<3,3,3> o (8,64):(64,1));
type Smem = layout!(tile_to_shape(Atom, (128,64)));
type Step = layout!(composition(Smem, [128,16]));
const DESC: u64 = umma_desc!(Step, f16, K).bits();
const _: () = assert!(DESC == 0x4000404000010000);

fn kernel<A: Compose<B>, B>() -> usize {
    Composition::<A, B>::SIZE
}

fn main() {
    kernel::<Smem, shape!([128, 16])>();
}
