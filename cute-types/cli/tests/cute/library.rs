//! The library answers as the binary does.

use cute_types_cli::run;

use crate::run::{answer, assert_says, cute, refusal};

type Question<'a> = (&'a str, &'a str, &'a [(&'a str, &'a str)]);

#[test]
fn text_json_and_svg_are_the_binarys() {
    let questions: [Question; 8] = [
        ("eval", "-4", &[]),
        ("show", "(4,4)", &[("tile", "[2,2]")]),
        ("explain", "logical_divide(8:1, 2)", &[]),
        ("explain", "composition((3,4):(1,5), 6:2)", &[]),
        ("decode", "0x4000404000010000", &[("as", "gmma")]),
        (
            "suggest",
            "(128,64)",
            &[("element", "f16"), ("for", "gmma")],
        ),
        ("atoms", "", &[]),
        ("atoms", "sm80 bf16", &[]),
    ];
    for (command, operand, options) in questions {
        let report = run(command, operand, options).unwrap();
        let flags: Vec<String> = options
            .iter()
            .map(|(flag, value)| format!("--{flag}={value}"))
            .collect();
        let printed = |more: &[&str]| {
            let words = [command]
                .into_iter()
                .chain(operand.split(' ').filter(|word| !word.is_empty()));
            let words: Vec<&str> = words.chain(flags.iter().map(String::as_str)).collect();
            cute(&[&words, more].concat())
        };
        let text = printed(&[]);
        assert_eq!(report.to_string(), text.out);
        assert_eq!(report.passes(), text.status == 0);
        assert_eq!(
            report
                .refusal()
                .map(ToString::to_string)
                .unwrap_or_default(),
            text.err
        );
        assert_eq!(report.to_json() + "\n", printed(&["--json"]).out);
        assert_eq!(report.to_svg().is_some(), command == "show");
    }
    let svg = run("show", "8:1", &[]).unwrap().to_svg().unwrap();
    assert_eq!(svg + "\n", answer(&["show", "8:1", "--svg"]));
}

#[test]
fn an_operand_is_never_an_option_or_a_stream() {
    for operand in ["-", "--help", "(4;"] {
        let refused = run("show", operand, &[]).unwrap_err();
        assert_says(&refused.to_string(), "column");
    }
    let refused = run("eval", "(4;", &[]).unwrap_err();
    assert_eq!(refused.to_string(), refusal(&["eval", "(4;"]));
}

#[test]
fn a_wrong_option_is_named() {
    let message = |options| {
        run("show", "8:1", options)
            .unwrap_err()
            .message()
            .to_owned()
    };
    assert_says(&message(&[("banks", "f17")]), "`f17`");
    assert_says(
        &message(&[("tiles", "2")]),
        "help: a similar argument exists: '--tile'",
    );
    let conflict = message(&[("tile", "2"), ("banks", "f16")]);
    assert_says(&conflict, "cannot be used with");
    assert!(!conflict.contains("Usage"), "{conflict}");
}
