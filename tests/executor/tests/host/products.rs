//! MMA atoms whose operands are in registers.

use cute_types::element::{E4m3, Ue8m0};
use cute_types::host;
use cute_types::prelude::*;
use half::f16;

use crate::{integers, product};

type Half = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN);

/// The fragments are filled by the PTX ISA's formulas for `mma.m16n8k16`, with no layout of the atom's.
#[test]
fn mma_sync_multiplies_the_fragments_of_the_isa() {
    let [a, b] = [(256, 1), (128, 2)].map(|(count, seed)| Vec::from_iter(integers(count, seed)));
    let expected = product(&a, &b, 16);
    host::launch(32, |lane| {
        let (group, member) = (lane.index() as usize / 4, lane.index() as usize % 4);
        let mut of_a = Fragment::<f16, layout!((8, 1, 1))>::default();
        let mut of_b = Fragment::<f16, layout!((4, 1, 1))>::default();
        let mut of_c = Fragment::<f32, layout!((4, 1, 1))>::filled(1.0);
        for (i, value) in of_a.iter_mut().enumerate() {
            *value =
                f16::from_f32(a[(group + i / 2 % 2 * 8) * 16 + member * 2 + i % 2 + i / 4 * 8]);
        }
        for (i, value) in of_b.iter_mut().enumerate() {
            *value = f16::from_f32(b[group * 16 + member * 2 + i % 2 + i / 2 * 8]);
        }
        let own = [0, 1, 2, 3].map(|i| expected[(group + i / 2 * 8) * 8 + member * 2 + i % 2]);
        lane.gemm(lane.thread::<Half>(), &of_a, &of_b, &mut of_c);
        assert_eq!(of_c.as_slice(), own.map(|sum| sum + 1.0));
        lane.gemm_async(lane.thread::<Half>(), &of_a, &of_b, &mut of_c, false);
        assert_eq!(of_c.as_slice(), own);
    });
}

/// `a·bᵀ` at 32 by 32 by 64, on partitions of the three matrices.
macro_rules! multiplied {
    ($mma:ty, $a:expr, $b:expr, $zero:expr) => {{
        let [a, b] = [$a, $b].map(|data| View::new(data, constant!((32,64):(64,1))).unwrap());
        let mut sums = vec![$zero; 1024];
        let c = SharedView::new(&mut sums, constant!((32,32):(32,1))).unwrap();
        host::launch(<$mma>::THREADS, |lane| {
            let thread = lane.thread::<$mma>();
            lane.gemm(thread, &thread.partition_a(a), &thread.partition_b(b), &mut thread.partition_c(c));
        });
        sums
    }};
}

#[test]
fn tiled_mmas_give_the_product() {
    type Warps = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (2,2,1), [32,(2,4,4):(1,8,2),16]);
    type Quadpairs = tiled_mma!(SM70_8x8x4_F16F16F16F16_NT, (2, 2, 1));
    type Threads = tiled_mma!(UniversalFMA<f32>, (4, 4, 1));
    let [a, b] = [1, 2].map(|seed| Vec::from_iter(integers(2048, seed)));
    let expected = product(&a, &b, 64);
    let halves =
        |numbers: &[f32]| Vec::from_iter(numbers.iter().map(|&number| f16::from_f32(number)));
    let (half_a, half_b) = (halves(&a), halves(&b));
    assert_eq!(multiplied!(Warps, &half_a, &half_b, 0f32), expected);
    assert_eq!(
        multiplied!(Quadpairs, &half_a, &half_b, f16::ZERO),
        halves(&expected)
    );
    assert_eq!(multiplied!(Threads, &a, &b, 0f32), expected);
}

#[test]
fn integers_wrap_unless_the_atom_saturates() {
    type Wraps = tiled_mma!(SM80_16x8x32_S32S8S8S32_TN);
    type Saturates = tiled_mma!(SM80_16x8x32_S32S8S8S32_TN_SATURATE);
    let (a, b) = (vec![-2i8; 2048], vec![-3i8; 2048]);
    assert_eq!(multiplied!(Wraps, &a, &b, i32::MAX), [i32::MIN + 383; 1024]);
    assert_eq!(multiplied!(Saturates, &a, &b, i32::MAX), [i32::MAX; 1024]);
}

#[test]
fn block_scales_multiply_their_rows() {
    type Mma = tiled_mma!(SM120_16x8x32_TN_VS<e4m3,e4m3,f32,ue8m0,32>);
    // One is 0x38 in e4m3, and 127 in ue8m0.
    let ones = [E4m3(0x38); 1024];
    let scales = Vec::from_iter((0..32).map(|index| Ue8m0(127 + index % 5)));
    let mut sums = [0f32; 128];
    let c = SharedView::new(&mut sums, constant!((16,8):(8,1))).unwrap();
    host::launch(32, |lane| {
        let thread = lane.thread::<Mma>();
        let a = thread.partition_a(View::new(&ones, constant!((16,64):(64,1))).unwrap());
        let b = thread.partition_b(View::new(&ones, constant!((8,64):(64,1))).unwrap());
        let of_a =
            thread.partition_sfa(View::new(&scales, constant!((16,(32,2)):(2,(0,1)))).unwrap());
        let of_b =
            thread.partition_sfb(View::new(&scales, constant!((8,(32,2)):(2,(0,1)))).unwrap());
        lane.gemm(thread, (&a, &of_a), (&b, &of_b), &mut thread.partition_c(c));
    });
    let powers = Vec::from_iter((0..32).map(|index| (1 << (index % 5)) as f32));
    let expected = product(&powers, &powers[..16], 2);
    assert!(
        sums.iter()
            .zip(expected)
            .all(|(sum, expected)| *sum == 32.0 * expected)
    );
}
