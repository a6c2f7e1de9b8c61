use crate::run::{assert_says, cute, evaluated, items, json, refusal, text};

#[test]
fn an_example_of_every_family_can_be_inspected_and_drawn() {
    let list = json(&["atoms"]);
    assert!(items(&list["families"]).len() > 50);
    for family in items(&list["families"]) {
        let name = text(&family["example"]);
        let atom = json(&["atoms", name]);
        assert_eq!(atom["name"], name);
        let is_mma = atom["kind"] == "mma";
        let layout = text(&atom[if is_mma { "c" } else { "destination" }]);
        assert_eq!(evaluated(layout), layout);
        let operand = ["--operand=A"];
        let options = if is_mma { &operand[..] } else { &[] };
        let drawn = cute(&[&["show", name, "--json"], options].concat());
        let has_no_threads = family["instruction"] == "tcgen05.cp";
        assert_eq!(
            drawn.status,
            i32::from(has_no_threads),
            "{name}: {}",
            drawn.out
        );
    }
}

#[test]
fn a_search_takes_words_of_the_name_and_the_instruction() {
    let found = |words: &[&str]| {
        let list = json(&[&["atoms"], words].concat());
        let patterns = items(&list["families"]).iter();
        Vec::from_iter(patterns.map(|family| text(&family["pattern"]).to_owned()))
    };
    assert_eq!(found(&["ldmatrix", "u32x4"]), ["SM75_U32x4_LDSM_N"]);
    assert_eq!(
        found(&["wgmma", "tf32"]),
        [
            "SM90_64x{8..256/8}x8_F32TF32TF32_{SS|RS}_TN",
            "GMMA_64x{8..256/8}x16_F32TF32TF32_{SS|RS}_TN"
        ]
    );
    assert_eq!(
        found(&["64x24x8", "rs"]),
        ["SM90_64x24x8_F32TF32TF32_RS_TN"]
    );
}

#[test]
fn an_unknown_name_gets_a_way_on() {
    assert_says(&refusal(&["atoms", "zzz"]), "`cute atoms` lists them all");
    for subcommand in ["atoms", "show"] {
        let error = &json(&[subcommand, "SM80_16x8x12_F32F16F16F32_TN"])["error"];
        assert_eq!(json(&["atoms", text(&error["fix"])])["kind"], "mma");
    }
    let hostile = "a\"},{\\";
    assert_says(
        text(&json(&["atoms", hostile])["error"]["message"]),
        hostile,
    );
}
