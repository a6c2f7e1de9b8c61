//! The hardware rules, against the tiles that they describe and against brute force.

use std::collections::{HashMap, HashSet};

use cute_types_core::hardware::*;
use cute_types_core::notation::{Dialect, Tree, evaluate};
use cute_types_core::{DynLayout, ErrorKind, IntTuple};
use cute_types_vectors::{Case, Outcome, read};

fn layout(text: &str) -> DynLayout {
    text.parse().unwrap()
}

fn tiled(mode: SwizzleMode, element: ElementType, major: Major, shape: &[i64]) -> DynLayout {
    mode.atom(element, major)
        .tile_to_shape(&IntTuple::flat(shape).unwrap())
        .unwrap()
}

fn offsets(layout: &DynLayout) -> Vec<i64> {
    (0..layout.size())
        .map(|index| layout.get(index).unwrap())
        .collect()
}

const MODES: [SwizzleMode; 4] = [
    SwizzleMode::None,
    SwizzleMode::B32,
    SwizzleMode::B64,
    SwizzleMode::B128,
];

#[test]
fn each_descriptor_addresses_its_tile_and_each_fix_has_one() {
    for Case { expr, outcome } in read("descriptors") {
        let tree = Tree::parse(&expr, Dialect::Text).unwrap();
        let [tile, element, major] = [0, 1, 2].map(|index| tree.root().child(index));
        let (tile, element, major) = (
            tile.layout().unwrap(),
            element.text().parse().unwrap(),
            major.text().parse().unwrap(),
        );
        let addressed = |tile: &DynLayout, major| match expr.starts_with("umma") {
            true => UmmaDescriptor::new(tile, element, major)?.layout(
                element,
                major,
                tile.mode(0).size(),
            ),
            false => GmmaDescriptor::new(tile, element, major)?.layout(
                element,
                major,
                tile.mode(0).size(),
            ),
        };
        match (outcome, addressed(&tile, major)) {
            (Outcome::Expect(_), found) => {
                assert_eq!(offsets(&found.unwrap()), offsets(&tile), "{expr}")
            }
            (_, Err(error)) => {
                let major = if error.message().contains("store it K-major") {
                    Major::K
                } else {
                    major
                };
                assert!(
                    error
                        .fix()
                        .is_none_or(|fix| addressed(&layout(fix), major).is_ok()),
                    "{error}"
                );
            }
            _ => assert!(evaluate(&expr).is_err(), "{expr}"),
        }
    }
}

#[test]
fn staged_descriptors_address_each_slice() {
    let element = ElementType::Bf16;
    for (mode, major) in MODES
        .into_iter()
        .flat_map(|mode| [(mode, Major::K), (mode, Major::MN)])
    {
        let tile = tiled(mode, element, major, &[128, 128, 3]);
        let all = GmmaDescriptors::new(&tile, element, major, 64).unwrap();
        assert_eq!((all.blocks(), all.k_steps(), all.stages()), (2, 8, 3));
        for index in 0..48 {
            let (block, step, stage) = (index % 2, index / 2 % 8, index / 16);
            let descriptor = all.at(block, step, stage);
            let addressed = descriptor.layout(element, major, 64).unwrap();
            let start = if addressed.swizzle().is_some() {
                0
            } else {
                i64::from(descriptor.start_address() / 2)
            };
            let first = i64::from(block * 64 + (step * 16 + stage * 128) * 128);
            for element in 0..64 * 16 {
                assert_eq!(
                    addressed.get(element).map(|offset| start + offset),
                    tile.get(first + element % 64 + element / 64 * 128)
                );
            }
        }
        assert_eq!(all.get(0, 8, 0), None);
    }
}

#[test]
fn an_address_must_be_aligned_and_leave_the_last_step_in_range() {
    let tile = tiled(SwizzleMode::B128, ElementType::F16, Major::K, &[128, 64, 4]);
    let all = UmmaDescriptors::new(&tile, ElementType::F16, Major::K, 128).unwrap();
    assert_eq!(
        all.checked_add_address(2048)
            .unwrap()
            .at(0, 1, 1)
            .start_address(),
        2048 + 32 + 16384
    );
    assert!(all.checked_add_address(512).is_err() && all.checked_add_address(224 << 10).is_err());
}

#[test]
fn tma_boxes_put_each_element_where_the_tile_has_it() {
    let element = ElementType::F16;
    for (mode, major) in MODES
        .into_iter()
        .flat_map(|mode| [(mode, Major::K), (mode, Major::MN)])
    {
        let tile = tiled(mode, element, major, &[320, 128, 2]);
        let tma = TmaTile::staged(&tile, element).unwrap();
        let [inner, outer] = [0, 1].map(|dimension| i64::from(tma.box_dim()[dimension]));
        assert_eq!(tma.boxes() * tma.box_bytes(), tma.transaction_bytes());
        assert_eq!(tma.transaction_bytes(), 320 * 128 * 2);
        for (index, stage) in (0..tma.boxes()).flat_map(|index| [(index, 0), (index, 1)]) {
            let [x, y] = tma.box_coordinates(index, [0, 0]).map(i64::from);
            for position in 0..inner * outer {
                let (x, y) = (x + position % inner, y + position / inner);
                let (row, column) = if major == Major::K { (y, x) } else { (x, y) };
                let dense = i64::from(tma.box_offset(index, stage) / 2) + position;
                let landed = mode
                    .swizzle(element)
                    .map_or(dense, |swizzle| swizzle.apply(dense));
                assert_eq!(
                    Some(landed),
                    tile.get(row + 320 * (column + 128 * i64::from(stage))),
                    "{tile}"
                );
            }
        }
    }
}

#[test]
fn a_tensor_map_keeps_the_drivers_limits() {
    let tma = TmaTile::new(&layout("Sw<3,3,3> o (128,64):(64,1)"), ElementType::F16).unwrap();
    let map = tma
        .tensor_map(256, &layout("(1000,500,3):(504,1,504000)"))
        .unwrap();
    assert_eq!(
        (map.global_dim(), map.global_strides(), map.box_dim()),
        (&[500, 1000, 3][..], &[1008, 1008000][..], &[64, 128, 1][..])
    );
    for (address, global) in [
        (264, "(1000,500):(504,1)"),
        (256, "(1000,500):(500,1)"),
        (256, "(1000,500):(1,1000)"),
        (256, "(4294967297,64):(64,1)"),
        (256, "(2,64):(549755813888,1)"),
        (256, "(2,64):(-64,1)"),
        (256, "(2,64,2,2,2,2):(64,1,128,256,512,1024)"),
    ] {
        assert!(
            tma.tensor_map(address, &layout(global)).is_err(),
            "{global} at {address}"
        );
    }
    assert_eq!(tma.check_address(1024), Ok(()));
}

#[test]
fn instruction_descriptors_give_their_fields_back() {
    use ElementType::*;
    let descriptor =
        InstructionDescriptor::new(E4m3, E5m2, F32, 128, 48, Major::K, Major::MN).unwrap();
    assert_eq!(
        (descriptor.m(), descriptor.n(), descriptor.majors()),
        (128, 48, [Major::K, Major::MN])
    );
    let refusal = |a, m, n, major| {
        InstructionDescriptor::new(a, a, F32, m, n, Major::K, major)
            .unwrap_err()
            .kind()
    };
    assert_eq!(refusal(E4m3, 128, 40, Major::MN), ErrorKind::Extent);
    assert_eq!(refusal(F16, 256, 8, Major::K), ErrorKind::Extent);
    assert_eq!(refusal(F16, 96, 64, Major::K), ErrorKind::Extent);
    assert_eq!(refusal(I8, 128, 64, Major::K), ErrorKind::Element);
}

#[test]
fn banks_and_sectors_match_a_count_of_words() {
    for (vector, step, jump) in [1, 2, 4].into_iter().flat_map(|vector| {
        (0..20).flat_map(move |step| [0, 1, 8, 33].map(|jump| (vector, step, jump)))
    }) {
        let access = layout(&format!(
            "((4,8),{vector}):(({},{}),1)",
            step * vector,
            jump * vector
        ));
        let words = |lanes: &[i64]| -> HashSet<i64> {
            lanes
                .iter()
                .flat_map(|&first| first..first + vector)
                .collect()
        };
        let lanes = &offsets(&access)[..32];
        let worst = |phase: &[i64]| {
            let mut banks = HashMap::new();
            words(phase)
                .iter()
                .for_each(|word| *banks.entry(word % 32).or_insert(0) += 1);
            banks.into_values().max()
        };
        let ways = lanes.chunks(32 / vector as usize).filter_map(worst).max();
        assert_eq!(
            Some(BankConflicts::of(&access, ElementType::F32).unwrap().ways()),
            ways,
            "{access}"
        );
        let sectors: HashSet<_> = words(lanes).iter().map(|word| word / 8).collect();
        assert_eq!(
            Sectors::of(&access, ElementType::F32).unwrap().touched() as usize,
            sectors.len(),
            "{access}"
        );
    }
}

#[test]
fn the_swizzle_that_is_found_removes_the_conflict() {
    for (access, element) in [
        ("(32,8):(64,1)", ElementType::F16),
        ("(32,1):(32,0)", ElementType::F32),
        ("(32,4):(16,1)", ElementType::F32),
    ] {
        assert!(check_conflict_free(&layout(access), element).is_err());
        assert_eq!(
            check_conflict_free(
                &find_swizzle(&layout(access), element, &[]).unwrap(),
                element
            ),
            Ok(())
        );
    }
    let stores =
        layout("composition(Sw<3,3,3> o (64,(64,2)):(64,(1,4096)), ((16,2),8):((512,1),64))");
    assert_eq!(
        BankConflicts::of(&stores, ElementType::F16).unwrap().ways(),
        1
    );
}
