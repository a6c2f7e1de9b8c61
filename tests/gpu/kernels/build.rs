//! Lists a probe for each atom in the library's table that Hopper runs.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use cute_types_core::tiling::{Atom, DynMmaAtom, families};

/// `wgmma` has thousands of forms. All are probed at this N, and one type at the others too.
const USUAL_N: i64 = 128;
const OTHER_N: [i64; 9] = [8, 16, 24, 32, 48, 64, 96, 192, 256];

fn main() -> Result<(), Box<dyn Error>> {
    let (mut kernels, mut table) = (String::new(), String::new());
    for family in families() {
        if !["SM7", "SM8", "SM9", "GMMA"]
            .iter()
            .any(|arch| family.example().as_str().starts_with(arch))
        {
            continue;
        }
        let mut probes = Vec::new();
        family.for_each(|atom| {
            let name = atom.name();
            let [a, b] = transposed(name).map(|mn| if mn { "MnMajor" } else { "KMajor" });
            let probe = match (atom, family.instruction) {
                (_, "mma.sync") => Some(format!("of_warp::<atom!({name})>")),
                (Atom::Mma(atom), "wgmma" | "wgmma.sp") if is_sampled(atom) => {
                    Some(format!("of_warpgroup::<atom!({name}), ({a}, {b})>"))
                }
                (_, "ldmatrix" | "stmatrix") => Some(format!("of_matrices::<atom!({name})>")),
                _ => None,
            };
            probes.extend(probe.map(|probe| (name.to_owned(), probe)));
        });
        let instruction = family.instruction;
        for (atom, probe) in probes {
            let kernel = atom.replace(['<', ',', '>'], "_");
            let transposed = transposed(&atom);
            writeln!(kernels, "probe!({kernel:?}, |probe| {probe}(&probe));")?;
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
    n == USUAL_N || OTHER_N.contains(&n) && atom.name.as_str().contains("x16_F32F16F16_SS<K,")
}

/// Whether a `wgmma` atom's A and B are MN-major.
fn transposed(name: &str) -> [bool; 2] {
    [name.contains("<MN,"), name.ends_with(",MN>")]
}
