//! NVIDIA's copy atoms. Each layout maps `(thread,value)` to a bit.

use super::{Atom, Choices, Family, family, refuse};
use crate::text::Text;
use crate::tiling::literal::{pair, without_ones};
use crate::tiling::{Access, DynCopyAtom};
use crate::{DynLayout, Error, ErrorKind};

#[rustfmt::skip]
pub(super) const FAMILIES: &[Family] = &[
    family("ld, st", "UniversalCopy<{u128|u64|u32|u16|u8|i8|i16|i32|i64|f16|bf16|tf32|f32|f64|e4m3|e5m2}>",
        |name, choices| Ok(vector(name, choices.element(0).bits()))),
    family("cp.async", "SM80_CP_ASYNC_CACHE{ALWAYS|GLOBAL}{|_ZFILL}<{u128|u64|u32|u16|u8|i8|i16|i32|i64|f16|bf16|tf32|f32|f64|e4m3|e5m2}>", asynchronous),
    family("ldmatrix", "SM75_U32x{4|2|1}_LDSM_N", |_, choices| Ok(Atom::Copy(matrices(choices.number(0), false, Access::Load)))),
    family("ldmatrix", "SM75_U16x{8|4|2}_LDSM_T", |_, choices| Ok(Atom::Copy(matrices(choices.number(0) / 2, true, Access::Load)))),
    family("movmatrix", "SM75_U32x1_MOVM_T", |name, _| Ok(Atom::Copy(warp(name, registers(1), transposed_words(1), Access::Shuffle)))),
    family("stmatrix", "SM90_U32x{4|2|1}_STSM_N", |_, choices| Ok(Atom::Copy(matrices(choices.number(0), false, Access::Store)))),
    family("stmatrix", "SM90_U16x{8|4|2}_STSM_T", |_, choices| Ok(Atom::Copy(matrices(choices.number(0) / 2, true, Access::Store)))),
    family("ldmatrix", "SM100_U8x{16|8}_LDSM_T", |name, choices| {
        let count = choices.number(0) / 4;
        let rows = literal!(((2,2,4,2),128):((128,1024,256,{2048 * (count / 4)}),1));
        // As the instruction leaves them. C++ CuTe then shuffles the bytes of each pair of registers.
        let values = without_ones(&[(8, 1), (2, 128), (2, 1024), (2, 64), (count / 2, 2048)]);
        Ok(Atom::Copy(warp(name, rows, pair(&literal!((4,8):(256,8)), &values), Access::Load)))
    }),
    family("ldmatrix", "SM100_SU{4|6}_DU8x16_x{4|2|1}_LDSM_N",
        |name, choices| Ok(Atom::Copy(DynCopyAtom { name: *name, ..matrices(choices.number(1), false, Access::Load) }))),
    family("stmatrix", "SM100_U8x{16|8|4}_STSM_T", |name, choices| {
        let count = choices.number(0) / 4;
        Ok(Atom::Copy(warp(name, rows(count), transposed_bytes(count), Access::Store)))
    }),
];

fn vector(name: &Text, bits: i64) -> Atom {
    let layout = literal!((1,bits):(0,1));
    Atom::Copy(DynCopyAtom {
        name: *name,
        thread_ids: DynLayout::UNIT,
        source: layout,
        destination: layout,
        reference: layout,
        access: Access::Vector,
    })
}

fn asynchronous(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    let bytes = choices.element(2).bits() / 8;
    if bytes == 16 || bytes >= 4 && choices.word(0) == "ALWAYS" {
        return Ok(vector(name, 8 * bytes));
    }
    let cause = text![
        "this access has ",
        bytes,
        " bytes; cp.async.cg copies 16 bytes only, and cp.async.ca copies 4, 8 or 16"
    ];
    refuse(name, ErrorKind::Extent, &cause).map_err(|error| {
        let (lead, access) = if bytes < 4 {
            ("copy 4 bytes", "u32")
        } else {
            ("use .ca", choices.word(2))
        };
        error.with_fix(
            &text![lead],
            &text![
                "SM80_CP_ASYNC_CACHEALWAYS",
                choices.word(1),
                "<",
                access,
                ">"
            ],
        )
    })
}

/// The `ldmatrix` or `stmatrix` of `count` 8x8 matrices of 16 bits.
pub(in crate::tiling) const fn matrices(
    count: i64,
    transposed: bool,
    access: Access,
) -> DynCopyAtom {
    let (arch, mnemonic) = match access {
        Access::Load => ("SM75", "LDSM"),
        _ => ("SM90", "STSM"),
    };
    let (name, held) = match (transposed, count) {
        (false, _) => (
            text![arch, "_U32x", count, "_", mnemonic, "_N"],
            registers(count),
        ),
        (true, _) => (
            text![arch, "_U16x", 2 * count, "_", mnemonic, "_T"],
            transposed_words(count),
        ),
    };
    warp(&name, rows(count), held, access)
}

const fn warp(name: &Text, memory: DynLayout, held: DynLayout, access: Access) -> DynCopyAtom {
    let (source, destination) = match access {
        Access::Store => (held, memory),
        _ => (memory, held),
    };
    DynCopyAtom {
        name: *name,
        thread_ids: literal!(32:1),
        source,
        destination,
        reference: held,
        access,
    }
}

/// Eight lanes address the 16-byte rows of each matrix.
const fn rows(count: i64) -> DynLayout {
    match count {
        4 => literal!((32,128):(128,1)),
        _ => literal!((({8 * count},{4 / count}),128):((128,0),1)),
    }
}

/// Each lane holds 32 bits of each matrix.
const fn registers(count: i64) -> DynLayout {
    match count {
        1 => literal!((32,32):(32,1)),
        _ => literal!((32,(32,count)):(32,(1,1024))),
    }
}

/// The same of each matrix transposed.
const fn transposed_words(count: i64) -> DynLayout {
    pair(
        &literal!((4,8):(256,16)),
        &without_ones(&[(16, 1), (2, 128), (count, 1024)]),
    )
}

/// What `stmatrix.m16n8.trans` takes.
fn transposed_bytes(count: i64) -> DynLayout {
    match count {
        1 => literal!(((4,8),(8,2,2)):((256,8),(1,128,64))),
        _ => literal!(((4,8),(8,2,2,count)):((256,8),(1,128,64,1024))),
    }
}
