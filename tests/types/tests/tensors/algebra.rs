//! The algebra on safe views gives the elements that its definition says, or is refused.

use cute_types::prelude::*;
use cute_types::tensor::{Admits, Borrowed, BorrowedMut};
use cute_types::{Cause, Swizzle, X};
use proptest::prelude::*;

use crate::{are_distinct, cases, numbered};

type Matrix = layout!((?,?):(?,?));
type Cube = layout!((?,?,?):(?,?,?));
type Swizzled = SwizzledLayout<Swizzle<shape!(1), shape!(1), shape!(1)>, i64, Matrix>;

fn offsets(layout: impl IsLayout) -> Vec<i64> {
    Tensor::counting(layout).iter().collect()
}

/// What `with_layout` gives over data that ends where the old layout does.
fn assert_relayout_is_sound<Old: IsLayout, New: IsLayout>(old: Old, new: New) -> bool
where
    for<'a> Borrowed<'a, i64>: Admits<Old, New>,
    for<'a> BorrowedMut<'a, i64>: Admits<Old, New>,
{
    const ORIGIN: i64 = 32;
    let (have, want) = (offsets(old), offsets(new));
    let mut data: Vec<i64> = (-ORIGIN..=*have.iter().max().unwrap()).collect();
    let view = View::with_origin(&data, ORIGIN as usize, old).unwrap();
    let relaid = view.with_layout(new).into_result();
    let is_accepted = relaid.is_ok();
    if let Ok(relaid) = relaid {
        assert!(
            want.iter().all(|offset| have.contains(offset)),
            "{old} as {new}"
        );
        assert!(relaid.iter().eq(want.iter().copied()));
    }
    if let Ok(view) = ViewMut::with_origin(&mut data, ORIGIN as usize, old) {
        let is_mutable = view.with_layout(new).into_result().is_ok();
        assert!(
            !is_mutable || is_accepted && are_distinct(&want),
            "{old} as {new}"
        );
    }
    is_accepted
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn a_composition_exists_exactly_where_its_indices_do(
        len in 1..30_i64, pitch in 1..4_i64, shape in [1..5_i64, 1..5], stride in [-2..8_i64, -2..8],
    ) {
        let mut data = numbered(((len - 1) * pitch + 1) as usize);
        let mut view = ViewMut::new(&mut data, <layout!(?:?)>::new(len, pitch).unwrap()).unwrap();
        let tiler = Matrix::new((shape[0], shape[1]), (stride[0], stride[1])).unwrap();
        let indices = offsets(tiler);
        let inside = stride.iter().all(|stride| *stride >= 0) && indices.iter().all(|index| *index < len);
        let expected: Vec<_> = indices.iter().map(|index| index * pitch).collect();
        let found = view.view().composition(tiler).ok().map(|part| part.iter().collect());
        prop_assert_eq!(found, inside.then_some(expected));
        if view.view_mut().composition(tiler).is_ok() {
            prop_assert!(inside && are_distinct(&indices));
        }
    }

    #[test]
    fn a_composition_by_mode_stays_inside_each_mode(shape in [1..6_i64, 1..6], taken in [1..7_i64, 1..4]) {
        let mut data = numbered((shape[0] * shape[1]) as usize);
        let view = ViewMut::new(&mut data, Matrix::new((shape[0], shape[1]), (1, shape[0])).unwrap()).unwrap();
        let part = view.composition((taken[0], <layout!(?:2)>::new(taken[1], 2).unwrap()));
        prop_assert_eq!(part.is_ok(), taken[0] <= shape[0] && 2 * taken[1] - 1 <= shape[1]);
        if let Ok(part) = part {
            prop_assert!(part.iter().eq((0..taken[0] * taken[1]).map(|i| i % taken[0] + i / taken[0] * 2 * shape[0])));
        }
    }

    #[test]
    fn a_projected_tile_is_the_tile_of_the_entries_that_are_kept(
        shape in [1..9_i64, 1..9], tile in [1..4_i64, 1..4, 1..4], at in [-1..4_i64, -1..4, -1..4],
    ) {
        let data = numbered((shape[0] * shape[1]) as usize);
        let view = View::new(&data, Matrix::new((shape[0], shape[1]), (shape[1], 1)).unwrap()).unwrap();
        let (kept, by) = ([tile[0], tile[2]], constant!((1, X, 1)));
        prop_assert_eq!(view.local_tile_by(tile, at, by).ok(), view.local_tile(kept, [at[0], at[2]]).ok());
        let row = view.local_tile(kept, (at[0], Free)).ok();
        prop_assert_eq!(view.local_tile_by(tile, (at[0], at[1], Free), by).ok(), row);
        prop_assert_eq!(view.local_tile(kept, (at[0],)).ok(), row);
    }

    #[test]
    fn threads_that_differ_in_a_dropped_mode_share_their_part(rows in 1..9_i64, thread in 0..7_u32) {
        let data = numbered(2 * rows as usize);
        let view = View::new(&data, Matrix::new((rows, 2), (2, 1)).unwrap()).unwrap();
        let part = view.local_partition_by(constant!((2,3):(3,1)), thread, constant!((1, X)));
        let own = (0..rows).map(|index| 2 * (i64::from(thread) / 3 + 2 * (index % (rows / 2))) + index / (rows / 2));
        prop_assert_eq!(part.is_ok(), thread < 6 && rows % 2 == 0);
        if let Ok(part) = part {
            prop_assert!(part.iter().eq(own));
        }
    }

    #[test]
    fn a_safe_view_that_begins_later_ends_where_it_did(shape in [1..5_i64, 1..4, 1..4], at in [-1..5_i64, -1..10]) {
        type Nested = layout!((?,(?,?)):(1,(?,?)));
        let [rows, inner, outer] = shape;
        let layout = Nested::new((rows, (inner, outer)), (1, (rows, rows * inner))).unwrap();
        let mut data = numbered((rows * inner * outer) as usize);
        let rest = ViewMut::new(&mut data, layout).unwrap().domain_offset(at);
        prop_assert_eq!(rest.is_ok(), layout.get(at).is_some());
        if let Ok(rest) = rest {
            let is_later = |index: &i64| index % rows >= at[0] && index / rows % inner >= at[1] % inner && index / rows / inner >= at[1] / inner;
            prop_assert!(rest.iter().eq((0..rows * inner * outer).filter(is_later)));
            let unbounded = Tensor::counting(layout).domain_offset(at).unwrap();
            prop_assert_eq!((unbounded.layout(), unbounded.get(0)), (layout, rest.get(0)));
        }
    }

    #[test]
    fn a_new_layout_has_only_offsets_of_the_old(
        shape in [1..4_i64, 1..4, 1..4], stride in [-2..7_i64, -2..7, -2..7], new in [1..4_i64, 1..4, -2..7, -2..7],
    ) {
        let old = Cube::new((shape[0], shape[1], shape[2]), (stride[0], stride[1], stride[2])).unwrap();
        assert_relayout_is_sound(old, Matrix::new((new[0], new[1]), (new[2], new[3])).unwrap());
    }

    #[test]
    fn so_has_one_with_a_swizzle_on_either_side(
        old in [1..9_i64, 1..4, 1..3, 0..10, 0..9], new in [1..5_i64, 1..3, 0..3, 0..10, 0..9],
    ) {
        let plain = |it: [i64; 5]| Matrix::new((it[0], it[1]), (it[2], it[3])).unwrap();
        let swizzled = |it: [i64; 5]| Swizzled::new(it[4], plain(it)).unwrap();
        assert_relayout_is_sound(swizzled(old), swizzled(new));
        assert_relayout_is_sound(swizzled(old), plain(new));
        assert_relayout_is_sound(plain(old), swizzled(new));
    }

    #[test]
    fn a_view_without_gaps_takes_any_layout_that_fits(rows in 1..6_i64, columns in 1..6_i64, new in [1..5_i64, 1..5, 0..7, 0..7]) {
        let old = Matrix::new((rows, columns), (columns, 1)).unwrap();
        let new = Matrix::new((new[0], new[1]), (new[2], new[3])).unwrap();
        prop_assert_eq!(assert_relayout_is_sound(old, new), new.cosize() <= rows * columns);
    }
}

#[test]
fn a_view_with_gaps_takes_layouts_that_step_over_them() {
    let padded = Matrix::new((4, 6), (10, 1)).unwrap();
    let split = Cube::new((2, 3, 4), (3, 1, 10)).unwrap();
    let diagonal = Matrix::new((4, 1), (11, 0)).unwrap();
    assert!(assert_relayout_is_sound(padded, split) && assert_relayout_is_sound(padded, diagonal));

    let data = numbered(36);
    let relaid = |len| {
        let row = <layout!(?:1)>::new(len, 1).unwrap();
        View::new(&data, padded).unwrap().with_layout(row).err()
    };
    assert_eq!(
        [relaid(6), relaid(7)],
        [None, Some(Cause::StepsIntoGap { step: 1 })]
    );
    assert_eq!(
        relaid(37).unwrap().to_string(),
        "it reaches the offset 36, and the view has only 0 to 35"
    );
}

/// As attention does after its first product.
#[test]
fn an_accumulator_is_rows_and_columns_and_the_next_operand() {
    type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN, (1, 1, 1));
    type Scores = layout!((32,16):(16,1));
    let (thread, cells) = (Mma::thread(6).unwrap(), Tensor::counting(Scores::default()));
    let mut scores = Fragment::<i64, FragmentLayout<Mma, role::C, Scores>>::default();
    scores.copy_from(&thread.partition_c(cells));

    let operand = scores
        .view()
        .with_layout(constant!(((2,2,2),2,1):((1,2,8),4,0)));
    assert!(operand.iter().eq(thread.partition_a(cells)));

    let matrix = scores
        .view_mut()
        .composition(constant!(((2,2),(2,2)):((2,4),(1,8))));
    for (index, row) in [1, 9, 17, 25].into_iter().enumerate() {
        let cells = matrix.view().slice((index, Free)).unwrap();
        assert!(
            cells
                .iter()
                .eq([4, 5, 12, 13].map(|column| 16 * row + column))
        );
    }
}

#[test]
fn rearrangements_keep_the_elements_and_the_swizzle() {
    let mut data = numbered(48);
    let mut view =
        ViewMut::new(&mut data, constant!(Sw<1,1,1> o (2,(3,4),2):(1,(2,6),24))).unwrap();
    let all: Vec<_> = view.iter().collect();
    macro_rules! assert_part {
        ($part:expr, $layout:literal, $indices:expr) => {{
            let part = $part;
            assert_eq!(
                part.layout().to_string(),
                concat!("Sw<1,1,1> o 0 o ", $layout)
            );
            assert!(
                part.iter()
                    .eq($indices.into_iter().map(|index: usize| all[index]))
            );
        }};
    }
    assert_part!(view.view_mut().coalesce(), "48:1", 0..48);
    assert_part!(
        view.view_mut().coalesce_by(constant!((1, 1, 1))),
        "(2,12,2):(1,2,24)",
        0..48
    );
    assert_part!(view.view_mut().flatten(), "(2,3,4,2):(1,2,6,24)", 0..48);
    assert_part!(
        view.view_mut().group(constant!(1), constant!(3)),
        "(2,((3,4),2)):(1,((2,6),24))",
        0..48
    );
    assert_part!(
        view.view_mut().take(constant!(0), constant!(2)),
        "(2,(3,4)):(1,(2,6))",
        0..24
    );
    assert_part!(
        view.view_mut().select(constant!((2, 0))),
        "(2,2):(24,1)",
        [0, 24, 1, 25]
    );
    assert_part!(view.view_mut().mode(constant!((1, 0))), "3:2", [0, 2, 4]);
}

#[test]
fn a_broadcast_is_filtered_away() {
    let data = numbered(6);
    let scales = View::new(&data, constant!((2,16,3):(1,0,2))).unwrap();
    assert_eq!(scales.filter_zeros().extents(), [2, 1, 3]);
    assert!(scales.filter_zeros().iter().eq(0..6) && scales.filter().iter().eq(0..6));
}

#[test]
fn tensors_without_memory_take_what_a_safe_view_refuses() {
    let offsets = Tensor::counting(constant!((2,3):(1,2)));
    assert_eq!(offsets.select(constant!((1, 1))).at((2, 2)), 8);
    assert_eq!(offsets.composition(constant!(9:1)).at(8), 8);
    assert_eq!(
        offsets
            .slice((1, Free))
            .unwrap()
            .with_layout(constant!(2:100))
            .at(1),
        101
    );
}

#[test]
fn a_safe_view_does_not_move_along_a_static_extent() {
    let data = numbered(16);
    let view = View::new(&data, constant!(Sw<1,1,1> o (4,4):(4,1))).unwrap();
    assert_eq!(view.domain_offset((0, Free)).unwrap(), view);
    let overhang = Cause::Overhang { end: 5, extent: 4 };
    assert_eq!(view.domain_offset((1, Free)).err(), Some(overhang));
}

/// `ui-tests` shows that one thread cannot copy such a part.
#[test]
fn the_part_that_lanes_exchange_stays_marked_and_has_its_elements() {
    type Tile = layout!((16,32):(32,1));
    type Mma = tiled_mma!(SM80_16x8x16_F32F16F16F32_TN);
    type Load = mma_copy!(SM75_U32x4_LDSM_N, f16, Mma, A);
    fn marked<S, L: IsLayout, Atom>(
        part: Tensor<S, cute_types::tiling::Exchanged<L, Atom>>,
    ) -> Tensor<S, cute_types::tiling::Exchanged<L, Atom>> {
        part
    }
    let (from, mut to): (Vec<u16>, _) = ((0..512).collect(), vec![0; 512]);
    let thread = Load::thread(1).unwrap();
    let rows = thread.partition_source(View::new(&from, Tile::default()).unwrap());
    let row = marked(rows.slice((Free, Free, 1)).unwrap().flatten().coalesce());
    assert!(
        marked(row.local_tile(constant!(4), 1).unwrap())
            .iter()
            .eq(52..56)
    );
    type Step = layout!(((8,1)):((1,0)));
    marked(
        rows.part_as::<cute_types::tensor::selection::slice, Step, _>(((Free, 0, 0),))
            .unwrap(),
    );

    // Two parts of the same side have the same elements.
    thread
        .partition_source(ViewMut::new(&mut to, Tile::default()).unwrap())
        .copy_from(&rows);
    assert_eq!((&to[32..40], &to[48..56]), (&from[32..40], &from[48..56]));
}

#[test]
fn only_a_mutable_view_refuses_to_have_an_element_twice() {
    let (mut data, twice) = (numbered(2), constant!((2,2):(1,0)));
    let mut view = ViewMut::new(&mut data, constant!(2:1)).unwrap();
    assert!(view.view().composition(twice).iter().eq([0, 1, 0, 1]));
    assert!(view.view().with_layout(twice).iter().eq([0, 1, 0, 1]));

    // The result is the static 2:0, whatever the stride is.
    let single = view.view_mut().with_layout(constant!(1:0));
    assert!(
        single
            .composition(<layout!(2:?)>::new(2, 0).unwrap())
            .is_err()
    );

    let longer = view.masked().with_layout(constant!((1,3):(0,1)));
    assert!(longer.iter().eq([0, 1, 0]));
    let cells = Tensor::identity([2, 2])
        .unwrap()
        .with_layout(constant!((2,2):(1@1,1@0)));
    assert_eq!(cells.unwrap().get((1, 0)), Some([0, 1]));
}

#[test]
fn a_swizzled_tiler_counts_with_its_swizzle() {
    let data = numbered(7);
    let view = View::new(&data, constant!(4:2)).unwrap();
    assert!(
        view.composition(constant!(Sw<1,0,1> o 3:1))
            .iter()
            .eq([0, 2, 6])
    );
}

#[test]
fn a_view_with_32_bit_leaves_has_the_parts_of_its_wide_twin() {
    type Narrow = layout!((?{i32},?{i32}):(?{i32},1));
    let (data, narrow) = (numbered(29), Narrow::new((5, 5), (6, 1)).unwrap());
    let wide = View::new(&data, Matrix::new((5, 5), (6, 1)).unwrap()).unwrap();
    let view = View::new(&data, cute_types::Argument::new(narrow).layout()).unwrap();
    assert_eq!(
        view.domain_offset((2, 1)).unwrap(),
        wide.domain_offset((2, 1)).unwrap()
    );
    assert_eq!(wide.with_layout(narrow).unwrap(), view);
    let tiler = constant!([4, 4]);
    assert_eq!(
        view.masked().local_tile(tiler, (1, 1)).unwrap(),
        wide.masked().local_tile(tiler, (1, 1)).unwrap()
    );
    assert!(view.composition(((1_i64 << 32) + 2, 2)).is_err());
    let empty = Narrow::new_or_empty((0, 5), (6, 1)).unwrap();
    assert_eq!(
        View::new(&data[..0], empty)
            .unwrap()
            .masked()
            .iter()
            .count(),
        0
    );
}
