//! Runs the kernel on the CPU. That checks its tiling, and reports a race or a missing wait.

use cute_types::element::F16;
use cute_types::host;
use cute_types::prelude::*;
use kernel::gemm;

/// Every edge is ragged, and K takes more slices than there are stages.
const SIZE: [usize; 3] = [130, 70, 72];

/// Rows must be aligned for `cp.async`, as an allocation on the GPU is.
#[repr(align(16))]
struct Aligned([F16; 130 * 72]);

fn integer(seed: usize, index: usize) -> f32 {
    (index % (5 + 2 * seed)) as f32 - 2.0
}

fn row_major(rows: usize, columns: usize) -> gemm::Matrix {
    gemm::Matrix::new((rows as i64, columns as i64), (columns as i64, 1)).unwrap()
}

macro_rules! is_exact {
    ($($test:ident: $($config:ident)::+;)*) => {$(
        #[test]
        fn $test() {
            use $($config)::+ as config;

            let [m, n, k] = SIZE;
            let half = |seed, index| F16(half::f16::from_f32(integer(seed, index)).to_bits());
            let [a, b] = [0, 1].map(|seed| Aligned(std::array::from_fn(|index| half(seed, index))));
            let factors = [(&a, m), (&b, n)].map(|(data, rows)| View::new(&data.0, row_major(rows, k)).unwrap());
            let mut sums = vec![f32::NAN; m * n];
            let c = SharedView::new(&mut sums, row_major(m, n)).unwrap();
            for block in 0..config::blocks(m as u32, n as u32) {
                host::launch(config::THREADS, |lane| {
                    config::multiply(lane, block, factors, c, (lane.shared(), lane.shared())).unwrap();
                });
            }
            for (index, found) in sums.into_iter().enumerate() {
                let terms = (0..k).map(|at| integer(0, index / n * k + at) * integer(1, index % n * k + at));
                assert_eq!(found, terms.sum::<f32>(), "element {index}");
            }
        }
    )*};
}

is_exact! {
    the_usual_tile_is_exact: gemm;
    the_small_tile_is_exact: gemm::small;
}
