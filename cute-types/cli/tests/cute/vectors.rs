//! Every reference expression, through `cute eval -`.

use cute_types_oracle::{judge, parse};
use cute_types_vectors::{Case, Outcome, read, topic};

use crate::run::piped;

/// Words of a vector's cause, and ours for them. The first pair that applies counts.
const WORDING: &[(&str, &str)] = &[
    ("no layout", "no layout"),
    ("divides the other", "divides the other"),
    ("not congruent", "not congruent"),
    ("carries out", "carries into"),
    ("in the middle", "in the middle"),
    ("fill a vector", "fill whole vectors"),
    ("narrowest", "less than the block's"),
    ("fewer than", "less than the block's"),
    ("not injective", "not injective"),
    ("not evenly spaced", "not evenly spaced"),
    ("wrong profile", "split in runs"),
    ("halves of K", "halves of K must be adjacent"),
    ("declared MN-major", "was declared MN-major"),
    ("wrong stride", "wrong stride"),
    ("disagree", "swizzle and stride disagree"),
    ("instead of contiguous", "instead of contiguous"),
    ("bytes apart", "must be 16 bytes"),
    ("multiple of 8", "not a multiple of 8"),
    ("wrong K extent", "the K extent is"),
    ("this is byte swizzle", "is a byte swizzle"),
    ("8-byte chunks", "chunks of 8 bytes"),
    ("256B mode", "no 256B mode"),
    ("shift must be 3", "must be 3"),
    ("pointer width", "pointer's width"),
    ("128B_BASE32B", "128B_BASE32B"),
    ("14-bit field", "overflows its 14-bit field"),
    ("multiple of 16", "not a multiple of 16 bytes"),
    ("only for f16 and bf16", "only of f16 and bf16"),
    ("cannot be MN-major", "cannot be MN-major"),
    ("ends past rank", "past the rank 3"),
    ("already above", "the rank is already 3, which is above 2"),
    (
        "3 entries for 2 modes",
        "has 3 entries, and the grid of tiles only 2",
    ),
    ("differ in rank", "and the tiler (128,64,32) differ in rank"),
    ("the ranks differ", "the ranks differ"),
    (
        "contiguous modes",
        "the contiguous modes of the tile and of the global layout differ",
    ),
    (
        "1000 bytes",
        "1000 bytes (500 elements), which is not a multiple of 16",
    ),
    ("two bases", "moves along two bases"),
    ("cannot be added", "cannot be added to a basis stride"),
];

fn holds(file: &str) {
    all_hold(&read(file));
}

fn all_hold(cases: &[Case]) {
    let expressions: Vec<&str> = cases.iter().map(|case| &*case.expr).collect();
    let run = piped(&["eval", "-"], expressions.join("\n"));
    assert_eq!(run.out.lines().count(), cases.len());
    let is_refusal = |line: &str| line.starts_with("error: ");
    assert_eq!(run.status, i32::from(run.out.lines().any(is_refusal)));
    for (Case { expr, outcome }, line) in cases.iter().zip(run.out.lines()) {
        match outcome {
            Outcome::Expect(expected) => assert_eq!(line, expected, "{expr}"),
            Outcome::Error(cause) => {
                let wording = WORDING.iter().find(|(key, _)| cause.contains(key));
                let conveyed = is_refusal(line) && line.contains(wording.expect(cause).1);
                assert!(conveyed, "{expr}\nthe cause is: {cause}\n{line}");
            }
            Outcome::Not(_) if is_refusal(line) => {}
            Outcome::Not(_) => assert_eq!(judge(&parse(expr), &parse(line)), Ok(()), "{expr}"),
        }
    }
}

#[test]
fn of_the_algebra() {
    ["algebra", "soundness", "pitfalls", "shapes"]
        .into_iter()
        .for_each(holds);
}

#[test]
fn of_the_hardware() {
    ["descriptors", "instruction_descriptors", "banks"]
        .into_iter()
        .for_each(holds);
}

#[test]
fn of_tensors() {
    for name in ["basis", "tiles", "like", "tma", "swizzled"] {
        all_hold(&topic("tensors", name));
    }
}

#[test]
fn of_pasted_text() {
    all_hold(&topic("corrections", "pasted"));
}
