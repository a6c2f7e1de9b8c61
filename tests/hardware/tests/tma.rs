//! TMA copies, against a model of the hardware that knows only the tensor map and each box's
//! coordinates.

use std::collections::HashMap;

use cute_types_core::hardware::{ElementType, TensorMapParameters, TmaCopy, multicast_mask};
use cute_types_core::notation::{Dialect, Tree};
use cute_types_core::{DynLayout, Error, IntTuple};

/// A layout in which a leaf may be `?`.
fn layout(text: &str) -> DynLayout {
    let tree = Tree::parse(text, Dialect::Text).unwrap();
    tree.root().pattern().unwrap().to_layout().unwrap()
}

fn copy(global: &str, shared: &str, tiler: &str, ctas: i64) -> Result<TmaCopy, Error> {
    TmaCopy::tiled(
        &layout(global),
        &layout(shared),
        ElementType::F16,
        &tiler.parse()?,
        ctas,
    )
}

fn leaves(tuple: &IntTuple) -> Vec<i64> {
    (0..tuple.leaf_count())
        .map(|leaf| tuple.leaf(leaf))
        .collect()
}

/// The global offset of each element of the box `at`, in the order of shared memory. `None` is filled.
fn read_box(map: &TensorMapParameters, at: [i32; 5]) -> Vec<Option<i64>> {
    let element = |mut index: i64| {
        let mut offset = 0;
        for (dimension, extent) in map
            .box_dim()
            .iter()
            .map(|extent| i64::from(*extent))
            .enumerate()
        {
            let position = i64::from(at[dimension]) + index % extent;
            index /= extent;
            let bytes = dimension
                .checked_sub(1)
                .map_or(2, |outer| map.global_strides()[outer]);
            offset += position * bytes as i64 / 2;
            (0..map.global_dim()[dimension] as i64)
                .contains(&position)
                .then_some(())?;
        }
        Some(offset)
    };
    (0..map.box_dim().iter().product::<u32>().into())
        .map(element)
        .collect()
}

/// Loads the first and the last tile of `global` into the last stage, with a copy made for `pattern`.
fn loads_its_tiles(pattern: &str, global: &str, shared: &str, tiler: &str, ctas: i64) {
    let planned = copy(pattern, shared, tiler, ctas).unwrap_or_else(|error| panic!("{error}"));
    let (global, shared, tiler) = (
        layout(global),
        layout(shared).unswizzled(),
        tiler.parse().unwrap(),
    );
    let (map, boxes) = (planned.tensor_map(0, &global).unwrap(), planned.tile());
    let coordinates = planned.with_global(&global).unwrap().tma_tensor();
    let identity = DynLayout::identity(global.shape()).unwrap();
    let [offsets, coordinates, places] =
        [global, coordinates, identity].map(|whole| whole.zipped_divide(&tiler).unwrap());
    let (size, stage) = (offsets.mode(0).size(), boxes.stages() - 1);
    for tile in [0, offsets.mode(1).size() - 1] {
        let mut origin = leaves(&coordinates.coordinate(&(tile * size).into()).unwrap());
        origin.resize(5, 0);
        let origin = std::array::from_fn(|dimension| origin[dimension] as i32);
        planned.check_load(&origin[..map.rank() as usize]).unwrap();
        let mut memory = HashMap::new();
        for index in 0..boxes.boxes() {
            let start = i64::from(boxes.box_offset(index, stage)) / 2;
            for (place, value) in
                (start..).zip(read_box(&map, boxes.box_coordinates(index, origin)))
            {
                assert_eq!(
                    memory.insert(place, value),
                    None,
                    "{pattern}: two boxes overlap"
                );
            }
        }
        assert_eq!(memory.len() as u32 * 2, boxes.transaction_bytes());
        for index in 0..size {
            let place = leaves(&places.coordinate(&(tile * size + index).into()).unwrap());
            let is_inside = place
                .iter()
                .zip(leaves(global.shape()))
                .all(|(at, extent)| *at < extent);
            let loaded = memory[&shared.get(i64::from(stage) * size + index).unwrap()];
            let expected = offsets.get(tile * size + index).filter(|_| is_inside);
            assert_eq!(
                loaded, expected,
                "{pattern}: element {place:?} of tile {tile}"
            );
        }
    }
}

const K_MAJOR: &str = "tile_to_shape(Layout_K_SW64_Atom(f16), (32,64))";

#[test]
fn boxes_fill_each_tile() {
    for (global, shared, tiler, ctas) in [
        ("(100,72):(80,1)", K_MAJOR, "(32,64)", 1),
        ("(100,72,3):(80,1,8000)", K_MAJOR, "(32,64)", 4),
        (
            "(100,72,(4,2),2):(160,1,(0,80),16000)",
            K_MAJOR,
            "(32,64)",
            2,
        ),
        ("((4,25),72,2):((80,1024),1,320)", K_MAJOR, "(32,64)", 16),
        ("(1,72):(72,1)", K_MAJOR, "(32,64)", 2),
        (
            "(100,72):(80,1)",
            "tile_to_shape(Layout_K_SW32_Atom(f16), (24,32,3))",
            "(24,32)",
            3,
        ),
        (
            "(72,20):(1,80)",
            "tile_to_shape(Layout_MN_SW64_Atom(f16), (64,16))",
            "(64,16)",
            1,
        ),
        // Rows that are adjacent in memory merge, but not past a swizzle's span or over padding.
        ("(20,16):(16,1)", "(8,16):(16,1)", "(8,16)", 1),
        ("(20,16):(16,1)", "Layout_K_SW32_Atom(f16)", "(8,16)", 1),
        ("(20,12):(16,1)", "(8,16):(16,1)", "(8,16)", 1),
        (
            "(40,72,3,2,5,2):(72,1,2880,8640,17280,172800)",
            K_MAJOR,
            "(32,64)",
            1,
        ),
        ("(64,12):(1,64)", "(64,4):(1,128)", "(64,4)", 1),
        ("(64,16):(1,64)", "(64,4)", "[64,4:2]", 1),
        ("(64,8):(1,0)", "(64,4)", "(64,4)", 1),
        // Scale factors, which 16 elements share on both sides.
        (
            "((8,4,2),(16,4,3)):((16,4,384),(0,1,128))",
            "((8,4),(16,4)):((16,4),(0,1))",
            "(32,64)",
            1,
        ),
        ("1000:1", "128:1", "128", 2),
    ] {
        loads_its_tiles(global, global, shared, tiler, ctas);
    }
}

#[test]
fn run_time_numbers_do_not_change_the_boxes() {
    for global in [
        "(100,72,3):(80,1,8000)",
        "(1,64,1):(7,1,3)",
        "(32,8,2):(8,1,0)",
    ] {
        loads_its_tiles("(?,?,?):(?,1,?)", global, K_MAJOR, "(32,64)", 2);
    }
    let (pattern, global) = (
        "(?,?,?,?,?,?):(?,1,?,?,?,?)",
        "(40,72,3,2,5,2):(72,1,2880,8640,17280,172800)",
    );
    loads_its_tiles(pattern, global, K_MAJOR, "(32,64)", 1);
    let planned = copy(pattern, K_MAJOR, "(32,64)", 1).unwrap();
    assert_eq!(
        planned.tma_tensor().to_string(),
        "(?,?,?,?,?,?):(1@1,1@0,1@2,1@3,?@4,?@4)"
    );
}

#[test]
fn the_partitions_of_both_sides_begin_where_the_boxes_do() {
    let planned = copy("(100,72):(80,1)", K_MAJOR, "(32,64)", 2).unwrap();
    let coordinates = layout("((32,64)):((1@1,1@0))");
    let shared = layout(&format!("group<0,2>({K_MAJOR})"));
    for index in 0..planned.tile().boxes() {
        let (cta, repeat) = (i64::from(index % 2), index / 2);
        let at: IntTuple = format!("((0,{repeat}))").parse().unwrap();
        let (source, start) = planned.partition(cta, &coordinates).unwrap();
        let step = source.coordinate(&at).unwrap();
        let expected = [0, 1].map(|axis| (start.leaf(axis) + step.leaf(axis)) as i32);
        assert_eq!(planned.tile().box_coordinates(index, [0; 2]), expected);
        let destination = planned.partition(cta, &shared).unwrap().0;
        let offset = destination.offset() + destination.unswizzled().crd2idx(&at).unwrap();
        assert_eq!(i64::from(planned.tile().box_offset(index, 0)), 2 * offset);
    }
}

#[track_caller]
fn refuses<T: std::fmt::Debug>(result: Result<T, Error>, words: &str) {
    let error = result.unwrap_err();
    assert!(error.message().contains(words), "{error}");
}

#[test]
fn impossible_copies_are_refused() {
    for (global, shared, tiler, ctas, words) in [
        (
            "(100,72):(1,104)",
            K_MAJOR,
            "(32,64)",
            1,
            "contiguous along mode 1, where the global stride is 104",
        ),
        (
            "(?,?):(76,1)",
            K_MAJOR,
            "(32,64)",
            1,
            "pad that stride to 80",
        ),
        (
            "(100,72):(-80,1)",
            K_MAJOR,
            "(32,64)",
            1,
            "must be 0 or more",
        ),
        (
            "(100,72):(1@1,1@0)",
            K_MAJOR,
            "(32,64)",
            1,
            "has no offsets",
        ),
        (
            "((?,4),72):((?,80),1)",
            K_MAJOR,
            "(32,64)",
            1,
            "depends on a run-time number",
        ),
        (
            "((5,20),72):((80,1024),1)",
            K_MAJOR,
            "(32,64)",
            1,
            "does not cut",
        ),
        (
            "(100,72):(80,1)",
            K_MAJOR,
            "(16,16)",
            1,
            "cuts 256 elements",
        ),
        ("(100,72):(80,1)", K_MAJOR, "(32,64)", 3, "among 3 CTAs"),
        ("(100,72):(80,1)", K_MAJOR, "(32,64)", 32, "1 to 16 CTAs"),
        (
            "(100,72):(80,1)",
            "Layout_K_SW64_Atom(f16)",
            "(8,32)",
            8,
            "multiple of 128 bytes",
        ),
        (
            "(1000,72):(80,1)",
            "(512,8):(8,1)",
            "(512,8)",
            1,
            "the limit is 256",
        ),
        (
            "(64,12):(1,64)",
            "(64,4):(1,72)",
            "(64,4)",
            1,
            "multiple of 128 bytes",
        ),
        (
            "(64,12):(1,64)",
            "(64,4):(1,0)",
            "(64,4)",
            1,
            "stride 0 along mode 1",
        ),
        (
            "(8,3,3,3,3,3):(1,16,64,256,1024,4096)",
            "(8,2,2,2,2,2)",
            "(8,2,2,2,2,2)",
            1,
            "has 5 dimensions",
        ),
    ] {
        refuses(copy(global, shared, tiler, ctas), words);
    }
}

#[test]
fn the_host_and_the_kernel_are_held_to_the_copy() {
    let planned = copy("(?,?):(?,1)", K_MAJOR, "(32,64)", 1).unwrap();
    refuses(planned.global_dim(), "run-time leaves");
    refuses(
        planned.tensor_map(0, &layout("(8,8):(1,8)")),
        "made for (?,?):(?,1)",
    );
    refuses(
        planned.tensor_map(0, &layout("(8,8):(12,1)")),
        "mode 0 steps by 24 bytes",
    );
    refuses(
        planned.tensor_map(8, &layout("(8,8):(8,1)")),
        "not a multiple of 16",
    );
    refuses(planned.partition(1, &layout("2048:1")), "no CTA 1");
    refuses(
        planned.partition(0, &layout(K_MAJOR)),
        "group the tile's modes",
    );
    refuses(
        planned.partition(0, &layout("Sw<3,3,3> o 2048:1")),
        "not the shared tile",
    );

    assert_eq!(
        (planned.check_load(&[-8, -3]), planned.check_store(&[8, 3])),
        (Ok(()), Ok(()))
    );
    refuses(
        planned.check_load(&[4, 0]),
        "multiple of 16 bytes (8 elements)",
    );
    refuses(planned.check_store(&[12, 0]), "the nearest below is 8");
    refuses(planned.check_store(&[8, -1]), "negative coordinate");
    refuses(planned.check_store(&[8]), "2 dimensions");
    refuses(
        copy("(?,?):(?,1)", K_MAJOR, "(32,64)", 2)
            .unwrap()
            .check_store(&[0, 0]),
        "no multicast",
    );
}

#[test]
fn a_mask_has_the_ctas_that_differ_only_along_its_modes() {
    let cluster = layout("(2,(2,2),2):(4,(8,1),2)");
    let place = |index: i64| [index % 2, index / 2 % 4, index / 8];
    for (own, modes) in
        (0..16).flat_map(|own| [&[][..], &[0], &[1], &[2, 1]].map(|modes| (own, modes)))
    {
        let is_peer = |other: &i64| {
            (0..3).all(|mode| {
                modes.contains(&(mode as i64)) || place(*other)[mode] == place(own)[mode]
            })
        };
        let expected = (0..16)
            .filter(is_peer)
            .map(|other| 1 << cluster.get(other).unwrap())
            .sum();
        assert_eq!(
            multicast_mask(&cluster, &IntTuple::flat(&place(own)).unwrap(), modes),
            Ok(expected)
        );
    }
    let row = "(1,_,0)".parse().unwrap();
    assert_eq!(multicast_mask(&cluster, &row, &[]), Ok(0b11_0000_0011_0000));
    refuses(multicast_mask(&cluster, &row, &[3]), "no mode 3");
    refuses(
        multicast_mask(&layout("(2,2,2):(1,1,2)"), &row, &[]),
        "each once",
    );
}
