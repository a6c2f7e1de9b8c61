//! Sweeps: each verdict agrees with brute force, and each remedy is accepted.

use cute_types_core::tiling::{BlockTile, DynTiledMma, Operand, Role, Side};
use cute_types_core::{DynLayout, Tiler};

use crate::spelled::*;

fn product<T: Copy>(choices: &[T]) -> impl Iterator<Item = [T; 3]> {
    let count = choices.len();
    (0..count.pow(3))
        .map(move |i| [i % count, i / count % count, i / count / count].map(|at| choices[at]))
}

#[test]
fn a_warp_layout_is_accepted_exactly_if_it_is_a_bijection() {
    let atom = mma_atom(HALF);
    for shape in [[2, 3, 1], [4, 2, 2], [1, 3, 2]] {
        for stride in product(&[-1, 0, 1, 2, 3, 4, 8]) {
            let warps = DynLayout::flat(&shape, &stride).unwrap();
            let mut ids = offsets((warps, 0));
            ids.sort();
            let result = DynTiledMma::new(&atom, &warps, &Tiler::KEEP);
            assert_eq!(
                result.is_ok(),
                ids.into_iter().eq(0..warps.size()),
                "{warps}"
            );
            let Err(error) = result else { continue };
            let fixed = layout(error.fix().unwrap());
            assert!(
                fixed.shape() == warps.shape() && fixed.is_bijective().unwrap(),
                "{error}"
            );
            if let Some((_, pair)) = error.message().split_once("positions ") {
                let words: Vec<&str> = pair.split(' ').collect();
                let id = |word: &str| warps.crd2idx(&word.parse().unwrap()).unwrap();
                assert!(
                    words[0] != words[2] && id(words[0]) == id(words[2]),
                    "{error}"
                );
            }
        }
    }
}

#[test]
fn the_fitting_warps_are_those_that_pass_the_check() {
    let (atom, [a, b]) = (
        mma_atom(XE),
        ["XE_2D_U16x16x32_LD_N", "XE_2D_U16x32x32_LD_V"].map(copy_atom),
    );
    let tiled = |warps: &DynLayout| DynTiledMma::new(&atom, warps, &Tiler::KEEP).unwrap();
    let mut remedies = 0;
    for (extents, loads) in [
        ([256, 256, 64], [Some(&a), Some(&b)]),
        ([96, 192, 32], [Some(&a), None]),
        ([24, 80, 48], [None; 2]),
    ] {
        let tile = BlockTile::new(&atom, extents, loads).unwrap();
        let fits: Vec<_> = tile.fitting_warps().collect();
        for fit in &fits {
            tile.check(&tiled(&fit.warps)).unwrap();
            assert_eq!(
                tile.warps_of(fit.warp_tile).unwrap().shape(),
                fit.warps.shape()
            );
        }
        for [m, n, k] in product(&[1, 2, 3, 8, 16]) {
            let warps = layout(&format!("make_layout(({m},{n},{k}))"));
            let result = tile.check(&tiled(&warps));
            assert_eq!(
                result.is_ok(),
                fits.iter().any(|fit| fit.warps.shape() == warps.shape())
            );
            if let Err(error) = result {
                tile.check(&tiled(&layout(error.fix().unwrap()))).unwrap();
                remedies += 1;
            }
        }
    }
    assert!(remedies > 200);
}

#[test]
fn each_suggested_tile_and_warp_tile_fits() {
    let (atom, mma) = (
        mma_atom(HALF),
        try_mma(HALF, "(2,3,1):(1,2,0)", "[64,_,_]").unwrap(),
    );
    let block = |extents| BlockTile::new(&atom, extents, [None; 2]).unwrap();
    for given in product(&[1, 2, 24, 64, 104]) {
        let error = block(given).check(&mma).err();
        let advice = error
            .iter()
            .flat_map(|error| error.message().lines())
            .find_map(|line| line.split_once("divide the tile "));
        assert_eq!(advice.is_some(), given != [64, 24, 64]);
        for tile in advice.iter().flat_map(|(_, tiles)| tiles.split(" or ")) {
            block(extents(tile)).check(&mma).unwrap();
        }
        let tile = block([192, 96, 64]);
        if let Err(error) = tile.warps_of(given) {
            tile.warps_of(extents(error.fix().unwrap())).unwrap();
        }
    }
}

#[test]
fn each_remedy_for_a_copy_is_accepted() {
    let mut remedies = 0;
    for atom in ["UniversalCopy<u128>", "UniversalCopy<u32>"] {
        for threads in ["(16,8):(8,1)", "(32,2):(1,32)", "(3,8):(8,1)"] {
            for values in ["(1,8):(0,1)", "(8,1):(1,0)", "(2,4):(1,2)", "(1,3):(0,1)"] {
                let check = |atom, threads, values, tile| {
                    copy(atom, "f16", threads, values)?.check_side(Side::Source, &layout(tile))
                };
                if let Err(error) = copy(atom, "f16", threads, values) {
                    copy(atom, "f16", threads, error.fix().unwrap()).unwrap();
                    continue;
                }
                for tile in [
                    "(768,64):(64,1)",
                    "(768,64):(1,768)",
                    "(768,64):(67,1)",
                    "(48,32):(32,1)",
                    "Sw<3,0,6> o (768,64):(64,1)",
                ] {
                    let Err(error) = check(atom, threads, values, tile) else {
                        continue;
                    };
                    let accepted = |atom: &str, threads: &str, values: &str, tile: &str| {
                        let copy = copy(atom, "f16", threads, values).unwrap();
                        assert!(
                            copy.check_side(Side::Source, &layout(tile)).is_ok(),
                            "{error}"
                        );
                    };
                    if let Some(line) = error
                        .message()
                        .lines()
                        .find_map(|line| line.strip_suffix(" can copy it as it is"))
                    {
                        accepted(line.trim_start_matches("help: "), threads, values, tile);
                    }
                    let Some(fix) = error.fix() else { continue };
                    match fix.split_once(", ") {
                        Some((threads, values)) => accepted(atom, threads, values, tile),
                        None => accepted(atom, threads, values, fix),
                    }
                    remedies += 1;
                }
            }
        }
    }
    assert!(remedies > 30, "{remedies}");
}

#[test]
fn two_roles_share_a_fragment_exactly_if_every_register_agrees() {
    let mmas = [FOUR_WARPS, "(2,2,1):(2,1,0)", "(4,1,1):(1,0,0)"].map(|warps| mma(HALF, warps));
    let indices = layout("(64,64):(1,64)");
    let roles: Vec<_> = mmas
        .iter()
        .flat_map(|mma| {
            [Operand::A, Operand::B, Operand::C].map(|operand| Role {
                mma,
                operand,
                tile: [64; 3],
            })
        })
        .map(|role| {
            let held =
                |thread| offsets(role.mma.partition(role.operand, &indices, thread).unwrap());
            (role, (0..128).map(held).collect::<Vec<_>>())
        })
        .collect();
    for (first, held) in &roles {
        for (second, other) in &roles {
            assert_eq!(first.check_shared_with(second).is_ok(), held == other);
        }
    }
}

#[test]
fn only_warps_that_can_be_built_are_offered() {
    for (name, extents, count) in [
        ("SM70_8x8x4_F32F16F16F32_NT", [48, 96, 4], 2 * 3),
        (
            "SM100_MMA_F16BF16_SS<f16,f16,f32,128,128,K,K>",
            [256, 256, 64],
            1,
        ),
    ] {
        let atom = mma_atom(name);
        let tile = BlockTile::new(&atom, extents, [None; 2]).unwrap();
        assert_eq!(tile.fitting_warps().count(), count);
        for fit in tile.fitting_warps() {
            tile.check(&DynTiledMma::new(&atom, &fit.warps, &Tiler::KEEP).unwrap())
                .unwrap();
        }
    }
}
