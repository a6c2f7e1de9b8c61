//! Layouts with basis strides, which every command draws, evaluates or refuses.

use crate::run::{answer, assert_says, json, refusal};

const TILE: &str = "(64,16):(1@1,1@0)";

#[test]
fn show_draws_the_coordinates() {
    let picture = json(&["show", "(2,(2,2)):(1@1,(1@0@0,4@1@0))"]);
    assert_eq!(
        picture["panels"][0]["rows"][1][3]["coordinate"],
        "((1,4),1)"
    );
}

#[test]
fn explain_gives_the_result() {
    let steps = answer(&["explain", &format!("zipped_divide({TILE}, (8,8))")]);
    assert_says(&steps, "((8,8),(8,2)):((1@1,1@0),(8@1,8@0))");
}

#[test]
fn whatever_needs_offsets_refuses() {
    for option in [["--banks", "f16"], ["--tile", "(8,8)"], ["--tv", "(64,16)"]] {
        assert_says(
            &refusal(&["show", TILE, option[0], option[1]]),
            "has no offsets",
        );
    }
    assert_says(
        &refusal(&["show", "(4,4)", "--tile", "4:1@0"]),
        "basis stride",
    );
    for call in [
        "gmma_desc(T, f16, K)",
        "umma_descs(T, f16, K, 64)",
        "tma_tile(T, f16)",
        "bank_conflicts(T, f16)",
        "sectors(T, f16)",
        "find_swizzle(T, f16)",
    ] {
        assert_says(
            &refusal(&["eval", &call.replace('T', TILE)]),
            "has no offsets",
        );
    }
}
