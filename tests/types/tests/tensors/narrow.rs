//! Layouts with 32-bit leaves, against the same layouts with 64-bit ones.

use cute_types::Cause;
use cute_types::prelude::*;

type Narrow = layout!((?{i32},?{i32}):(?{i32},1));
type Wide = layout!((?,?):(?,1));

#[test]
fn construction_refuses_what_passes_31_bits() {
    let most = i64::from(i32::MAX);
    assert_eq!(size_of::<Narrow>(), 12);
    assert_eq!(Narrow::new((2, 2), (most - 1, 1)).unwrap().at((1, 1)), most);
    assert_eq!(Narrow::new((2, 1), (-most, 1)).unwrap().at(1), -most);
    for (shape, stride) in [
        ((2, 2), most),
        ((2, 2), -most),
        ((1, 1), most + 1),
        ((1 << 16, 1 << 15), 0),
    ] {
        assert_eq!(Narrow::new(shape, (stride, 1)), Err(Cause::Overflow32));
        let wide = Wide::new(shape, (stride, 1)).unwrap();
        assert!(Narrow::from_dyn(&wide.to_dyn()).is_err());
    }
}

#[test]
fn plain_integer_leaves_still_compute_in_64_bits() {
    let layout = Layout::<i32, i32>::new(4, i32::MAX).unwrap();
    assert_eq!(layout.at(3), 3 * i64::from(i32::MAX));
}

#[test]
fn parts_stay_narrow_and_have_the_same_elements() {
    type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (2, 2, 1));
    let data: Vec<f32> = (0..64 * 50).map(|index| index as f32).collect();
    let narrow = View::new(&data, Narrow::new((64, 48), (50, 1)).unwrap()).unwrap();
    let wide = View::new(&data, Wide::new((64, 48), (50, 1)).unwrap()).unwrap();
    let narrow = narrow.local_tile(constant!([32, 16]), (1, 2)).unwrap();
    let wide = wide.local_tile(constant!([32, 16]), (1, 2)).unwrap();
    let _: layout!((32,16):(?{i32},1)) = narrow.layout();
    for thread in Mma::threads() {
        let (narrow, wide) = (thread.partition_c(narrow), thread.partition_c(wide));
        assert_eq!(
            2 * size_of_val(&narrow.layout()),
            size_of_val(&wide.layout())
        );
        assert!(narrow.iter().eq(wide.iter()));
    }
}

#[test]
fn a_result_beyond_31_bits_is_refused() {
    let layout = Narrow::new((2, 8), (1 << 30, 1)).unwrap();
    let overhanging = layout.composition(constant!([4, 8]));
    assert_eq!(overhanging, Err(Cause::Overflow32));
    let raw = RawView::from_raw(std::ptr::null_mut::<u8>(), layout);
    assert_eq!(raw.domain_offset((1, 0)).unwrap().as_ptr().addr(), 1 << 30);
}

#[test]
fn a_narrow_tiler_cuts_no_wide_offset_short() {
    let wide = <layout!(8:?)>::new(8, 1_i64 << 32).unwrap();
    let tiler = <layout!(2:?{i32})>::new(2, 1).unwrap();
    assert_eq!(wide.composition(tiler), Err(Cause::Overflow32));
}
