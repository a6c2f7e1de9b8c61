//! Tilings from their spellings.

use cute_types_core::hardware::ElementType;
use cute_types_core::tiling::{Atom, DynCopyAtom, DynMmaAtom, DynTiledCopy, DynTiledMma};
use cute_types_core::{DynLayout, Error, IntTuple};

pub const HALF: &str = "SM80_16x8x16_F32F16F16F32_TN";
pub const XE: &str = "XE_8x16x16_F32F16F16F32_TT";
pub const SCALED: &str = "SM120_16x8x64_TN_VS<e2m1,e2m1,f32,ue4m3,16>";
pub const FOUR_WARPS: &str = "(2,2,1):(1,2,0)";

pub fn layout(text: &str) -> DynLayout {
    text.parse()
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub fn extents<const RANK: usize>(text: &str) -> [i64; RANK] {
    let tuple: IntTuple = text.parse().unwrap();
    std::array::from_fn(|i| tuple.leaf(i))
}

pub fn element(name: &str) -> ElementType {
    name.parse().unwrap()
}

pub fn mma_atom(name: &str) -> DynMmaAtom {
    match name.parse().unwrap() {
        Atom::Mma(atom) => atom,
        Atom::Copy(_) => panic!("{name} is a copy"),
    }
}

pub fn copy_atom(name: &str) -> DynCopyAtom {
    match name.parse().unwrap() {
        Atom::Copy(atom) => atom,
        Atom::Mma(_) => panic!("{name} is an MMA"),
    }
}

pub fn try_mma(atom: &str, warps: &str, permutation: &str) -> Result<DynTiledMma, Error> {
    DynTiledMma::new(
        &mma_atom(atom),
        &layout(warps),
        &permutation.parse().unwrap(),
    )
}

pub fn mma(atom: &str, warps: &str) -> DynTiledMma {
    try_mma(atom, warps, "[_]").unwrap()
}

pub fn copy(atom: &str, of: &str, threads: &str, values: &str) -> Result<DynTiledCopy, Error> {
    DynTiledCopy::new(
        &copy_atom(atom),
        element(of),
        &layout(threads),
        &layout(values),
    )
}

/// `text` as a type reflects it, with `?` for the strides at `leaves`.
pub fn with_run_time_strides(text: &str, leaves: &[usize]) -> DynLayout {
    let known = layout(text);
    let strides: Vec<IntTuple> = (0..known.rank())
        .map(|i| {
            if leaves.contains(&i) {
                IntTuple::RUN_TIME
            } else {
                known.stride().mode(i)
            }
        })
        .collect();
    DynLayout::from_parts(*known.shape(), IntTuple::nested(&strides).unwrap())
}

/// The offset of each value of a partition.
pub fn offsets((values, start): (DynLayout, i64)) -> Vec<i64> {
    (0..values.size())
        .map(|i| start + values.get(i).unwrap())
        .collect()
}

/// The error, which must have each of `words`.
#[track_caller]
pub fn refusal<T>(result: Result<T, Error>, words: &[&str]) -> Error {
    let error = result.err().expect("it must be refused");
    println!("{error}\n");
    for word in words {
        assert!(error.message().contains(word), "no `{word}` in:\n{error}");
    }
    error
}
