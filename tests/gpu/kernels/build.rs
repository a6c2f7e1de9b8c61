//! Lists a probe for each atom in the library's table that Hopper runs.
//!
//! The register counts come from the atoms' layouts, so `ptxas` checks those too.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use cute_types_core::hardware::ElementType;
use cute_types_core::tiling::{Access, Atom, DynCopyAtom, DynMmaAtom, families};

/// `wgmma` has thousands of forms. All are probed at this N, and one type at the others too.
const USUAL_N: i64 = 128;
const OTHER_N: [i64; 9] = [8, 16, 24, 32, 48, 64, 96, 192, 256];

fn main() -> Result<(), Box<dyn Error>> {
    let (mut kernels, mut table) = (String::new(), String::new());
    for family in families() {
        if !["SM7", "SM8", "SM9"]
            .iter()
            .any(|arch| family.example().as_str().starts_with(arch))
        {
            continue;
        }
        let mut probes = Vec::new();
        family.for_each(|atom| {
            let probe = match (atom, family.instruction) {
                (Atom::Mma(atom), "mma.sync") => Some(mma_sync(atom)),
                (Atom::Mma(atom), "wgmma") if is_sampled(atom) => Some(wgmma(atom)),
                (Atom::Copy(atom), "ldmatrix" | "stmatrix") => Some(matrix(atom)),
                _ => None,
            };
            probes.extend(probe.map(|probe| (atom.name().to_owned(), probe)));
        });
        let instruction = family.instruction;
        for (atom, probe) in probes {
            let kernel = atom.replace(['<', ',', '>'], "_");
            let transposed = transposed(&atom);
            writeln!(kernels, "instruction_probe!({kernel:?} {probe});")?;
            writeln!(
                table,
                "ProbedAtom {{ atom: {atom:?}, kernel: {kernel:?}, \
                 instruction: {instruction:?}, transposed: {transposed:?} }},"
            )?;
        }
    }
    let out = std::env::var("OUT_DIR")?;
    std::fs::write(Path::new(&out).join("kernels.rs"), kernels)?;
    std::fs::write(Path::new(&out).join("atoms.rs"), format!("&[{table}]"))?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}

fn is_sampled(atom: &DynMmaAtom) -> bool {
    let n = atom.shape[1];
    n == USUAL_N || OTHER_N.contains(&n) && atom.name.as_str().contains("F32F16F16_SS<K,")
}

/// Whether a `wgmma` atom's A and B are MN-major.
fn transposed(name: &str) -> [bool; 2] {
    [name.contains("<MN,"), name.ends_with(",MN>")]
}

fn ptx_type(element: ElementType) -> String {
    element.name().replace('i', "s")
}

/// The shape, `layouts`, saturation and types, as both MMA instructions spell them.
fn modifiers(atom: &DynMmaAtom, layouts: &str) -> String {
    let [m, n, k] = atom.shape;
    let [a, b, d] = atom.elements.map(ptx_type);
    let saturate = if atom.name.as_str().ends_with("_SATURATE") {
        ".satfinite"
    } else {
        ""
    };
    format!("m{m}n{n}k{k}{layouts}{saturate}.{d}.{a}.{b}")
}

/// The indices of the registers that hold `bits`, as `[0 1 2 3]`.
fn registers(bits: i64, width: i64) -> String {
    format!("{:?}", Vec::from_iter(0..bits / width)).replace(',', "")
}

fn operand_registers(atom: &DynMmaAtom) -> [String; 3] {
    [0, 1, 2].map(|operand| {
        let bits = atom.elements[operand].bits();
        registers(atom.layouts[operand].mode(1).size() * bits, bits.max(32))
    })
}

fn mma_sync(atom: &DynMmaAtom) -> String {
    let layouts = match atom.name.as_str().rsplit('_').next() {
        Some("TT") => ".row.row",
        Some("NT") => ".col.row",
        Some("NN") => ".col.col",
        _ => ".row.col",
    };
    let op = format!(
        "{}.{}",
        modifiers(atom, layouts),
        ptx_type(atom.elements[2])
    );
    let width = atom.elements[2].bits().max(32);
    let [a, b, d] = operand_registers(atom);
    format!("mma {op:?} u{width} reg{width} {d} {a} {b}")
}

fn wgmma(atom: &DynMmaAtom) -> String {
    let name = atom.name.as_str();
    let [transpose_a, transpose_b] = transposed(name).map(u8::from);
    let [a, _, d] = operand_registers(atom);
    let a_in_registers = name.contains("_RS");
    let immediates = match (atom.elements[0].bits(), a_in_registers) {
        _ if atom.elements[2] == ElementType::I32 => String::new(),
        (16, true) => format!(", 1, 1, {transpose_b}"),
        (16, false) => format!(", 1, 1, {transpose_a}, {transpose_b}"),
        _ => ", 1, 1".to_owned(),
    };
    let a = if a_in_registers { &a } else { "shared" };
    format!("wgmma {:?} {d} {a} {immediates:?}", modifiers(atom, ""))
}

fn matrix(atom: &DynCopyAtom) -> String {
    let bits = atom.reference.mode(1).size();
    let transpose = if atom.name.as_str().ends_with("_T") {
        ".trans"
    } else {
        ""
    };
    let instruction = if atom.access == Access::Load {
        "ldmatrix"
    } else {
        "stmatrix"
    };
    format!(
        "{instruction} \"x{}{transpose}\" {}",
        bits / 32,
        registers(bits, 32)
    )
}
