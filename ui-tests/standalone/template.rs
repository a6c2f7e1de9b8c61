#[cute_types::template(small(M = 64))]
pub mod kernel {
    use cute_types::prelude::*;

    pub const M: u32 = 128;
    type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, ({M / 32},1,1));
    pub type Tile = layout!(tile_to_shape(Layout_K_SW128_Atom(f16), ({M},64)));
    pub type Sums = FragmentLayout<Mma, role::C, Tile>;

    pub fn first(index: u32) -> Option<i64> {
        let (thread, tile) = (Mma::thread(index)?, Tensor::counting(Tile::default()));
        part!(partition_A(thread as Mma, tile as Tile)).get(0)
    }
}

cute_types::configure!(crate::kernel, mod large(M = 256));

fn main() {
    assert_eq!([kernel::small::first(1), large::first(1)], [Some(2); 2]);
}
