//! What holds for every subcommand.

use std::io::Write;

use crate::run::{answer, command, cute, json, piped};

const COMMANDS: [&[&str]; 7] = [
    &["eval", "8:1"],
    &["show", "(4,4)"],
    &["explain", "logical_divide(8:1, 2)"],
    &["decode", "0x4000404000010000"],
    &["suggest", "(128,64)", "--element", "f16"],
    &["atoms"],
    &["atoms", "SM75_U32x4_LDSM_N"],
];

#[test]
fn colour_needs_a_terminal_or_a_request() {
    for arguments in &COMMANDS[1..] {
        let plain = answer(arguments);
        assert!(!plain.contains('\x1b'), "{arguments:?}");
        let forced = command(arguments).env("CLICOLOR_FORCE", "1").output();
        let forced = String::from_utf8(forced.unwrap().stdout).unwrap();
        assert!(forced.contains('\x1b'), "{arguments:?}");
        assert_eq!(anstream::adapter::strip_str(&forced).to_string(), plain);
    }
}

#[test]
fn json_is_one_object() {
    for arguments in COMMANDS {
        assert!(json(arguments).is_object(), "{arguments:?}");
    }
    for subcommand in ["eval", "show", "explain", "atoms"] {
        assert_eq!(json(&[subcommand, "(4;"])["error"]["kind"], "syntax");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let readers: [&[&str]; 6] = [
        &["eval", "-"],
        &["eval", "-", "--json"],
        &["show", "-"],
        &["show", "-", "--svg"],
        &["explain", "-"],
        &["suggest", "-", "--element", "f16"],
    ];
    for arguments in readers {
        let mut child = command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        writeln!(child.stdin.take().unwrap(), "(8,16)").unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{arguments:?}");
        assert!(output.stderr.is_empty(), "{arguments:?}");
    }
}

#[test]
fn a_pasted_expression_reads_as_the_clean_one() {
    let pasted = [
        "\u{feff}# a tile\r\n\r\n(_8,_16):(_16,_1)\r\n",
        "# a tile\r(8,16):(16,1)\r",
        "Layout<Shape <_8,_16>,  // rows\n       Stride<_16,_1>>{};\n",
        "cute.make_layout(\n    (8, 16),\n    stride=(16, 1),  # row-major\n)\n",
    ];
    for options in [&["show"][..], &["explain"], &["suggest", "--element=f16"]] {
        let clean = answer(&[options, &["(8,16):(16,1)"]].concat());
        for input in pasted {
            let run = piped(&[options, &["-"]].concat(), input);
            assert!(run.out.ends_with(&clean), "{options:?} {input:?}: {run:?}");
        }
    }
}

#[test]
fn the_examples_in_each_help_run() {
    for subcommand in ["", "eval", "show", "explain", "decode", "suggest", "atoms"] {
        let arguments: Vec<&str> = ["help", subcommand].into();
        let help = answer(&arguments[..1 + usize::from(!subcommand.is_empty())]);
        let examples = help.lines().filter_map(|line| line.strip_prefix("  cute "));
        assert_ne!(examples.clone().count(), 0, "{help}");
        for example in examples {
            // Every other piece lies between quotes.
            let pieces = example.split('\'').enumerate();
            let words = pieces.flat_map(|(index, piece)| match index % 2 {
                0 => piece.split_whitespace().collect(),
                _ => vec![piece],
            });
            let words: Vec<&str> = words
                .take_while(|word| !["<", ">"].contains(word))
                .collect();
            let run = cute(&words);
            let has_answer = run.status == 0 || run.status == 1 && !run.out.is_empty();
            assert!(has_answer, "{example}: {run:?}");
        }
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let mistakes: [&[&str]; 9] = [
        &[],
        &["eval"],
        &["evaluate", "8:1"],
        &["eval", "--x"],
        &["show", "8:1", "--svg", "--json"],
        &["show", "8:1", "--warps", "(2,2,1)"],
        &["decode", "0x1", "--as", "gmma", "--kind", "f16"],
        &["decode", "0x4000404000010000", "--rows", "264"],
        &["suggest", "(128,64)"],
    ];
    for arguments in mistakes {
        let run = cute(arguments);
        assert_eq!((run.status, &*run.out), (2, ""), "{arguments:?}");
    }
}
