//! The edges of what unsafe code relies on. What must not compile is in `ui-tests`.

use cute_types::hardware::GenericBuffer;
use cute_types::prelude::*;
use cute_types::tensor::{ConstRawView, selection};

use crate::numbered;

type Matrix = layout!((?,?):(?,?));

#[test]
fn an_origin_past_any_slice_does_not_wrap_into_it() {
    let data = numbered(4);
    for (origin, stride) in [(usize::MAX, 1), (usize::MAX, -1), (1 << 63, -(1_i64 << 61))] {
        let layout = Matrix::new((2, 1), (stride, 0)).unwrap();
        assert!(View::with_origin(&data, origin, layout).is_err());
    }
}

#[test]
fn elements_without_a_size_are_counted_like_any_other() {
    let mut units = vec![(); usize::MAX];
    let huge = Matrix::new((1_i64 << 31, 1_i64 << 31), (1, 1_i64 << 31)).unwrap();
    let mut view = ViewMut::new(&mut units, huge).unwrap();
    assert_eq!(view.get_mut(((1_i64 << 31) - 1, 5)), Some(&mut ()));
    assert_eq!(view.iter_mut().next_back(), Some(&mut ()));
    assert!(View::new(&units[..1 << 61], huge).is_err());

    let none: &[element::E2m1] = &[];
    assert!(View::new(none, constant!(1:0)).is_err());
}

#[test]
fn a_stride_of_huge_elements_does_not_wrap_around_memory() {
    let pages = vec![[7_u8; 1 << 12]; 2];
    // 2^52 pages are 2^64 bytes.
    assert!(View::new(&pages, Matrix::new((2, 1), (1_i64 << 52, 0)).unwrap()).is_err());
    let lone = View::new(&pages, Matrix::new((1, 2), (1_i64 << 52, 1)).unwrap()).unwrap();
    assert_eq!(lone.slice((0, Free)).unwrap().get(1).unwrap()[4095], 7);
    assert!(lone.slice((1, Free)).is_err());
}

#[test]
fn a_tile_whose_end_overflows_is_refused() {
    let data = numbered(8);
    let view = View::new(&data, Matrix::new((2, 4), (4, 1)).unwrap()).unwrap();
    for (tile, at) in [(1 << 62, 3), (i64::MAX, 0), (i64::MAX, 1), (2, i64::MAX)] {
        assert!(view.local_tile((1, tile), (0, at)).is_err());
    }
    assert!(view.local_tile((1, u64::MAX), (0, 0)).is_err());
    assert!(view.slice((Free, u64::MAX)).is_err());
}

#[test]
fn a_mutable_iterator_lends_all_elements_at_once() {
    let mut data = numbered(6);
    let mut view = ViewMut::new(&mut data, constant!((2,3):(3,1))).unwrap();
    let all: Vec<&mut i64> = (&mut view).into_iter().rev().collect();
    all.into_iter().zip(0..).for_each(|(slot, at)| *slot = at);
    assert!(view.into_iter().eq((0..6).rev()));
    assert_eq!(data, [5, 3, 1, 4, 2, 0]);
}

#[test]
fn a_write_outside_the_shape_is_dropped() {
    let mut data = numbered(4);
    let mut view = ViewMut::new(&mut data, constant!((2,2):(2,1))).unwrap();
    let kept = [[0, 1], [0, 2], [2, 0], [-1, 0]].map(|at| view.set(at, 9));
    assert_eq!(
        (kept, view.get_or([2, 0], -1)),
        ([true, false, false, false], -1)
    );
    assert_eq!(data, [0, 9, 2, 3]);
}

#[test]
fn buffers_hold_their_whole_tile() {
    type Tile = layout!(Sw<3,3,3> o (9,64):(64,1));
    let mut exact = Box::new(<buffer!(Tile, u16)>::zeroed());
    let mut generic = Box::new(GenericBuffer::<u16, Tile>::zeroed());
    exact
        .view_mut()
        .iter_mut()
        .zip(0..)
        .for_each(|(slot, at)| *slot = at);
    generic.view_mut().copy_from(&exact.view());
    assert!(generic.view().iter().eq(0..9 * 64));

    let start = GenericBuffer::raw_view(&raw mut *generic).pointer(0);
    assert_eq!(start.cast_const(), generic.view().as_ptr());
    assert_eq!(start.addr() % 1024, 0);
}

#[test]
fn a_read_only_raw_view_has_the_addresses_of_its_view() {
    let data = numbered(12);
    let view = View::new(&data, constant!((3,4):(4,1))).unwrap();
    let raw = ConstRawView::from_raw(view.as_ptr(), view.layout());
    let row = raw.slice((2, Free)).unwrap();
    assert_eq!(row.pointer(3), &raw const data[11]);
    // SAFETY: the row lies in `data`, which nothing writes.
    assert!(unsafe { row.as_view() }.iter().eq(8..12));
}

#[test]
fn a_part_that_is_named_is_the_one_that_its_method_gives() {
    type Mma = tiled_mma!(SM80_16x8x8_F32TF32TF32F32_TN, (1, 1, 1));
    type Column = layout!((16):(8));
    type Share = layout!(((2,2),1,1):((1,64),0,0));
    let data = numbered(128);
    let tile = View::new(&data, constant!((16,8):(8,1))).unwrap();
    let column = |at| tile.part_as::<selection::slice, Column, _>(((Free, at),));
    assert!(column(3).unwrap().iter().eq((3..128).step_by(8)));
    assert!(column(8).is_err());

    let thread = Mma::thread(5).unwrap();
    let share = tile.part_as::<selection::partition_c, Share, _>((thread,));
    assert!(share.iter().eq([10, 11, 74, 75]));
}
