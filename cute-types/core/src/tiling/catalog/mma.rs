//! The MMA atoms. Each layout maps `(thread,value)` to a column-major index in its operand.

use super::{Atom, Choices, Family, family, refuse};
use crate::hardware::ElementType::{self, *};
use crate::hardware::Major;
use crate::text::Text;
use crate::tiling::literal::{pair, without_ones};
use crate::tiling::{DynMmaAtom, Form, Place, Scaling};
use crate::{DynLayout, Error, ErrorKind};

const PACKED: &str = "it reads only packed e2m1, which cannot be MN-major";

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
    family("wgmma.sp", "GMMA_64x{8..256/8}x{32}_{F32|F16}{F16}{F16}_{SS|RS}<{K|MN},{K|MN}>", warpgroup),
    family("wgmma.sp", "GMMA_64x{8..256/8}x{32}_{F32}{BF16}{BF16}_{SS|RS}<{K|MN},{K|MN}>", warpgroup),
    family("wgmma.sp", "GMMA_64x{8..256/8}x{16}_{F32}{TF32}{TF32}_{SS|RS}_TN", warpgroup),
    family("wgmma.sp", "GMMA_64x{8..256/8}x{64}_{F32|F16}{E4M3|E5M2}{E4M3|E5M2}_{SS|RS}_TN", warpgroup),
    family("wgmma.sp", "GMMA_64x{32..256/16|8..24/8}x{64}_{S32}{S8|U8}{S8|U8}_{SS|RS}_TN{|_SATURATE}", warpgroup),
    family("tcgen05.mma", "SM100_MMA_F16BF16{|_2x1SM}_{SS|TS|SS_SPARSE}<{f16|bf16},{f16|bf16},{f32|f16},{128|64|256},{8..256/8},{K|MN},{K|MN}>", unscaled_tensor_memory),
    family("tcgen05.mma", "SM100_MMA_TF32{|_2x1SM}_{SS|TS|SS_SPARSE}<{tf32},{tf32},{f32},{128|64|256},{8..256/8},{K|MN},{K|MN}>", unscaled_tensor_memory),
    family("tcgen05.mma", "SM100_MMA_S8{|_2x1SM}_{SS|TS|SS_SPARSE}<{i8|u8},{i8|u8},{i32},{128|64|256},{8..256/8},{K|MN},{K|MN}>", unscaled_tensor_memory),
    family("tcgen05.mma", "SM100_MMA_F8F6F4{|_2x1SM}_{SS|TS|SS_SPARSE}<{e4m3|e5m2|e2m3|e3m2|e2m1},{e4m3|e5m2|e2m3|e3m2|e2m1},{f32|f16},{128|64|256},{8..256/8},{K|MN},{K|MN}>", unscaled_tensor_memory),
    family("tcgen05.mma", "SM100_MMA_MXF8F6F4{|_2x1SM}_{SS|SS_SPARSE}<{e4m3|e5m2|e2m3|e3m2|e2m1},{e4m3|e5m2|e2m3|e3m2|e2m1},{f32},ue8m0,{128|256},{8..256/8},{K|MN},{K|MN}>", padded_tensor_memory)
        .since("kind mxf8f6f4 takes only ue8m0 scales, and M of 128 or 256"),
    family("tcgen05.mma", "SM100_MMA_MXF4{|_2x1SM}_{SS}<{e2m1},{e2m1},{f32},{ue4m3|ue8m0},{128|256},{8..256/8},{16|32},K,K>", packed_tensor_memory).since(PACKED),
    family("tcgen05.mma", "SM100_MMA_MXF4NVF4{|_2x1SM}_{SS_SPARSE}<{e2m1},{e2m1},{f32},{ue4m3|ue8m0},{128|256},{8..256/8},{32|64},K,K>", packed_tensor_memory).since(PACKED),
    family("mma.sync", "SM120_16x8x32_TN<{e4m3|e5m2|e2m3|e3m2|e2m1},{e4m3|e5m2|e2m3|e3m2|e2m1},{f32|f16}>",
        |name, choices| Ok(Atom::Mma(warp_atom(name, 16, 32, 8, [0, 1, 2].map(|i| choices.element(i).unpacked()))))),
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
        form: Form::REGISTERS,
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
            [1, 2, 3].map(|index| {
                if k == 32 {
                    choices.element(index).unpacked()
                } else {
                    choices.element(index)
                }
            }),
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

fn majors(choices: &Choices, first: usize) -> [Major; 2] {
    [first, first + 1].map(|index| {
        if choices.word(index) == "MN" {
            Major::MN
        } else {
            Major::K
        }
    })
}

/// A sized atom under its name, for the `majors` that the name has.
fn named(
    name: &Text,
    atom: Result<DynMmaAtom, Error>,
    majors: Option<[Major; 2]>,
) -> Result<Atom, Error> {
    let atom = DynMmaAtom {
        name: *name,
        ..atom?
    };
    majors
        .map_or(Ok(atom), |majors| atom.with_majors(majors))
        .map(Atom::Mma)
}

/// The choices are N, K, the three types, A's place, and the majors if the name has them.
fn warpgroup(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    let place = if choices.word(5) == "SS" {
        Place::Shared
    } else {
        Place::Registers
    };
    let is_sparse = name.as_str().starts_with("GMMA");
    let atom = DynMmaAtom::wgmma(
        choices.number(0),
        spelled_elements(choices),
        place,
        is_sparse,
    );
    let has_majors = name.as_str().contains('<') || name.as_str().contains("_TN");
    named(name, atom, has_majors.then(|| majors(choices, 6)))
}

fn unscaled_tensor_memory(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    tensor_memory(name, choices, ElementType::unpacked, None)
}

fn padded_tensor_memory(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    let vector = if choices.word(1) == "SS" { 32 } else { 64 };
    tensor_memory(name, choices, ElementType::unpacked, Some((Ue8m0, vector)))
}

fn packed_tensor_memory(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    let scales = (choices.element(5), choices.number(8));
    tensor_memory(
        name,
        &choices.without(8).without(5),
        |packed| packed,
        Some(scales),
    )
}

/// The choices are the CTA count, A's place, the three types, M, N and the two majors.
fn tensor_memory(
    name: &Text,
    choices: &Choices,
    as_read: fn(ElementType) -> ElementType,
    scales: Option<(ElementType, i64)>,
) -> Result<Atom, Error> {
    let atom = DynMmaAtom::tcgen05(
        choices.number(5),
        choices.number(6),
        [2, 3, 4].map(|index| as_read(choices.element(index))),
        if choices.word(1) == "TS" {
            Place::TensorMemory
        } else {
            Place::Shared
        },
        if choices.word(0).is_empty() { 1 } else { 2 },
        scales,
        choices.word(1) == "SS_SPARSE",
    );
    named(name, atom, Some(majors(choices, 7)))
        .map_err(|error| with_name_as_fix(error, name, [choices.number(5), choices.number(6)]))
}

/// The rule's fix is another M or N, and a name's fix is the name that has it.
fn with_name_as_fix(error: Error, name: &Text, [m, n]: [i64; 2]) -> Error {
    let extents = text![",", m, ",", n, ","];
    let (Some(extent), Some((refusal, help)), Some((before, after))) = (
        error.fix(),
        error.message().split_once("\nhelp: "),
        name.as_str().split_once(extents.as_str()),
    ) else {
        return error;
    };
    let fixed = match help.contains(" M ") {
        true => text![before, ",", extent, ",", n, ",", after],
        false => text![before, ",", m, ",", extent, ",", after],
    };
    Error::new(error.kind(), &text![refusal], &Text::new())
        .with_fix(&text!["the nearest that it has"], &fixed)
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
