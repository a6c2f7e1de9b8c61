//! What one thread does on whole tensors.

use cute_types::Cause;
use cute_types::prelude::*;

use crate::{integers, product};

type Matrix = layout!((?,?):(?,1));

fn matrix(data: &[f32], rows: i64) -> View<'_, f32, Matrix> {
    let columns = data.len() as i64 / rows;
    View::new(data, Matrix::new((rows, columns), (columns, 1)).unwrap()).unwrap()
}

#[test]
fn gemm_multiplies_matrices_and_refuses_extents_that_disagree() {
    let [a, b] = [(15, 1), (10, 2)].map(|(count, seed)| Vec::from_iter(integers(count, seed)));
    let mut c = Fragment::<f32, layout!((3,2):(2,1))>::default();
    c.gemm(&matrix(&a, 3), &matrix(&b, 2)).unwrap();
    assert_eq!(c.as_slice(), product(&a, &b, 5));

    let differ = |first, second| Err(Cause::ExtentsDiffer { first, second });
    assert_eq!(c.gemm(&matrix(&a, 5), &matrix(&b, 2)), differ(5, 3));
    assert_eq!(c.gemm(&matrix(&a, 3), &matrix(&b, 5)), differ(5, 2));
    assert_eq!(c.gemm(&matrix(&a, 3), &matrix(&b[..8], 2)), differ(5, 4));
    assert_eq!(c.as_slice(), product(&a, &b, 5));
}

#[test]
fn the_ranks_choose_the_product() {
    let data = [1i8, 2, 3, 4, 5, 6, 7, 8];
    macro_rules! of {
        ($a:tt, $b:tt, $c:tt) => {{
            let mut c = Fragment::<i32, layout!($c)>::filled(100);
            let (a, b) = (<layout!($a)>::default(), <layout!($b)>::default());
            c.gemm(
                &View::new(&data, a).unwrap(),
                &View::new(&data[4..], b).unwrap(),
            );
            Vec::from_iter(c.iter().map(|sum| sum - 100))
        }};
    }
    assert_eq!(of!(2, 2, 2), [5, 12]);
    assert_eq!(of!(2, 3, (2, 3)), [5, 10, 6, 12, 7, 14]);
    assert_eq!(of!((2, 2), (2, 1), (2, 2, 1)), [5, 12, 15, 24]);
    assert_eq!(of!((2, 2, 2), (2, 1, 2), (2, 2, 1)), [40, 60, 64, 88]);
}

#[test]
fn axpby_clear_and_copy_if() {
    let x = View::new(&[1.0f32, 2.0, 3.0, 4.0], constant!((2,2):(2,1))).unwrap();
    let mut y = Fragment::<f32, layout!(4:1)>::filled(f32::NAN);
    y.axpby(2.0, &x, 0.0);
    assert_eq!(y.as_slice(), [2.0, 6.0, 4.0, 8.0]);
    y.axpby(1.0, &x, -1.0);
    assert_eq!(y.as_slice(), [-1.0, -3.0, -2.0, -4.0]);

    y.clear();
    let chosen = View::new(&[true, false, false, true], constant!(4:1)).unwrap();
    y.copy_if(&chosen, &x);
    assert_eq!(y.as_slice(), [1.0, 0.0, 0.0, 4.0]);

    let three = matrix(&[0.0; 3], 1);
    assert!(y.axpby(1.0, &three, 1.0).is_err() && y.copy_if(&chosen, &three).is_err());
}

#[test]
fn vectors_are_as_wide_as_both_layouts_allow_and_must_be_aligned() {
    let mut data = Fragment::<u16, layout!(256:1)>::default();
    data.iter_mut()
        .zip(0..)
        .for_each(|(element, index)| *element = index);
    let mut tile = Fragment::<u16, layout!(Sw<2,2,2> o (16,4):(1,16))>::default();
    let mut copy = |start: usize, pitch: i64| {
        let layout = <layout!((16,4):(1,?))>::new((16, 4), (1, pitch)).unwrap();
        let from = View::new(&data.as_slice()[start..], layout).unwrap();
        tile.copy_vectors_from(&from)
            .map(|()| assert!(tile.iter().eq(from.iter())))
    };
    // The swizzle keeps four elements together.
    let off = |stride| Err(Cause::Misaligned { stride, unit: 8 });
    assert_eq!(
        [copy(0, 16), copy(4, 20), copy(2, 16), copy(0, 18)],
        [Ok(()), Ok(()), off(4), off(4)]
    );

    let transposed = View::new(&data.as_slice()[1..], constant!((16,4):(4,1))).unwrap();
    tile.copy_vectors_from(&transposed).unwrap();
    assert!(tile.iter().eq(transposed.iter()));
}
