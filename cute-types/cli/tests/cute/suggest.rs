use cute_types_oracle::parse;

use crate::run::{answer, assert_says, evaluated, items, json, refusal, text};

#[test]
fn every_line_of_rust_is_a_canonical_tile_of_the_shape() {
    let operands = [
        ("gmma", "bf16", "K", 4),
        ("gmma", "f16", "MN", 4),
        ("gmma", "tf32", "K", 4),
        ("gmma", "i8", "K", 3),
        ("umma", "e4m3", "MN", 4),
        ("umma", "tf32", "MN", 1),
        ("umma", "e2m1", "K", 2),
    ];
    for (cores, element, major, count) in operands {
        for (shape, size) in [("(128,64)", 8192), ("(128,64,3)", 24576)] {
            let options = ["--element", element, "--major", major, "--for", cores];
            let rust = answer(&[&["suggest", shape][..], &options].concat());
            let is_code = |line: &&str| !line.is_empty() && !line.starts_with("//");
            assert_eq!(rust.lines().filter(is_code).count(), count, "{rust}");
            for line in rust.lines().filter(is_code) {
                let call = line.strip_prefix("type Smem = layout!(").unwrap();
                let tile = call.strip_suffix(");").unwrap();
                evaluated(&format!("{cores}_descs({tile}, {element}, {major}, 64)"));
                assert_eq!(evaluated(&format!("compatible({shape}, {tile})")), "true");
                let image = parse(&evaluated(tile)).layout().image();
                assert!(image.into_iter().eq(0..size), "{tile}");
            }
        }
    }
}

#[test]
fn the_widest_swizzle_that_fits_comes_first() {
    let found = json(&["suggest", "64,32", "--element", "half_t"]);
    let layouts = items(&found["layouts"]);
    let modes: Vec<&str> = layouts.iter().map(|tile| text(&tile["swizzle"])).collect();
    assert_eq!(modes, ["64B", "32B", "none"]);
    assert_eq!(layouts[0]["bytes"], 4096);
    assert_eq!(layouts[0]["alignment"], 512);
}

#[test]
fn a_shape_without_a_layout_gets_one_that_has() {
    for (shape, element, major, padded) in [
        ("(100,24)", "f16", "K", "(104,32)"),
        ("(20,60,2)", "tf32", "MN", "(32,64,2)"),
        ("(8,32)", "i8", "MN", "(16,32)"),
    ] {
        let options = ["--element", element, "--major", major];
        let refused = json(&[&["suggest", shape][..], &options].concat());
        assert_eq!(refused["error"]["fix"], padded);
        answer(&[&["suggest", padded][..], &options].concat());
    }
    let huge = refusal(&["suggest", "1024,1024", "--element", "f16"]);
    assert_says(&huge, "reaches 262144");
}

#[test]
fn warp_layouts_cover_the_block_tile() {
    let atom = "--atom=SM80_16x8x16_F32F16F16F32_TN";
    let found = json(&["suggest", "(128,64,32)", atom]);
    assert!(items(&found["layouts"]).len() > 10);
    for fit in items(&found["layouts"]) {
        let warps = parse(text(&fit["layout"])).layout();
        assert!(warps.image().into_iter().eq(0..warps.size()), "{fit}");
        assert_eq!(fit["threads"], 32 * warps.size() as i64);
        for (axis, (extent, step)) in [(128, 16), (64, 8), (32, 16)].into_iter().enumerate() {
            let part = fit["warp_tile"][axis].as_i64().unwrap();
            assert_eq!(part * warps.modes()[axis].size() as i64, extent, "{fit}");
            assert_eq!(part % step, 0, "{fit}");
        }
    }
    let best = &json(&["suggest", "(128,128,32)", atom, "--threads=128"])["layouts"][0];
    assert_eq!(best["warp_tile"], serde_json::json!([64, 64, 32]));

    let odd = refusal(&["suggest", "(128,128,32)", atom, "--threads=96"]);
    assert_says(&odd, "these counts do: (32,64,128,");
    assert_says(&refusal(&["suggest", "(128,100,32)", atom]), "along N, 100");
}

#[test]
fn block_loads_rule_out_small_subgroup_tiles() {
    let fewest_rows = |load: &[&str]| {
        let question = ["suggest", "128,128,32", "--atom=XE_8x16x16_F32F16F16F32_TT"];
        let found = json(&[&question, load].concat());
        let fits = items(&found["layouts"]).iter();
        fits.filter_map(|fit| fit["warp_tile"][0].as_i64()).min()
    };
    assert_eq!(fewest_rows(&[]), Some(8));
    assert_eq!(fewest_rows(&["--load-a=XE_2D_U16x32x32_LD_N"]), Some(32));
}
