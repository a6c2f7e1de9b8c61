//! Safe views against brute force: they stay in bounds, and have one mutable path to an element.

use cute_types::prelude::*;
use cute_types::{Cause, Swizzle};
use proptest::prelude::*;

use crate::{are_distinct, cases, numbered};

type Any = layout!((?,(?,?)):(?,(?,?)));
type Matrix = layout!((?,?):(?,?));
type Swizzled = SwizzledLayout<Swizzle<shape!(2), shape!(1), shape!(2)>, i64, Any>;

fn offsets([a, b, c]: [i64; 3], [x, y, z]: [i64; 3]) -> Vec<i64> {
    (0..a * b * c)
        .map(|i| i % a * x + i / a % b * y + i / (a * b) * z)
        .collect()
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn a_view_exists_exactly_where_it_is_in_bounds(
        shape in [1..4_i64, 1..4, 1..4], stride in [-9..10_i64, -9..10, -9..10], origin in 0..30_usize, len in 0..70_usize,
    ) {
        let layout = Any::new((shape[0], (shape[1], shape[2])), (stride[0], (stride[1], stride[2]))).unwrap();
        let indices: Vec<_> = offsets(shape, stride).iter().map(|offset| offset + origin as i64).collect();
        let inside = indices.iter().all(|index| (0..len as i64).contains(index));
        let mut data = numbered(len);
        prop_assert_eq!(View::with_origin(&data, origin, layout).ok().map(|view| view.iter().collect()), inside.then(|| indices.clone()));
        if let Ok(mut view) = ViewMut::with_origin(&mut data, origin, layout) {
            prop_assert!(inside && are_distinct(&indices));
            prop_assert!(view.iter_mut().map(|element| *element).eq(indices));
        }
    }

    #[test]
    fn a_swizzled_view_counts_its_offset_and_its_swizzle(
        shape in [1..4_i64, 1..4, 1..4], stride in [-4..10_i64, -4..10, -4..10], offset in -8..30_i64, len in 0..70_usize,
    ) {
        let inner = Any::new((shape[0], (shape[1], shape[2])), (stride[0], (stride[1], stride[2]))).unwrap();
        let indices: Vec<_> = offsets(shape, stride).iter().map(|x| x + offset).map(|x| x ^ (x >> 2 & 6)).collect();
        let inside = indices.iter().all(|index| (0..len as i64).contains(index));
        let data = numbered(len);
        let view = View::new(&data, Swizzled::new(offset, inner).unwrap());
        prop_assert_eq!(view.ok().map(|view| view.iter().collect()), inside.then_some(indices));
    }

    #[test]
    fn padded_matrices_can_be_mutable(rows in 1..9_i64, columns in 1..9_i64, padding in 0..3_i64, transposed: bool) {
        let stride = if transposed { (1, rows + padding) } else { (columns + padding, 1) };
        prop_assert!(ViewMut::new(&mut [0; 100], Matrix::new((rows, columns), stride).unwrap()).is_ok());
    }

    #[test]
    fn a_tile_exists_exactly_where_it_lies_inside(
        rows in 1..12_i64, columns in 1..12_i64, tile in [1..6_i64, 1..6], at in [-1..5_i64, -1..5],
    ) {
        let data = numbered(200);
        let matrix = View::new(&data, Matrix::new((rows, columns), (13, 1)).unwrap()).unwrap();
        let inside = at[0] >= 0 && at[1] >= 0 && (at[0] + 1) * tile[0] <= rows && (at[1] + 1) * tile[1] <= columns;
        let expected = (0..tile[0] * tile[1]).map(|i| (at[0] * tile[0] + i % tile[0]) * 13 + at[1] * tile[1] + i / tile[0]);
        let found = matrix.local_tile(tile, at).ok().map(|tile| tile.iter().collect::<Vec<_>>());
        prop_assert_eq!(found, inside.then(|| expected.collect()));

        let strided = (<layout!(?:1)>::new(tile[0], 1).unwrap(), tile[1]);
        prop_assert_eq!(matrix.local_tile(strided, at).is_ok(), inside);

        let whole = rows % tile[0] == 0 && columns % tile[1] == 0;
        prop_assert_eq!(matrix.zipped_divide(tile).is_ok(), whole);
        prop_assert_eq!(matrix.local_tile(tile, 0).is_ok(), whole);
        prop_assert_eq!(matrix.local_tile(tile, (0, Free)).is_ok(), tile[0] <= rows && columns % tile[1] == 0);
    }

    #[test]
    fn a_strided_tiler_stays_inside_too(len in 1..40_i64, count in 1..5_i64, step in -3..5_i64) {
        let data = numbered(len as usize);
        let view = View::new(&data, <layout!(?:1)>::new(len, 1).unwrap()).unwrap();
        if let Ok(divided) = view.logical_divide(<layout!(?:?)>::new(count, step).unwrap()) {
            let mut all: Vec<_> = (0..divided.size()).map(|index| divided.layout().at(index)).collect();
            all.sort();
            prop_assert_eq!(all, data);
        }
    }

    #[test]
    fn threads_partition_a_tensor_without_overlap(rows in 1..13_i64, columns in 1..13_i64) {
        let data = numbered(200);
        let matrix = View::new(&data, Matrix::new((rows, columns), (13, 1)).unwrap()).unwrap();
        let part = |thread| matrix.local_partition(constant!((2,3):(3,1)), thread);
        prop_assert!(part(6).is_err());
        prop_assert_eq!(part(0).is_ok(), rows % 2 == 0 && columns % 3 == 0);
        for (thread, part) in (0..6).filter_map(|thread| Some((i64::from(thread), part(thread).ok()?))) {
            prop_assert!(part.iter().all(|index| (index / 13 % 2, index % 13 % 3) == (thread / 3, thread % 3)));
            prop_assert_eq!(part.size(), rows * columns / 6);
        }
    }

    #[test]
    fn a_recast_has_the_same_bytes(rows in 1..4_i64, columns in 1..9_i64, pitch in -9..10_i64, origin in 20..26_usize) {
        let words: Vec<u32> = (0..32).map(|word| u32::from_ne_bytes([0, 1, 2, 3].map(|byte| 4 * word + byte))).collect();
        let bytes = View::new(&words, constant!(32:1)).unwrap().recast::<u8, _>().unwrap();
        let bytes = bytes.local_tile(constant!(64), 0).unwrap().iter().collect::<Vec<_>>();
        let layout = <layout!((?,?):(1,?))>::new((columns, rows), (1, pitch)).unwrap();
        let narrow = View::with_origin(&bytes, origin, layout).unwrap();
        let aligned = (bytes.as_ptr().addr() + origin) % 2 == 0;
        let wide = narrow.recast::<u16, _>();
        prop_assert_eq!(wide.is_ok(), aligned && columns % 2 == 0 && pitch % 2 == 0 && pitch >= 0);
        if let Ok(wide) = wide {
            prop_assert!(wide.iter().flat_map(u16::to_ne_bytes).eq(narrow.iter()));
        }
    }
}

#[test]
fn a_slice_keeps_the_swizzle_and_a_full_slice_is_the_identity() {
    type Tile = layout!(Sw<3,3,3> o (8,64):(64,1));
    let data = numbered(512);
    let tile = View::new(&data, Tile::default()).unwrap();
    let whole: View<i64, Tile> = tile.slice(Free);
    assert!(whole.iter().eq(tile.iter()));
    assert_eq!(tile.slice((Free, Free)).layout(), Tile::default());
    let row = tile.slice((3, Free)).unwrap();
    assert_eq!(row.layout().to_string(), "Sw<3,3,3> o 192 o (64):(1)");
    assert!(row.iter().eq((0..64).map(|column| 192 + (column ^ 24))));
    assert_eq!(
        tile.slice((8, Free)).err(),
        Some(Cause::OutOfRange {
            index: 8,
            extent: 8
        })
    );
}

#[test]
fn coordinates_outside_the_shape_give_nothing() {
    let mut fragment = Fragment::<u8, layout!((4, (2, 3)))>::filled(1);
    assert_eq!((size_of_val(&fragment), align_of_val(&fragment)), (32, 16));
    for outside in [
        [4, 0],
        [-1, 1],
        [0, 6],
        [i64::MIN, 0],
        [0, i64::MAX],
        [1 << 32, 0],
    ] {
        assert_eq!(fragment.get_mut(outside), None);
    }
    assert_eq!(
        [
            fragment.get(u64::MAX),
            fragment.get((0, (2, 0))),
            fragment.get(23)
        ],
        [None, None, Some(1)]
    );
}

#[test]
fn a_copy_transposes_by_layouts_and_checks_sizes() {
    let data = numbered(6);
    let source = View::new(&data, constant!((2,3):(3,1))).unwrap();
    let mut columns = Fragment::<i64, layout!((2, 3))>::default();
    columns.copy_from(&source);
    assert_eq!(columns.as_slice(), [0, 3, 1, 4, 2, 5]);
    let short = View::new(&data, Matrix::new((2, 2), (1, 2)).unwrap()).unwrap();
    assert_eq!(
        columns.copy_from(&short),
        Err(Cause::SizesDiffer {
            source: 4,
            destination: 6
        })
    );
}
