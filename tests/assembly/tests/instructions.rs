//! Counts the instructions of each pair in an optimised build.

use std::fs;
use std::path::Path;
use std::process::Command;

use cute_types::prelude::*;
use cute_types_assembly_tests::*;

fn assembly() -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("assembly");
    let file = folder.join("twins.s");
    let status = Command::new(env!("CARGO"))
        .args([
            "rustc",
            "--offline",
            "--quiet",
            "--release",
            "--lib",
            "--target-dir",
        ])
        .arg(&folder)
        // Indexing is inlined, so nothing of the value engine needs optimising.
        .args([
            "--config",
            "profile.release.package.cute-types-core.opt-level=0",
        ])
        .args([
            "--",
            "-Ccodegen-units=1",
            &format!("--emit=asm={}", file.display()),
        ])
        .status();
    assert!(status.unwrap().success());
    fs::read_to_string(file).unwrap()
}

/// The instructions of a function, which the compiler may have made an alias of an identical one.
fn body<'a>(assembly: &'a str, symbol: &str) -> Vec<&'a str> {
    let words = |line: &'a str| {
        line.split([' ', '\t', ',', '='])
            .map(|word| word.trim_start_matches('_'))
            .filter(|word| !["", ".set"].contains(word))
    };
    for line in assembly.lines() {
        if let [alias, target] = words(line).collect::<Vec<_>>()[..] {
            if alias == symbol {
                return body(assembly, target);
            }
        }
    }
    let label = format!("{symbol}:");
    let lines = assembly
        .lines()
        .map(str::trim)
        .skip_while(|line| line.trim_start_matches('_') != label);
    let lines = lines.take_while(|line| {
        ![".cfi_endproc", ".globl", ".Lfunc_end"]
            .iter()
            .any(|end| line.starts_with(end))
    });
    lines
        .filter(|line| !line.is_empty() && !line.starts_with('.') && !line.ends_with(':'))
        .collect()
}

#[test]
fn indexing_takes_no_more_instructions_than_arithmetic() {
    let assembly = assembly();
    for name in [
        "flat",
        "linear",
        "nested",
        "swizzled",
        "mixed",
        "narrow",
        "narrow_tile",
        "far",
        "checked",
        "mask",
        "ragged",
        "relaid",
        "masked",
    ] {
        let [typed, by_hand] =
            ["typed", "by_hand"].map(|kind| body(&assembly, &format!("{kind}_{name}")));
        assert!(
            typed.len() > 1 && typed.len() <= by_hand.len(),
            "{name}:\n{typed:#?}\n{by_hand:#?}"
        );
        assert!(
            !typed
                .iter()
                .any(|line| line.starts_with("call") || line.starts_with("bl")),
            "{name}: {typed:#?}"
        );
    }
}

#[test]
fn each_pair_computes_the_same() {
    let matrix = Mixed::new((128, 64), (1_i64 << 33, 1)).unwrap();
    for (row, column) in (0..128).flat_map(|row| (0..64).map(move |column| (row, column))) {
        assert_eq!(flat::typed(row, column), flat::by_hand(row, column));
        assert_eq!(
            linear::typed(row * 64 + column),
            linear::by_hand(row * 64 + column)
        );
        assert_eq!(
            nested::typed(row, 2 * column),
            nested::by_hand(row, 2 * column)
        );
        assert_eq!(swizzled::typed(row, column), swizzled::by_hand(row, column));
        assert_eq!(
            mixed::typed(&matrix, row, column),
            mixed::by_hand(&matrix, row, column)
        );
        assert_eq!(far::typed(row, column), far::by_hand(row, column));
        assert_eq!(
            checked::typed(2 * row, 2 * column),
            checked::by_hand(2 * row, 2 * column)
        );
    }
}

#[test]
fn each_mask_is_the_one_by_hand() {
    let data: Vec<u32> = (0..50 * 30).collect();
    let matrix = View::new(&data, Matrix::new((50, 27), (30, 1)).unwrap()).unwrap();
    let edge = Tensor::identity([50, 27])
        .unwrap()
        .local_tile(constant!([32, 16]), (1, 1))
        .unwrap();
    for thread in 0..128 {
        assert_eq!(
            mask::typed(1, 2, thread, 100, 77),
            mask::by_hand(1, 2, thread, 100, 77)
        );
        assert_eq!(
            ragged::typed(&matrix, &edge, thread),
            ragged::by_hand(&matrix, &edge, thread)
        );
        let tile = matrix
            .masked()
            .local_tile(constant!([32, 16]), (1, 1))
            .unwrap();
        let [typed, by_hand] =
            [masked::typed, masked::by_hand].map(|sum| sum(&tile, &matrix, &[32, 16], thread));
        assert_eq!(typed, by_hand);
        let scores = View::new(&data, Default::default()).unwrap();
        assert_eq!(
            relaid::typed(&scores, thread),
            relaid::by_hand(&scores, thread)
        );
    }
}

#[test]
fn each_32_bit_offset_is_the_one_by_hand() {
    let layout = Narrow::new((384, 128), (1 << 22, 1)).unwrap();
    let matrix = RawView::from_raw(std::ptr::null_mut(), layout);
    for (row, column) in [(0, 0), (5, 63), (127, 1)] {
        assert_eq!(
            narrow::typed(&layout, 3 * row, column),
            narrow::by_hand(&layout, 3 * row, column)
        );
        assert_eq!(
            narrow_tile::typed(&matrix, 2, 1, row, column),
            narrow_tile::by_hand(&matrix, 2, 1, row, column)
        );
    }
}
