use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::run::{answer, assert_says, command, json, piped, refusal};

#[test]
fn an_expression_may_be_split_by_the_shell_or_span_lines() {
    assert_eq!(
        answer(&["eval", "(4,", "8)", ":", "(8,1)"]),
        "(4,8):(8,1)\n"
    );
    assert_eq!(answer(&["eval", "size( # of\r\n  (4,8))"]), "32\n");
    assert_eq!(answer(&["eval", "-3"]), "-3\n");
}

#[test]
fn a_syntax_error_points_at_its_column() {
    let expected = "\
error: expected `,` or `)`, found `;`
     | 8:1 ∘ (4;2)
     |         ^ column 9
";
    assert_eq!(refusal(&["eval", "8:1 ∘ (4;2)"]), expected);
    assert_says(&refusal(&["eval", "size(\r\n(4;2))"]), "^ line 2, column 3");
    assert_says(&refusal(&["eval", ""]), "^ column 1");
    let long = format!("{}(4;2)", " ".repeat(5000));
    assert!(refusal(&["eval", &long]).len() < 300);
}

#[test]
fn each_expression_gets_one_line() {
    let input = "size((4,8))\n\n# note\nshape_div(6,4)\n // note\n(4;2)\n8:2 # last";
    let run = piped(&["eval", "-"], input);
    let lines: Vec<&str> = run.out.lines().collect();
    assert_eq!((run.status, lines.len(), &*run.err), (1, 4, ""));
    assert_eq!((lines[0], lines[3]), ("32", "8:2"));
    assert_says(lines[1], "error: cannot evaluate shape_div(6, 4): neither");
    assert_says(lines[2], "(line 6, column 3)");
    assert_eq!(piped(&["eval", "-"], "").status, 0);
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let clean = "size((4,8))\n8:1 ∘ 2:2\n(4;2)\n";
    let expected = piped(&["eval", "-"], clean);
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(piped(&["eval", "-"], marked), expected);
    assert_eq!(piped(&["eval", "-"], utf16), expected);
    assert_eq!(piped(&["eval", "-"], clean.replace('\n', "\r")), expected);
}

#[test]
fn an_overlong_line_is_refused_and_the_next_is_read() {
    let input = format!("8:1{}junk\n4:1\n", " ".repeat(1 << 18));
    let expected =
        "error: the expression is longer than the limit of 65536 bytes (line 1, column 1)\n4:1\n";
    assert_eq!(piped(&["eval", "-"], input).out, expected);
}

#[test]
fn it_answers_before_the_input_ends() {
    let mut child = command(&["eval", "-"]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "size((4,8))").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "32");
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn json_carries_results_and_refusals() {
    assert_eq!(json(&["eval", "size((4,8))"]), json!({"result": "32"}));
    assert_eq!(
        json(&["eval", "shape_div(6,4)"])["error"]["fix"],
        "shape_div(6, 3)"
    );
    let run = piped(&["eval", "--json", "-"], "\n(4 \\ 2)");
    let expected = json!({"error": {
        "kind": "syntax", "message": "expected `,` or `)`, found `\\`", "line": 2, "column": 4,
    }});
    assert_eq!(serde_json::from_str::<Value>(&run.out).unwrap(), expected);
}

#[test]
fn a_call_that_knows_the_element_names_both_readings_of_a_swizzle() {
    let readings = "f16 offsets; if it was meant on bytes";
    let call = "bank_conflicts(S<3,4,3> o 0 o (8,8):(64,1), f16)";
    for run in [piped(&["eval", call], ""), piped(&["eval", "-"], call)] {
        assert_eq!((run.status, &*run.out), (0, "2\n"));
        assert_says(&run.err, readings);
        assert_says(&run.err, "Sw<3,3,3> on f16 offsets, which gives 1");
    }
    assert_says(&answer(&["eval", "--json", call]), readings);
    let picture = [
        "show",
        "--json",
        "--banks",
        "f16",
        "S<3,4,3> o (8,64):(64,1)",
    ];
    assert_says(&answer(&picture), readings);
    let refused = refusal(&[
        "eval",
        &call.replace("bank_conflicts", "assert_conflict_free"),
    ]);
    assert_says(&refused, readings);
    for unambiguous in [
        call.replace("f16", "e4m3"),
        call.replace(" o 0", " o smem_ptr[16b]"),
    ] {
        assert_eq!(answer(&["eval", &unambiguous]), "1\n");
    }
}
