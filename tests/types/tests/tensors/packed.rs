//! Views of elements that are narrower than a byte, against a list of bits.

use cute_types::element::{B1, E2m1, E3m2, Int4};
use cute_types::prelude::*;
use cute_types::tensor::{Narrow, PackedView, PackedViewMut};
use proptest::prelude::*;

use crate::cases;

type Matrix = layout!((?,?):(?,1));

fn bits(bytes: &[u8]) -> Vec<u8> {
    let of_byte = |byte: u8| (0..8).map(move |bit| byte >> bit & 1);
    bytes.iter().copied().flat_map(of_byte).collect()
}

/// Writes `value` along the last row, and reads it back.
fn assert_row_alone_changes<E: Narrow>(
    mut bytes: Vec<u8>,
    [rows, columns, gap]: [i64; 3],
    value: u8,
) {
    let (width, mut expected) = (E::WIDTH as usize, bits(&bytes));
    let first = ((rows - 1) * (columns + gap)) as usize;
    let fits = (first + columns as usize) * width <= expected.len();
    let layout = Matrix::new((rows, columns), (columns + gap, 1)).unwrap();
    assert_eq!(PackedView::<E, _>::new(&bytes, layout).is_ok(), fits);
    let Ok(mut view) = PackedViewMut::<E, _>::new(&mut bytes, layout) else {
        return assert!(!fits);
    };
    let own = &bits(&[value])[..width];
    view.view_mut()
        .slice((rows - 1, Free))
        .unwrap()
        .fill(E::from_bits(value));
    let read = view.view().get((rows - 1, columns - 1)).unwrap();
    assert_eq!(&bits(&[E::to_bits(read)])[..width], own);
    for element in first..first + columns as usize {
        expected[element * width..][..width].copy_from_slice(own);
    }
    assert_eq!(bits(&bytes), expected);
}

proptest! {
    #![proptest_config(cases(1000))]

    #[test]
    fn a_write_changes_the_bits_of_its_element_alone(
        bytes in prop::collection::vec(any::<u8>(), 0..12), shape in [1..4_i64, 1..6, 0..3], value: u8,
    ) {
        assert_row_alone_changes::<E2m1>(bytes.clone(), shape, value);
        assert_row_alone_changes::<Int4>(bytes.clone(), shape, value);
        assert_row_alone_changes::<E3m2>(bytes.clone(), shape, value);
        assert_row_alone_changes::<B1>(bytes, shape, value);
    }
}

#[test]
fn four_elements_of_six_bits_take_three_bytes() {
    let mut bytes = vec![0; 3];
    let values = [0b000001, 0b000011, 0b100111, 0b101111].map(E3m2);
    let mut packed = PackedViewMut::<E3m2, _>::new(&mut bytes, constant!(4:1)).unwrap();
    packed.copy_from(&View::new(&values, constant!(4:1)).unwrap());
    assert!(packed.iter().eq(values));
    assert_eq!(bytes, [0b1100_0001, 0b0111_0000, 0b1011_1110]);
}

#[test]
fn a_tiled_copy_partitions_nibbles() {
    type Load = tiled_copy!(UniversalCopy<u16>, s4, 2:1, 4:1);
    let bytes = vec![0x10, 0x32, 0x98, 0xfe];
    let view = PackedView::<Int4, _>::new(&bytes, constant!(8:1)).unwrap();
    let part = Load::thread(1).unwrap().partition_source(view);
    assert!(part.iter().eq([-8, -7, -2, -1]));
    assert_eq!(part.as_ptr().cast(), &raw const bytes[2]);
}
