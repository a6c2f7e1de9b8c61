//! Blackwell's rules against the PTX ISA's tables, written out a second time, and against brute force.

use std::collections::{HashMap, HashSet};

use cute_types_core::DynLayout;
use cute_types_core::hardware::*;
use cute_types_core::notation::evaluate;
use cute_types_core::tiling::{Atom, DynCopyAtom, DynTiledCopy, Side};

fn layout(text: &str) -> DynLayout {
    text.parse()
        .unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn copy_atom(name: &str) -> DynCopyAtom {
    match name.parse().unwrap() {
        Atom::Copy(atom) => atom,
        Atom::Mma(_) => panic!("{name} is no copy"),
    }
}

fn printed(call: &str) -> String {
    evaluate(call).map_or_else(
        |error| format!("error: {error}"),
        |answer| answer.to_string(),
    )
}

/// The instruction descriptor tables and the table of shapes, for the targets before sm_107f.
fn is_legal(word: u32, kind: InstructionKind) -> bool {
    use InstructionKind::*;
    let field = |low: u32, width: u32| word >> low & ((1 << width) - 1);
    let (a, b, third, m, n) = (
        field(7, 3),
        field(10, 3),
        field(4, 2),
        16 * field(24, 5),
        8 * field(17, 6),
    );
    let (is_sparse, is_narrow) = (field(2, 1) == 1, |format| [0, 1, 3, 4, 5].contains(&format));
    let has_types = match kind {
        F16 => a == b && (a == 0 && third <= 1 || a == 1 && third == 1),
        Tf32 => (a, b, third) == (2, 2, 1),
        F8f6f4 => is_narrow(a) && is_narrow(b) && third <= 1,
        I8 => a <= 1 && b <= 1 && third == 2 && field(13, 2) == 0,
        Mxf8f6f4 => is_narrow(a) && is_narrow(b) && field(23, 1) == 1 && field(31, 1) == 0,
        _ => {
            let has_even_ids = third % 2 == 0 && field(29, 1) == 0;
            (a, b, field(15, 2)) == (1, 1, 0)
                && has_even_ids
                && (kind == Mxf4nvf4 || field(23, 1) == 1)
                && !(is_sparse && field(31, 1) == 1)
        }
    };
    let has_flags = match kind.is_block_scaled() {
        true => word & 0b100_1011 == 0,
        false => {
            let has_selector = is_sparse && matches!(kind, F16 | Tf32);
            word & (1 << 6 | 1 << 23 | 1 << 29) == 0
                && (field(3, 1) == 0 || kind == I8)
                && (field(0, 2) == 0 || has_selector)
        }
    };
    let ctas = if m == 256 { 2 } else { 1 };
    let is_coarse = field(16, 1) == 1 && matches!(kind, F8f6f4 | I8 | Mxf8f6f4)
        || kind == I8 && (ctas == 2 || n > 32);
    let has_n = (8..=256).contains(&n) && n % (ctas * if is_coarse { 16 } else { 8 }) == 0;
    let has_shape = match kind.is_block_scaled() {
        true => [128, 256].contains(&m) && has_n,
        false if m == 32 || field(30, 2) != 0 => {
            [32, 64, 128].contains(&m) && ([64, 128].contains(&n) || n == 256 && !is_sparse)
        }
        false => [64, 128, 256].contains(&m) && has_n,
    };
    has_types && has_flags && has_shape
}

/// `base` with every combination of the bits in `mask`.
fn varied(base: u32, mask: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(0_u32), move |bits| {
        Some(bits.wrapping_sub(mask) & mask).filter(|next| *next != 0)
    })
    .map(move |bits| base & !mask | bits)
}

#[test]
fn an_instruction_descriptor_decodes_exactly_if_it_is_legal_and_then_encodes_again() {
    // No rule ties the formats, the shape and the modifiers together but through what two masks share.
    const MASKS: [u32; 3] = [0x0081_9ff0, 0x1f7f_0004, 0xea00_603f];
    let bases = [
        0x0820_0010,
        0x0820_0910,
        0x0820_1690,
        0x0820_04a0,
        0x08a0_1680,
        0x08a0_0480,
        0x0820_0480,
    ];
    let mut legal = 0;
    for (&kind, base) in InstructionKind::ALL.iter().zip(bases) {
        for word in MASKS.into_iter().flat_map(|mask| varied(base, mask)) {
            let descriptor = InstructionDescriptor::from_bits(word);
            let decoded = descriptor.elements(kind);
            assert_eq!(
                decoded.is_ok(),
                is_legal(word, kind),
                "{word:#010x} as {kind}: {decoded:?}"
            );
            let Ok(types) = decoded else { continue };
            let product = UmmaProduct {
                types,
                m: descriptor.m(),
                n: descriptor.n(),
                majors: descriptor.majors(),
                paired: None,
            };
            let modifiers: Vec<_> = Modifier::ALL
                .iter()
                .copied()
                .filter(|modifier| modifier.is_in(word, kind))
                .collect();
            assert_eq!(
                product.encode_with(kind.is_block_scaled(), &modifiers),
                Ok(descriptor)
            );
            legal += 1;
        }
    }
    assert!(legal > 2000, "{legal}");
}

#[test]
fn a_builder_makes_no_illegal_word() {
    use ElementType::*;
    let plain = |a, c| InstructionDescriptor::new(a, a, c, 128, 128, Major::K, Major::K).unwrap();
    let scaled = |a, scale| {
        InstructionDescriptor::block_scaled(a, a, scale, 128, 128, Major::K, Major::K).unwrap()
    };
    type Builder = fn(InstructionDescriptor) -> InstructionDescriptor;
    let builders: [Builder; 6] = [
        |it| it.with_negation(true, false),
        |it| it.with_saturation(true),
        |it| it.with_scale_ids(0, 0),
        |it| it.with_scale_ids(2, 2),
        |it| it.with_scale_ids(1, 3),
        |it| it.with_scale_ids(4, 0),
    ];
    // The last three, and the integers, have the bits of another kind's descriptor.
    for (descriptor, allowed) in [
        (plain(F16, F32), 0b000001),
        (plain(I8, I32), 0b000010),
        (plain(E5m2, F16), 0b000001),
        (scaled(E2m1, Ue8m0), 0b001101),
        (scaled(E5m2, Ue8m0), 0b011101),
    ] {
        for (index, builder) in builders.into_iter().enumerate() {
            let built = std::panic::catch_unwind(|| builder(descriptor));
            assert_eq!(
                built.is_ok(),
                allowed >> index & 1 == 1,
                "{descriptor}, builder {index}"
            );
            assert!(built.is_err() || is_legal(built.unwrap().bits(), descriptor.kind().unwrap()));
        }
    }
}

/// The lane and the column of a thread's `register`, in an instruction of `count` repetitions.
fn cell(shape: &str, count: i64, thread: i64, register: i64) -> (i64, i64) {
    match shape {
        "32dp32b" => (thread, register),
        "16dp32b" => (thread % 16, thread / 16 * count + register),
        "16dp64b" => (thread / 4 + 8 * (thread % 2), thread / 2 % 2 + 2 * register),
        "16dp128b" => (
            thread / 4 + 8 * (register % 2),
            thread % 4 + 4 * (register / 2),
        ),
        _ => (
            thread / 4 + 8 * (register / 2 % 2),
            2 * (thread % 4) + register % 2 + 8 * (register / 4),
        ),
    }
}

#[test]
fn each_register_of_a_load_has_the_element_that_the_hardware_puts_there() {
    let tiles = [
        "(128,96):(65536,1)",
        "(((16,4),32),1,1,(2,3)):(((65536,2097152),1),0,0,(1048576,32))",
        "((64,(48,2)),2,1):((65536,(1,4194304)),48,0)",
    ];
    for (shape, count) in ["32dp32b", "16dp32b", "16dp64b", "16dp128b", "16dp256b"]
        .into_iter()
        .flat_map(|shape| [(shape, 1), (shape, 2)])
    {
        for tile in tiles.map(layout) {
            let atom = copy_atom(&format!("SM100_TMEM_LOAD_{shape}{count}x"));
            let copy = DynTiledCopy::for_tensor_memory(&atom, ElementType::F32, &tile).unwrap();
            let mut seen = HashSet::new();
            for thread in 0..128 {
                let (cells, first) = copy.partition(Side::Source, &tile, thread).unwrap();
                let (held, start) = copy.partition(Side::Destination, &tile, thread).unwrap();
                let (registers, per_instruction) =
                    (held.mode(0).mode(0).size(), cells.mode(0).mode(0).size());
                for value in 0..held.size() {
                    let address = first + cells.get(value / registers * per_instruction).unwrap();
                    let (lane, column) =
                        cell(shape, count, i64::from(thread % 32), value % registers);
                    let offset = start + held.get(value).unwrap();
                    assert_eq!(
                        offset,
                        address + 65536 * lane + column,
                        "{} over {tile}",
                        atom.name
                    );
                    TmemAddress::of(offset, ElementType::F32)
                        .unwrap()
                        .check_warp(thread / 32)
                        .unwrap();
                    seen.insert(offset);
                }
            }
            assert_eq!(seen.len() as i64, tile.size());
        }
    }
}

#[test]
fn scale_factors_reach_the_bytes_that_each_step_reads() {
    for (atom, ctas, tile) in [
        (
            "SM100_MMA_MXF4_SS<e2m1,e2m1,f32,ue4m3,128,256,16,K,K>",
            1,
            "128, 256, 256",
        ),
        (
            "SM100_MMA_MXF4_2x1SM_SS<e2m1,e2m1,f32,ue8m0,256,192,32,K,K>",
            2,
            "256, 192, 256",
        ),
        (
            "SM100_MMA_MXF8F6F4_SS<e4m3,e2m1,f32,ue8m0,128,64,K,K>",
            1,
            "128, 64, 256",
        ),
        (
            "SM100_MMA_MXF4NVF4_SS_SPARSE<e2m1,e2m1,f32,ue4m3,128,128,32,K,K>",
            1,
            "128, 128, 256",
        ),
    ] {
        for operand in ["SFA", "SFB"] {
            let shared = layout(&format!(
                "filter_zeros(shared_scales({atom}, {operand}, {tile}))"
            ));
            let tensor = layout(&format!(
                "filter_zeros(make_fragment_{operand}({atom}, shape(shared_scales({atom}, {operand}, {tile}))))"
            ));
            let cp = copy_atom(&format!("SM100_UTCCP_4x32dp128bit_{ctas}cta"));
            let copy = DynTiledCopy::for_tensor_memory(&cp, ElementType::U8, &tensor).unwrap();
            let group_bytes = i64::from(
                copy.source_descriptor(&shared)
                    .unwrap()
                    .stride_byte_offset(),
            );
            let [from, to] = [(Side::Source, &shared), (Side::Destination, &tensor)]
                .map(|(side, tile)| copy.partition(side, tile, 0).unwrap().0);

            // From a lane and a byte of tensor memory to the byte of shared memory that was copied there.
            let mut copied = HashMap::new();
            for first in (0..to.size()).step_by(32 * 16 * 4) {
                let (start, address) = (from.get(first).unwrap(), to.get(first).unwrap());
                for (lane, byte) in (0..128).flat_map(|lane| (0..16).map(move |byte| (lane, byte)))
                {
                    copied.insert(
                        (lane, address + byte),
                        start + lane % 32 / 8 * group_bytes + lane % 8 * 16 + byte,
                    );
                }
            }
            let (rows, factors) = (shared.mode(0).mode(0).size(), shared.mode(0).mode(1).size());
            for step in 0..shared.mode(2).size() {
                let descriptor = printed(&format!("make_runtime_instr_desc({atom}, {step})"));
                let id = i64::from_str_radix(&descriptor[2..], 16).unwrap() >> 29 & 3;
                let column = i64::from(
                    TmemAddress::of(tensor.mode(2).get(step).unwrap(), ElementType::U8)
                        .unwrap()
                        .column(),
                );
                for index in 0..rows * factors {
                    let (row, factor) = (index % rows, index / rows);
                    let found = copied[&(row % 32 + 96, 4 * (column + row / 32) + id + factor)];
                    assert_eq!(
                        Some(found),
                        shared.get(index + rows * factors * step),
                        "{operand} of {atom}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_selected_load_fits_its_tile() {
    for (tile, elements, name) in [
        ("(128,96):(65536,1)", "f32", "32dp32b32x"),
        ("(128,256):(65536,1)", "f32", "32dp32b128x"),
        ("(128,64):(131072,2)", "f16", "32dp32b32x_16b"),
        ("((16,4),64):((65536,2097152),1)", "f32", "16dp128b16x"),
        (
            "(128,32):(65536,1)",
            "f32, bf16, (128,32):(1,128)",
            "16dp256b4x",
        ),
        (
            "(128,32):(65536,1)",
            "f32, bf16, (128,32):(32,1)",
            "32dp32b32x",
        ),
    ] {
        let selected = format!("sm100_get_tmem_load_op({tile}, {elements})");
        assert_eq!(printed(&selected), format!("SM100_TMEM_LOAD_{name}"));
        assert!(
            evaluate(&format!(
                "make_tmem_copy({selected}, {tile}, {})",
                &elements[..3]
            ))
            .is_ok()
        );
    }
}

#[test]
fn a_plan_keeps_its_tiles_apart() {
    let (halved, scales) = (
        layout("((16,4),30):((65536,2097152),1)"),
        layout("(128,16):(262144,1)"),
    );
    let plan = TmemPlan::new()
        .place(&halved, ElementType::F32)
        .place_at(16, 0, &halved, ElementType::F32)
        .place(&scales, ElementType::Ue8m0);
    assert_eq!(
        [0, 1, 2].map(|tile| plan.address(tile).bits()),
        [0, 16 << 16, 32]
    );
    assert_eq!(
        (
            plan.columns(),
            plan.allocation(),
            plan.allocate(512).allocation()
        ),
        (36, 64, 512)
    );
    let at = |lane, column| {
        plan.try_place(
            TmemAddress::new(lane, column).ok(),
            &halved,
            ElementType::F32,
        )
        .is_ok()
    };
    assert_eq!(
        [
            at(8, 0),
            at(0, 30),
            at(0, 36),
            at(17, 36),
            at(0, 482),
            at(0, 483)
        ],
        [false, false, true, false, true, false]
    );
    assert_eq!(
        [0, 16, 32, 64, 96, 1024].map(|columns| plan.try_allocate(columns).is_ok()),
        [false, false, false, true, false, false]
    );
    assert!(
        plan.allocate(64)
            .try_place(None, &halved, ElementType::F32)
            .is_err()
    );
}

#[test]
fn a_sparse_wgmma_reads_half_of_a_and_twice_the_b() {
    let atom = "GMMA_64x128x32_F32F16F16_SS<K,K>";
    let fragment = |operand, layout_atom| {
        printed(&format!(
            "make_fragment_{operand}({atom}, tile_to_mma_shape({layout_atom}, partition_shape_{operand}({atom}, (128,128))))"
        ))
    };
    assert_eq!(
        fragment("A", "ss_smem_selector_sparse(K, f16, 128, 128, 2)"),
        "0x4000004000010000 + (1,2,4):(0,512,2)"
    );
    assert_eq!(
        fragment("B", "Layout_K_SW64_Atom(f16)"),
        "0x8000002000010000 + (1,1,4):(0,0,512)"
    );
    assert!(fragment("A", "Layout_K_SW128_Atom(f16)").contains("is not a canonical"));
    assert!(fragment("B", "Layout_K_SW32_Atom(f16)").starts_with("error"));
    for name in [
        atom,
        "GMMA_64x8x16_F32TF32TF32_RS_TN",
        "GMMA_64x8x64_S32S8S8_SS_TN",
    ] {
        let Ok(Atom::Mma(atom)) = name.parse() else {
            panic!("{name}")
        };
        let metadata = atom.metadata_layout().unwrap();
        let covered: HashSet<_> = (0..metadata.size())
            .map(|index| metadata.get(index).unwrap())
            .collect();
        assert_eq!(covered, (0..64 * atom.shape[2]).collect());
    }
}
