//! Writes vectors and random cases as Rust types, for the tests to include.
//!
//! `CUTE_SEED` and `CUTE_ROUNDS` choose other random cases, and more of them. `CUTE_ONLY` keeps the random
//! calls that have one of its words, as in `zip,inverse`.

mod algebra;
mod blackwell;
mod descriptors;
mod templates;
mod tilings;

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

/// Writes an array of the distinct cases, each of which ends in a comma.
fn write(name: &str, cases: impl Iterator<Item = String>) {
    // Clippy would take minutes over thousands of lines that are all alike.
    let cases: BTreeSet<_> = cases.collect();
    let step = if cfg!(clippy) {
        cases.len() / 50 + 1
    } else {
        1
    };
    let cases: String = cases.into_iter().step_by(step).collect();
    let path = Path::new(&env::var_os("OUT_DIR").unwrap()).join(format!("{name}.rs"));
    fs::write(path, format!("[\n{cases}]")).unwrap();
}

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).map_or(default, |value| value.parse().expect(name))
}

fn main() {
    println!("cargo::rerun-if-changed=../vectors");
    let (seed, rounds) = (setting("CUTE_SEED", 1), setting("CUTE_ROUNDS", 3));
    algebra::write_all(seed, rounds);
    descriptors::write_all(seed, rounds);
    templates::write_all(seed);
    tilings::write_all();
    blackwell::write_all();
}
