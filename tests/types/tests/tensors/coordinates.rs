//! Tensors of coordinates name the elements that the same steps take from a view.

use cute_types::prelude::*;
use cute_types::tensor::elem_less;
use cute_types::{Cause, IntTuple};

use crate::numbered;

#[test]
fn extents_have_their_full_range() {
    let (rows, last) = (1_i64 << 60, (1_i64 << 60) / 96);
    let edge = Tensor::identity([rows, 7])
        .unwrap()
        .local_tile(constant!([96, 4]), [last, 1])
        .unwrap();
    assert_eq!(edge.at((95, 3)), [last * 96 + 95, 7]);
    let wide = Tensor::identity([4, 4, 4])
        .unwrap()
        .local_tile((3_000_000, 1, 1), (0, 3, 2))
        .unwrap();
    assert_eq!(wide.at(2_999_999), [2_999_999, 3, 2]);
    let last = Tensor::identity([2, 3, 4, 5, 6, 7, 8, 9])
        .unwrap()
        .iter()
        .next_back();
    assert_eq!(last, Some([1, 2, 3, 4, 5, 6, 7, 8]));
    assert_eq!(Tensor::identity([rows, 8]).err(), Some(Cause::Overflow));
    assert_eq!(
        Tensor::identity([3, -1]).err(),
        Some(Cause::ExtentBelowOne { extent: -1 })
    );
}

#[test]
fn a_nested_mixed_identity_follows_its_data() {
    type Data = layout!((?,(4,?),3):(?,(1,4),1000));
    let (data, layout) = (
        numbered(3000),
        Data::new((32, (4, 6), 3), (30, (1, 4), 1000)).unwrap(),
    );
    let whole = View::new(&data, layout).unwrap();
    let places = Tensor::coordinates(layout.make_identity_layout().unwrap());
    assert_eq!(
        places.layout().to_string(),
        "(32,(4,6),3):(1@0,(1@0@1,1@1@1),1@2)"
    );
    assert_eq!(places.get(32 * 5 + 1), Some((1, (1, 1), 0)));
    assert_eq!(places.get((32, 0, 0)), None);

    macro_rules! follows {
        ($($step:tt)*) => {
            let named = places$($step)*.into_iter().map(|at| whole.get(at).unwrap());
            assert!(named.eq(whole$($step)*), stringify!($($step)*));
        };
    }
    follows!(.slice((7, (Free, 2), Free)).unwrap());
    follows!(.slice((Free, constant!(5), constant!(1))).unwrap());
    follows!(.zipped_divide(constant!([8, 8])).unwrap());
    follows!(.local_tile(constant!([16, 8]), (1, Free, 2)).unwrap());
    follows!(.local_partition(constant!((4,2):(2,1)), 5).unwrap());
    follows!(.select(constant!((2, 0))).unwrap().coalesce().unwrap());

    type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (1, 1, 1));
    type Copy = tiled_copy!(UniversalCopy<u64>, i64, (8,4):(4,1), (1,1));
    let (tile, at) = (constant!([16, 8]), (1, 2, 1));
    let (places, data) = (
        places.local_tile(tile, at).unwrap(),
        whole.local_tile(tile, at).unwrap(),
    );
    for (mma, copy) in Mma::threads().zip(Copy::threads()) {
        let named = mma
            .partition_c(places)
            .into_iter()
            .chain(copy.partition_source(places));
        let taken = mma
            .partition_c(data)
            .into_iter()
            .chain(copy.partition_source(data));
        assert!(named.map(|at| whole.get(at).unwrap()).eq(taken));
    }
}

#[test]
fn a_part_keeps_the_entries_that_its_layout_has_lost() {
    let row = Tensor::coordinates(constant!(make_identity_layout((1, 128))))
        .local_tile(constant!([1, 64]), (0, 1))
        .unwrap();
    assert_eq!(row.layout().to_string(), "(1,64):(0,1@1)");
    assert_eq!(row.slice((Free, 3)).unwrap().at(0), (0, 67));
    assert_eq!(
        Tensor::coordinates(constant!(make_identity_layout(5))).at(3),
        3
    );
}

#[test]
fn a_scale_may_be_a_run_time_number() {
    type Scaled = layout!((8,?):(?@1,2@0));
    let layout = Scaled::new((8, 5), (-3, 2)).unwrap();
    assert_eq!(layout.to_string(), "(8,5):(-3@1,2@0)");
    assert_eq!(
        Tensor::starting_at([1_i32, 100, 9], layout).at((7, 4)),
        [9, 79, 9]
    );
    assert_eq!(layout.crd2idx((7, 4)), Ok((8, -21)));
    assert_eq!(layout.slice_and_offset((2, Free)).unwrap().1, (0, -6));
    assert_eq!(
        layout.to_dyn().coordinate(&15.into()),
        Ok(IntTuple::flat(&[2, -21]).unwrap())
    );

    assert_eq!(Scaled::from_dyn(&layout.to_dyn()), Ok(layout));
    for other in ["(8,5):(3@0,2@0)", "(8,5):(3,2)"] {
        assert!(
            Scaled::from_dyn(&other.parse().unwrap()).is_err(),
            "{other}"
        );
    }
    assert!(<layout!((8,?):(?,2))>::from_dyn(&layout.to_dyn()).is_err());
}

#[test]
fn elem_less_compares_signed_integers_of_any_width() {
    assert!(elem_less([-5_i32, 3], [0_i64, 1 << 40]));
    assert!(!elem_less([0_u32, u32::MAX], [1_i32, 7]));
    assert!(!elem_less((0, (1, 2)), (1, (-1, 3))));
    assert!(elem_less((3, constant!(2)), constant!((4,3):(3,1))));
    assert!(!elem_less((3, constant!(3)), constant!((4, 3))));
}

#[test]
fn a_scale_may_be_a_constant_or_an_alias() {
    const STEP: u32 = 4;
    type Two = shape!(2);
    assert_layout_eq!((8,2):({STEP}@1@0, Two@1), (8,2):(4@1@0,2@1));
}

#[test]
fn a_tma_copy_of_aliases_gives_types() {
    type Global = layout!((?,128,(4,8)):(?,1,(0,128)));
    type Smem = layout!(tile_to_shape(Layout_K_SW128_Atom(f16), (208, 128)));
    type Places = layout!(get_tma_tensor(make_tma_copy(Global, Smem, f16)));
    type Shares = layout!(tma_partition(
        make_tma_copy(Global, Smem, f16, 2),
        group < 0,
        2 > (Smem)
    ));
    assert_layout_eq!(Places, (?,128,(4,8)):(1@1,1@0,(0,1@2)));
    assert_layout_eq!(box_dim(make_tma_copy(Global, Smem, f16, 2)), (64, 104, 1));
    let inner = constant!(((13312,2),):((1,13312),));
    let start = 6656 + 3 * 64;
    assert_eq!(
        Shares::new(start, inner).unwrap().at(0),
        start ^ (start >> 3 & 0b11_1000)
    );
}

#[test]
fn coordinates_are_copied_and_index_like_any_element() {
    let places = Tensor::identity([2, 1, 2, 1, 2, 3]).unwrap();
    let mut stored = Fragment::<[i64; 6], layout!((2, 1, 2, 1, 2, 3))>::filled([0; 6]);
    stored.copy_from(&places).unwrap();
    assert!(places.iter().all(|at| stored.get(at) == Some(at)));
}

#[test]
fn the_leaves_of_an_identity_may_have_32_bits() {
    type Narrow = layout!((?{i32},?{i32}):(1@0,1@1));
    let whole = Tensor::starting_at([0_i32; 2], Narrow::new((1000, 500), (1, 1)).unwrap());
    let edge = whole.local_tile(constant!([128, 64]), (7, 7)).unwrap();
    assert_eq!((edge.at((127, 63)), whole.at(2001)), ([1023, 511], [1, 2]));
}
