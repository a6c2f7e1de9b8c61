use cute_types_core::notation::{Dialect, Tree};
use cute_types_oracle::parse;
use cute_types_vectors::{Case, Outcome, read};
use serde_json::Value;

use crate::run::{answer, assert_says, cute, evaluated, items, json, refusal, text};

/// The expressions of a file that have a result, with that result.
fn encoded(file: &str) -> impl Iterator<Item = (String, String)> {
    let cases = read::<Case>(file).into_iter();
    cases.filter_map(|case| match case.outcome {
        Outcome::Expect(bits) => Some((case.expr, bits)),
        _ => None,
    })
}

#[test]
fn every_reference_descriptor_gives_its_tile_back() {
    for (expression, bits) in encoded("descriptors") {
        let tree = Tree::parse(&expression, Dialect::Text).unwrap();
        let [tile, element, major] = [0, 1, 2].map(|index| tree.root().child(index).text());
        let decoded = json(&["decode", &bits, "--element", element, "--tile", tile]);
        assert_eq!(decoded["format"], expression[..4], "{expression}");
        assert_eq!(decoded["comparison"]["intended"], bits, "{expression}");

        let reading = &decoded["readings"][0];
        assert_says(text(&reading["assuming"]), &format!(" {major}-major"));
        let offsets = |layout: &str| parse(layout).layout().offsets();
        let found = offsets(text(&reading["result"]));
        assert!(found == offsets(&evaluated(tile)), "{expression}");
    }
}

#[test]
fn every_reference_instruction_gives_a_call_with_the_same_bits() {
    for (expression, bits) in encoded("instruction_descriptors") {
        let decoded = json(&["decode", &bits, "--expect", &expression]);
        assert_eq!(decoded["comparison"]["agrees"], true, "{expression}");
        assert_eq!(evaluated(text(&decoded["readings"][0]["result"])), bits);
    }
}

#[test]
fn the_call_has_every_modifier_of_the_bits() {
    for (bits, kind) in [
        ("0x08200014", "f16"),
        ("0x08202010", "f16"),
        ("0x08a01680", "mxf8f6f4"),
        ("0x48a066b4", "mxf8f6f4"),
        ("0xd0206480", "mxf4nvf4"),
        ("0x082004ac", "i8"),
        ("0x02200010", "f16"),
        ("0xc2206917", "tf32"),
    ] {
        let decoded = json(&["decode", bits, "--kind", kind]);
        assert_eq!(evaluated(text(&decoded["readings"][0]["result"])), bits);
    }
}

#[test]
fn a_tile_says_which_fields_it_does_not_show() {
    let omitted =
        |bits| json(&["decode", bits, "--major", "K"])["readings"][0]["omits"].to_string();
    assert_eq!(omitted("0x4000404000010040"), "null");
    assert_eq!(omitted("0x0000401000080040"), r#"["start address"]"#);
    assert_eq!(omitted("0x4000404000400000"), r#"["leading byte offset"]"#);
}

#[test]
fn a_modifier_that_the_kind_lacks_exits_with_1() {
    let corrections = read::<Value>("corrections");
    let cases = corrections.iter().filter(|case| case["topic"] == "decode");
    let causes = [
        "negate A",
        "negate B",
        "saturate",
        "saturate",
        "0 or 2",
        "A scale id is 3",
        "B scale id is 1",
    ];
    assert_eq!(cases.clone().count(), causes.len());
    for (case, words) in cases.zip(causes) {
        let run = cute(&Vec::from_iter(items(&case["args"]).iter().map(text)));
        assert_eq!(run.status, 1);
        assert_says(run.out.lines().last().unwrap(), words);
    }
    assert_says(
        &cute(&["decode", "0x88a00000", "--kind", "mxf8f6f4"]).out,
        "reserved in this kind before sm_107f",
    );
}

/// The exit status and the fields that differ, with a `~` before those that do no harm.
fn differences(arguments: &[&str]) -> (i32, Vec<String>) {
    let arguments = [&["decode"], arguments].concat();
    let name = |difference: &Value| {
        let mark = if difference["harmless"].is_null() {
            ""
        } else {
            "~"
        };
        format!("{mark}{}", text(&difference["found"]["name"]))
    };
    let decoded = json(&arguments);
    let names = items(&decoded["comparison"]["differences"])
        .iter()
        .map(name);
    (cute(&arguments).status, names.collect())
}

#[test]
fn an_audit_names_the_fields_that_differ() {
    let tile = "Sw<3,3,3> o (64,16):(64,1)";
    let audit = |bits| differences(&[bits, "--element", "f16", "--tile", tile]);
    for (bits, status, field) in [
        ("0x4000002000010000", 1, "stride byte offset"),
        ("0x8000004000010000", 1, "swizzle mode"),
        ("0x4002004000010000", 1, "base offset"),
        ("0x4000004000010008", 1, "start address"),
        ("0x4000004000010040", 0, "~start address"),
        ("0x4000004000400000", 0, "~leading byte offset"),
    ] {
        assert_eq!(audit(bits), (status, vec![field.to_owned()]), "{bits}");
    }
    let intended = "umma_instr_desc(f16, f16, f32, 128, 128, K, MN)";
    let (status, fields) = differences(&["0x08400010", "--expect", intended]);
    assert_eq!((status, &*fields.join(", ")), (1, "B is MN-major, N/8"));
}

#[test]
fn a_descriptor_is_located_in_a_whole_tile() {
    let tile = "tile_to_shape(Layout_K_SW128_Atom(f16), (512,64,2))";
    let audit = ["0x4000404000011406", "--element", "f16", "--tile", tile];
    let comparison = &json(&[&["decode"][..], &audit].concat())["comparison"];
    assert_eq!(comparison["part"], "block 1, K step 3, stage 1");
    assert_eq!(differences(&audit), (0, vec![]));
}

#[test]
fn a_number_reads_as_code_and_debuggers_print_it() {
    let clean = answer(&["decode", "0xc000001000010000"]);
    for spelling in [
        "0xC000_0010_0001_0000_u64",
        "0xc000'0010'0001'0000ULL;",
        "c000001000010000",
        "GmmaDescriptor: 0xc000001000010000\n  start_addr :  0x0000\n",
        "desc = 0xc000001000010000;",
        "13835058124001705984",
        "-4611685949707845632",
    ] {
        assert_eq!(answer(&["decode", spelling]), clean, "{spelling}");
    }
    for (spelling, words) in [
        ("4000404000010000", "may be hexadecimal or decimal"),
        ("0x14000404000010000", "at most 64 bits"),
        ("", "not a number"),
    ] {
        assert_says(&cute(&["decode", spelling]).err, words);
    }
    let shifted = refusal(&["decode", "0x0840001000000000", "--as", "instruction"]);
    assert_says(&shifted, "upper half: 0x08400010");
}

#[test]
fn bits_that_no_hardware_takes_exit_with_1() {
    for (bits, words) in [
        ("0x6000404000010000", "no swizzle mode has the code 3"),
        ("0x4000004000014000", "reserved bits"),
        ("0x03400010", "M must be"),
    ] {
        let run = cute(&["decode", bits]);
        assert_eq!(run.status, 1);
        assert_says(&run.out, words);
    }
}
