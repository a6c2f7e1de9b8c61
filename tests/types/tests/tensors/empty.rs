//! A matrix with no rows: a view of nothing, of which no part has an element.

use cute_types::Cause;
use cute_types::prelude::*;
use proptest::prelude::*;

use crate::cases;

type Matrix = layout!((?,?):(?,1));

#[test]
fn a_matrix_with_no_rows_is_a_view_of_no_data() {
    let layout = Matrix::new_or_empty((0, 4), (8, 1)).unwrap();
    assert_eq!((layout.size(), layout.cosize()), (0, 0));
    let mut nothing = Vec::<f32>::new();
    let mut view = ViewMut::new(&mut nothing, layout).unwrap();
    view.fill(1.0);
    assert_eq!(
        (view.extents(), view.get((0, 0)), view.get(0)),
        ([0, 4], None, None)
    );
    assert_eq!(view.iter_mut().count(), 0);
    assert_eq!(view.copy_from(&View::new(&[], layout).unwrap()), Ok(()));
    assert_eq!(view.to_string(), "(0,4):(8,1)");
    assert_eq!(view.view().slice((Free, 3)).unwrap().size(), 0);

    let refusal = layout.to_dyn().coalesce().unwrap_err();
    assert!(refusal.to_string().contains("at least 1"), "{refusal}");
}

#[test]
fn only_the_extent_0_is_new() {
    assert_eq!(
        Matrix::new_or_empty((3, 4), (4, 1)),
        Matrix::new((3, 4), (4, 1))
    );
    assert_eq!(
        Matrix::new_or_empty((0, -1), (4, 1)),
        Err(Cause::ExtentBelowOne { extent: -1 })
    );
    let wide = <layout!((?,?):(1,?))>::new_or_empty((0, 3), (1, i64::MAX));
    assert_eq!(wide, Err(Cause::Overflow));
}

fn assert_empty<S: cute_types::tensor::Readable, L: IsLayout>(part: Result<Tensor<S, L>, Cause>) {
    if let Ok(part) = part {
        assert_eq!(part.iter().count(), 0, "{}", part.layout());
    }
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn no_part_of_it_has_an_element(other in 0..5_i64, transposed: bool, tile in [1..4_i64, 1..4], at in [0..2_i64, 0..2]) {
        let shape = if transposed { (other, 0) } else { (0, other) };
        let nothing = Vec::<u8>::new();
        let view = View::new(&nothing, Matrix::new_or_empty(shape, (4, 1)).unwrap()).unwrap();
        let strided = <layout!(?:?)>::new(tile[0], tile[1]).unwrap();
        assert_empty(view.slice((at[0], Free)));
        assert_empty(view.local_tile(tile, at));
        assert_empty(view.local_tile(tile, (Free, at[1])));
        assert_empty(view.local_tile((strided, Free), (at[0], Free)));
        assert_empty(view.local_tile(constant!([1, 1]), at[0]));
        assert_empty(view.zipped_divide(tile));
        assert_empty(view.logical_divide((strided,)));
        assert_empty(view.local_partition(constant!((1, 2)), 1));
        assert_empty(view.composition((tile[0],)));
        assert_empty(view.mode(constant!(1)));
        assert_empty(view.select(constant!((0))));
        assert_empty(view.with_layout(constant!(1:0)));
        assert_empty(view.recast::<u16, _>());

        let broadcast = <layout!((?,2):(0,1))>::new_or_empty((0, 2), (0, 1)).unwrap();
        assert_empty(View::new(&nothing, broadcast).unwrap().filter_zeros());
    }
}

#[test]
fn the_hardware_rules_refuse_it() {
    use cute_types::hardware::{BufferSize, ElementType::F16, TmaCopy, TmaTile};
    let tile = <layout!((8,64):(64,1))>::VALUE;
    for shape in [(0, 64), (8, 0)] {
        let empty = Matrix::new_or_empty(shape, (64, 1)).unwrap().to_dyn();
        assert_eq!(empty.get(0), None);
        assert!(
            TmaTile::new(&tile, F16)
                .unwrap()
                .tensor_map(1024, &empty)
                .is_err()
        );
        assert!(TmaCopy::new(&empty, &tile, F16).is_err());
        assert!(
            TmaCopy::new(&tile, &tile, F16)
                .unwrap()
                .tensor_map(1024, &empty)
                .is_err()
        );
        assert!(BufferSize::of(&empty, F16).is_err());
    }
}
