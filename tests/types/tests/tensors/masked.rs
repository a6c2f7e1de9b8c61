//! A masked view has the elements of its view where those are, and none elsewhere.

use cute_types::element::Uint4;
use cute_types::prelude::*;
use cute_types::tensor::PackedViewMut;
use proptest::prelude::*;

use crate::{cases, numbered};

type Matrix = layout!((?,?):(?,?));

/// A padded matrix in either order, and the least data that holds it.
fn padded([rows, columns]: [i64; 2], transposed: bool) -> (Matrix, Vec<i64>) {
    let stride = if transposed {
        (1, rows + 1)
    } else {
        (columns + 1, 1)
    };
    let layout = Matrix::new((rows, columns), stride).unwrap();
    (layout, numbered(layout.cosize() as usize))
}

proptest! {
    #![proptest_config(cases(1000))]

    #[test]
    fn a_tile_reads_and_writes_only_inside(
        shape in [1..9_i64, 1..9], transposed: bool, tile in [1..6_i64, 1..6], at in [0..4_i64, 0..4],
    ) {
        let (layout, mut data) = padded(shape, transposed);
        let cell = |index: i64| [at[0] * tile[0] + index % tile[0], at[1] * tile[1] + index / tile[0]];
        let expected: Vec<_> = (0..tile[0] * tile[1]).map(|index| layout.get(cell(index))).collect();
        let part = ViewMut::new(&mut data, layout).unwrap().masked().local_tile(tile, at);
        prop_assert_eq!(part.is_ok(), expected[0].is_some());
        let Ok(mut part) = part else { return Ok(()) };

        prop_assert!((0..part.size()).map(|index| part.view().get(index)).eq(expected.iter().copied()));
        prop_assert!(part.iter().eq(expected.iter().map(|element| element.unwrap_or(0))));
        prop_assert_eq!(part.view_mut().set(tile.map(|extent| extent - 1), -1), expected.last().unwrap().is_some());
        part.fill(-1);
        prop_assert!((0..).zip(data).all(|(offset, element)| (element == -1) == expected.contains(&Some(offset))));
    }

    #[test]
    fn threads_copy_a_ragged_matrix_through_whole_tiles(shape in [1..10_i64, 1..14], transposed: bool) {
        type Load = tiled_copy!(UniversalCopy<u128>, i64, (2,2):(2,1), (1,2));
        let ((layout, data), (other, mut copy)) = (padded(shape, false), padded(shape, transposed));
        let (from, mut to) = (View::new(&data, layout).unwrap(), ViewMut::new(&mut copy, other).unwrap());
        for (index, thread) in (0..9).flat_map(|index| Load::threads().map(move |thread| (index, thread))) {
            let (tiler, at) = (constant!([4, 8]), (index % 3, index / 3));
            if let Ok(tile) = from.masked().local_tile(tiler, at) {
                let mut registers = Fragment::<i64, layout!(8:1)>::filled(-1);
                registers.copy_vectors_from(&thread.partition_source(tile)).unwrap();
                prop_assert!(registers.iter().all(|element| element >= 0));
                let tile = to.view_mut().masked().local_tile(tiler, at).unwrap();
                thread.partition_destination(tile).copy_vectors_from(&registers).unwrap();
            }
        }
        prop_assert_eq!(to.view(), from);
    }
}

#[test]
fn an_mma_partitions_a_tile_that_is_larger_than_its_static_view() {
    type Mma = tiled_mma!(SM80_16x8x8_F32TF32TF32F32_TN);
    let data = numbered(3);
    let row = View::new(&data, constant!((1,3):(0,1))).unwrap();
    let tile = row.masked().local_tile(constant!([16, 8]), (0, 0)).unwrap();
    let part = Mma::thread(1).unwrap().partition_c(tile);
    assert_eq!(
        [0, 1, 2, 3].map(|value| part.get_or(value, -1)),
        [2, -1, -1, -1]
    );
}

#[test]
fn the_mask_is_the_tensor_that_was_masked_last() {
    let data = numbered(10);
    let whole = View::new(&data, constant!(Sw<1,0,1> o (2,5):(1,2)))
        .unwrap()
        .flatten();
    let tile = whole
        .masked()
        .local_tile(constant!([2, 3]), (0, 0))
        .unwrap();
    let seen = |inner: bool| match inner {
        true => tile
            .masked()
            .local_tile(constant!([2, 2]), (0, 1))
            .unwrap()
            .to_string(),
        false => tile
            .local_tile(constant!([2, 2]), (0, 1))
            .unwrap()
            .to_string(),
    };
    assert_eq!(seen(false), "(2,2):(1@0,1@1)\n 4 7\n 5 6");
    assert_eq!(seen(true), "(2,2):(1@0,1@1)\n 4 .\n 5 .");
}

#[test]
fn a_later_start_keeps_the_shape_and_nested_modes_overhang_at_their_end() {
    let data = numbered(12);
    let whole = View::new(&data, constant!((2,(2,3)):(6,(1,2))))
        .unwrap()
        .masked();
    let later = whole.domain_offset((1, Free)).unwrap();
    assert_eq!([later.get((0, 5)), later.get((1, 5))], [Some(11), None]);
    let tiles = whole.zipped_divide(constant!([1, 4]));
    assert!(
        tiles
            .slice((Free, (1, 1)))
            .unwrap()
            .iter()
            .eq([10, 11, 0, 0])
    );
}

#[test]
fn packed_and_empty_views_are_masked_too() {
    let mut bytes = vec![0, 0];
    let nibbles = PackedViewMut::<Uint4, _>::new(&mut bytes, constant!(3:1)).unwrap();
    nibbles
        .masked()
        .view_mut()
        .local_tile(constant!(2), 1)
        .unwrap()
        .fill(0xf);
    assert_eq!(bytes, [0, 0x0f]);

    let nothing = Vec::<u8>::new();
    let empty = View::new(&nothing, Matrix::new_or_empty((0, 4), (4, 1)).unwrap())
        .unwrap()
        .masked();
    assert!(empty.local_tile(constant!([2, 2]), (0, 0)).is_err());
    assert!(
        empty
            .composition(constant!([2, 2]))
            .unwrap()
            .iter()
            .eq([0; 4])
    );
}
