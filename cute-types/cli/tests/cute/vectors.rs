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

/// The same for those causes of Blackwell's vectors and of the corrections that we word otherwise.
const HARDWARE_WORDING: &[(&str, &str)] = &[
    (
        "instruction's N of 96",
        "128 is not a multiple of 1 CTA x 96",
    ),
    ("CTAs need M of 128", "128 or 256 on two"),
    (
        "24 bytes along MN",
        "24 bytes (24 elements), which is not a multiple",
    ),
    ("extent 20", "extent 20 is not a positive multiple of 8"),
    (
        "since these tiles",
        "768 columns, and tensor memory has 512",
    ),
    ("of the 256 rows", "holds 128 of C's 256 rows"),
    ("must be K-major", "A in tensor memory is K-major"),
    ("has 128 threads", "the threads are 0 to 127"),
    ("blocks of 16", "a ue4m3 factor scales 16 elements"),
    (
        "only ue8m0",
        "mxf8f6f4 with these operands the scales must be ue8m0",
    ),
    (
        "packed 4-bit operands",
        "packed e2m1, which cannot be MN-major",
    ),
    ("padded 4-bit box", "must be exactly 128 elements wide"),
    ("8-bit integers N", "N is 8, 16, 24 or a multiple of 16"),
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
                let is_worded =
                    |(key, words): &(&str, &str)| cause.contains(key) && line.contains(words);
                let wording = WORDING.iter().find(|(key, _)| cause.contains(key));
                let conveyed =
                    line.contains(cause) || HARDWARE_WORDING.iter().chain(wording).any(is_worded);
                let conveyed = is_refusal(line) && conveyed;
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
fn of_blackwell() {
    holds("blackwell");
}

#[test]
fn of_corrected_answers() {
    for name in ["extent", "tma", "sectors", "scales"] {
        all_hold(&topic("corrections", name));
    }
    let run = piped(&["eval", "-"], "tma_tile(264:1, f16)");
    assert!(
        run.out.contains("264 exceeds a box's limit of 256"),
        "{}",
        run.out
    );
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
