//! `tcgen05`: the library's layouts in tensor memory, against the cells that the host's instructions use.

use cute_types::hardware::TmemAddress;
use cute_types::host;
use cute_types::prelude::*;
use cute_types::tensor::TmemView;
use cute_types::tiling::{Tcgen05Mma, source};
use half::f16;

use crate::failures::assert_fails;
use crate::{integers, product};

/// A block's part of A, in shared memory.
macro_rules! shared {
    ($lane:ident, $part:ident, $atom:ident, $m:literal) => {{
        type Tile = layout!(tile_to_mma_shape(
            Layout_MN_SW128_Atom(f16),
            partition_shape_A($atom, ($m, 32))
        ));
        let mut tile = $lane.shared::<f16, Tile>();
        if $lane.index() == 0 {
            tile.copy_from(&$part);
        }
        tile.descriptors($lane)
    }};
}

/// The same in tensor memory, by `tcgen05.st`.
macro_rules! stored {
    ($lane:ident, $part:ident, $atom:ident, $m:literal) => {{
        type Tile = layout!(make_fragment_A($atom, partition_shape_A($atom, ($m, 32))));
        let store =
            $lane.thread::<layout!(make_tmem_copy(SM100_TMEM_STORE_32dp32b8x, Tile, f16))>();
        let tile = TmemView::<f16, _>::at_cell(TmemAddress::default(), Tile::default());
        $lane.copy(
            store,
            &store.partition_source($part),
            &mut store.partition_destination(tile),
        );
        tile
    }};
}

/// `$m` by 32 by 32 over `$ctas` blocks. `$a!` makes each block's operand A from its part of the matrix.
macro_rules! products {
    ($($test:ident: $m:literal, $ctas:literal, $source:ident, $load:ident, $a:ident;)*) => {$(
        #[test]
        fn $test() {
            type Instruction = Tcgen05Mma<shape!($m), shape!(32), f16, f16, f32, source::$source, shape!($ctas)>;
            type Mma = tiled_mma!(Instruction);
            type SmemB = layout!(tile_to_mma_shape(Layout_K_SW64_Atom(f16), partition_shape_B(Instruction, (32,32))));
            type Sums = layout!(make_fragment_C(Instruction, partition_shape_C(Instruction, ($m,32))));
            type Load = layout!(make_tmem_copy($load, Sums, f32));

            let [a, b] = [($m, 1), (32, 2)].map(|(rows, seed)| Vec::from_iter(integers(rows * 32, seed)));
            let [of_a, of_b] = [&a, &b].map(|numbers| Vec::from_iter(numbers.iter().map(|&x| f16::from_f32(x))));
            let mut sums = vec![f32::NAN; $m * 32];
            let c = SharedView::new(&mut sums, constant!(($m,32):(32,1))).unwrap();
            host::launch_cluster($ctas, 128, |lane| {
                let block = Mma::thread(lane.rank()).unwrap();
                let part = block.partition_a(View::new(&of_a, constant!(($m,32):(32,1))).unwrap());
                let (a, mut b) = ($a!(lane, part, Instruction, $m), lane.shared::<f16, SmemB>());
                if lane.index() == 0 {
                    b.copy_from(&block.partition_b(View::new(&of_b, constant!((32,32):(32,1))).unwrap()));
                }
                lane.sync_cluster();
                let mut held = TmemView::<f32, _>::at_cell(TmemAddress::from_bits(32), Sums::default());
                if (lane.rank(), lane.index()) == (0, 0) {
                    lane.gemm_async(block, &a, &b.descriptors(lane), &mut held, false);
                }
                lane.sync_cluster();
                let load = lane.thread::<Load>();
                lane.copy(load, &load.partition_source(held), &mut load.partition_destination(block.partition_c(c)));
            });
            assert_eq!(sums, product(&a, &b, 32));
        }
    )*};
}

products! {
    half_the_lanes: 64, 1, Shared, SM100_TMEM_LOAD_16dp256b4x, shared;
    a_pair_that_folds_its_columns: 128, 2, Shared, SM100_TMEM_LOAD_32dp32b16x, shared;
    a_from_tensor_memory: 128, 1, TensorMemory, SM100_TMEM_LOAD_16dp128b2x, stored;
}

#[test]
fn a_warp_reaches_only_its_own_lanes() {
    type Load = atom!(SM100_TMEM_LOAD_32dp32b1x);
    let kernel = |lane: host::Lane| {
        let cells =
            TmemView::<f32, _>::at_cell(TmemAddress::default(), constant!((32,1):(65536,0)));
        lane.copy_with::<Load, _, _, _>(&cells, &mut Fragment::<f32, layout!(1:1)>::default());
    };
    host::launch(32, kernel);
    assert_fails(
        64,
        kernel,
        &["warp 1 reaches lane 0", "has only lanes 32 to 63"],
    );
}
