//! Each mistaken set-up names its cause, and its remedy is accepted.

use cute_types_core::notation::evaluate;
use cute_types_core::tiling::{
    Atom, BlockTile, DynTiledCopy, Operand, Role, Side, scale_chunk, shared_scales,
};
use serde_json::Value;

use crate::spelled::*;

const VECTOR: &str = "UniversalCopy<u128>";
const ROWS: &str = "(1,8):(0,1)";

fn derived(
    atom: &str,
    of: &str,
    mma: &cute_types_core::tiling::DynTiledMma,
    operand: Operand,
) -> DynTiledCopy {
    DynTiledCopy::for_mma(&copy_atom(atom), element(of), mma, operand).unwrap()
}

/// The words of a configuration in the vectors, and its test. The TMA rules have their own tests.
const CONFIGURATIONS: [(&str, fn()); 11] = [
    ("wgmma 64x96x16", straddled_panels),
    ("(4,3) source", short_destination),
    ("e4m3 B tile", transposed_bytes),
    ("run-time 1", run_time_unit_stride),
    ("values (8,1)", values_across_memory),
    ("values (1,1)", too_few_values),
    ("M-major shared", untransposable_elements),
    ("cp.async.cg", narrow_cached_copy),
    ("16x104", undivided_tile),
    ("warp tile 4x2x1", warp_count_as_warp_tile),
    ("16 threads per row", conflict_free_store),
];

#[test]
fn the_vectors_hold() {
    for line in cute_types_vectors::read::<Value>("configurations") {
        let config = line["config"].as_str().unwrap();
        match CONFIGURATIONS
            .iter()
            .find(|(words, _)| config.contains(words))
        {
            Some((_, test)) => test(),
            None => assert!(config.contains("TMA"), "{config}"),
        }
    }
}

fn straddled_panels() {
    let mma = mma("SM90_64x96x16_F32F16F16_SS", "(1,2,1):(0,1,0)");
    let store = derived("SM90_U32x4_STSM_N", "f16", &mma, Operand::C);
    let tile = layout("tile_to_shape(Sw<3,3,3> o (8,64):(64,1), (192,192))");
    let words = [
        "each warpgroup owns 96 columns",
        "swizzle panel is 64 wide",
        "32-wide (64-byte)",
    ];
    let error = refusal(store.check_side(Side::Destination, &tile), &words);
    store
        .check_side(Side::Destination, &layout(error.fix().unwrap()))
        .unwrap();
    let error = refusal(mma.check_operand(Operand::C, &tile), &words[..2]);
    mma.check_operand(Operand::C, &layout(error.fix().unwrap()))
        .unwrap();
}

fn short_destination() {
    let check = |destination| {
        copy_atom(VECTOR).check(element("f32"), &layout("(4,3):(1,4)"), &layout(destination))
    };
    refusal(
        check("(2,3):(1,2)"),
        &["destination holds 2 values per instruction", "writes 4"],
    );
    refusal(check("(4,2):(1,4)"), &["3 instructions", "destination 2"]);
    check("(4,3):(1,8)").unwrap();
}

fn transposed_bytes() {
    let result =
        evaluate("gmma_desc(tile_to_shape(Sw<3,4,3> o (128,8):(1,128), (256,32)), e4m3, MN)");
    refusal(result.map_err(|spanned| spanned.error), &["K-major"]);
}

fn run_time_unit_stride() {
    let copy = copy(VECTOR, "f16", "(16,2):(2,1)", ROWS).unwrap();
    let tile = |leaves| with_run_time_strides("(32,32):(32,1)", leaves);
    let error = refusal(
        copy.check_side(Side::Source, &tile(&[0, 1])),
        &["not a compile-time 1"],
    );
    assert_eq!(error.fix().unwrap(), tile(&[0]).to_string());
    copy.check_side(Side::Source, &tile(&[0])).unwrap();
}

fn values_across_memory() {
    let (atom, tile) = ("UniversalCopy<u64>", layout("(256,32):(32,1)"));
    let check =
        |threads, values| copy(atom, "f16", threads, values)?.check_side(Side::Source, &tile);
    let error = refusal(
        check("(32,8):(8,1)", "(8,1):(1,0)"),
        &["run along mode 0 (M)", "contiguous along mode 1 (K)"],
    );
    let (threads, values) = error.fix().unwrap().split_once(", ").unwrap();
    check(threads, values).unwrap();
}

fn too_few_values() {
    let tiled = |values| copy(VECTOR, "f16", "(32,8):(8,1)", values);
    let error = refusal(
        tiled("(1,1):(0,0)"),
        &["moves 8 values per thread", "value layout gives 1"],
    );
    assert_eq!(error.fix(), Some(ROWS));
    tiled(ROWS).unwrap();
}

fn untransposable_elements() {
    let mma = mma("SM80_16x8x8_F32TF32TF32F32_TN", FOUR_WARPS);
    let check = |atom, tile| {
        derived(atom, "tf32", &mma, Operand::A).check_side(Side::Source, &layout(tile))
    };
    let words = [
        "16 contiguous bytes",
        "run along K",
        "transposes only 16-bit",
        "UniversalCopy<u32>",
    ];
    refusal(check("SM75_U32x4_LDSM_N", "(32,16):(1,32)"), &words);
    check("SM75_U32x4_LDSM_N", "(32,16):(16,1)").unwrap();
    check("UniversalCopy<u32>", "(32,16):(1,32)").unwrap();
}

fn narrow_cached_copy() {
    let error = refusal(
        "SM80_CP_ASYNC_CACHEGLOBAL<u64>".parse::<Atom>(),
        &["16 bytes only", "4, 8 or 16"],
    );
    copy(error.fix().unwrap(), "f16", "(32,8):(1,32)", "(4,1):(1,0)").unwrap();
}

fn undivided_tile() {
    let check = |warps, tile| mma(HALF, warps).check_operand(Operand::C, &layout(tile));
    let (warps, tile) = ("(1,12,1):(0,1,0)", "(16,104):(104,1)");
    let error = refusal(
        check(warps, tile),
        &[
            "104 is not a multiple of 12 warps x 8 = 96",
            "(16,96) or (16,192)",
        ],
    );
    check(error.fix().unwrap(), tile).unwrap();
    check(warps, "(16,96):(96,1)").unwrap();
}

fn warp_count_as_warp_tile() {
    let atom = mma_atom("SM80_16x8x8_F32TF32TF32F32_TN");
    let tile = BlockTile::new(&atom, [256, 128, 16], [None; 2]).unwrap();
    let error = refusal(
        tile.warps_of([4, 2, 1]),
        &[
            "smaller than the instruction",
            "(4,2,1) would be the warp count",
        ],
    );
    assert_eq!(error.fix(), Some("(64,64,16)"));
    assert_eq!(tile.warps_of([64, 64, 16]), Ok(layout("(4,2,1):(1,4,0)")));
}

fn conflict_free_store() {
    let store = copy(VECTOR, "f16", "(2,16):(16,1)", ROWS).unwrap();
    let tile = layout("Sw<3,3,3> o 0 o (64,(64,2)):(64,(1,4096))");
    let access = store.access(Side::Destination, &tile).unwrap();
    let conflicts = cute_types_core::hardware::BankConflicts::of(&access, element("f16")).unwrap();
    assert_eq!((conflicts.ways(), conflicts.vector_bytes()), (1, 16));
}

#[test]
fn colliding_subgroups_are_named_and_renumbered() {
    let error = refusal(
        try_mma(XE, "(8,4,1):(2,1,0)", "[_]"),
        &["(1,0,0) and (0,2,0) collide", "subgroup 2"],
    );
    assert_eq!(error.fix(), Some("(8,4,1):(4,1,0)"));
}

#[test]
fn a_block_load_cannot_be_split() {
    let (atom, [a, b]) = (
        mma_atom(XE),
        ["XE_2D_U8x32x32_LD_N", "XE_2D_U8x32x32_LD_V"].map(copy_atom),
    );
    let check =
        |tile, warps| BlockTile::new(&atom, tile, [Some(&a), Some(&b)])?.check(&mma(XE, warps));
    let words = [
        "each subgroup gets 16 rows of A",
        "covers 32 and cannot be split",
        "fewer subgroups along M",
        "load of 16 rows",
    ];
    let error = refusal(check([128, 128, 32], "(8,4,1):(4,1,0)"), &words);
    assert_eq!(error.fix(), Some("(4,2,1):(2,1,0)"));
    check([128, 128, 32], "(4,2,1):(2,1,0)").unwrap();
    check([256, 256, 32], "(8,4,1):(4,1,0)").unwrap();
}

#[test]
fn one_fragment_cannot_be_both_scales() {
    let blocks = try_mma(
        SCALED,
        FOUR_WARPS,
        "[(16,2,4):(1,64,16),(8,2,8):(1,64,8),_]",
    )
    .unwrap();
    let role = |operand| Role {
        mma: &blocks,
        operand,
        tile: [128; 3],
    };
    let words = [
        "thread 1 is element (8,0) as SFA, but element (0,0) as SFB",
        "rows 8, 24, 40, 56 as SFA",
        "rows 0, 8, 16, 24, 32, 40, 48, 56 as SFB",
        "separate fragment",
        "shared memory",
    ];
    refusal(
        role(Operand::Sfa).check_shared_with(&role(Operand::Sfb)),
        &words,
    );
    role(Operand::Sfa)
        .check_shared_with(&role(Operand::Sfa))
        .unwrap();
}

#[test]
fn a_tile_that_breaks_the_vector_is_mended() {
    let copy = copy(VECTOR, "f16", "(16,8):(8,1)", ROWS).unwrap();
    for (tile, words) in [
        (
            "Sw<3,2,3> o (64,64):(64,1)",
            ["keeps only 4 together", "UniversalCopy<u64>"],
        ),
        ("(64,64,2):(66,1,4224)", ["a step of", "UniversalCopy<u32>"]),
    ] {
        let error = refusal(copy.check_side(Side::Destination, &layout(tile)), &words);
        copy.check_side(Side::Destination, &layout(error.fix().unwrap()))
            .unwrap();
    }
}

#[test]
fn the_other_form_of_ldmatrix_is_suggested() {
    let (mma, tile) = (mma(HALF, FOUR_WARPS), layout("(64,32):(1,64)"));
    let check = |atom| derived(atom, "f16", &mma, Operand::A).check_side(Side::Source, &tile);
    let error = refusal(check("SM75_U32x4_LDSM_N"), &["contiguous along M"]);
    check(error.fix().unwrap()).unwrap();
}

#[test]
fn other_mistakes_name_their_cause() {
    let (half, tile) = (mma(HALF, FOUR_WARPS), layout("(64,64):(64,1)"));
    let (ldmatrix, f16) = (copy_atom("SM75_U32x4_LDSM_N"), element("f16"));
    refusal(
        DynTiledCopy::for_mma(&ldmatrix, f16, &half, Operand::B),
        &["moves 8", "gives 4", "32 along N"],
    );
    refusal(
        copy("SM75_U32x4_LDSM_N", "f16", "(4,4):(4,1)", ROWS),
        &["32 threads issue", "there are 16"],
    );
    refusal(
        copy("UniversalCopy<u16>", "f32", "32:1", "1:0"),
        &["16 bits", "has 32"],
    );
    refusal(
        try_mma(HALF, FOUR_WARPS, "[48,_,_]"),
        &["48 is not a multiple of 2 warps x 16", ": 64"],
    );
    refusal(
        try_mma(HALF, FOUR_WARPS, "[(16,2):(1,8)]"),
        &["cannot permute M", "collide"],
    );
    refusal(try_mma(HALF, "(2,1,1,2):(1,0,0,2)", "[_]"), &["4 modes"]);
    refusal(
        try_mma("SM70_8x8x4_F32F16F16F32_NT", "3:1", "[_]"),
        &["gaps", "quadpairs"],
    );
    refusal(half.partition(Operand::A, &tile, 128), &["0 to 127"]);
    refusal(
        half.partition(Operand::A, &layout("64:1"), 0),
        &["at least 2 modes"],
    );
    refusal(half.layout_tv(Operand::Sfa), &["takes no SFA"]);
    refusal(
        mma("SM90_64x64x16_F32F16F16_RS", "1:0").fragment(Operand::B, &tile),
        &["from memory"],
    );
    let rows = copy(VECTOR, "f16", "(16,8):(8,1)", ROWS).unwrap();
    refusal(
        rows.check(&tile, &layout("(32,64):(64,1)")),
        &["source has 64", "destination 32"],
    );
    refusal(rows.retile(&tile), &["derived from an MMA"]);
    refusal(scale_chunk(8), &["16 or 32"]);
    let scales = |tile| shared_scales(&mma_atom(SCALED), Operand::Sfa, tile);
    let error = refusal(scales([64, 128, 96]), &["multiple of 128", "= 64"]);
    scales(extents(error.fix().unwrap())).unwrap();
}

#[test]
fn a_malformed_atom_is_refused() {
    for (c, words) in [
        ("((4,8),(2,2)):((32,1),(16,4))", "to both"),
        ("((4,4),(2,2)):((32,1),(16,8))", "has 16 threads"),
        ("((4,8),(2,2)):((32,1),(16,64))", "reaches index"),
        ("((4,8),2):((32,1),16)", "to no thread"),
        ("128:1", "two static modes"),
    ] {
        let mut atom = mma_atom(HALF);
        atom.layouts[Operand::C as usize] = layout(c);
        refusal(atom.validate(), &["its C layout", words]);
    }
}

#[test]
fn extreme_numbers_are_refused_without_a_panic() {
    let (atom, huge) = (mma_atom(HALF), 1i64 << 57);
    for warps in [format!("{huge}:1"), format!("(1,1,{}):(0,0,1)", huge * 32)] {
        refusal(try_mma(HALF, &warps, "[_]"), &[]);
    }
    for tile in [
        [0, 8, 16],
        [-16, 8, 16],
        [huge; 3],
        [i64::MAX, 1, 1],
        [i64::MIN; 3],
    ] {
        refusal(
            BlockTile::new(&atom, tile, [None; 2])
                .and_then(|tile| tile.check(&mma(HALF, FOUR_WARPS))),
            &[],
        );
        refusal(shared_scales(&mma_atom(SCALED), Operand::Sfb, tile), &[]);
    }
}
