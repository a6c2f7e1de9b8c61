//! `wgmma`, which finds its operands by the bits of their descriptors.

use cute_types::hardware::GmmaDescriptor;
use cute_types::host::{self, Lane};
use cute_types::prelude::*;
use cute_types::tiling::Wgmma;
use half::bf16;

use crate::{integers, product};

type Mma = tiled_mma!(Instruction, (2, 1, 1));
type Instruction = Wgmma<shape!(32), bf16, bf16, f32>;

/// Puts a row-major matrix of 64 columns into shared memory.
fn staged<'a, L: IsLayout + Static>(lane: Lane<'a>, data: &[f32]) -> SharedView<'a, bf16, L> {
    let mut tile = lane.shared::<bf16, L>();
    for index in (lane.index() as usize..data.len()).step_by(256) {
        tile.set([index / 64, index % 64], bf16::from_f32(data[index]));
    }
    lane.sync();
    tile
}

/// Whether 128 by 32 by 64 comes out right, with `$b` as the descriptors of B.
macro_rules! is_exact {
    ($a:ty, $tile_b:ty, |$b:ident| $described:expr) => {{
        let [a, b] = [(128, 1), (32, 2)].map(|(rows, seed)| Vec::from_iter(integers(rows * 64, seed)));
        let mut sums = vec![f32::NAN; 128 * 32];
        let c = SharedView::new(&mut sums, constant!((128,32):(32,1))).unwrap();
        host::launch(256, |lane| {
            let thread = lane.thread::<Mma>();
            let of_a = thread.partition_a(staged::<$a>(lane, &a).descriptors(lane));
            let $b = staged::<$tile_b>(lane, &b).descriptors(lane);
            let mut of_c = thread.partition_c(c);
            lane.gemm_async(thread, &of_a, &thread.partition_b($described), &mut of_c, false);
            lane.wait_for_gemms::<0, _, _>(thread, &mut of_c);
        });
        sums == product(&a, &b, 64)
    }};
}

macro_rules! tiles {
    ($($test:ident: $a:ident, $b:ident;)*) => {$(
        #[test]
        fn $test() {
            type A = layout!(tile_to_shape($a(bf16), (128,64)));
            type B = layout!(tile_to_shape($b(bf16), (32,64)));
            assert!(is_exact!(A, B, |b| b));
        }
    )*};
}

tiles! {
    wide_swizzles: Layout_MN_SW128_Atom, Layout_K_SW128_Atom;
    middle_swizzles: Layout_K_SW64_Atom, Layout_MN_SW64_Atom;
    narrow_swizzles: Layout_MN_SW32_Atom, Layout_K_SW32_Atom;
    no_swizzles: Layout_K_INTER_Atom, Layout_MN_INTER_Atom;
}

#[test]
fn a_wrong_field_gives_a_wrong_product() {
    type A = layout!(tile_to_shape(Layout_MN_SW128_Atom(bf16), (128, 64)));
    type B = layout!(tile_to_shape(Layout_K_SW128_Atom(bf16), (32, 64)));
    // The 128-byte swizzle with 1024 bytes between groups of rows, then another swizzle, then 512 bytes.
    let descriptors = [0x4000004000010000, 0x8000004000010000, 0x4000002000010000];
    let exact = descriptors
        .map(|bits| is_exact!(A, B, |b| b.with_descriptor(GmmaDescriptor::from_bits(bits))));
    assert_eq!(exact, [true, false, false]);
}
