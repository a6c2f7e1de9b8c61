//! Writes the instruction of each atom in the catalog that Hopper or an earlier NVIDIA GPU runs.
//!
//! Register counts come from the atoms' layouts. Atoms with the same operand types share one impl, which
//! tells them apart by their fingerprints.

#[path = "../src/fingerprint.rs"]
mod fingerprint;
mod matrix;
mod mma;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

use cute_types_core::IntTuple;
use cute_types_core::tiling::{Atom, families};

/// What the atoms with the same operand types share.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Form {
    /// Their impl, up to the body of its function.
    head: String,
    /// The statements before the instruction.
    before: String,
    /// The expression after it.
    result: String,
}

/// The arm of one instruction in its form's `match`.
struct Instruction {
    form: Form,
    fingerprint: u64,
    /// The arguments of `asm!`.
    code: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let on_the_card = std::env::var("CARGO_CFG_TARGET_ARCH")? == "nvptx64";
    let [mut mmas, mut matrices] = [const { Vec::new() }; 2];
    for family in families() {
        let example = family.example();
        if !matches!(
            example.as_str().get(..3),
            Some("SM7" | "SM8" | "SM9" | "GMM")
        ) {
            continue;
        }
        family.for_each(|atom| match (atom, family.instruction) {
            (Atom::Mma(atom), "mma.sync") => mmas.push(mma::of_warp(atom)),
            (Atom::Mma(atom), "wgmma" | "wgmma.sp") => mmas.push(mma::of_warpgroup(atom)),
            (Atom::Copy(atom), "ldmatrix" | "stmatrix") => matrices.push(matrix::of_warp(atom)),
            _ => {}
        });
    }
    let out = std::env::var("OUT_DIR")?;
    for (file, instructions) in [("mma.rs", mmas), ("matrix.rs", matrices)] {
        std::fs::write(Path::new(&out).join(file), impls(instructions, on_the_card))?;
    }
    println!("cargo::rerun-if-changed=build");
    Ok(())
}

fn impls(instructions: Vec<Instruction>, on_the_card: bool) -> String {
    let mut forms = BTreeMap::<Form, BTreeMap<u64, String>>::new();
    for new in instructions {
        let arms = forms.entry(new.form).or_default();
        let first = arms.entry(new.fingerprint).or_insert(new.code.clone());
        assert_eq!(*first, new.code, "two instructions have one fingerprint");
    }
    let impls = forms.into_iter().map(|(form, arms)| {
        let (
            Form {
                head,
                before,
                result,
            },
            known,
        ) = (form, Vec::from_iter(arms.keys()));
        let body = if on_the_card {
            let arms = arms
                .iter()
                .map(|(key, code)| format!("{key} => core::arch::asm!({code}),\n"));
            let arms = String::from_iter(arms);
            format!("{before}\nmatch Atom::FINGERPRINT {{\n{arms}_ => unreachable!() }}\n{result}")
        } else {
            "crate::off_the_card()".to_owned()
        };
        format!("{head} {{\n{body}\n}}\nconst KNOWN: &[u64] = &{known:?};\n}}\n")
    });
    impls.collect()
}

/// A tuple of numbers as a type.
fn typenum(tuple: &IntTuple) -> String {
    if !tuple.is_tuple() {
        return format!("U{}", tuple.leaf(0));
    }
    let modes = (0..tuple.rank()).map(|mode| typenum(&tuple.mode(mode)) + ",");
    format!("({})", String::from_iter(modes))
}

/// One thread's registers of an operand, as the variables `{name}0`, `{name}1` and so on.
struct Registers {
    name: char,
    word: &'static str,
    count: i64,
}

impl Registers {
    fn new(name: char, word: &'static str, bits: i64) -> Self {
        let count = bits / if word == "f64" { 64 } else { 32 };
        Self { name, word, count }
    }

    fn each(&self, spell: impl Fn(String) -> String) -> String {
        let names = (0..self.count).map(|index| spell(format!("{}{index}", self.name)));
        Vec::from_iter(names).join(", ")
    }

    fn array_type(&self) -> String {
        format!("[{}; {}]", self.word, self.count)
    }

    fn array(&self) -> String {
        format!("[{}]", self.each(|name| name))
    }

    fn mutable_pattern(&self) -> String {
        format!("[{}]", self.each(|name| format!("mut {name}")))
    }

    /// The vector in an `asm!` template.
    fn vector(&self) -> String {
        format!("{{{{{}}}}}", self.each(|_| "{}".to_owned()))
    }

    /// The operands of `asm!`, where `direction` is `in`, `out` or `inout`.
    fn operands(&self, direction: &str) -> String {
        let class = if self.word == "f64" { "reg64" } else { "reg32" };
        self.each(|name| format!("{direction}({class}) {name}"))
    }
}
