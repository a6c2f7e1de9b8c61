//! The MMA atoms. Each layout maps `(thread,value)` to a column-major index in its operand.

use super::{Atom, Choices, Family, family, refuse};
use crate::hardware::ElementType::{self, *};
use crate::modes::Modes;
use crate::text::Text;
use crate::tiling::literal::pair;
use crate::tiling::{DynMmaAtom, Scaling};
use crate::{DynLayout, Error, ErrorKind};

#[rustfmt::skip]
pub(super) const FAMILIES: &[Family] = &[
    family("mma.sync", "SM70_8x8x4_{F32F16F16F32|F16F16F16F16}_{T|N}{N|T}", quadpair),
    family("mma.sync", "SM75_{16}x8x{8}_{F32|F16}{F16}{F16}{F32|F16}_TN", warp),
    family("mma.sync", "SM75_{8}x8x{16}_{S32}{S8|U8}{S8|U8}{S32}_TN{|_SATURATE}", warp),
    family("mma.sync", "SM80_{16}x8x{16|8}_{F32|F16}{F16}{F16}{F32|F16}_TN", warp),
    family("mma.sync", "SM80_{16}x8x{16|8}_{F32}{BF16}{BF16}{F32}_TN", warp),
    family("mma.sync", "SM80_{16}x8x{8|4}_{F32}{TF32}{TF32}{F32}_TN", warp),
    family("mma.sync", "SM80_{8}x8x{4}_{F64}{F64}{F64}{F64}_TN", warp),
    family("mma.sync", "SM80_{8}x8x{16}_{S32}{S8|U8}{S8|U8}{S32}_TN{|_SATURATE}", warp),
    family("mma.sync", "SM80_{16}x8x{32|16}_{S32}{S8|U8}{S8|U8}{S32}_TN{|_SATURATE}", warp),
    family("mma.sync", "SM80_{8}x8x{32}_{S32}{S4|U4}{S4|U4}{S32}_TN{|_SATURATE}", warp),
    family("mma.sync", "SM80_{16}x8x{64|32}_{S32}{S4|U4}{S4|U4}{S32}_TN{|_SATURATE}", warp),
    family("mma.sync", "SM89_{16}x8x{32}_{F32|F16}{E4M3|E5M2}{E4M3|E5M2}{F32|F16}_TN", warp),
    family("mma.sync", "SM90_{16}x8x{16|8|4}_{F64}{F64}{F64}{F64}_TN", warp),
    family("wgmma", "SM90_64x{8..256/8}x{16}_{F32|F16}{F16}{F16}_{SS|RS}", warpgroup),
    family("wgmma", "SM90_64x{8..256/8}x{16}_{F32}{BF16}{BF16}_{SS|RS}", warpgroup),
    family("wgmma", "SM90_64x{8..256/8}x{16}_{F32|F16}{F16}{F16}_{SS|RS}<{K|MN},{K|MN}>", warpgroup),
    family("wgmma", "SM90_64x{8..256/8}x{16}_{F32}{BF16}{BF16}_{SS|RS}<{K|MN},{K|MN}>", warpgroup),
    family("wgmma", "SM90_64x{8..256/8}x{8}_{F32}{TF32}{TF32}_{SS|RS}_TN", warpgroup),
    family("wgmma", "SM90_64x{8..256/8}x{32}_{F32|F16}{E4M3|E5M2}{E4M3|E5M2}_{SS|RS}_TN", warpgroup),
    family("wgmma", "SM90_64x{32..256/16|8..24/8}x{32}_{S32}{S8|U8}{S8|U8}_{SS|RS}_TN{|_SATURATE}", warpgroup),
    family("tcgen05.mma", "SM100_MMA_F16BF16{|_2x1SM}_{SS|TS}<{f16|bf16},{f16|bf16},{f32|f16},{128|64|256},{8..256/8},{K|MN},{K|MN}>", dense_tensor_memory),
    family("tcgen05.mma", "SM100_MMA_TF32{|_2x1SM}_{SS|TS}<{tf32},{tf32},{f32},{128|64|256},{8..256/8},{K|MN},{K|MN}>", dense_tensor_memory),
    family("tcgen05.mma", "SM100_MMA_S8{|_2x1SM}_{SS|TS}<{i8|u8},{i8|u8},{i32},{128|64|256},{8..256/8},{K|MN},{K|MN}>", dense_tensor_memory),
    family("tcgen05.mma", "SM100_MMA_F8F6F4{|_2x1SM}_{SS|TS}<{e4m3|e5m2|e2m3|e3m2|e2m1},{e4m3|e5m2|e2m3|e3m2|e2m1},{f32|f16},{128|64|256},{8..256/8},{K|MN},{K|MN}>", dense_tensor_memory),
    family("tcgen05.mma", "SM100_MMA_MXF8F6F4{|_2x1SM}_{SS}<{e4m3|e5m2|e2m3|e3m2|e2m1},{e4m3|e5m2|e2m3|e3m2|e2m1},{f32},ue8m0,{128|256},{8..256/8},{K|MN},{K|MN}>",
        |name, choices| tensor_memory(name, choices, 32, Some((Ue8m0, 32)))),
    family("tcgen05.mma", "SM100_MMA_MXF4{|_2x1SM}_{SS}<{e2m1},{e2m1},{f32},{ue4m3|ue8m0},{128|256},{8..256/8},{16|32},K,K>", packed_tensor_memory),
    family("mma.sync", "SM120_16x8x32_TN<{e4m3|e5m2|e2m3|e3m2|e2m1},{e4m3|e5m2|e2m3|e3m2|e2m1},{f32|f16}>",
        |name, choices| Ok(Atom::Mma(warp_atom(name, 16, 32, 8, [0, 1, 2].map(|i| choices.element(i)))))),
    family("mma.sync", "SM120_16x8x{32}_TN_VS<{e4m3|e5m2|e2m3|e3m2|e2m1},{e4m3|e5m2|e2m3|e3m2|e2m1},{f32},{ue8m0},{32}>", scaled_warp),
    family("mma.sync", "SM120_16x8x{64}_TN_VS<{e2m1},{e2m1},{f32},{ue4m3|ue8m0},{16|32}>", scaled_warp),
    family("fma", "UniversalFMA<{f32|f64|f16|bf16|i32}>", scalar),
    family("dpas", "XE_{8|4|2|1}x16x{16}_{F32|F16}{F16}{F16}{F32|F16}_TT", subgroup),
    family("dpas", "XE_{8|4|2|1}x16x{16}_{F32|BF16}{BF16}{BF16}{F32|BF16}_TT", subgroup),
    family("dpas", "XE_{8|4|2|1}x16x{32}_{S32}{S8|U8}{S8|U8}{S32}_TT", subgroup),
    family("dpas", "XE_{8|4|2|1}x16x{8}_{F32}{TF32}{TF32}{F32}_TT", subgroup),
    family("mfma", "v_mfma_{f32}_{16}x16x{16}_{f16|bf16}", wavefront),
    family("mfma", "v_mfma_{f32}_{32}x32x{8}_{f16|bf16}", wavefront),
    family("mfma", "v_mfma_{i32}_{16}x16x{32}_{i8}", wavefront),
    family("mfma", "v_mfma_{i32}_{32}x32x{16}_{i8}", wavefront),
];

fn atom(
    name: &Text,
    shape: [i64; 3],
    elements: [ElementType; 3],
    layouts: [DynLayout; 3],
) -> DynMmaAtom {
    let threads = layouts[2].mode(0).size();
    let thread_ids = DynLayout::leaf(threads, i64::from(threads > 1));
    DynMmaAtom {
        name: *name,
        shape,
        elements,
        thread_ids,
        layouts,
        scaling: None,
    }
}

/// A, B and C, from a name that spells D, A and B from its third choice on.
fn spelled_elements(choices: &Choices) -> [ElementType; 3] {
    [3, 4, 2].map(|index| choices.element(index))
}

/// For a name that spells both D and C.
fn in_place(atom: DynMmaAtom, choices: &Choices) -> Result<Atom, Error> {
    if choices.word(2) != choices.word(5) {
        return refuse(
            &atom.name,
            ErrorKind::Element,
            &text!["D and C must have the same type"],
        );
    }
    Ok(Atom::Mma(atom))
}

/// The `(extent,stride)` pairs whose extent is above 1.
fn without_ones(leaves: &[(i64, i64)]) -> DynLayout {
    let mut modes = Modes::new();
    for &(extent, stride) in leaves.iter().filter(|(extent, _)| *extent > 1) {
        modes.push(extent, stride);
    }
    modes.layout().expect("there are few leaves")
}

fn scalar(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    Ok(Atom::Mma(atom(
        name,
        [1; 3],
        [choices.element(0); 3],
        [literal!((1,1):(0,0)); 3],
    )))
}

fn quadpair(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    let operand = |k_major| match k_major {
        true => literal!((8,4):(1,8)),
        false => literal!(((4,2),4):((8,4),1)),
    };
    let (accumulator, c) = match choices.word(0).starts_with("F32") {
        true => (F32, literal!(((2,2,2),(2,2,2)):((1,16,4),(8,2,32)))),
        false => (F16, literal!((8,8):(1,8))),
    };
    let layouts = [
        operand(choices.word(1) == "T"),
        operand(choices.word(2) == "N"),
        c,
    ];
    Ok(Atom::Mma(DynMmaAtom {
        thread_ids: literal!((4,2):(1,16)),
        ..atom(name, [8, 8, 4], [F16, F16, accumulator], layouts)
    }))
}

/// Each group of four lanes shares a row, and a lane holds `run` adjacent columns at a time.
fn warp_fragment(rows: i64, columns: i64, run: i64) -> DynLayout {
    let values = match (rows, columns, run) {
        // CuTe prints this one with parentheses.
        (8, 32, 8) => literal!((8):(8)),
        _ => without_ones(&[
            (run, rows),
            (rows / 8, 8),
            (columns / (4 * run), 4 * run * rows),
        ]),
    };
    pair(&literal!((4,8):({run * rows},1)), &values)
}

/// How many elements of `bits` a register holds; an `f64` has a wider register.
fn per_register(bits: i64) -> i64 {
    (32 / bits).max(1)
}

fn warp_atom(name: &Text, m: i64, k: i64, bits: i64, elements: [ElementType; 3]) -> DynMmaAtom {
    let run = per_register(bits);
    let layouts = [
        warp_fragment(m, k, run),
        warp_fragment(8, k, run),
        warp_fragment(m, 8, 2),
    ];
    atom(name, [m, 8, k], elements, layouts)
}

fn warp(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    let elements = spelled_elements(choices);
    let (m, k) = (choices.number(0), choices.number(1));
    in_place(warp_atom(name, m, k, elements[0].bits(), elements), choices)
}

fn scaled_warp(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    let (k, element, vector) = (choices.number(0), choices.element(4), choices.number(5));
    check_scale_vector(name, element, vector)?;
    let registers = Some([
        literal!(((2,2,8),k):((8,0,1),16)),
        literal!(((4,8),k):((0,1),8)),
    ]);
    Ok(Atom::Mma(DynMmaAtom {
        scaling: Some(Scaling {
            element,
            vector,
            registers,
        }),
        // K is 32 bytes, and 6-bit elements, or 4-bit ones beside them, take a byte each.
        ..warp_atom(
            name,
            16,
            k,
            256 / k,
            [1, 2, 3].map(|index| choices.element(index)),
        )
    }))
}

fn check_scale_vector(name: &Text, element: ElementType, vector: i64) -> Result<(), Error> {
    if element == Ue4m3 && vector != 16 {
        refuse(
            name,
            ErrorKind::Element,
            &text!["a ue4m3 factor scales 16 elements, not ", vector],
        )?;
    }
    Ok(())
}

/// An operand that every one of `threads` names whole, through a descriptor.
fn described(threads: i64, rows: i64, columns: i64) -> DynLayout {
    literal!((threads,(rows,columns)):(0,(1,rows)))
}

/// Refuses a `wgmma` that the table lacks, by its N and the formats of A, B and C.
pub const fn check_wgmma(n: i64, [a, b, c]: [ElementType; 3]) -> Result<(), Error> {
    let headline = text![
        "the hardware has no wgmma of ",
        a,
        " by ",
        b,
        " into ",
        c,
        " with N = ",
        n
    ];
    if !matches!(
        (a, b, c),
        (F16, F16, F16 | F32)
            | (Bf16, Bf16, F32)
            | (Tf32, Tf32, F32)
            | (E4m3 | E5m2, E4m3 | E5m2, F16 | F32)
            | (I8 | U8, I8 | U8, I32)
    ) {
        let cause = text![
            "it multiplies f16 or fp8 into f16 or f32, bf16 or tf32 into f32, and i8 or u8 into i32"
        ];
        return Err(Error::new(ErrorKind::Element, &headline, &cause));
    }
    let step = if matches!(c, I32) && n > 32 { 16 } else { 8 };
    if n < 8 || n > 256 || n % step != 0 {
        let cause = text!["N must be a multiple of ", step, " from 8 to 256"];
        return Err(Error::new(ErrorKind::Extent, &headline, &cause));
    }
    Ok(())
}

fn warpgroup(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    let (n, k, elements) = (
        choices.number(0),
        choices.number(1),
        spelled_elements(choices),
    );
    let a = match (choices.word(5), choices.word(6)) {
        ("SS", _) => described(128, 64, k),
        (_, "MN") => {
            return refuse(
                name,
                ErrorKind::Element,
                &text!["A in registers is K-major"],
            );
        }
        _ => {
            let run = per_register(elements[0].bits());
            let values = without_ones(&[(run, 64), (2, 8), (2, 256 * run)]);
            pair(&literal!((4,8,4):({64 * run},1,16)), &values)
        }
    };
    let c = literal!(((4,8,4),(2,2,{n / 8})):((128,1,16),(64,8,512)));
    Ok(Atom::Mma(atom(
        name,
        [64, n, k],
        elements,
        [a, described(128, n, k), c],
    )))
}

fn dense_tensor_memory(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    tensor_memory(name, choices, 256 / choices.element(2).bits().max(8), None)
}

fn packed_tensor_memory(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    let (element, vector) = (choices.element(5), choices.number(8));
    check_scale_vector(name, element, vector)?;
    tensor_memory(
        name,
        &choices.without(8).without(5),
        64,
        Some((element, vector)),
    )
}

/// The choices are the CTA count, A's home, the three types, M, N and the two majors.
fn tensor_memory(
    name: &Text,
    choices: &Choices,
    k: i64,
    scale: Option<(ElementType, i64)>,
) -> Result<Atom, Error> {
    let ctas = if choices.word(0).is_empty() { 1 } else { 2 };
    let elements @ [a, b, c] = [2, 3, 4].map(|index| choices.element(index));
    let (m, n) = (choices.number(5), choices.number(6));
    let [a_transposed, b_transposed] = [7, 8].map(|index| choices.word(index) == "MN");

    if a.bits() == 16 && (a != b || a == Bf16 && c != F32) {
        let cause = text!["A and B must have the same type, and bf16 accumulates in f32"];
        return refuse(name, ErrorKind::Element, &cause);
    }
    if a_transposed && choices.word(1) == "TS" {
        return refuse(
            name,
            ErrorKind::Element,
            &text!["A in tensor memory is K-major"],
        );
    }
    if a_transposed && a.bits() < 8 || b_transposed && b.bits() < 8 {
        return refuse(
            name,
            ErrorKind::Element,
            &text!["4-bit and 6-bit operands are K-major"],
        );
    }
    let least_m = if scale.is_some() { 128 } else { 64 * ctas };
    if m < least_m || m > 128 * ctas {
        let mut cause = text!["M is ", m, ", and it must be ", least_m];
        if least_m < 128 * ctas {
            put!(&mut cause, " or ", 128 * ctas);
        }
        return refuse(name, ErrorKind::Extent, &cause);
    }
    let coarse = b_transposed && b.bits() == 8 || c == I32 && (ctas == 2 || n > 32);
    let step = if coarse { 16 * ctas } else { 8 * ctas };
    if n % step != 0 {
        return refuse(
            name,
            ErrorKind::Extent,
            &text!["N is ", n, ", and it must be a multiple of ", step],
        );
    }

    let operand = |rows: i64, columns| match ctas {
        1 => described(1, rows, columns),
        _ => literal!((2,({rows / 2},columns)):({rows / 2},(1,rows))),
    };
    Ok(Atom::Mma(DynMmaAtom {
        scaling: scale.map(|(element, vector)| Scaling {
            element,
            vector,
            registers: None,
        }),
        ..atom(
            name,
            [m, n, k],
            elements,
            [operand(m, k), operand(n, k), operand(m, n)],
        )
    }))
}

fn subgroup(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    let (m, k) = (choices.number(0), choices.number(1));
    let a = match (k, m) {
        (32, _) => literal!((16,(2,m)):({2 * m},(m,1))),
        (16, _) => literal!((16,m):(m,1)),
        (_, 1) => literal!(((8,2),1):((1,0),0)),
        _ => pair(&literal!((8,2):(m,1)), &without_ones(&[(m / 2, 2)])),
    };
    let layouts = [a, literal!((16,k):(1,16)), literal!((16,m):(m,1))];
    in_place(
        atom(name, [m, 16, k], spelled_elements(choices), layouts),
        choices,
    )
}

fn wavefront(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    let (side, k, input) = (choices.number(1), choices.number(2), choices.element(3));
    let (groups, run) = (64 / side, k * side / 64);
    let operand = literal!(((side,groups),run):((1,{run * side}),side));
    let c = pair(
        &literal!((side,groups):(side,4)),
        &without_ones(&[(4, 1), (side / groups / 4, 8)]),
    );
    Ok(Atom::Mma(atom(
        name,
        [side, side, k],
        [input, input, choices.element(0)],
        [operand, operand, c],
    )))
}
