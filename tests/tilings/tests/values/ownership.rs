//! Who owns which element, by brute force.

use std::collections::{BTreeMap, BTreeSet};

use cute_types_core::DynLayout;
use cute_types_core::tiling::{
    DynTiledCopy, DynTiledMma, Operand, Side, global_scales, shared_scales,
};

use crate::spelled::*;

/// Column-major, padded row-major, reversed, and swizzled in stages of panels.
fn tiles(rows: i64, columns: i64) -> Vec<DynLayout> {
    let mut tiles = vec![
        format!("({rows},{columns}):(1,{rows})"),
        format!("({rows},{columns}):({},1)", columns + 8),
        format!("({rows},{columns}):(-1,{rows})"),
    ];
    if rows % 8 == 0 && columns % 16 == 0 {
        tiles.push(format!(
            "tile_to_shape(Sw<1,3,3> o (8,16):(16,1), ({rows},{columns},2))"
        ));
    }
    tiles.iter().map(|tile| layout(tile)).collect()
}

fn image(tile: &DynLayout) -> BTreeSet<i64> {
    offsets((*tile, 0)).into_iter().collect()
}

fn ids(mma: &DynTiledMma) -> Vec<u32> {
    offsets((*mma.thread_layout(), 0))
        .into_iter()
        .map(|id| id as u32)
        .collect()
}

/// Each value's offset, from the definition alone: warps take the permuted atoms in turn.
fn defined(
    mma: &DynTiledMma,
    orders: &[Option<DynLayout>; 3],
    operand: Operand,
    tile: &DynLayout,
    position: i64,
) -> Vec<i64> {
    let counts = [0, 1, 2, 3].map(|mode| mma.thread_layout().mode(mode).size());
    let place = |mode: usize| position / counts[..mode].iter().product::<i64>() % counts[mode];
    let (atom, block, axes) = (
        mma.atom().layout(operand).unwrap(),
        mma.atom().extents(operand),
        operand.axes(),
    );
    let extents = [0, 1].map(|mode| tile.mode(mode).size());
    let repeats = [0, 1].map(|mode| extents[mode] / block[mode] / counts[axes[mode] + 1]);
    let (values, stages) = (
        atom.size() / counts[0],
        tile.size() / extents[0] / extents[1],
    );
    (0..values * repeats[0] * repeats[1] * stages)
        .map(|i| {
            let (index, rest) = (
                atom.get(place(0) + counts[0] * (i % values)).unwrap(),
                i / values,
            );
            let within = [index % block[0], index / block[0]];
            let repeat = [rest % repeats[0], rest / repeats[0] % repeats[1]];
            let [row, column] = [0, 1].map(|mode| {
                let axis = axes[mode];
                let at = within[mode]
                    + block[mode] * (place(axis + 1) + counts[axis + 1] * repeat[mode]);
                orders[axis].map_or(at, |order| {
                    at - at % order.size() + order.get(at % order.size()).unwrap()
                })
            });
            tile.get(row + extents[0] * (column + extents[1] * (rest / repeats[0] / repeats[1])))
                .unwrap()
        })
        .collect()
}

#[test]
fn an_mma_gives_each_thread_what_the_definition_does_and_leaves_no_element_out() {
    for (atom, warps, orders) in [
        (HALF, "(1,3,1):(0,1,0)", ["_", "_", "_"]),
        (
            HALF,
            "(2,1,2):(2,0,1)",
            ["(8,2,2):(1,16,8)", "(2,4,2):(1,4,2)", "_"],
        ),
        (
            "SM70_8x8x4_F16F16F16F16_NT",
            "((2,2),2):((1,4),2)",
            ["_", "_", "(2,4):(4,1)"],
        ),
        ("SM70_8x8x4_F32F16F16F32_TN", "2:1", ["_", "_", "_"]),
        (
            "SM80_8x8x4_F64F64F64F64_TN",
            "(3,1,1):(1,0,0)",
            ["(8,3,2):(1,16,8)", "_", "_"],
        ),
        ("SM90_64x24x16_F32F16F16_RS", "1:0", ["_", "_", "_"]),
        (XE, "(2,2,1):(2,1,0)", ["(8,2,2):(1,16,8)", "_", "32:1"]),
        (SCALED, "(1,2,1):(0,1,0)", ["_", "_", "_"]),
    ] {
        let mma = try_mma(atom, warps, &format!("[{}]", orders.join(","))).unwrap();
        let orders = orders.map(|order| (order != "_").then(|| layout(order)));
        for operand in Operand::ALL
            .into_iter()
            .filter(|&operand| mma.atom().is_in_registers(operand))
        {
            let [rows, columns] = operand.axes().map(|axis| mma.tile()[axis]);
            let (tv, indices) = (
                mma.layout_tv(operand).unwrap(),
                layout(&format!("make_layout(({rows},{columns}))")),
            );
            for id in ids(&mma) {
                let held = offsets((tv.mode(1), tv.mode(0).get(id.into()).unwrap()));
                assert_eq!(held, offsets(mma.partition(operand, &indices, id).unwrap()));
            }
            for tile in tiles(2 * rows, if columns == 24 { 24 } else { 2 * columns }) {
                let mut owners = BTreeMap::new();
                for (position, id) in (0..).zip(ids(&mma)) {
                    let found = offsets(mma.partition(operand, &tile, id).unwrap());
                    assert_eq!(
                        found,
                        defined(&mma, &orders, operand, &tile, position),
                        "{atom} {operand:?} {tile} {id}"
                    );
                    found
                        .into_iter()
                        .for_each(|offset| *owners.entry(offset).or_insert(0) += 1);
                }
                assert!(owners.keys().eq(&image(&tile)), "{atom} {operand:?} {tile}");
                assert_eq!(BTreeSet::from_iter(owners.values()).len(), 1);
            }
        }
    }
}

#[test]
fn a_copy_gives_each_element_to_one_thread_in_aligned_vectors_exactly_where_it_says_so() {
    let mut verdicts = [0; 2];
    for (atom, threads, values) in [
        ("UniversalCopy<u128>", "(8,2):(2,1)", "(1,8):(0,1)"),
        ("UniversalCopy<u64>", "(4,4):(1,4)", "(4,2):(1,4)"),
        ("UniversalCopy<u32>", "((2,2),4):((1,8),2)", "(2,4):(4,1)"),
        ("UniversalCopy<u16>", "(4,8):(8,1)", "(3,1):(1,0)"),
        ("SM75_U32x4_LDSM_N", "(8,4):(4,1)", "(4,2):(2,1)"),
    ] {
        let copy = copy(atom, "f16", threads, values).unwrap();
        let (rows, columns) = (2 * copy.tiler().leaf(0), 2 * copy.tiler().leaf(1));
        let awkward = [
            format!("({rows},{columns}):({},1)", columns + 2),
            format!("Sw<2,1,4> o ({rows},{columns}):({columns},1)"),
            format!("Sw<1,3,3> o 4 o ({rows},{columns}):({columns},1)"),
        ];
        for tile in tiles(rows, columns)
            .into_iter()
            .chain(awkward.map(|tile| layout(&tile)))
        {
            for side in [Side::Source, Side::Destination] {
                let mut owned: Vec<i64> = (0..copy.threads() as u32)
                    .flat_map(|thread| offsets(copy.partition(side, &tile, thread).unwrap()))
                    .collect();
                let width = copy.width(side);
                let is_vector = |run: &[i64]| {
                    run[0] % width == 0 && run.iter().copied().eq(run[0]..run[0] + width)
                };
                let vectorised = owned.chunks(width as usize).all(is_vector);
                assert_eq!(
                    copy.check_side(side, &tile).is_ok(),
                    vectorised,
                    "{atom} {tile}"
                );
                verdicts[vectorised as usize] += 1;
                owned.sort();
                assert!(owned.iter().eq(&image(&tile)), "{atom} {tile}");
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 15), "{verdicts:?}");
}

#[test]
fn a_retiled_fragment_puts_each_element_in_the_register_that_the_mma_reads() {
    for (atom, operand, side, permutation) in [
        (
            "SM75_U32x4_LDSM_N",
            Operand::A,
            Side::Destination,
            "[64,_,32]",
        ),
        (
            "SM75_U32x4_LDSM_N",
            Operand::B,
            Side::Destination,
            "[_,(8,2,2):(1,16,8),_]",
        ),
        (
            "SM75_U32x4_LDSM_N",
            Operand::B,
            Side::Destination,
            "[_,_,32]",
        ),
        (
            "SM75_U16x4_LDSM_T",
            Operand::B,
            Side::Destination,
            "[_,48,32]",
        ),
        ("SM90_U32x4_STSM_N", Operand::C, Side::Source, "[32,32,_]"),
        ("UniversalCopy<u32>", Operand::C, Side::Source, "[_]"),
    ] {
        let mma = try_mma(HALF, FOUR_WARPS, permutation).unwrap();
        let copy = DynTiledCopy::for_mma(&copy_atom(atom), element("f16"), &mma, operand).unwrap();
        for tile in tiles(2 * copy.tiler().leaf(0), 2 * copy.tiler().leaf(1)) {
            let fragment = mma.fragment(operand, &tile).unwrap();
            assert!(fragment.is_bijective().unwrap());
            let retiled = copy.retile(&fragment).unwrap();
            let held = |registers, part| {
                BTreeMap::from_iter(offsets((registers, 0)).into_iter().zip(offsets(part)))
            };
            for thread in (0..128).step_by(9) {
                assert_eq!(
                    held(retiled, copy.partition(side, &tile, thread).unwrap()),
                    held(fragment, mma.partition(operand, &tile, thread).unwrap()),
                    "{atom} {operand:?} {tile} {thread}"
                );
            }
        }
    }
}

#[test]
fn run_time_strides_are_checked_but_give_no_offsets() {
    let (mma, tile) = (
        mma(HALF, FOUR_WARPS),
        with_run_time_strides("(64,32):(32,1)", &[0]),
    );
    let fragment = mma.fragment(Operand::A, &layout("(64,32):(32,1)"));
    assert_eq!(mma.fragment(Operand::A, &tile), fragment);
    refusal(mma.partition(Operand::A, &tile, 0), &["run-time"]);
    let ragged = with_run_time_strides("(48,32):(32,1)", &[0]);
    refusal(
        mma.check_operand(Operand::A, &ragged),
        &["(48,32):(?,1)", "48 is not a multiple"],
    );
}

#[test]
fn scales_fill_their_chunks_with_one_factor_for_each_vector() {
    let sm100 = mma_atom("SM100_MMA_MXF4_SS<e2m1,e2m1,f32,ue8m0,128,192,32,K,K>");
    for (scales, factors) in [
        (global_scales(32, 200, 130), 256 * 8),
        (
            shared_scales(&mma_atom(SCALED), Operand::Sfa, [384, 64, 192]),
            384 * 12,
        ),
        (
            shared_scales(&sm100, Operand::Sfb, [128, 192, 128]),
            256 * 4,
        ),
    ] {
        assert!(image(&scales.unwrap()).into_iter().eq(0..factors));
    }
    let tile = shared_scales(&mma_atom(SCALED), Operand::Sfa, [128; 3]).unwrap();
    let fragment = mma(SCALED, FOUR_WARPS)
        .fragment(Operand::Sfa, &tile)
        .unwrap();
    // Four rows, of eight factors each.
    assert!(image(&fragment).into_iter().eq(0..32));
}
