//! Copy atoms, against the PTX ISA's account of their instructions.

use cute_types::prelude::*;
use cute_types::{Cause, host};

/// Four 8 by 8 matrices, one after another. Lane `t` gives the address of row `t`.
type Matrices = layout!((32,8):(8,1));

/// What a lane's eight values are, after `ldmatrix.x4` or before `stmatrix.x4`.
fn held(lane: u32, transposed: bool) -> Vec<u16> {
    let of_value = |value: u32| {
        let (row, column) = (lane / 4, lane % 4 * 2 + value % 2);
        value / 2 * 64
            + if transposed {
                column * 8 + row
            } else {
                row * 8 + column
            }
    };
    (0..8).map(|value| of_value(value) as u16).collect()
}

macro_rules! matrix_copies {
    ($($test:ident: $load:ident, $store:ident, $transposed:literal;)*) => {$(
        #[test]
        fn $test() {
            type Load = tiled_copy!($load, u16, 32:1, 8:1);
            type Store = tiled_copy!($store, u16, 32:1, 8:1);
            host::launch(32, |lane| {
                let [mut from, to] = [(); 2].map(|()| lane.shared::<u16, Matrices>());
                for column in 0..8 {
                    from.set((lane.index(), column), lane.index() as u16 * 8 + column);
                }
                let [from, mut to] = [from, to].map(|tile| tile.slice((lane.index(), Free)).unwrap());
                let mut registers = Fragment::<u16, layout!(8:1)>::default();
                lane.copy(lane.thread::<Load>(), &from, &mut registers);
                assert_eq!(registers.as_slice(), held(lane.index(), $transposed));
                lane.copy(lane.thread::<Store>(), &registers, &mut to);
                assert!(to.iter().eq(from.iter()));
            });
        }
    )*};
}

matrix_copies! {
    ldmatrix_and_stmatrix: SM75_U32x4_LDSM_N, SM90_U32x4_STSM_N, false;
    their_transposing_forms: SM75_U16x8_LDSM_T, SM90_U16x8_STSM_T, true;
}

#[test]
fn a_narrow_ldmatrix_takes_only_the_first_lanes_addresses() {
    type Load = tiled_copy!(SM75_U32x1_LDSM_N, u16, 32:1, 2:1);
    host::launch(32, |lane| {
        let mut row = lane
            .shared::<u16, Matrices>()
            .slice((lane.index(), Free))
            .unwrap();
        for column in 0..8 {
            row.set(column, lane.index() as u16 * 8 + column);
        }
        let mut registers = Fragment::<u16, layout!(2:1)>::default();
        lane.copy(lane.thread::<Load>(), &row, &mut registers);
        assert_eq!(registers.as_slice(), &held(lane.index(), false)[..2]);
    });
}

type Fetch = tiled_copy!(SM80_CP_ASYNC_CACHEGLOBAL<u128>, u32, (8,2):(2,1), (1,4));
type Tile = layout!((16,8):(8,1));

#[test]
fn cp_async_arrives_group_by_group() {
    let data = Vec::from_iter(0..256u32);
    host::launch(16, |lane| {
        let thread = lane.thread::<Fetch>();
        let stages = [&data[..128], &data[128..]].map(|data| {
            let from = thread.partition_source(View::new(data, Tile::default()).unwrap());
            let mut to = thread.partition_destination(lane.shared::<u32, Tile>());
            lane.copy(thread, &from, &mut to);
            lane.commit_copies();
            (from, to)
        });
        lane.wait_for_copies::<1>();
        assert!(stages[0].0.iter().eq(stages[0].1.iter()));
        lane.wait_for_copies::<0>();
        assert!(stages[1].0.iter().eq(stages[1].1.iter()));
    });
}

#[test]
fn copy_if_skips_instructions_or_fills_them() {
    type Fill = tiled_copy!(SM80_CP_ASYNC_CACHEGLOBAL_ZFILL<u128>, u32, 1:1, 4:1);
    let mut from = Fragment::<u32, layout!((4, 2))>::default();
    from.as_mut_slice()
        .copy_from_slice(&[1, 2, 3, 4, 5, 6, 7, 8]);
    let chosen = View::new(&[false, true], constant!(2:1)).unwrap();
    host::launch(1, |lane| {
        let [mut skipped, mut filled] = [(); 2].map(|()| lane.shared::<u32, layout!((4, 2))>());
        lane.copy_if(Fetch::thread(0).unwrap(), &chosen, &from, &mut skipped);
        lane.copy_if(lane.thread::<Fill>(), &chosen, &from, &mut filled);
        lane.commit_copies();
        lane.wait_for_copies::<0>();
        assert!(skipped.iter().eq([!0, !0, !0, !0, 5, 6, 7, 8]));
        assert!(filled.iter().eq([0, 0, 0, 0, 5, 6, 7, 8]));
    });
}

#[test]
fn run_time_extents_are_checked_at_run_time() {
    type Move = tiled_copy!(UniversalCopy<u64>, u32, 1:1, 2:1);
    let pairs = |count| <layout!((2,?):(1,2))>::new((2, count), (1, 2)).unwrap();
    let (data, mut copied) = (Vec::from_iter(1..7u32), vec![0; 6]);
    let to = SharedView::new(&mut copied, pairs(3)).unwrap();
    host::launch(1, |lane| {
        let copy = |count| {
            lane.copy(
                lane.thread::<Move>(),
                &View::new(&data, pairs(count)).unwrap(),
                &mut { to },
            )
        };
        let differ = Cause::SizesDiffer {
            source: 4,
            destination: 6,
        };
        assert_eq!([copy(2), copy(3)], [Err(differ), Ok(())]);
    });
    assert_eq!(copied, data);
}

#[test]
fn a_thread_value_layout_gives_each_thread_its_values() {
    type Tv = layout!(((4,8),(4,2)):((32,1),(8,128)));
    type Move = tiled_copy!(UniversalCopy<u128>, u32, Tv, (8, 32), tv);
    type Tile = layout!((8,32):(32,1));
    assert_layout_eq!(
        partition_S(Move, Tile),
        partition_S(make_tiled_copy_tv(UniversalCopy<u128>, u32, ((4,8),(4,2)):((32,1),(8,128)), (8,32)), (8,32):(32,1))
    );
    let data = Vec::from_iter(0..256u32);
    let tile = View::new(&data, Tile::default()).unwrap();
    host::launch(32, |lane| {
        let (thread, mut registers) = (
            lane.thread::<Move>(),
            Fragment::<u32, layout!(8:1)>::default(),
        );
        lane.copy(thread, &thread.partition_source(tile), &mut registers);
        let expected = (0..8).map(|value| tile.get(Tv::default().at((lane.index(), value))));
        assert!(registers.iter().map(Some).eq(expected));
    });
}

#[test]
fn a_vector_atom_copies_a_ragged_matrix_through_a_mask() {
    type Load = tiled_copy!(UniversalCopy<u128>, u32, (8,4):(4,1), (1,4));
    type Matrix = layout!((?,?):(?,?));
    // Whole and aligned rows, rows that begin anywhere, and columns.
    for stride in [(16, 1), (15, 1), (1, 5)] {
        let layout = Matrix::new((5, 14), stride).unwrap();
        let mut data: Vec<u32> = (1..=layout.cosize() as u32).collect();
        let mut copy = vec![0; data.len()];
        let from = cute_types::tensor::SharedView::new(&mut data, layout).unwrap();
        let to = cute_types::tensor::SharedView::new(&mut copy, layout).unwrap();
        host::launch(32, |lane| {
            let thread = lane.thread::<Load>();
            let [from, to] =
                [from, to].map(|all| all.masked().local_tile(constant!([8, 16]), (0, 0)).unwrap());
            let mut registers = Fragment::<u32, layout!((4, 1, 1))>::filled(u32::MAX);
            lane.copy(thread, &thread.partition_source(from), &mut registers);
            assert!(registers.iter().eq(thread.partition_source(from).iter()));
            lane.copy(thread, &registers, &mut thread.partition_destination(to));
        });
        assert_eq!(to, from);
    }
}
