//! Tensor memory in each command.

use serde_json::json as value;

use crate::run::{answer, assert_says, cute, evaluated, items, json, refusal, text};

const HALF: &str = "SM100_MMA_F16BF16_TS<f16,f16,f32,64,16,K,K>";

#[test]
fn an_accumulator_of_64_rows_leaves_half_of_each_warps_lanes_idle() {
    let picture = json(&["show", HALF]);
    let [a, c] = items(&picture["panels"]) else {
        panic!("{picture}")
    };
    assert_eq!(
        a["rows"][33][2],
        value!({ "coordinate": "(17,4)", "elements": 2 })
    );
    for (lane, cells) in items(&c["rows"]).iter().enumerate() {
        let row = lane / 32 * 16 + lane % 32;
        let held = value!({ "coordinate": format!("({row},15)"), "elements": 1 });
        assert_eq!(cells[15], if lane % 32 < 16 { held } else { value!({}) });
    }
}

#[test]
fn a_layout_is_drawn_by_lane_and_column_if_it_fits() {
    let stages = "((128,16),1,1,2):((131072,1),0,0,16)";
    let rows = json(&["show", stages, "--tmem", "f16"])["panels"][0]["rows"].take();
    assert_eq!(
        rows[127][9],
        value!({ "coordinate": "(127,2)", "tile": 1, "elements": 2 })
    );
    assert_says(
        &refusal(&["show", "(128,520):(65536,1)", "--tmem", "f32"]),
        "512",
    );
}

#[test]
fn an_address_gives_its_lane_its_column_and_its_element() {
    let tile = "((128,128),1,1,2):((65536,1),0,0,128)";
    let address = evaluated(&format!("tmem_ptr(crd2idx(((37,72),0,0,1), {tile}), f32)"));
    let decoded = answer(&[
        "decode",
        &address,
        "--as=tmem",
        "--element=f32",
        "--tile",
        tile,
    ]);
    assert_says(
        &decoded,
        "lane 37, column 200, for the warps whose number is 1 modulo 4",
    );
    assert_says(&decoded, "element (37,72) of tile 1");

    let outside = cute(&["decode", "0x00800000", "--as=tmem"]);
    assert_eq!(outside.status, 1);
    assert_says(&outside.out, "lane 128 is beyond");
    assert_says(
        &refusal(&[
            "decode",
            "0x100",
            "--as=tmem",
            "--element=f32",
            "--tile",
            tile,
        ]),
        "no element at lane 0, column 256",
    );
}

#[test]
fn explanations_speak_of_lanes_and_columns() {
    let fragment = answer(&[
        "explain",
        &format!("make_fragment_C({HALF}, partition_shape_C({HALF}, (64,48)))"),
    ]);
    assert_says(&fragment, "4:2097152 steps down the lanes by 32");
    assert_says(
        &fragment,
        "lanes 0-15, 32-47, 64-79, 96-111 of 48 columns, in an allocation of 64",
    );
    assert_says(
        &answer(&["explain", "sm100_smem_selector(K, f16, 128, 96)"]),
        "96, has 32 elements (64 bytes)",
    );
}

#[test]
fn reference_calls_are_explained_up_to_their_results() {
    for case in cute_types_vectors::read::<cute_types_vectors::Case>("blackwell")
        .iter()
        .step_by(16)
    {
        let [explained, evaluated] =
            ["explain", "eval"].map(|command| cute_types_cli::run(command, &case.expr, &[]));
        let explained =
            explained.is_ok_and(|report| report.passes() && !report.to_string().contains("fails:"));
        assert_eq!(explained, evaluated.is_ok(), "{}", case.expr);
    }
}

#[test]
fn a_block_tile_gets_its_tiles_and_its_allocation() {
    for (atom, tile, count, columns, allocation) in [
        (
            "SM100_MMA_F16BF16_2x1SM_SS<bf16,bf16,f32,256,192,K,MN>",
            "(256,192,64)",
            4,
            192,
            256,
        ),
        // A takes 8 columns for each of its 4 steps.
        (
            "SM100_MMA_F16BF16_TS<f16,f16,f32,128,128,K,K>",
            "(128,128,64)",
            4,
            128 + 32,
            256,
        ),
        // Each side has 16 factors a row, in 4 chunks of 4 columns.
        (
            "SM100_MMA_MXF4_SS<e2m1,e2m1,f32,ue4m3,128,128,16,K,K>",
            "(128,128,256)",
            8,
            128 + 2 * 16,
            256,
        ),
        // The metadata of f16 takes a column for each of its 4 steps.
        (
            "SM100_MMA_F16BF16_SS_SPARSE<f16,f16,f32,128,256,K,K>",
            "(128,256,128)",
            5,
            256 + 4,
            512,
        ),
    ] {
        let plan = json(&["suggest", tile, "--atom", atom])["plan"].take();
        assert_eq!(
            (&plan["columns"], &plan["allocation"]),
            (&value!(columns), &value!(allocation)),
            "{plan}"
        );
        assert_eq!(items(&plan["tiles"]).len(), count, "{plan}");
        for tile in items(&plan["tiles"]) {
            let layout = evaluated(text(&tile["expression"]));
            for operand in ["A", "B"]
                .iter()
                .filter(|operand| text(&tile["rust"]).contains(&format!("Smem{operand} ")))
            {
                assert_says(
                    &evaluated(&format!("make_fragment_{operand}({atom}, {layout})")),
                    "0x",
                );
            }
        }
    }
}

#[test]
fn a_load_or_store_gives_each_thread_the_cells_of_the_ptx_isa() {
    for way in ["LOAD", "STORE"] {
        let copy = format!(
            "make_tmem_copy(SM100_TMEM_{way}_16dp256b1x, ((128,8),1,1):((65536,1),0,0), f32)"
        );
        let rows = json(&["show", &copy])["panels"][0]["rows"].take();
        for (lane, column) in (0..128).flat_map(|lane| (0..8).map(move |column| (lane, column))) {
            assert_eq!(
                rows[lane][column]["thread"],
                lane / 32 * 32 + lane % 8 * 4 + column / 2
            );
        }
    }
}
