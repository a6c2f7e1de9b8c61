use cute_types_oracle::parse;
use serde_json::Value;

use crate::run::{answer, assert_says, evaluated, items, json, refusal, text};

/// One `key` of every cell of a panel, the first mode fastest.
fn cells(panel: &Value, key: &str) -> Vec<i128> {
    let rows = items(&panel["rows"]);
    let column = |column| rows.iter().map(move |row| &row[column]);
    let cells = (0..items(&rows[0]).len()).flat_map(column);
    cells
        .map(|cell| cell[key].as_i64().unwrap().into())
        .collect()
}

fn offsets(expression: &str) -> Vec<i128> {
    parse(&evaluated(expression)).layout().offsets()
}

#[test]
fn the_grids_hold_every_offset() {
    for layout in ["6:-2", "(4,(2,4)):(-2,(1,8))", "(2,3,2,2):(0,1,-7,100)"] {
        let picture = json(&["show", layout]);
        let panels = items(&picture["panels"]).iter();
        let drawn: Vec<i128> = panels.flat_map(|panel| cells(panel, "offset")).collect();
        assert_eq!(drawn, offsets(layout), "{layout}");
    }
}

#[test]
fn a_swizzle_is_drawn_before_and_after() {
    let layout = "Sw<2,1,2> o 8 o (4,8):(8,1)";
    let panels = &json(&["show", layout])["panels"];
    let before = offsets("Sw<0,0,0> o 8 o (4,8):(8,1)");
    assert_eq!(cells(&panels[0], "offset"), before);
    assert_eq!(cells(&panels[1], "offset"), offsets(layout));

    let is_side_by_side = |width| {
        let picture = answer(&["show", layout, "--width", width]);
        let mut lines = picture.lines();
        lines.any(|line| line.contains("before") && line.contains("after"))
    };
    assert!(is_side_by_side("80") && !is_side_by_side("40"));
}

#[test]
fn a_wide_grid_is_cut_into_bands_that_lose_nothing() {
    let picture = answer(&["show", "(2,100):(-1,2)", "--width", "60"]);
    assert!(picture.lines().all(|line| line.chars().count() <= 60));
    let rows = picture.lines().filter_map(|line| line.split_once('│'));
    let numbers = rows.flat_map(|(_, cells)| cells.split_whitespace());
    let mut drawn: Vec<i64> = numbers.map(|number| number.parse().unwrap()).collect();
    drawn.sort_unstable();
    assert_eq!(drawn, Vec::from_iter(-1..199));
}

#[test]
fn tiles_are_numbered_as_zipped_divide_does() {
    for tiler in ["[4,2]", "[2:2,3:2]", "[4]", "[2,_]", "(2,2):(1,8)", "4"] {
        let panel = &json(&["show", "(8,6)", "--tile", tiler])["panels"][0];
        let drawn = cells(panel, "tile");
        let divided = parse(&evaluated(&format!("zipped_divide((8,6), {tiler})"))).layout();
        let tile_size = divided.modes()[0].size() as usize;
        for (position, element) in divided.offsets().into_iter().enumerate() {
            let tile = position / tile_size;
            assert_eq!(drawn[element as usize], tile as i128, "{tiler}");
        }
    }
    let overhanging = &json(&["show", "(3,2)", "--tile", "2,1"])["panels"][0];
    assert_eq!(cells(overhanging, "tile"), [0, 0, 1, 2, 2, 3]);
}

#[test]
fn banks_follow_the_element_width() {
    let panel = &json(&["show", "(3,2):(-3,65)", "--banks", "f16"])["panels"][0];
    assert_eq!(cells(panel, "bank"), [0, 30, 29, 0, 31, 29]);
    let swizzled = answer(&["show", "Sw<3,3,3> o (8,8):(64,1)", "--banks", "f16"]);
    assert_says(&swizzled, "before the swizzle, 8-way bank conflicts");
    assert_says(&swizzled, "after Sw<3,3,3>, no bank conflict");
}

#[test]
fn an_accumulator_lies_where_the_ptx_isa_puts_it() {
    let atom = "SM80_16x8x16_F32F16F16F32_TN";
    let picture = json(&["show", atom, "--warps", "2,2,1", "--operand", "C"]);
    let [threads, values] = ["thread", "value"].map(|key| cells(&picture["panels"][0], key));
    assert_eq!(threads.len(), 32 * 16);
    for (index, held) in (0..).zip(threads.into_iter().zip(values)) {
        let (m, n) = (index % 32, index / 32);
        let (warp, lane) = (m / 16 + 2 * (n / 8), m % 8 * 4 + n % 8 / 2);
        assert_eq!(held, (32 * warp + lane, m % 16 / 8 * 2 + n % 2));
    }
}

#[test]
fn operands_in_shared_memory_are_drawn_only_on_request() {
    let titles = |arguments: &[&str]| {
        let picture = json(&[&["show"], arguments].concat());
        let titles = items(&picture["panels"]).iter();
        String::from_iter(titles.map(|panel| &text(&panel["title"])[..1]))
    };
    assert_eq!(titles(&["SM90_64x8x16_F32F16F16_SS"]), "C");
    assert_eq!(titles(&["SM90_64x8x16_F32F16F16_RS"]), "AC");
    assert_eq!(titles(&["SM90_64x8x16_F32F16F16_RS", "--operand=B"]), "B");
}

#[test]
fn a_tiled_copy_gives_each_thread_its_vector() {
    let tiling = ["--threads=(2,2):(2,1)", "--values=(1,4)", "--element=f16"];
    let picture = json(&[&["show", "UniversalCopy<u64>"][..], &tiling].concat());
    let expected = [[0, 2].repeat(4), [1, 3].repeat(4)].concat();
    assert_eq!(cells(&picture["panels"][0], "thread"), expected);
}

#[test]
fn a_thread_value_layout_shows_shared_and_unheld_elements() {
    let rows = &json(&["show", "(2,2):(0,2)", "--tv", "2,2"])["panels"][0]["rows"];
    assert_eq!(rows[0][1]["holders"], 2);
    assert_eq!(rows[1][1], serde_json::json!({}));
    let outside = refusal(&["show", "(2,2):(1,4)", "--tv", "2,2"]);
    assert_says(&outside, "value 1 of thread 0 has index 4");
}

#[test]
fn svg_is_well_formed_and_keeps_text_as_text() {
    let layout = "Sw<1,0,1> o 0 o (2,2):(-2,1)";
    let svg = answer(&["show", layout, "--svg"]);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text"));
    let texts: Vec<&str> = texts.map(|node| node.text().unwrap().trim()).collect();
    assert_eq!(texts[0], layout);
    assert_eq!(texts[texts.len() - 4..], ["0", "1", "-1", "-2"]);

    let commented = format!("{layout} # </text><script>&");
    assert_eq!(answer(&["show", &commented, "--svg"]), svg);
}

#[test]
fn too_much_to_draw_is_refused_by_its_limit() {
    for (layout, limit) in [
        ("(1048576,1048576)", "65536"),
        ("Sw<3,3,3> o ((3,700),(64,64))", "65536"),
        ("(2,2,300)", "256"),
    ] {
        let message = refusal(&["show", layout]);
        assert_says(&message, &format!("the limit is {limit}\n"));
        let (_, part) = message.split_once("draw a part: ").unwrap();
        answer(&["show", part]);
    }
    let refused: [&[&str]; 4] = [
        &["show", "8", "--tile", "1099511627776"],
        &["show", "(2,2)", "--tv", "1073741824,1073741824"],
        &["show", "(1073741824,2):(0,1)", "--tv", "2,2"],
        &[
            "show",
            "SM80_8x8x4_F64F64F64F64_TN",
            "--warps",
            "32,32,1",
            "--permutation",
            "[4096,4096,4]",
        ],
    ];
    for arguments in refused {
        assert_says(&refusal(arguments), "limit");
    }
}

#[test]
fn a_tiling_is_drawn_from_its_call_as_from_its_options() {
    let (mma, copy) = ("SM80_16x8x16_F32F16F16F32_TN", "UniversalCopy<u64>");
    let panels = |arguments: &[&str]| json(&[&["show"], arguments].concat())["panels"].clone();
    let called = panels(&[&format!("tiled_mma({mma}, (2,2,1))"), "--operand", "B"]);
    assert_eq!(items(&called).len(), 1);
    assert_eq!(
        called,
        panels(&[mma, "--warps", "(2,2,1)", "--operand", "B"])
    );
    let called = panels(&[&format!("tiled_copy({copy}, f16, (8,4):(4,1), (1,4))")]);
    assert_eq!(items(&called).len(), 1);
    assert_eq!(
        called,
        panels(&[
            copy,
            "--element=f16",
            "--threads=(8,4):(4,1)",
            "--values=(1,4)"
        ])
    );
}
